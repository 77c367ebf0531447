package genome

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// partialRanks are those of the held-out strains, less what the batches explain of them.
type partialRanks struct {
	observed  []float64
	predicted []float64
}

// rankWithinBatches keeps the batches out of the ρ and the AUC of classes and MICs. Those are scored as they were read,
// and ranks would make much of the least trace of a batch in the predictions.
func (h *heldOut) rankWithinBatches() {
	switch {
	case h.trait.tests.covariates == nil, h.trait.isNumber(), len(h.strains) == 0:
	case h.trait.IsMIC():
		// Most MICs are tied. To rank them after taking the batches out would order those ties by batch.
		h.partial = &partialRanks{
			observed:  h.lessBatches(stats.Ranks(slice.Pick(h.trait.Values, h.strains))),
			predicted: h.lessBatches(stats.Ranks(slice.Pick(h.predicted, h.strains))),
		}
	default:
		h.ranking = h.lessBatches(h.centredInFolds())
	}
}

// centredInFolds returns the held-out strains' predictions less their fold's level, which would hide a slight trace.
func (h *heldOut) centredInFolds() []float64 {
	predicted := slice.Pick(h.predicted, h.strains)
	for _, fold := range h.folds {
		mean := stats.Mean(slice.Pick(predicted, fold.Test))
		for _, place := range fold.Test {
			predicted[place] -= mean
		}
	}
	return predicted
}

// lessBatches takes a value for each held-out strain, and subtracts what the batches explain of it.
func (h *heldOut) lessBatches(values []float64) []float64 {
	table := h.trait.tests.covariates
	byStrain := make([]float64, table.Strains)
	for place, strain := range h.strains {
		byStrain[strain] = values[place]
	}
	byRow := slice.Map(table.StrainOf, func(strain int) []float64 { return []float64{byStrain[strain]} })
	offsets, _ := table.Offsets(byRow, h.strains, nil) // Only a search for genes can fail.

	net := slices.Clone(values)
	for place, rows := range slice.Pick(table.RowsOf(), h.strains) {
		net[place] -= stats.Mean(slice.Map(rows, func(row int) float64 { return offsets[row][0] }))
	}
	return net
}
