package assay

import (
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/stats"
)

// Endpoints returns traits for a channel that was read too seldom for curves: how far each sample ends above its first
// reading or, if it has only one, above its plate's blanks.
func Endpoints(set *curve.Set) ([]growth.Traits, error) {
	const leastRise = 0.02
	traits := make([]growth.Traits, len(set.Samples))
	values := func(i int) []float64 { return set.Samples[i].Series[set.Channels[0]].Value }
	for _, plate := range set.Plates() {
		blank := stats.Median(slices.Concat(stats.Map(stats.Keep(plate, func(i int) bool { return set.Samples[i].Blank }), values)...))
		for _, i := range plate {
			own, rise := values(i), math.NaN()
			switch {
			case len(set.Samples[i].Series[set.Channels[0]].Overflow) > 0:
				traits[i].Flags = growth.Overflow
			case len(own) == 0:
				traits[i].Flags = growth.NoData
			case len(own) > 1:
				rise = own[len(own)-1] - own[0]
			case math.IsNaN(blank):
				return nil, fmt.Errorf("%s was read once, and its plate has no blanks to compare it with; mark them in the layout", set.Samples[i].ID)
			default:
				rise = own[0] - blank
			}
			if traits[i].Final, traits[i].Rise = rise, rise; rise < leastRise {
				traits[i].Flags = growth.NoGrowth
			}
		}
	}
	return traits, nil
}
