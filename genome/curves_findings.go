package genome

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// CurveFinding is a group of features that changes the curves of one channel. What cannot be measured is NaN.
type CurveFinding struct {
	Group
	// Importance, Stability and Frequency are as in a Finding.
	Importance float64
	Stability  float64
	Frequency  float64
	// With and Without are the mean curves of the strains that have the lead and that lack it, less any offsets.
	With    MeanCurve
	Without MeanCurve
	Change
}

// MeanCurve is the mean of some strains' curves.
type MeanCurve struct {
	curve.Series
	Strains int
	// SE has the standard error at each time, if the strains were unrelated.
	SE []float64
}

// Change says when and how the curve with a feature differs from that without it. Times are in hours.
type Change struct {
	// Largest is the difference that is greatest either way, and LargestAt is its time.
	Largest   float64
	LargestAt float64
	// From and Until bound the time about that in which the difference is at least half as great.
	From  float64
	Until float64
	// Final is the difference at the last time.
	Final float64
	// Delay is how much later the curve is half way up the lesser of the two rises.
	Delay float64
}

// Direction returns higher or lower, for the strains with the lead.
func (c Change) Direction() string { return Contrast{With: c.Largest}.Direction() }

// curveFindings explains each channel of some curves.
func (s *Study) curveFindings(ctx context.Context, curves *Curves, o Options) ([][]*CurveFinding, error) {
	// The model of all the strains comes first, and then those of the folds.
	trainings := append([][]int{s.everyone()}, trainingSets(s.explanationSplit(o).rounds)...)
	advance := o.Progress.Stage("explaining", len(curves.frame.Channels)*len(trainings))
	var all [][]*CurveFinding
	for channel := range curves.frame.Channels {
		values := curves.channel(channel)
		components := principalScores(values)
		importances, err := parallel.Each(ctx, o.Workers, trainings, func(train []int, workers int) (map[int]float64, error) {
			defer advance(1)
			return s.jointImportance(ctx, components, train, o.spec(Boost, workers).Boosting())
		})
		if err != nil {
			return nil, err
		}
		times := curves.Series(0, channel).Time
		groups := attribution.TopGroups(s.all.Features, importances[0], cmp.Or(o.Top, defaultTop))
		all = append(all, slice.Map(groups, func(g attribution.Group) *CurveFinding {
			with, without := partition(s.everyone(), g.Carriers.Has)
			f := &CurveFinding{
				Group:      s.all.newGroup(g),
				Importance: g.Sum(importances[0]),
				Stability:  stabilityOf(g, importances[1:]),
				Frequency:  s.all.frequency(g.Lead()),
				With:       meanCurveOf(times, slice.Pick(values, with)),
				Without:    meanCurveOf(times, slice.Pick(values, without)),
			}
			f.Change = changeBetween(f.With.Series, f.Without.Series, curves.Transform())
			return f
		}))
	}
	return all, nil
}

// principalScores returns where each of some curves lies along each of their first principal components.
func principalScores(curves [][]float64) [][]float64 {
	// These hold a curve's height, its timing and its late course. The rest is mostly noise.
	const components = 3
	values := matrix.Convert[float32](slices.Concat(curves...))
	centred := matrix.Matrix{Rows: len(curves), Width: len(curves[0]), Data: values}
	means, _ := centred.Moments(slice.Indices(centred.Rows))
	for i := range centred.Data {
		centred.Data[i] -= float32(means[i%centred.Width])
	}
	axes, _ := centred.Principal(min(components, centred.Width))
	scores := axes.Times(centred.Transposed())
	return slice.Map(slice.Indices(scores.Rows), func(k int) []float64 { return matrix.Convert[float64](scores.Row(k)) })
}

// jointImportance boosts on each component, and returns each pattern's share of what they predict together.
func (s *Study) jointImportance(
	ctx context.Context, components [][]float64, train []int, o boost.Options,
) (map[int]float64, error) {
	var models []attribution.Model
	for _, scores := range components {
		trees, err := boost.Fit(ctx, s.all.Index(), train, scores, o)
		if err != nil {
			return nil, err
		}
		models = append(models, attribution.NewModel(trees, s.all.Features))
	}
	return attribution.JointImportance(models), nil
}

func meanCurveOf(times []float64, curves [][]float64) MeanCurve {
	m := MeanCurve{Series: curve.Series{Time: times}, Strains: len(curves)}
	for point := range times {
		mean, sd := stat.MeanStdDev(slice.Map(curves, func(values []float64) float64 { return values[point] }), nil)
		m.Value = append(m.Value, mean)
		m.SE = append(m.SE, stat.StdErr(sd, float64(len(curves))))
	}
	return m
}

func changeBetween(with, without curve.Series, scale curve.Transform) Change {
	differences := floats.SubTo(make([]float64, with.Len()), with.Value, without.Value)
	peak := floats.MaxIdx(slice.Map(differences, math.Abs))
	isLarge := func(point int) bool {
		return point >= 0 && point < len(differences) && 2*differences[point]/differences[peak] >= 1
	}
	first, last := peak, peak
	for isLarge(first - 1) {
		first--
	}
	for isLarge(last + 1) {
		last++
	}
	c := Change{
		Largest:   differences[peak],
		LargestAt: with.Time[peak],
		From:      with.Time[first],
		Until:     with.Time[last],
		Final:     differences[len(differences)-1],
		Delay:     math.NaN(),
	}
	if scale != curve.Derivative {
		c.Delay = delayOf(with, without)
	}
	return c
}

// delayOf returns NaN unless both curves clearly rise.
func delayOf(with, without curve.Series) float64 {
	const leastRise = 0.25 // as a share of the greater rise
	start := max(with.Value[0], without.Value[0])
	rises := []float64{slices.Max(with.Value) - start, slices.Max(without.Value) - start}
	if slices.Min(rises) <= leastRise*slices.Max(rises) {
		return math.NaN()
	}
	level := start + slices.Min(rises)/2
	reaches := func(s curve.Series) float64 {
		after := slices.IndexFunc(s.Value, func(value float64) bool { return value >= level })
		if after <= 0 { // The rise is lost in rounding.
			return math.NaN()
		}
		share := (level - s.Value[after-1]) / (s.Value[after] - s.Value[after-1])
		return s.Time[after-1] + share*(s.Time[after]-s.Time[after-1])
	}
	return reaches(with) - reaches(without)
}
