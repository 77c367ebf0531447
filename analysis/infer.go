package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// InferOptions are the options of Infer.
type InferOptions struct {
	Execution  Execution
	Reading    Reading
	Background growth.Correction
	// Model is one of sim.Names. It must be given.
	Model string
	// Conditions maps each of the model's conditions to the channel, or the value of Join, that holds it.
	// By default they have the same names.
	Conditions map[string]string
	// Join names a layout column of conditions. Wells that differ in it alone become one sample.
	Join string
	// Simulations is how many to learn from and check on. The default is 10,000.
	Simulations int
	// Epochs is the number of passes over the simulations. By default it comes from a budget.
	Epochs int
}

// Infer estimates the parameters of a mechanistic model from each sample's curves. It fills Inference.
func Infer(ctx context.Context, in Experiment, o InferOptions) (*Result, error) {
	r, err := beginWithCurves(ctx, in, o.Execution, o.Reading)
	if err != nil {
		return nil, err
	}
	inferred, err := infer.Evaluate(ctx, r.curves.forLearning(), infer.Options{
		Model:       o.Model,
		Conditions:  o.Conditions,
		Selection:   learnerSelection(o.Reading, o.Background),
		Interval:    o.Reading.Interval,
		Join:        o.Join,
		Simulations: o.Simulations,
		Epochs:      o.Epochs,
		Seed:        r.Seed,
		Workers:     r.workers,
		Progress:    r.progress,
	})
	if err != nil {
		return nil, r.failed(err)
	}
	r.lap("infer")

	r.addFile(modelFileName, inferred.Model.Save)
	r.addTable("recovery.csv", func(out *csvWriter) { writeRecovery(out, inferred) })
	r.addInference(inferred)
	return r.finish(), nil
}

// inferNew applies a saved model, and fills Inference.
func (r *run) inferNew(ctx context.Context, model *infer.Model, selection learn.Selection) error {
	inferred, err := model.Estimate(ctx, r.curves.forLearning(), selection, r.workers)
	if err != nil {
		return err
	}
	r.addInference(inferred)
	return nil
}

func (r *run) addInference(inferred *infer.Result) {
	r.Inference = inferred
	r.Notes.Add(inferred.Notes...)
	r.addTable("parameters.csv", func(out *csvWriter) { writeParameters(out, inferred) })
	r.addTable("fitted.csv", func(out *csvWriter) { writeFittedCurves(out, inferred) })
	r.addTable("best_fit.csv", func(out *csvWriter) { writeBestFits(out, inferred) })
	r.describe("The parameters of the %s model of %s were estimated by a network trained on simulations, "+
		"and refined by bounded least squares. Those that the curves do not determine were left out.",
		inferred.Model.Name(), autoencoderPaper)
	r.describeChoices(inferred.Notes)
	r.Title = "Parameters of the " + inferred.Model.Name() + " model for " + r.describeExperiment()
	r.summariseMisfits(inferred)
	r.summariseParameters(inferred)
}

func (r *run) summariseMisfits(inferred *infer.Result) {
	r2 := func(m infer.Misfit) string { return cmp.Or(phrase.Share(m.R2), "undefined") }
	network, refined := inferred.Misfits(infer.AllChannels)
	words := fmt.Sprintf("The %s model was fitted to %s, with an R² of %s.",
		inferred.Model.Name(), countAnswered(inferred.Cases), r2(refined))
	var poor []string
	for _, i := range inferred.Fitted() {
		if inferred.Fits[i].Poor() {
			poor = append(poor, inferred.Cases[i].Sample.ID)
		}
	}
	if len(poor) > 0 {
		words += fmt.Sprintf(" It does not describe %s (%s).", text.Count(len(poor), "sample"), text.And(poor, mostNamed))
	}
	r.summarise("%s", words)
	r.detail("Before they were refined, the network's estimates had an R² of %s.", r2(network))

	var byChannel []string
	for c, channel := range inferred.Channels {
		network, refined := inferred.Misfits(c)
		if relative := phrase.Percent(refined.Relative); relative != "" {
			byChannel = append(byChannel,
				fmt.Sprintf("%s %s (network %s)", channel, relative, phrase.Percent(network.Relative)))
		}
	}
	r.detail("Mean relative error: %s.", text.List(byChannel))
}

// summariseParameters gives the span of each of the first parameters that most samples determine.
func (r *run) summariseParameters(inferred *infer.Result) {
	summaries := inferred.Summaries()
	var determined, open []string
	for k, parameter := range inferred.Parameters {
		if !summaries[k].MostlyDetermined() {
			open = append(open, parameter.Name)
			continue
		}
		determined = append(determined, parameter.Name)
		if len(determined) <= mostNamed {
			r.summariseParameter(inferred, k, summaries[k])
		}
	}
	if len(determined) > mostNamed {
		r.summarise("Most samples also determine %s.", text.And(determined[mostNamed:], mostSummaryLines))
	}
	if len(open) > 0 {
		r.summarise("In at least half of the samples, the curves do not determine %s. Such a value is left empty.",
			text.And(open, mostSummaryLines))
	}
}

// summariseParameter takes the index of a parameter that some sample determines.
func (r *run) summariseParameter(inferred *infer.Result, k int, summary infer.Summary) {
	parameter := inferred.Parameters[k]
	valueOf := func(i int) float64 { return inferred.Fits[i].Values[k] }
	cases := slice.Keep(inferred.Fitted(), func(i int) bool { return !math.IsNaN(valueOf(i)) })
	slices.SortStableFunc(cases, func(a, b int) int { return cmp.Compare(valueOf(a), valueOf(b)) })
	word := func(i int) string {
		return phrase.WithUnit(phrase.Number(valueOf(i)), phrase.Unit(parameter.Unit)) +
			" in " + inferred.Cases[i].Sample.ID
	}
	span := "is " + word(cases[0])
	if len(cases) > 1 {
		span = fmt.Sprintf("ranges from %s to %s, with a median of %s",
			word(cases[0]), word(cases[len(cases)-1]), phrase.Number(summary.Median))
	}
	r.summarise("%s (%s) %s.", parameter.Name, parameter.Meaning, span)
}
