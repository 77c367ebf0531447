package forecast

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// AllChannels is the Channel of a score of them all, each on the model's own scale.
const AllChannels = -1

// Score is how well one channel of the held-out curves was forecast, at one dimension.
type Score struct {
	Dim int
	// Channel is an index into the evaluation's Channels, or AllChannels.
	Channel int
	// R2 is over all time points.
	R2 learn.Estimate
	// Between is the share explained of the differences from the mean curve.
	Between learn.Estimate
	// MeanCurve is the R² of the training curves' mean.
	MeanCurve learn.Estimate
	// Nearest is the R² of the mean of the training curves that have the nearest conditions.
	Nearest learn.Estimate
	// Ceiling is the R² that the scatter between replicates allows. It is NaN if most samples have none.
	Ceiling learn.Estimate
	// Coverage is the share of the readings that lie within the band.
	Coverage learn.Estimate
}

// Defined reports whether there is a score, which there is not for a channel whose readings do not vary.
func (s Score) Defined() bool { return !math.IsNaN(s.R2.Value) && !math.IsInf(s.R2.Value, 0) }

// HasCeiling reports whether enough samples have replicates to give a Ceiling.
func (s Score) HasCeiling() bool { return !math.IsNaN(s.Ceiling.Value) }

// BeatsMeanCurve reports whether the whole interval of Between lies above zero.
func (s Score) BeatsMeanCurve() bool { return s.Between.Low > 0 }

// tallies has, for each held-out sample, the sum of squares by which it differs from several other curves.
// They are of one channel, or summed over several.
type tallies struct {
	forecast  []float64
	meanCurve []float64
	nearest   []float64
	// noise is the scatter about the mean of the sample's replicates, and NaN if it has none.
	noise []float64
	// total is about the channel's overall mean.
	total []float64
	// covered is no sum of squares, but the share of the sample's readings that lie within the band.
	covered []float64
}

func newTallies(samples int) tallies {
	return tallies{
		forecast:  make([]float64, samples),
		meanCurve: make([]float64, samples),
		nearest:   make([]float64, samples),
		noise:     make([]float64, samples),
		total:     make([]float64, samples),
		covered:   make([]float64, samples),
	}
}

// add takes in the tallies of one of so many channels.
func (t tallies) add(channel tallies, channels int) {
	floats.Add(t.forecast, channel.forecast)
	floats.Add(t.meanCurve, channel.meanCurve)
	floats.Add(t.nearest, channel.nearest)
	floats.Add(t.noise, channel.noise)
	floats.Add(t.total, channel.total)
	for i, share := range channel.covered {
		t.covered[i] += share / float64(channels)
	}
}

// score returns the scores, with intervals that allow for the samples' groups.
func (t tallies) score(dim, channel int, groups validate.Partition) Score {
	s := Score{
		Dim:       dim,
		Channel:   channel,
		R2:        groups.R2(t.forecast, t.total),
		Between:   groups.R2(t.forecast, t.meanCurve),
		MeanCurve: groups.R2(t.meanCurve, t.total),
		Nearest:   groups.R2(t.nearest, t.total),
		Ceiling:   learn.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()},
		Coverage:  groups.Share(t.covered),
	}
	replicated := stats.Known(t.noise)
	if 2*len(replicated) >= len(t.noise) {
		s.Ceiling = groups.Among(replicated).R2(slice.Pick(t.noise, replicated), slice.Pick(t.total, replicated))
	}
	return s
}

// baseline has the plain forecasts of a held-out sample, as rows of the table.
type baseline struct {
	// meanCurve is the mean of the fold's training curves.
	meanCurve []float32
	// nearest is the mean of those of the nearest training condition.
	nearest []float32
}

// baselines returns those of the folds' test samples, fold by fold, given each fold's forecaster.
func (s *study) baselines(folds []validate.Fold, trained []*autoenc.Forecaster) []baseline {
	var all []baseline
	for k, fold := range folds {
		scaling := trained[k].Given()
		conditions := s.conditions(fold.Train)
		known := matrix.NewLandmarks(scaling.Scaled(s.featuresOfEach(conditions)))
		asked := scaling.Scaled(s.features.Take(fold.Test))
		conditionMeans := s.Table.X.Means(conditions)
		meanCurve := s.Table.Scaling(fold.Train).Centre
		for i := range fold.Test {
			nearest, _ := known.Nearest(asked.Row(i))
			all = append(all, baseline{meanCurve: meanCurve, nearest: conditionMeans.Row(nearest)})
		}
	}
	return all
}

// scorer holds what the scores of all the channels need.
type scorer struct {
	table     *frame.Table
	held      []Held
	baselines []baseline
	// scaling has the mean of the held-out curves, and each channel's spread about it.
	scaling matrix.Scaling
	// replicateOf has the set of replicates of each of the table's rows. replicates lists each set's rows, and
	// replicateMeans has its mean curve.
	replicateOf    []int
	replicates     [][]int
	replicateMeans matrix.Matrix
}

// score returns the scores of one dimension's held-out samples: each channel's and, if there are several, theirs
// together.
func (s *study) score(dim int, folds []validate.Fold, trained []*autoenc.Forecaster, held []Held) []Score {
	rows := rowsOf(held)
	replicates := s.Design.Replicates.Members()
	scoring := scorer{
		table:          s.Table,
		held:           held,
		baselines:      s.baselines(folds, trained),
		scaling:        s.Table.Scaling(rows),
		replicateOf:    s.Design.Replicates.Of,
		replicates:     replicates,
		replicateMeans: s.Table.X.Means(replicates),
	}
	groups := s.Design.Groups.Among(rows)
	channels := len(s.Table.Channels)

	var scores []Score
	together := newTallies(len(held))
	for c := range channels {
		own := scoring.tally(c)
		together.add(own, channels)
		scores = append(scores, own.score(dim, c, groups))
	}
	if channels > 1 {
		scores = append(scores, together.score(dim, AllChannels, groups))
	}
	return scores
}

// tally compares one channel of each held-out sample with its forecast and its baselines.
func (s scorer) tally(channel int) tallies {
	values := func(row []float32) []float64 { return s.table.Values(row, channel) }
	spread := float64(s.scaling.Spread[channel])
	overallMean := slices.Repeat([]float64{stats.Mean(values(s.scaling.Centre))}, s.table.Points)

	t := newTallies(len(s.held))
	for i, h := range s.held {
		own := h.Trajectory(channel)
		t.forecast[i] = sumOfSquares(own.Observed, own.Predicted, spread)
		t.meanCurve[i] = sumOfSquares(own.Observed, values(s.baselines[i].meanCurve), spread)
		t.nearest[i] = sumOfSquares(own.Observed, values(s.baselines[i].nearest), spread)
		t.total[i] = sumOfSquares(own.Observed, overallMean, spread)
		t.covered[i] = own.coverage()

		// The mean includes the sample itself, which Bessel's correction allows for. For a lone sample it gives 0/0.
		set := s.replicateOf[h.row]
		size := float64(len(s.replicates[set]))
		t.noise[i] = sumOfSquares(own.Observed, values(s.replicateMeans.Row(set)), spread) * size / (size - 1)
	}
	return t
}

// sumOfSquares returns that of the differences between two curves, each in units of the spread.
func sumOfSquares(observed, other []float64, spread float64) float64 {
	sum := 0.0
	for point, v := range observed {
		difference := (v - other[point]) / spread
		sum += float64(difference * difference) // the conversion rounds the square, even where a CPU could fuse it
	}
	return sum
}
