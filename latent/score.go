package latent

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Method is a way to compress curves.
type Method int

// The methods.
const (
	Autoencoder Method = iota
	PCA
)

// String returns the method as the tables spell it.
func (m Method) String() string { return [...]string{"autoencoder", "pca"}[m] }

// Score says how well held-out curves come back from their embeddings, on the transform's scale.
type Score struct {
	Dim    int
	Method Method
	// R2 is over all time points, about each channel's overall mean, so the mean curve alone earns some of it.
	R2 learn.Estimate
	// Between is about the mean curve: the share of the differences between curves that is kept.
	Between learn.Estimate
}

// score returns the scores of both methods at each dimension, given each job's autoencoder.
func (s *study) score(ctx context.Context, trained []*autoenc.Model) ([]Score, error) {
	var scores []Score
	for _, first := range s.plan.FirstJobs() {
		end := first + len(s.plan.Folds)
		autoencoder, err := s.scoreMethod(ctx, Autoencoder, trained[first:end])
		if err != nil {
			return nil, err
		}
		pca, err := s.scoreMethod(ctx, PCA, slice.Map(s.plan.Jobs[first:end], s.trainer.Linear))
		if err != nil {
			return nil, err
		}
		scores = append(scores, autoencoder, pca)
	}
	return scores, nil
}

// scoreMethod scores a model for each fold on the rows that it holds out.
func (s *study) scoreMethod(ctx context.Context, method Method, models []*autoenc.Model) (Score, error) {
	var rows []int
	// Each of these has a mean square for each of the rows.
	var fromRestored, fromOverallMean, fromMeanCurve []float64
	for k, fold := range s.plan.Folds {
		given := s.trainer.Table.X.Take(fold.Test)
		restored, err := models[k].Reconstruct(ctx, given, s.trainer.Workers)
		if err != nil {
			return Score{}, err
		}
		scaling := models[k].Scaling
		overallMean := overallMeans(models[k])
		for i := range fold.Test {
			fromRestored = append(fromRestored, scaling.MeanSquare(given.Row(i), restored.Row(i)))
			fromOverallMean = append(fromOverallMean, scaling.MeanSquare(given.Row(i), overallMean))
			fromMeanCurve = append(fromMeanCurve, scaling.MeanSquare(given.Row(i), scaling.Centre))
		}
		rows = append(rows, fold.Test...)
	}
	groups := s.trainer.Design.Groups.Among(rows)
	return Score{
		Dim:     models[0].Dim,
		Method:  method,
		R2:      groups.R2(fromRestored, fromOverallMean),
		Between: groups.R2(fromRestored, fromMeanCurve),
	}, nil
}

// overallMeans returns a row that has, at every time point, each channel's mean over the model's training curves.
func overallMeans(m *autoenc.Model) []float32 {
	means := make([]float32, m.Inputs)
	for i, v := range m.Scaling.Centre {
		means[i%m.Inputs] += v / float32(m.Points)
	}
	return slices.Repeat(means, m.Points)
}
