package genome

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// HeldCurves are the curves that were predicted for each strain when it was held out.
type HeldCurves struct {
	Validation Validation
	*Curves
	// Observed has each strain's curves, less what the other strains show its batches and covariates to add. The
	// predictions are of these, and are scored against them.
	Observed *Curves
	// Fold has each strain's, counting from 1.
	Fold []int
	// Scores has one for each channel.
	Scores []CurveScore
}

// CurveScore is how well a channel was predicted.
type CurveScore struct {
	// R2 is over all the strains and times.
	R2 learn.Estimate
	// MeanCurve is the same for the mean curve of the training strains.
	MeanCurve learn.Estimate
	// Gain is the share of the mean curve's squared error that the genomes remove, beyond what any covariates do.
	Gain learn.Estimate
	// LineageGain is the same for the mean curve of the strain's lineage.
	LineageGain learn.Estimate
	// BatchGain is the share that the batches and covariates remove by themselves, and WithinBatchGain is the share of
	// the rest that the genomes remove. Both are NaN without covariates.
	BatchGain       learn.Estimate
	WithinBatchGain learn.Estimate
}

// holdOutCurves predicts and scores every strain's curves, given the fit of each of a split's rounds.
func (s *Study) holdOutCurves(ctx context.Context, folds split, fits []curveFit, workers int) (*HeldCurves, error) {
	held := &HeldCurves{
		Validation: folds.validation,
		Curves:     s.Curves.blank(),
		Observed:   s.Curves.blank(),
		Fold:       make([]int, len(s.Strains)),
	}
	for k, r := range folds.rounds {
		embedding := fits[k].predictor.Predict(s.all.Genomes, r.Test)
		predicted, err := decode(ctx, fits[k].decoder, embedding, workers)
		if err != nil {
			return nil, err
		}
		for i, strain := range r.Test {
			held.Fold[strain] = r.number
			copy(held.rows.Row(strain), predicted.Row(i))
			copy(held.Observed.rows.Row(strain), fits[k].net.rows.Row(strain))
		}
	}
	held.raiseToZero(s.Curves.densities())

	var err error
	held.Scores, err = s.scoreCurves(held, folds, fits)
	return held, err
}

func (s *Study) scoreCurves(held *HeldCurves, folds split, fits []curveFit) ([]CurveScore, error) {
	ofAll, ofLineage := s.meanCurves(folds, func(round int) *Curves { return fits[round].net })
	plainMean, _ := s.meanCurves(folds, func(int) *Curves { return s.Curves })
	withBatches, err := s.predictByCovariates(folds)
	if err != nil {
		return nil, err
	}
	var scores []CurveScore
	for channel := range s.Curves.frame.Channels {
		total := held.Observed.squaredDeviations(channel)
		byModel := held.Observed.squaredErrors(held.Curves, channel)
		byMean := s.Curves.squaredErrors(plainMean, channel)
		byBatch := s.Curves.squaredErrors(withBatches, channel)
		gainOf := func(errors []float64) learn.Estimate {
			// This is what would be left of the mean curve's error, had it lost only what the covariates leave less these.
			left := floats.SubTo(make([]float64, len(errors)), byMean, byBatch)
			floats.Add(left, errors)
			return folds.groups.R2(left, byMean)
		}
		score := CurveScore{
			R2:              folds.groups.R2(byModel, total),
			MeanCurve:       folds.groups.R2(held.Observed.squaredErrors(ofAll, channel), total),
			Gain:            gainOf(byModel),
			LineageGain:     gainOf(held.Observed.squaredErrors(ofLineage, channel)),
			BatchGain:       unknown,
			WithinBatchGain: unknown,
		}
		if s.cultures.covariates[channel] != nil {
			score.BatchGain = folds.groups.R2(byBatch, byMean)
			score.WithinBatchGain = folds.groups.R2(byModel, byBatch)
		}
		scores = append(scores, score)
	}
	return scores, nil
}

// predictByCovariates returns each held-out strain's curves as the training strains' mean and the covariates give them,
// without any genome.
func (s *Study) predictByCovariates(folds split) (*Curves, error) {
	predicted := s.Curves.blank()
	for _, r := range folds.rounds {
		wells, err := s.netWells(r.Train, nil)
		if err != nil {
			return nil, err
		}
		net := s.cultures.meansOf(wells).rows
		mean := net.Means([][]int{r.Train}).Row(0)
		for _, strain := range r.Test {
			for i, observed := range s.Curves.rows.Row(strain) {
				predicted.rows.Row(strain)[i] = mean[i] + (observed - net.Row(strain)[i])
			}
		}
	}
	return predicted, nil
}

// meanCurves returns two baselines for each held-out strain: the mean curve of all the training strains, and that of
// those in its lineage. Where there are none of those, the first stands in. It takes the curves of each round.
func (s *Study) meanCurves(folds split, curvesOf func(round int) *Curves) (ofAll, ofLineage *Curves) {
	ofAll, ofLineage = s.Curves.blank(), s.Curves.blank()
	for k, r := range folds.rounds {
		trainedIn := make([][]int, s.lineages.Count)
		for _, strain := range r.Train {
			lineage := s.lineages.Of[strain]
			trainedIn[lineage] = append(trainedIn[lineage], strain)
		}
		overall := curvesOf(k).rows.Means([][]int{r.Train}).Row(0)
		byLineage := curvesOf(k).rows.Means(trainedIn)
		for _, strain := range r.Test {
			closest := overall
			if lineage := s.lineages.Of[strain]; len(trainedIn[lineage]) > 0 {
				closest = byLineage.Row(lineage)
			}
			copy(ofAll.rows.Row(strain), overall)
			copy(ofLineage.rows.Row(strain), closest)
		}
	}
	return ofAll, ofLineage
}

// squaredErrors returns, for each strain, the sum of the squared errors of a guess at one channel.
func (c *Curves) squaredErrors(guess *Curves, channel int) []float64 {
	sums := make([]float64, c.rows.Rows)
	for strain := range sums {
		sums[strain] = squaredDistance(c.Series(strain, channel).Value, guess.Series(strain, channel).Value)
	}
	return sums
}

// squaredDeviations returns, for each strain, the sum of squares about a channel's mean over all strains and times.
func (c *Curves) squaredDeviations(channel int) []float64 {
	values := c.channel(channel)
	flat := slices.Repeat([]float64{stats.Mean(slice.Map(values, stats.Mean))}, c.frame.Points)
	return slice.Map(values, func(ofStrain []float64) float64 { return squaredDistance(ofStrain, flat) })
}

func squaredDistance(a, b []float64) float64 { return math.Pow(floats.Distance(a, b, 2), 2) }
