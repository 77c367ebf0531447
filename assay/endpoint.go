package assay

import (
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Endpoints returns traits for a channel that was read too seldom for curves: how far each sample ends above its first
// reading, less the same for its plate's blanks. With only one reading, it is how far that lies above the blanks'.
func Endpoints(set *curve.Set) ([]growth.Traits, error) {
	const leastRise = 0.02
	traits := make([]growth.Traits, len(set.Samples))
	series := func(i int) curve.Series { return set.Samples[i].Series[set.Channels[0]] }
	for _, plate := range set.Plates() {
		once := !slices.ContainsFunc(plate, func(i int) bool { return series(i).Len() > 1 })
		rise := func(i int) float64 {
			switch s := series(i); {
			case once && s.Len() == 1:
				return s.Value[0]
			case s.Len() > 1:
				return s.Value[s.Len()-1] - s.Value[0]
			}
			return math.NaN()
		}
		blanks := slice.Map(slice.Keep(plate, func(i int) bool { return set.Samples[i].Blank && !math.IsNaN(rise(i)) }), rise)
		if len(blanks) == 0 && once {
			return nil, fmt.Errorf("the plate of %s was read once, and has no blanks to compare it with; mark them in the layout", set.Samples[plate[0]].ID)
		} else if len(blanks) == 0 {
			blanks = []float64{0}
		}
		// The lower quartile, since a blank may be contaminated.
		level := stats.Quantile(blanks, 0.25)
		for _, i := range plate {
			t, s := &traits[i], series(i)
			switch t.Final = rise(i) - level; {
			case len(s.Overflow) > 0 && (s.Len() == 0 || slices.Max(s.Overflow) > s.End()):
				t.Final, t.Flags = math.NaN(), growth.Overflow
			case math.IsNaN(t.Final):
				t.Flags = growth.NoData
			case t.Final < leastRise:
				t.Flags = growth.NoGrowth
			}
			t.Rise = t.Final
		}
	}
	return traits, nil
}
