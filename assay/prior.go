package assay

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Two or three values show their variance poorly: they may agree by luck, and then any difference seems sure.
// So each condition's variance is drawn toward the usual one, by as much as the conditions' variances are alike.
// This is the empirical Bayes method of limma (Smyth 2004).

// fewUnits is the most values whose variance is drawn toward the usual one. More can speak for themselves.
const fewUnits = 3

// levelScatter is the scatter of one condition, which lies at some level.
type levelScatter struct {
	scatter
	level float64
}

// prior is the usual variance of some conditions. Its degrees of freedom say how alike their variances are.
type prior struct {
	scatter
	conditions int
	// totalFreedom is that of all the conditions together.
	totalFreedom float64
	// level is a usual condition's. One that lies higher scatters more, in proportion. It is 0 if level does not matter.
	level float64
}

// newPrior takes conditions that each have a degree of freedom or more.
func newPrior(conditions []levelScatter, scalesWithLevel bool) prior {
	const (
		// A variance of 0 has no logarithm. It counts as this share of the mean one.
		leastShare = 1e-4
		// Conditions are never known to be more alike than this many degrees of freedom say.
		mostFreedom = 12
	)
	p := prior{conditions: len(conditions)}
	if scalesWithLevel && len(conditions) > 0 {
		p.level = stats.Median(slice.Map(conditions, func(c levelScatter) float64 { return math.Abs(c.level) }))
	}
	variances := slice.Map(conditions, func(c levelScatter) float64 { return c.variance / p.scale(c.level) })
	pooled := 0.0
	for k, c := range conditions {
		p.totalFreedom += c.freedom
		pooled += c.freedom * variances[k]
	}
	pooled /= p.totalFreedom
	if len(conditions) < 2 || !(pooled > 0) {
		return prior{}
	}

	// Each logarithm is corrected for its bias. Their variance beyond what chance gives is that of the true ones.
	logs := make([]float64, len(conditions))
	byChance := 0.0
	for k, c := range conditions {
		logs[k] = math.Log(max(variances[k], leastShare*pooled)) - logBias(c.freedom)
		byChance += trigamma(c.freedom/2) / float64(len(conditions))
	}
	excess := stat.Variance(logs, nil) - byChance
	p.scatter = scatter{variance: pooled, freedom: mostFreedom}
	if excess > trigamma(mostFreedom/2) {
		p.freedom = 2 * inverseTrigamma(excess)
		p.variance = math.Exp(stats.Mean(logs) + logBias(p.freedom))
	}
	return p
}

// logBias returns the mean of the logarithm of an estimated variance, less that of the true one.
func logBias(freedom float64) float64 { return mathext.Digamma(freedom/2) - math.Log(freedom/2) }

func trigamma(x float64) float64 { return mathext.Zeta(2, x) }

// inverseTrigamma finds its argument by halving, since trigamma falls steadily.
func inverseTrigamma(y float64) float64 {
	const halvings = 50
	low, high := 1e-3, 1e3
	for range halvings {
		if middle := math.Sqrt(low * high); trigamma(middle) > y {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// scale returns how many times the usual variance a condition at some level has.
func (p prior) scale(level float64) float64 {
	if p.level == 0 {
		return 1
	}
	fold := max(1, math.Abs(level)/p.level)
	return fold * fold
}

// lendable returns the degrees of freedom that a condition with so many of its own can borrow. A few others may look
// alike by luck, so each lends one at most, and together no more than half of theirs.
func (p prior) lendable(ownFreedom float64) float64 {
	return max(0, min(p.freedom, float64(p.conditions-1), (p.totalFreedom-ownFreedom)/2))
}

// moderate returns a variance drawn toward the usual one. That is for a sum of values at the given levels.
func (p prior) moderate(own scatter, levels ...float64) scatter {
	borrowed := p.lendable(own.freedom)
	if borrowed <= 0 || own.freedom >= fewUnits || own.freedom < 1 {
		return own
	}
	usual := 0.0
	for _, level := range levels {
		usual += p.variance * p.scale(level)
	}
	freedom := borrowed + own.freedom
	return scatter{variance: (borrowed*usual + own.freedom*own.variance) / freedom, freedom: freedom}
}
