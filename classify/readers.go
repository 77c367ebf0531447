package classify

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// allowance is what the classifier makes of new rows, whose plates may come from another reader or inoculum.
type allowance struct {
	// corrected has the rows, without any difference from training that their plate clearly shows.
	corrected matrix.Matrix
	// probabilities are those of the corrected rows.
	probabilities matrix.Matrix
	// rivals has each row's likeliest class as it was read, and under each difference that its plate allows.
	rivals [][]int
}

// allowForReaders classifies a table's rows, and warns of the plates that it corrects. It takes the columns that tell
// those plates apart.
func (m *Model) allowForReaders(
	ctx context.Context, t *frame.Table, batches []validate.Column, workers int,
) (*allowance, error) {
	plates := validate.Crossed(t.X.Rows, batches).Members()
	explanations, err := m.parts.Domain.Explain(ctx, t.X, plates, workers)
	if err != nil {
		return nil, err
	}
	all := slice.Indices(t.X.Rows)
	a := &allowance{corrected: t.X.Take(all), rivals: make([][]int, t.X.Rows)}
	a.probabilities, err = m.parts.classify(ctx, t.Frame, t.X, workers)
	if err != nil {
		return nil, err
	}
	a.addRivals(all, a.probabilities)

	var corrections []correction
	for plate, rows := range plates {
		isCorrected, err := m.allowForPlate(ctx, a, rows, explanations[plate], workers)
		if err != nil {
			return nil, err
		}
		if isCorrected {
			corrections = append(corrections, correction{plate: nameOfPlate(batches, rows[0]), Explanation: explanations[plate]})
		}
	}
	noteCorrections(t, corrections)
	if len(corrections) == 0 {
		a.noteOpenReader(t)
	}
	return a, nil
}

// readingBatches returns the columns in which the rows that were read together are equal. It takes the curves as they
// were given too. The wells of one plate were read together, whatever dates its layout has, but a table of curves
// without wells may hold several days or readers.
func readingBatches(rows, given *curve.Set) []validate.Column {
	// A column that leaves fewer rows to a batch is likelier to say when each was collected.
	const usualFewest = 24
	columns := validate.Having([]validate.Column{validate.Plates(rows)}, role.Batch)
	if !slices.ContainsFunc(given.Samples, func(s curve.Sample) bool { return s.Well == curve.Well{} }) {
		return columns
	}
	for _, batch := range validate.BatchColumns(rows) {
		finer := append(slices.Clone(columns), batch)
		if validate.Crossed(len(rows.Samples), finer).Count*usualFewest <= len(rows.Samples) {
			columns = finer
		}
	}
	return columns
}

// allowForPlate adds the rivals of one plate's rows, and corrects those rows if the plate shows another reader.
func (m *Model) allowForPlate(
	ctx context.Context, a *allowance, rows []int, e frame.Explanation, workers int,
) (isCorrected bool, err error) {
	asRead := a.corrected.Take(rows)
	for alternative := range e.Alternatives() {
		restored := m.parts.Domain.Restore(asRead, e, alternative)
		probabilities, err := m.parts.classify(ctx, &m.parts.Domain.Frame, restored, workers)
		if err != nil {
			return false, err
		}
		a.addRivals(rows, probabilities)
		if alternative > 0 || !e.Correctable {
			continue
		}
		isCorrected, err = m.showsAnotherReader(ctx, asRead, restored, likeliest(probabilities), e.Grown, workers)
		if err != nil {
			return false, err
		}
		if isCorrected {
			a.corrected.Put(rows, restored)
			a.probabilities.Put(rows, probabilities)
		}
	}
	return isCorrected, nil
}

// showsAnotherReader reports whether a plate's difference from training is the reader's, and not an unknown strain's.
// Once restored, its grown curves must be familiar ones of several classes, and no familiar curve may cease to be.
func (m *Model) showsAnotherReader(
	ctx context.Context, asRead, restored matrix.Matrix, classes, grown []int, workers int,
) (bool, error) {
	const (
		// One curve in so many may have been familiar by chance.
		curvesPerLost = 50
		// At least one familiar curve in so many must be outside their commonest class.
		curvesPerOther = 8
	)
	before, err := m.parts.Domain.Novelties(ctx, asRead, workers)
	if err != nil {
		return false, err
	}
	after, err := m.parts.Domain.Novelties(ctx, restored, workers)
	if err != nil {
		return false, err
	}
	lost := slice.Keep(slice.Indices(len(classes)), func(row int) bool {
		return frame.IsUnlike(after[row]) && !frame.IsUnlike(before[row])
	})
	familiar := slice.Keep(grown, func(row int) bool { return !frame.IsUnlike(after[row]) })
	byClass := make([]int, len(m.parts.Classes))
	for _, row := range familiar {
		byClass[classes[row]]++
	}
	others := len(familiar) - slices.Max(byClass)
	return len(lost) <= len(classes)/curvesPerLost && others > 0 && others*curvesPerOther >= len(familiar), nil
}

// addRivals takes the probabilities of some rows.
func (a *allowance) addRivals(rows []int, probabilities matrix.Matrix) {
	for i, class := range likeliest(probabilities) {
		a.rivals[rows[i]] = slice.SortedDistinct(append(a.rivals[rows[i]], class))
	}
}
