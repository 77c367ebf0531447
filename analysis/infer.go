package analysis

import (
	"cmp"
	"context"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// InferOptions are the options of Infer.
type InferOptions struct {
	Execution  Execution
	Reading    Reading
	Background growth.Correction
	// Model is one of sim.Names. It must be given, unless there are Models.
	Model string
	// Models are further ones. If there are several in all, they are compared, and the result is of the best.
	Models []ModelChoice
	// Scale is what a unit of the model reads as. With 0 it is fitted.
	Scale float64
	// Sharing is as in infer.Options.
	Sharing map[string]sim.Sharing
	// Metabolites and Species name channels of communities. By default their kind is told from their readings.
	Metabolites []string
	Species     []string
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

// choices lists all the models.
func (o InferOptions) choices() []ModelChoice {
	if o.Model == "" && len(o.Models) > 0 {
		return o.Models
	}
	return append([]ModelChoice{{Name: o.Model}}, o.Models...)
}

// mayFitCommunities reports whether the model is Lotka-Volterra's alone, and nothing asks to fit samples singly.
func (o InferOptions) mayFitCommunities() bool {
	choices := o.choices()
	isAlone := len(choices) == 1 && !choices[0].File.given() && text.Key(choices[0].Name) == forecast.CommunityModel
	return isAlone && (len(o.Sharing) == 0 || len(o.Sharing) == 1 && o.Sharing[infer.EveryConstant].All)
}

// Infer estimates the parameters of a mechanistic model from each sample's curves. It fills Inference.
//
// Communities whose members differ, or are too many for that, get one Lotka-Volterra model for them all. It then fills
// Forecast, which has the Interactions.
func Infer(ctx context.Context, in Experiment, o InferOptions) (*Result, error) {
	var contenders []infer.Options
	var inputs []Input
	for _, choice := range o.choices() {
		file, read, err := readModelText(ctx, choice.File)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, read...)
		contenders = append(contenders, o.forModel(choice.Name, file))
	}
	r, err := beginWithCurves(ctx, in, o.Execution, o.Reading)
	if err != nil {
		return nil, err
	}
	r.Inputs = append(r.Inputs, inputs...)
	set := r.curves.forLearning()
	isAskedFor := len(o.Sharing)+len(o.Species) > 0
	areCommunities := isAskedFor || len(set.Channels) > infer.MaxSpecies || forecast.HasDifferingMembers(set)
	if o.mayFitCommunities() && len(set.Channels) == 1 {
		const remedy = "give each species a column, or head the column of their names with channel"
		if isAskedFor {
			return nil, r.failed(curve.Errorf(code.NotCommunities, "there is one channel, and so one species; %s", remedy))
		}
		r.Notes.Warnf(code.NotCommunities,
			"There is one channel, so each curve was fitted as a species alone. For communities, %s.", remedy)
	}
	if o.mayFitCommunities() && areCommunities {
		return r.inferCommunities(ctx, set, o)
	}
	if len(o.Metabolites)+len(o.Species) > 0 {
		return nil, curve.Errorf(code.ConflictingOptions,
			"%v and %v are for communities that are fitted together; choose the model's channels with %v",
			option.Metabolite, option.Species, option.Channel)
	}

	var inferred *infer.Result
	if len(contenders) == 1 {
		inferred, err = infer.Evaluate(ctx, set, contenders[0])
	} else {
		inferred, err = infer.Compare(ctx, set, contenders)
	}
	if err != nil {
		return nil, r.failed(err)
	}
	r.lap("infer")

	r.addFile(modelFileName, inferred.Model.Save)
	r.addTable("recovery.csv", func(out *csvWriter) { writeRecovery(out, inferred) })
	r.addInference(inferred)
	return r.finish(), nil
}

func (o InferOptions) forModel(name string, file *sim.File) infer.Options {
	return infer.Options{
		Model:       name,
		File:        file,
		Conditions:  o.Conditions,
		Scale:       o.Scale,
		Sharing:     o.Sharing,
		Selection:   learnerSelection(o.Reading, o.Background),
		Interval:    o.Reading.Interval,
		Join:        o.Join,
		Simulations: o.Simulations,
		Epochs:      o.Epochs,
		Seed:        o.Execution.seed(),
		Workers:     o.Execution.Workers,
		Progress:    o.Execution.Progress,
	}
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
	if len(inferred.Shared) > 0 {
		r.addTable("shared.csv", func(out *csvWriter) { writeSharedValues(out, inferred) })
	}
	if len(inferred.Contenders) > 0 {
		r.addTable("models.csv", func(out *csvWriter) { writeContenders(out, inferred.Contenders) })
		r.summariseContenders(inferred.Contenders)
	}
	r.addModelText(inferred.Model.File())
	r.describeInference(inferred)
	r.Title = "Parameters of the " + inferred.Model.Name() + " model for " + r.describeExperiment()
	r.summariseMisfits(inferred)
	r.summariseParameters(inferred)
	r.summariseScale(inferred)
}

func (r *run) describeInference(inferred *infer.Result) {
	model := inferred.Model
	r.describe("The parameters of the %s model were estimated by a network trained on simulations, after %s, "+
		"and refined by bounded least squares. Those that the curves do not determine were left out.",
		model.Name(), autoencoderPaper)
	if model.FitsScale() {
		r.describe("The readings' scale was fitted with them.")
	}
	for _, p := range inferred.Parameters {
		if p.Sharing.IsShared() {
			r.describe("One value of %s was fitted for %s.", p.Name,
				cmp.Or(text.If(p.Sharing.All, "all the samples"), "each "+p.Sharing.Column))
		}
	}
	if len(inferred.Contenders) > 0 {
		names := slice.Map(inferred.Contenders, func(c infer.Contender) string { return c.Name })
		r.describe("That model was chosen from %s, by five-fold cross-validation over stretches of the curves.",
			text.And(names, len(names)))
	}
	r.describeChoices(inferred.Notes)
}
