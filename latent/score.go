package latent

import (
	"context"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/learn"
)

// Method is a way to compress curves.
type Method int

// The methods.
const (
	Autoencoder Method = iota
	PCA
)

func (m Method) String() string { return [...]string{"autoencoder", "pca"}[m] }

// Score says how well held-out curves come back from their embeddings, on the transform's scale.
type Score struct {
	Dim    int
	Method Method
	// R2 is over all time points, about each channel's overall mean, so the mean curve alone earns some
	// of it. Between is about the mean curve: the share of the differences between curves that is kept.
	R2, Between learn.Estimate
}

// squares holds sums of squares for each held-out row.
type squares struct {
	rows                   []int
	errors, total, between []float64
}

func score(ctx context.Context, t autoenc.Trainer, folds []validate.Fold, jobs []autoenc.Job, trained []*autoenc.Model) ([]Score, error) {
	var scores []Score
	for first := 0; first+len(folds) <= len(jobs); first += len(folds) {
		var sums [2]squares
		for f, fold := range folds {
			x := t.Table.X.Take(fold.Test)
			for method, model := range [...]*autoenc.Model{Autoencoder: trained[first+f], PCA: t.Linear(jobs[first+f])} {
				y, err := model.Reconstruct(ctx, x, t.Workers)
				if err != nil {
					return nil, err
				}
				sums[method].add(model, fold.Test, x, y)
			}
		}
		for method, s := range sums {
			groups := t.Design.Groups.Among(s.rows)
			scores = append(scores, Score{jobs[first].Dim, Method(method), groups.R2(s.errors, s.total), groups.R2(s.errors, s.between)})
		}
	}
	return scores, nil
}

func (s *squares) add(m *autoenc.Model, rows []int, x, y matrix.Matrix) {
	level := make([]float32, x.Width) // each channel's overall mean, at every point
	for i, v := range m.Scaling.Centre {
		level[i%m.Inputs] += v / float32(m.Points)
	}
	for i := range level {
		level[i] = level[i%m.Inputs]
	}
	s.rows = append(s.rows, rows...)
	for i := range rows {
		s.errors = append(s.errors, m.Scaling.MeanSquare(x.Row(i), y.Row(i)))
		s.total = append(s.total, m.Scaling.MeanSquare(x.Row(i), level))
		s.between = append(s.between, m.Scaling.MeanSquare(x.Row(i), m.Scaling.Centre))
	}
}
