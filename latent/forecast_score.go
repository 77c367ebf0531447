package latent

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// ForecastScore is how well one channel of the held-out curves was forecast, at one dimension.
type ForecastScore struct {
	Dim int
	// Channel is an index, or AllChannels for them all on the model's own scale.
	Channel int
	// R2 is over all time points. Between is the share explained of the differences from the mean curve.
	R2, Between learn.Estimate
	// MeanCurve and Nearest are the R² of the training curves' mean, and of the mean of those with the
	// nearest conditions.
	MeanCurve, Nearest learn.Estimate
	// Ceiling is the R² that the scatter between replicates allows. It is NaN if most samples have none.
	Ceiling learn.Estimate
	// Coverage is the share of the readings that lie within the band.
	Coverage learn.Estimate
}

// AllChannels is the Channel of a score of them all.
const AllChannels = -1

// tally is one held-out sample's mean squares in one channel, or in several.
type tally struct{ forecast, meanCurve, nearest, noise, total, covered float64 }

func (f *forecast) score(dim int, folds []validate.Fold, trained []*autoenc.Forecaster, held []HeldForecast) []ForecastScore {
	t := f.Table
	var rows []int
	var nearest, centres [][]float32
	for k, fold := range folds {
		alike, scaling := autoenc.Alike(f.features, fold.Train), trained[k].Given()
		known := matrix.NewLandmarks(scaling.Scaled(f.features.Take(slice.Map(alike, func(members []int) int { return members[0] }))))
		curves, asked, centre := t.X.Means(alike), scaling.Scaled(f.features.Take(fold.Test)), t.Scaling(fold.Train).Centre
		for i := range fold.Test {
			landmark, _ := known.Nearest(asked.Row(i))
			nearest, centres = append(nearest, curves.Row(landmark)), append(centres, centre)
		}
		rows = append(rows, fold.Test...)
	}
	sets, spread, groups := f.Design.Replicates.Members(), t.Scaling(rows), f.Design.Groups.Among(rows)
	setMeans, all := t.X.Means(sets), make([]tally, len(rows))
	var scores []ForecastScore
	for c := range t.Channels {
		level := slices.Repeat([]float64{stats.Mean(t.Values(spread.Centre, c))}, t.Points)
		tallies := slice.Map(slice.Indices(len(rows)), func(i int) tally {
			own, set := held[i].Trajectory(c), f.Design.Replicates.Of[rows[i]]
			from := func(other []float64) float64 {
				sum := 0.0
				for point, v := range own.Observed {
					sum += math.Pow((v-other[point])/float64(spread.Spread[c]), 2)
				}
				return sum
			}
			size := float64(len(sets[set]))
			inside := slices.DeleteFunc(slice.Indices(t.Points), func(p int) bool { return own.Observed[p] < own.Low[p] || own.Observed[p] > own.High[p] })
			return tally{
				from(own.Predicted), from(t.Values(centres[i], c)), from(t.Values(nearest[i], c)), from(t.Values(setMeans.Row(set), c)) * size / (size - 1), from(level),
				float64(len(inside)) / float64(t.Points),
			}
		})
		for i, own := range tallies {
			sum := all[i]
			all[i] = tally{sum.forecast + own.forecast, sum.meanCurve + own.meanCurve, sum.nearest + own.nearest, sum.noise + own.noise, sum.total + own.total, sum.covered + own.covered/float64(len(t.Channels))}
		}
		scores = append(scores, scoreOf(dim, c, groups, tallies))
	}
	if len(scores) > 1 {
		scores = append(scores, scoreOf(dim, AllChannels, groups, all))
	}
	return scores
}

// scoreOf takes tallies whose noise is NaN where a sample has no replicate.
func scoreOf(dim, channel int, groups validate.Partition, tallies []tally) ForecastScore {
	errors, totals := slice.Map(tallies, func(t tally) float64 { return t.forecast }), slice.Map(tallies, func(t tally) float64 { return t.total })
	meanCurve, noise := slice.Map(tallies, func(t tally) float64 { return t.meanCurve }), slice.Map(tallies, func(t tally) float64 { return t.noise })
	s := ForecastScore{
		Dim: dim, Channel: channel, R2: groups.R2(errors, totals), Between: groups.R2(errors, meanCurve), MeanCurve: groups.R2(meanCurve, totals),
		Nearest:  groups.R2(slice.Map(tallies, func(t tally) float64 { return t.nearest }), totals),
		Coverage: groups.Share(slice.Map(tallies, func(t tally) float64 { return t.covered })),
		Ceiling:  learn.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()},
	}
	if replicated := slices.DeleteFunc(slice.Indices(len(noise)), func(i int) bool { return math.IsNaN(noise[i]) }); 2*len(replicated) >= len(noise) {
		s.Ceiling = groups.Among(replicated).R2(slice.Pick(noise, replicated), slice.Pick(totals, replicated))
	}
	return s
}

// Overall returns each dimension's score of all the channels.
func (e *Forecasting) Overall() []ForecastScore {
	return slices.DeleteFunc(slices.Clone(e.Scores), func(s ForecastScore) bool { return len(e.Channels) > 1 && s.Channel != AllChannels })
}
