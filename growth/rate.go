package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Tangent is a straight line through the logarithms of a run of readings.
type Tangent struct {
	// From and To are the times of the first and last reading.
	From, To float64
	// Rate is the slope per hour, with standard error SE. Level is the line's density at From.
	Rate, SE, Level float64
	// Zero is the reading that was taken for no cells. It is 0 unless the well starts below that.
	Zero float64
}

// At returns the reading that the line gives at time t.
func (l Tangent) At(t float64) float64 { return l.Zero + l.Level*math.Exp(l.Rate*(t-l.From)) }

// line accumulates a weighted regression.
type line struct{ n, w, x, y, xx, xy, yy float64 }

func (l *line) add(x, y, w float64) {
	l.n++
	l.w, l.x, l.y = l.w+w, l.x+w*x, l.y+w*y
	l.xx, l.xy, l.yy = l.xx+w*x*x, l.xy+w*x*y, l.yy+w*y*y
}

func (l *line) spread() float64 { return l.xx - l.x*l.x/l.w }
func (l *line) slope() float64  { return (l.xy - l.x*l.y/l.w) / l.spread() }

// explained returns the parts of y's sum of squares that the line does and does not explain.
func (l *line) explained() (fit, residual float64) {
	fit = l.slope() * l.slope() * l.spread()
	return fit, max(0, l.yy-l.y*l.y/l.w-fit)
}

// tangent returns the line, for x counted from the time from. The error variance is at least
// leastVariance.
func (l *line) tangent(from, to, leastVariance float64) Tangent {
	_, residual := l.explained()
	se := math.Sqrt(max(leastVariance, residual/(l.n-2)) / l.spread())
	return Tangent{From: from, To: to, Rate: l.slope(), SE: se, Level: math.Exp((l.y - l.slope()*l.x) / l.w)}
}

// maxWindowStarts bounds the windows tried on a densely read curve, where neighbours differ little.
const maxWindowStarts = 400

// steepest returns the steepest window of readings above the floor. The best of many noisy slopes
// is too high, and a long window reaches into saturation, so each window is just long enough to
// span a doubling and to know its slope to 4%. It accepts 8%, then 16%, where none can, or where
// a brief phase is steeper beyond doubt.
func steepest(p profile, noise, floor float64) (Tangent, bool) {
	lowest := max(floor, slices.Min(p.smooth))
	w := windows{profile: p, fold: min(2, math.Sqrt(slices.Max(p.smooth)/lowest)), floor: floor}
	w.logs = slice.Map(p.Value, math.Log)
	share := w.relativeNoise(noise)
	w.weights = slice.Map(p.smooth, func(v float64) float64 { return 1 / (noise*noise/(v*v) + share*share) })
	var best Tangent
	for _, precision := range []float64{0.04, 0.08, 0.16} {
		surer := best.Rate
		for i := 0; i < p.Len(); i += 1 + p.Len()/maxWindowStarts {
			if t, ok := w.from(i, precision); ok && t.Rate > best.Rate && (surer == 0 || t.Rate-4*t.SE > surer) {
				best = t
			}
		}
	}
	return best, best.Rate > 0
}

type windows struct {
	profile
	logs, weights []float64
	fold, floor   float64
}

// from returns the shortest window that starts at reading i and meets the precision, if it is
// straight enough to be growth and neither a jump nor mostly a gap.
func (w windows) from(i int, precision float64) (Tangent, bool) {
	var l line
	longestStep, longestWait := 0.0, 0.0
	for j := i; j < w.Len() && w.smooth[j] >= w.floor && w.Value[j] > 0; j++ {
		hours := w.Time[j] - w.Time[i]
		l.add(hours, w.logs[j], w.weights[j])
		if j > i {
			longestStep, longestWait = max(longestStep, w.smooth[j]/w.smooth[j-1]), max(longestWait, w.Time[j]-w.Time[j-1])
		}
		enough := l.n >= 5 || l.n >= 3 && hours >= 0.95
		if !enough || w.smooth[j] < w.fold*w.smooth[i] || precision*l.slope()*math.Sqrt(l.spread()) < 1 {
			continue
		}
		fit, residual := l.explained()
		jumps := math.Log(longestStep) > max(0.7, 2.4/l.n)*math.Log(w.smooth[j]/w.smooth[i])
		return l.tangent(w.Time[i], w.Time[j], 1), fit >= 4*residual && !jumps && longestWait < 0.8*hours
	}
	return Tangent{}, false
}

// easyLinear is the rule of Hall et al. (2014) with the growthrates package's defaults: fit every
// five readings in a row, then refit over all the runs within 5% of the steepest.
func easyLinear(s curve.Series) (Tangent, bool) {
	const width, quota = 5, 0.95
	fit := func(lo, hi int) Tangent {
		var l line
		for i := lo; i < hi; i++ {
			l.add(s.Time[i]-s.Time[lo], math.Log(s.Value[i]), 1)
		}
		return l.tangent(s.Time[lo], s.Time[hi-1], 0)
	}
	var slopes []float64
	best := 0.0
	for i := 0; i+width <= s.Len(); i++ {
		if slopes = append(slopes, fit(i, i+width).Rate); slopes[i] > best { // NaN with a reading of zero or less
			best = slopes[i]
		}
	}
	if best == 0 {
		return Tangent{}, false
	}
	steep := func(slope float64) bool { return slope >= quota*best }
	first := slices.IndexFunc(slopes, steep)
	slices.Reverse(slopes)
	t := fit(first, s.Len()-slices.IndexFunc(slopes, steep))
	return t, t.Rate > 0
}
