package growth

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// emptyPlate is less than the optical density of any plate, even a dry one.
const emptyPlate = 0.02

// estimate finds the background of a plate without blanks. A well's first readings are the
// background plus the inoculum, and taking both away inflates the rate, so the work is to tell how
// much of them is cells.
func (p *plateRun) estimate(ctx context.Context) error {
	start := stats.Median(starts(p.wells))
	lowest := emptyPlate
	if !p.density {
		// Counts start far above the noise, and still at next to nothing of their peak.
		lowest = max(3*stats.Median(slice.Map(p.wells, func(w *well) float64 { return w.Noise })), p.peak/500)
	}
	if start < lowest {
		p.subtractFixed(0)
		p.notef(curve.Assumed, "The curves start at about %.2g, so they are already blanked, and nothing was subtracted.", start)
		return nil
	}
	grown := where(p.wells, func(w *well) bool { return w.raw.grew })
	if p.Inoculum > 0 || len(grown) == 0 {
		for _, w := range p.wells {
			w.subtractLevel(w.raw.start.value - p.Inoculum)
			w.Uncertainty = w.raw.start.se
		}
		p.notef(curve.Assumed, "There are no blanks. Subtracted each well's first readings (about %.3g), less an inoculum of %g.", start, p.Inoculum)
		return nil
	}
	if err := p.each(ctx, func(w *well) { w.inoculum = extrapolate(w.raw, w.Noise) }); err != nil {
		return err
	}
	typical := poolInocula(p.wells)
	if groups := byLevel(grown, mediumGap); len(groups) > 1 {
		// Flat wells that lie above some cultures' start are of another medium than those.
		sterile := p.sterileWells(stats.Median(starts(groups[0])), typical)
		if upper, lower := p.splitAt(append(sterile, groups[0]...)); len(sterile) > 0 && slices.ContainsFunc(lower.wells, func(w *well) bool { return w.raw.grew }) {
			for _, w := range p.wells {
				w.inoculum = estimate{}
			}
			return cmp.Or(upper.estimate(ctx), lower.estimate(ctx))
		}
	}
	start = stats.Median(starts(grown))
	switch sterile := p.sterileWells(start, typical); {
	case len(sterile) > 0 && stats.Median(starts(sterile)) >= lowest:
		level, medium := subtractReference(p.wells, sterile), stats.Median(starts(sterile))
		for _, w := range p.wells {
			w.doubt, w.inoculum = w.raw.start.value-w.inoculum.value-medium, estimate{}
		}
		p.notef(curve.Warning, "There are no named blanks. Took %s that stayed flat for medium, and subtracted their median, about %.3g (%s). If they are empty, or hold cells, give --background or --blank.",
			text.Count(len(sterile), "well"), level, ids(sterile))
	case len(sterile) > 0 || start-typical < lowest || p.readByHand():
		p.subtractFixed(0)
		for _, w := range p.wells {
			if w.inoculum = (estimate{}); len(sterile) == 0 {
				w.doubt = w.raw.start.value
			}
		}
		p.notef(curve.Assumed, "The curves start at about %.2g, which was taken to be cells: they look already blanked, and nothing was subtracted.", start)
	default:
		for _, w := range p.wells {
			w.subtractLevel(w.raw.start.value - w.inoculum.value)
			w.guessed, w.Uncertainty = true, w.inoculum.se
		}
		p.notef(curve.Assumed, "There are no blanks. Subtracted each well's first readings (about %.3g), less the inoculum that its early growth implies (about %.2g).", start, typical)
	}
	return nil
}

// readByHand reports whether there are a few curves of a few readings each, from no plate, as of flasks in a
// photometer that was zeroed on the medium.
func (p *plateRun) readByHand() bool {
	return len(p.wells) <= 24 && !slices.ContainsFunc(p.wells, func(w *well) bool { return w.Sample.Well.Row > 0 || w.Series.Len() > 15 })
}

// extrapolate fits a logistic curve on a free baseline to the first half of a well's rise, and
// returns how far the baseline lies below the first readings. The error is infinite on failure.
func extrapolate(p profile, noise float64) estimate {
	failed := estimate{0, math.Inf(1)}
	peak := p.firstPeak(noise)
	rise := p.smooth[peak] - p.start.value
	if !p.grew || rise <= 0 {
		return failed
	}
	hi := slices.IndexFunc(p.smooth, func(v float64) bool { return v > p.start.value+rise/2 })
	lo := hi
	for lo > 0 && p.smooth[lo-1] > p.start.value+max(3*noise, rise/1000) {
		lo--
	}
	if hi = max(hi, lo+5); hi > peak {
		return failed
	}
	span, sd := p.Time[hi]-p.Time[lo], noise/rise
	height := func(i int) float64 { return (p.Value[i] - p.start.value) / rise }
	inf := math.Inf(1)
	// In units of the rise and the span: the inoculum, the last height, the rate, and 1/capacity.
	fit := lsq.Problem{N: hi - lo + 1, Lower: []float64{-inf, 1e-3, 1e-3, 0}, Upper: []float64{inf, inf, inf, inf}, Residuals: func(dst, x []float64) {
		for i := lo; i <= hi; i++ {
			level := 1 / (x[3] + (1/x[1]-x[3])*math.Exp(x[2]*(p.Time[hi]-p.Time[i])/span))
			dst[i-lo] = (level - x[0] - height(i)) / math.Hypot(sd, 0.02*height(i))
		}
	}}.Solve([]float64{0, height(hi), math.Log(max(height(hi), 3*sd) / max(height(lo), sd)), 1})
	if !fit.Converged || math.IsNaN(fit.SE[0]) {
		return failed
	}
	const misfit = 0.005 // of the rise: real growth is not quite logistic
	return estimate{rise * fit.Params[0], math.Hypot(rise*math.Hypot(fit.SE[0], misfit), p.start.se)}
}

// poolInocula draws each well's estimate toward the plate's median, by as much as the wells' scatter
// is owed to error, and returns that median.
func poolInocula(wells []*well) float64 {
	fitted := where(wells, func(w *well) bool { return !math.IsInf(w.inoculum.se, 0) })
	typical, between, pooled := 0.0, 0.0, 0.0
	if len(fitted) > 0 {
		values := slice.Map(fitted, func(w *well) float64 { return w.inoculum.value })
		scatter, within := stats.Spread(values), stats.Median(slice.Map(fitted, func(w *well) float64 { return w.inoculum.se }))
		typical, between, pooled = max(0, stats.Median(values)), max(0, scatter*scatter-within*within), within*within/float64(len(fitted))
	}
	for _, w := range wells {
		own := between / (between + w.inoculum.se*w.inoculum.se)
		value := min(max(0, typical+own*(w.inoculum.value-typical)), max(0, w.raw.start.value))
		w.inoculum = estimate{value, math.Sqrt((1-own)*between + pooled)}
	}
	return typical
}

// sterileWells returns the flat wells that are likeliest to hold medium alone. Flat wells at the
// cultures' own starting level were inoculated, and of the rest, dry wells read lower than medium:
// so it takes the highest group that leaves room for some of the inoculum.
func (p *plateRun) sterileWells(start, inoculum float64) []*well {
	flat := where(p.wells, func(w *well) bool { return slices.Max(w.raw.smooth)-slices.Min(w.raw.smooth) < w.minRise })
	for _, group := range byLevel(flat, 0.06) {
		if len(group) >= 2 && start-stats.Median(starts(group))+group[0].Noise/2 >= min(inoculum/4, 0.04*start) {
			return group
		}
	}
	return nil
}
