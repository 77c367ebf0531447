package genome

import (
	"math"

	"github.com/auxo-bio/auxo/internal/ml/mixture"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Population is the susceptible strains or the resistant ones, as a normal distribution.
type Population struct {
	Share float64
	Mean  float64
	SD    float64
}

func (c *caller) populations() (susceptible, resistant Population) {
	lower, upper := populationOf(c.Mixture[0]), populationOf(c.Mixture[1])
	if c.Resistant == Lower {
		return upper, lower
	}
	return lower, upper
}

func populationOf(n mixture.Normal) Population {
	return Population{Share: n.Weight, Mean: n.Mean, SD: n.SD}
}

// describeObserved sets the Advantage. It reports whether two distributions suit the observed values better than one.
func (c *Calling) describeObserved(t Trait, direction Direction) bool {
	observed := stats.WithoutNaN(t.Values)
	fitted, two := mixture.Fit(observed)
	if two && !fitted.Tied(observed) {
		rule := caller{Mixture: fitted, Resistant: direction}
		susceptible, resistant := rule.populations()
		c.Advantage = math.Abs(resistant.Mean-susceptible.Mean) / susceptible.SD
		c.Separate = fitted.Bimodal(observed)
	}
	return two
}

// fitPredictions fits two distributions to a trait's predictions, or says why they are not two populations.
// It is told whether the observed values have two.
func fitPredictions(t Trait, predicted []float64, observedTwo bool) (mixture.Mixture, Refusal) {
	const (
		// A clump with a smaller share can be the end of the model's range, unless the observations have one too.
		leastMinority = 0.15
		// The groups must be this many standard deviations apart in what was observed, or their calls mean little.
		leastSeparation = 1
	)
	known := stats.WithoutNaN(predicted)
	fitted, two := mixture.Fit(known)
	minority := min(fitted[0].Weight, fitted[1].Weight)
	if !two || !observedTwo && minority < leastMinority || !fitted.Bimodal(known) {
		return fitted, NotBimodal
	}
	upper, lower := partition(stats.Known(predicted), func(strain int) bool {
		return fitted.Posterior(predicted[strain]) > evenOdds
	})
	if separation(slice.Pick(t.Values, upper), slice.Pick(t.Values, lower)) >= leastSeparation {
		return fitted, ""
	}
	return fitted, GroupsOverlap
}
