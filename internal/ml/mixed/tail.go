package mixed

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/slice"
)

// studentP returns the two-sided P value of Student's t.
func studentP(t, freedom float64) float64 {
	// From this many degrees of freedom, Hill's series (1970) gives eight digits in a tenth of the time.
	const leastForSeries = 100
	if freedom < leastForSeries {
		return 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(-math.Abs(t))
	}
	a := freedom - 0.5
	b := 48 * a * a
	y := a * math.Log1p(t*t/freedom)
	fourthOrder := (((-0.4*y-3.3)*y-24)*y - 85.5) / (0.8*y*y + 100 + b)
	return normalP((1 + (fourthOrder+y+3)/b) * math.Sqrt(y))
}

// normalP returns the two-sided P value of a standard normal score.
func normalP(z float64) float64 { return math.Erfc(math.Abs(z) / math.Sqrt2) }

// hasHeavyTails reports whether residuals have more outliers, or more skew, than normal ones could by chance.
func hasHeavyTails(residuals []float64) bool {
	const standardErrors = 4
	n := float64(len(residuals))
	return stat.ExKurtosis(residuals, nil) > standardErrors*math.Sqrt(24/n) ||
		math.Abs(stat.Skew(residuals, nil)) > standardErrors*math.Sqrt(6/n)
}

// tail gives the chance of a score from the residuals' own distribution. Under a normal one, a gene of one strain that
// happens to be an outlier, or one of few resistant strains, would have an absurdly small P.
type tail struct {
	strains  int
	variance float64
	// tilts rise through 0, and generating has the residuals' cumulant generating function at each.
	tilts      []float64
	generating []float64
}

func newTail(residuals []float64) *tail {
	// The tilts lie about 2% apart, which makes their interpolation as good as exact.
	const (
		leastTilt = 1e-4
		mostTilt  = 100
		steps     = 700
	)
	mean, sd := stat.PopMeanStdDev(residuals, nil)
	standard := slice.Map(residuals, func(r float64) float64 { return (r - mean) / sd })
	positive := floats.LogSpan(make([]float64, steps), leastTilt, mostTilt)
	negative := floats.ScaleTo(make([]float64, steps), -1, positive)
	slices.Reverse(negative)

	t := &tail{strains: len(residuals), variance: sd * sd, tilts: slices.Concat(negative, []float64{0}, positive)}
	tilted := make([]float64, len(standard))
	for _, tilt := range t.tilts {
		floats.ScaleTo(tilted, tilt, standard)
		t.generating = append(t.generating, floats.LogSumExp(tilted)-math.Log(float64(len(tilted))))
	}
	return t
}

// generatingAt interpolates the cumulant generating function, within the range of the tilts.
func (t *tail) generatingAt(tilt float64) float64 {
	above, _ := slices.BinarySearch(t.tilts, tilt)
	above = max(1, min(above, len(t.tilts)-1))
	share := (tilt - t.tilts[above-1]) / (t.tilts[above] - t.tilts[above-1])
	return t.generating[above-1] + share*(t.generating[above]-t.generating[above-1])
}

// p returns the two-sided chance of a standardised score, for a pattern that the given share of the strains have. It is
// a saddlepoint approximation, and never below the chance of drawing just those strains.
func (t *tail) p(z, share float64) float64 {
	strains := float64(t.strains)
	with, without := share*strains, (1-share)*strains
	score := z * math.Sqrt(with*(1-share))
	rate := func(step int) float64 {
		tilt := t.tilts[step]
		return tilt*score - with*t.generatingAt((1-share)*tilt) - without*t.generatingAt(-share*tilt)
	}
	// The rate is concave in the tilt, so it is greatest where it first falls.
	top := sort.Search(len(t.tilts)-1, func(step int) bool { return rate(step+1) < rate(step) })
	ofOneDraw := math.Exp(-combin.LogGeneralizedBinomial(strains, with))
	return max(normalP(math.Sqrt(2*max(0, rate(top)))), ofOneDraw)
}
