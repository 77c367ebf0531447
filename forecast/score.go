package forecast

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// AllChannels is the Channel of a score of them all, each on the model's own scale.
const AllChannels = -1

// Score is how well one channel of the held-out curves was forecast, at one dimension. It leaves out what the
// conditions gave: first readings, and species that were not inoculated.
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
	// R is Pearson's correlation of the readings with the forecasts, and for a species only of those in mixtures.
	// For AllChannels it is the median of the species' or, if there are under two, of all the channels'.
	R learn.Estimate
	// MeanCurveR is the R of the training curves' mean, which the rise over time alone gives.
	MeanCurveR float64
	// MethodR2 and MethodR are those of each method alone. They are NaN for one that does not forecast the channel.
	MethodR2 ByMethod[float64]
	MethodR  ByMethod[float64]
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
	byMethod  ByMethod[[]float64]
	// noise is the scatter about the mean of the sample's replicates, and NaN if it has none.
	noise []float64
	// total is about the channel's overall mean.
	total []float64
	// scored is no sum of squares, but counts the sample's readings. covered counts those within the band.
	scored  []float64
	covered []float64
}

func newTallies(samples int) *tallies {
	t := &tallies{}
	for _, list := range t.lists() {
		*list = make([]float64, samples)
	}
	return t
}

func (t *tallies) lists() []*[]float64 {
	lists := []*[]float64{&t.forecast, &t.meanCurve, &t.nearest, &t.noise, &t.total, &t.scored, &t.covered}
	for method := range t.byMethod {
		lists = append(lists, &t.byMethod[method])
	}
	return lists
}

// add takes in the tallies of one channel.
func (t *tallies) add(channel *tallies) {
	for i, list := range t.lists() {
		floats.Add(*list, *channel.lists()[i])
	}
}

// score returns the scores, with intervals that allow for the samples' groups.
func (t *tallies) score(dim, channel int, groups validate.Partition) Score {
	unknown := withInterval(math.NaN(), 0)
	r2 := func(samples []int, errors, totals []float64) learn.Estimate {
		if len(samples) == 0 {
			return unknown
		}
		return groups.Among(samples).R2(slice.Pick(errors, samples), slice.Pick(totals, samples))
	}
	samples := slice.Keep(slice.Indices(len(t.scored)), func(i int) bool { return t.scored[i] > 0 })
	s := Score{
		Dim:       dim,
		Channel:   channel,
		R2:        r2(samples, t.forecast, t.total),
		Between:   r2(samples, t.forecast, t.meanCurve),
		MeanCurve: r2(samples, t.meanCurve, t.total),
		Nearest:   r2(samples, t.nearest, t.total),
		Ceiling:   unknown,
	}
	for method, errors := range t.byMethod {
		s.MethodR2[method] = r2(samples, errors, t.total).Value
	}
	// One less the share that is missed has the form of an R².
	s.Coverage = r2(samples, floats.SubTo(make([]float64, len(t.scored)), t.scored, t.covered), t.scored)
	s.Coverage.Low = max(0, s.Coverage.Low)
	s.Coverage.High = min(1, s.Coverage.High)
	replicated := slice.Keep(samples, func(i int) bool { return !math.IsNaN(t.noise[i]) })
	if 2*len(replicated) >= len(samples) {
		s.Ceiling = r2(replicated, t.noise, t.total)
	}
	return s
}

// scorer holds what the scores of all the channels need.
type scorer struct {
	*study
	held  []Held
	folds []*foldBaselines
	// spread has that of each channel's held-out curves about their mean.
	spread []float32
	// replicates lists each set's rows, and replicateMeans has its mean curve.
	replicates     [][]int
	replicateMeans matrix.Matrix
}

// score returns the scores of one dimension's held-out samples: each channel's and, if there are several, theirs
// together.
func (s *study) score(dim int, folds []validate.Fold, held []Held) []Score {
	rows := rowsOf(held)
	replicates := s.Design.Replicates.Members()
	scoring := scorer{
		study:          s,
		held:           held,
		folds:          slice.Map(folds, s.newFoldBaselines),
		spread:         s.Table.Scaling(rows).Spread,
		replicates:     replicates,
		replicateMeans: s.Table.X.Means(replicates),
	}
	groups := s.Design.Groups.Among(rows)

	var scores []Score
	var pairs []pairings
	together := newTallies(len(held))
	for c := range s.Roles {
		own, paired := scoring.tally(c)
		together.add(own)
		pairs = append(pairs, paired)
		scores = append(scores, own.score(dim, c, groups))
		scores[c].correlate([]pairings{paired}, groups, s.Seed)
	}
	if len(scores) == 1 {
		return scores
	}
	if species := speciesOf(s.Roles); len(species) > 1 {
		pairs = slice.Pick(pairs, species)
	}
	overall := together.score(dim, AllChannels, groups)
	overall.correlate(pairs, groups, s.Seed)
	return append(scores, overall)
}

// tally compares one channel of each held-out sample with its forecast and its baselines.
func (s scorer) tally(channel int) (*tallies, pairings) {
	readings := slice.Map(s.held, func(h Held) []float64 { return s.scoredReadings(h.row, channel) })
	mean := stats.Mean(stats.WithoutNaN(slices.Concat(readings...)))
	overallMean := slices.Repeat([]float64{mean}, s.Frame.Points)
	correlated := s.correlatedSamples(channel)

	t := newTallies(len(s.held))
	pairs := newPairings(len(s.held), mean)
	for i, h := range s.held {
		squares := func(other []float64) float64 { return sumOfSquares(readings[i], other, float64(s.spread[channel])) }
		own := h.Trajectory(channel)
		t.scored[i], t.covered[i] = countCovered(readings[i], own, h.bands[channel].Least)
		if t.scored[i] == 0 {
			continue
		}
		meanCurve, nearest := s.folds[h.Fold-1].forecasts(h.row, channel)
		t.forecast[i] = squares(own.Predicted)
		t.meanCurve[i] = squares(meanCurve)
		t.nearest[i] = squares(nearest)
		t.total[i] = squares(overallMean)
		var byMethod ByMethod[[]float64]
		for method, row := range h.byMethod {
			byMethod[method] = stats.Unknowns(s.Frame.Points)
			if row != nil {
				byMethod[method] = s.trajectory(h.bands[channel], s.conditions[h.row], row, channel).Predicted
			}
			t.byMethod[method][i] = squares(byMethod[method])
		}
		if correlated[i] {
			pairs.put(i, readings[i], own.Predicted, meanCurve, byMethod)
		}

		set := s.Design.Replicates.Of[h.row]
		t.noise[i] = math.NaN()
		if size := float64(len(s.replicates[set])); size > 1 {
			// The mean includes the sample itself, which Bessel's correction allows for.
			t.noise[i] = squares(s.Frame.Values(s.replicateMeans.Row(set), channel)) * size / (size - 1)
		}
	}
	return t, pairs
}

// correlatedSamples marks the held-out samples that a channel's R is of. A species alone is far denser than in any
// mixture, which would make its R look good whatever the forecast says of the mixtures.
func (s scorer) correlatedSamples(channel int) []bool {
	isMixture := slice.Map(s.held, func(h Held) bool { return len(membersOf(s.Roles, s.conditions[h.row])) > 1 })
	if s.Roles[channel].IsSpecies && slices.Contains(isMixture, true) {
		return isMixture
	}
	return slices.Repeat([]bool{true}, len(s.held))
}

// countCovered counts the readings that are known, and those of them that lie within a band. One below the least that
// a forecast may be is noise about that.
func countCovered(readings []float64, t Trajectory, least float64) (known, covered float64) {
	for point, v := range readings {
		if math.IsNaN(v) {
			continue
		}
		known++
		if max(least, v) >= t.Low[point] && v <= t.High[point] {
			covered++
		}
	}
	return known, covered
}

// sumOfSquares returns that of the differences of a curve from the readings that are known, in units of the spread.
func sumOfSquares(readings, other []float64, spread float64) float64 {
	sum := 0.0
	for point, v := range readings {
		if !math.IsNaN(v) {
			difference := (v - other[point]) / spread
			sum += float64(difference * difference) // the conversion rounds the square, even where a CPU could fuse it
		}
	}
	return sum
}
