package classify

import (
	"context"
	"fmt"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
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

// allowForReaders classifies a table's rows, and warns of the plates that it corrects.
func (m *Model) allowForReaders(ctx context.Context, t *frame.Table, workers int) (*allowance, error) {
	plates := validate.Plates(t.Set).Members()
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

	for plate, rows := range plates {
		explanation := explanations[plate]
		for alternative := range explanation.Alternatives() {
			restored := m.parts.Domain.Restore(t.X.Take(rows), explanation, alternative)
			probabilities, err := m.parts.classify(ctx, t.Frame, restored, workers)
			if err != nil {
				return nil, err
			}
			a.addRivals(rows, probabilities)
			if alternative == 0 && explanation.Correctable {
				a.corrected.Put(rows, restored)
				a.probabilities.Put(rows, probabilities)
			}
		}
	}
	noteCorrectedPlates(t, plates, explanations)
	return a, nil
}

// addRivals takes the probabilities of some rows.
func (a *allowance) addRivals(rows []int, probabilities matrix.Matrix) {
	for i, class := range likeliest(probabilities) {
		a.rivals[rows[i]] = slice.SortedDistinct(append(a.rivals[rows[i]], class))
	}
}

// noteCorrectedPlates describes the first plate that was corrected, and counts the others.
func noteCorrectedPlates(t *frame.Table, plates [][]int, explanations []frame.Explanation) {
	differing := slice.Keep(slice.Indices(len(plates)), func(plate int) bool { return explanations[plate].Correctable })
	if len(differing) == 0 {
		return
	}
	first := differing[0]
	subject := "These curves"
	if len(plates) > 1 {
		subject = "The curves of plate " + text.Short(t.Set.Samples[plates[first][0]].Plate)
	}
	difference := explanations[first].Likeliest
	minutes := 60 * difference.Delay * (t.LastTime() - t.Channels[0].Start)
	timing := "at the same time"
	if minutes > 0 {
		timing = fmt.Sprintf("about %g min later", stats.Round(minutes, 1))
	} else if minutes < 0 {
		timing = fmt.Sprintf("about %g min earlier", stats.Round(-minutes, 1))
	}
	others := fmt.Sprintf(" So do those of %s.", text.Count(len(differing)-1, "other plate"))
	t.Notes.Warnf(code.PlateDiffers,
		"%s differ from the training curves, as those of another reader or inoculum would.%s "+
			"In %s they rise about %.2g times as high, and %s. Auxo took that out before it classified them. "+
			"Where that changed a sample's class, both are in its prediction set.",
		subject, text.If(len(differing) > 1, others), t.Signals[0].Name, difference.Scale, timing)
}
