// Package sweep plans the networks that score each dimension of an autoencoder, and the one that is then kept.
package sweep

import (
	"fmt"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
)

// defaultDim is the length of the code when none is given.
const defaultDim = 10

// Plan is the training that a sweep of dimensions takes.
type Plan struct {
	// Folds is empty if nothing is to be scored.
	Folds []validate.Fold
	// Jobs has one for each fold at each dimension, rising. Unless there is exactly one fold, a job for the
	// longest dimension on all the rows follows them.
	Jobs []autoenc.Job
}

// New plans a sweep of the trainer's dimensions over the folds.
func New(trainer autoenc.Trainer, folds []validate.Fold) (Plan, error) {
	fewestRows := trainer.Table.X.Rows
	for _, fold := range folds {
		fewestRows = min(fewestRows, len(fold.Train))
	}
	dims, err := trainer.Dimensions(fewestRows, defaultDim)
	if err != nil {
		return Plan{}, err
	}

	plan := Plan{Folds: folds}
	for _, dim := range dims {
		for k, fold := range folds {
			name := fmt.Sprintf("embedding, dimension %d, fold %d", dim, k+1)
			plan.Jobs = append(plan.Jobs, autoenc.Job{Name: name, Dim: dim, Rows: fold.Train})
		}
	}
	if len(folds) != 1 {
		plan.Jobs = append(plan.Jobs, autoenc.Job{
			Name: "embedding, all samples",
			Dim:  dims[len(dims)-1],
			Rows: slice.Indices(trainer.Table.X.Rows),
		})
	}
	return plan, nil
}

// Kept returns the index of the job whose model is kept.
func (p Plan) Kept() int { return len(p.Jobs) - 1 }

// FirstJobs returns, for each dimension that is scored, the index of its first fold's job. The jobs of its other
// folds follow that one.
func (p Plan) FirstJobs() []int {
	if len(p.Folds) == 0 {
		return nil
	}
	var firsts []int
	for first := 0; first+len(p.Folds) <= len(p.Jobs); first += len(p.Folds) {
		firsts = append(firsts, first)
	}
	return firsts
}
