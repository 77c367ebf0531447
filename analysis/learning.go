package analysis

import (
	"cmp"
	"context"
	"fmt"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	modelFormat   = "Auxo model"
	modelFileName = "model.auxo"
)

// Scale says on which scale curves are compared.
type Scale struct {
	// Transform is nil for each stage's own default: the logarithm for clusters, the derivative for embeddings and
	// classifiers, and the raw readings for forecasts.
	Transform *curve.Transform
	// Floor is what lower readings are raised to before the logarithm. The default is 2% of the peak.
	Floor float64
}

// Learning describes the autoencoders, and how samples are held out to score them.
type Learning struct {
	Network    learn.Network
	Validation learn.Validation
	// Join names a layout column of conditions. Wells that differ in it alone become one sample.
	Join string
}

// Check reports options that are out of range, or that do not go together.
func (l Learning) Check() error { return cmp.Or(validate.Check(l.Validation), l.Network.Check()) }

// beginLearning is begin for an analysis that trains autoencoders. It checks their options before it reads a file, and
// refuses plates that were read once.
func beginLearning(ctx context.Context, in Experiment, e Execution, reading Reading, l Learning) (*run, error) {
	if err := l.Check(); err != nil {
		return nil, err
	}
	return beginWithCurves(ctx, in, e, reading)
}

// beginWithCurves is begin for an analysis that can make nothing of plates that were read once.
func beginWithCurves(ctx context.Context, in Experiment, e Execution, reading Reading) (*run, error) {
	r, err := begin(ctx, in, e, reading)
	if err != nil {
		return nil, err
	}
	if r.curves.wereReadOnce() {
		return nil, r.failed(curve.Errorf(code.NeedsCurves,
			"this analysis needs growth curves, and no well has more than one reading; "+
				"for an endpoint plate, use auxo dose for MICs, or auxo traits to compare replicates"))
	}
	return r, nil
}

func learnerSelection(reading Reading, background growth.Correction) learn.Selection {
	return learn.Selection{Where: reading.Where, Background: background}
}

func learnerInput(reading Reading, background growth.Correction, scale Scale, join string) learn.Input {
	return learn.Input{
		Selection: learnerSelection(reading, background),
		Transform: scale.Transform,
		Floor:     scale.Floor,
		Interval:  reading.Interval,
		Join:      join,
	}
}

// reportSplit says, in the details and in the Methods, how samples were held out and what the scores hold for.
func (r *run) reportSplit(split learn.Split) {
	groups := text.Count(split.Count, "group")
	folds := text.Count(split.Folds, "fold")
	r.describe("Scores are for held-out samples (%s; %s, %s), with 95%% intervals.", split.Groups, groups, folds)
	meaning := "hold for " + split.Question
	if split.Inflated {
		r.describe("Replicates of the held-out curves were in training, which inflates those scores.")
		meaning = "are inflated, since replicates of the held-out curves were in training"
	}
	r.detail("The scores %s. Held out: %s (%s), in %s.", meaning, split.Groups, groups, folds)
}

// countAnswered says how many of the cases a model could answer for, and how many of those are new to it.
func countAnswered(cases []learn.Case) string {
	answered := slice.Keep(cases, func(c learn.Case) bool { return !c.LeftOut() })
	count := fmt.Sprintf("%d of %s", len(answered), text.Count(len(cases), "sample"))
	if len(answered) == len(cases) {
		count = text.Count(len(cases), "sample")
	}
	if unlike := learn.Flagged(cases)[learn.Unlike]; len(unlike) > 0 {
		count += fmt.Sprintf(" (%d unlike any in training)", len(unlike))
	}
	return count
}

// heldOutFor says whom a score holds for, such as "for new isolates", or why it holds for none.
func heldOutFor(split learn.Split) string {
	if split.Inflated {
		return "for curves whose replicates were in training, which inflates the score"
	}
	return "for " + split.Question
}

// summariseUntested is the summary of a model that was trained without validation.
func (r *run) summariseUntested() {
	r.summarise("The model was saved. No samples were held out, so nothing is known of how well it predicts.")
}
