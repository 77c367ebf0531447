package assay

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// positionBias returns what a plate and a place on it add to a log2 yield. One control, at J10, is a stray.
func positionBias(plate int, w curve.Well) float64 {
	bias := float64(plate)/2 + float64(w.Column)/48 + 0.4*math.Sin(float64(w.Row)/10)
	if w == (curve.Well{Row: 10, Column: 10}) {
		bias -= 3
	}
	return bias
}

func TestNormalisingRemovesAGradient(t *testing.T) {
	const noise = 0.02
	rng := rand.New(rand.NewPCG(1, 0))
	set := &curve.Set{Channels: []string{"od"}, Columns: []string{"strain"}}
	truth := map[string]float64{"wt": 0}
	var traits []growth.Traits
	for plate := range 3 {
		for _, w := range must(curve.ParseWells("A1-AF48")) {
			strain := w.String()
			if w.Row%2 == 0 && w.Column%2 == 0 {
				strain = "wt"
			} else if plate == 0 {
				truth[strain] = 0.3 * rng.NormFloat64()
			}
			set.Samples = append(set.Samples, curve.Sample{
				Plate: strconv.Itoa(plate),
				Well:  w,
				Meta:  map[string]string{"strain": strain},
			})
			logYield := truth[strain] + positionBias(plate, w) + noise*rng.NormFloat64()
			traits = append(traits, growth.Traits{Yield: math.Exp2(logYield)})
		}
	}

	d := must(NewDesign(set, traits, Options{}))
	n := must(d.Normalise([]Measure{yields(d)}, wildType))
	for i, strain := range n.Strains {
		if got := n.Medians[0].Values[i]; !(math.Abs(got-truth[strain]) < 0.07) {
			t.Errorf("%s: got %g, want %g", strain, got, truth[strain])
		}
	}
	checkNear(t, "the median SD", stats.Median(n.SDs[0].Values), noise, 0.3)
}
