package analysis

import (
	"bytes"
	"context"
	"io"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
)

// PredictOptions are the options of Predict.
type PredictOptions struct {
	Execution Execution
	// Reading and Background are only for a model that takes curves. By default the background is as in training.
	Reading    Reading
	Background growth.Correction
	// SameRun is only for a model of genomes. It vouches that names such as group_1003 come from the model's own
	// pangenome run, where the calls cannot show that.
	SameRun bool
}

// savedModel is a model.auxo that has been read, and checked to be whole.
type savedModel struct {
	kind    modelfile.Kind
	content []byte
	input   Input
}

// Predict applies a saved model. The experiment's files are whatever that kind of model takes: curves, one table of
// conditions, or genotypes. It fills Embedding, NewClasses, Inference, NewForecasts or NewStrains.
func Predict(ctx context.Context, model Source, in Experiment, o PredictOptions) (*Result, error) {
	saved, err := readModel(ctx, model)
	if err != nil {
		return nil, err
	}
	switch saved.kind {
	case modelfile.Embedding:
		return predictFromCurves(ctx, saved, in, o, latent.Load, (*run).embedNew)
	case modelfile.Classifier:
		return predictFromCurves(ctx, saved, in, o, classify.Load, (*run).classifyNew)
	case modelfile.Inference:
		return predictFromCurves(ctx, saved, in, o, infer.Load, (*run).inferNew)
	case modelfile.Forecast:
		return predictFromConditions(ctx, saved, in, o)
	case modelfile.Genome:
		return predictFromGenotypes(ctx, saved, in, o)
	default:
		return nil, curve.Errorf(code.UnknownModelKind,
			"%s: the model's kind, %q, is unknown to this Auxo; upgrade Auxo",
			model.Name, text.Short(string(saved.kind)))
	}
}

func readModel(ctx context.Context, source Source) (savedModel, error) {
	saved, hash, err := parse(ctx, source, func(name string, r io.Reader) (savedModel, error) {
		var content bytes.Buffer
		file, err := modelfile.Read(io.TeeReader(r, &content))
		if err != nil {
			return savedModel{}, curve.Wrapf("%s: %w", name, err)
		}
		return savedModel{kind: file.Kind, content: content.Bytes()}, nil
	})
	saved.input = Input{Name: source.Name, Format: modelFormat, SHA256: hash, About: "the model"}
	return saved, err
}

// loadModel loads a saved model as the kind that it says it is.
func loadModel[Model any](saved savedModel, load func(io.Reader) (Model, error)) (Model, error) {
	model, err := load(bytes.NewReader(saved.content))
	if err != nil {
		return model, curve.Wrapf("%s: %w", saved.input.Name, err)
	}
	return model, nil
}

func predictFromCurves[Model any](
	ctx context.Context, saved savedModel, in Experiment, o PredictOptions,
	load func(io.Reader) (Model, error),
	apply func(*run, context.Context, Model, learn.Selection) error,
) (*Result, error) {
	model, err := loadModel(saved, load)
	if err != nil {
		return nil, err
	}
	r, err := begin(ctx, in, o.Execution, o.Reading)
	if err != nil {
		return nil, err
	}
	r.Inputs = append(r.Inputs, saved.input)
	r.thin(o.Reading.Interval)
	if err := apply(r, ctx, model, learnerSelection(o.Reading, o.Background)); err != nil {
		return nil, r.failed(err)
	}
	r.lap("predict")
	return r.finish(), nil
}

func predictFromConditions(ctx context.Context, saved savedModel, in Experiment, o PredictOptions) (*Result, error) {
	const reason = "is a forecaster, which takes a table of conditions as it is"
	if err := refuseCurveOptions(saved, reason, in, o); err != nil {
		return nil, err
	}
	model, err := loadModel(saved, forecast.Load)
	if err != nil {
		return nil, err
	}
	if len(in.Files) != 1 {
		return nil, curve.Errorf(code.BadOption,
			"%s is a forecaster, which takes one table of conditions; join the tables", saved.input.Name)
	}
	r := newRun(titleOf(in.Files), o.Execution)
	if err := r.forecastNew(ctx, model, in.Files[0]); err != nil {
		return nil, err
	}
	r.Inputs = append(r.Inputs, saved.input)
	return r.finish(), nil
}

func predictFromGenotypes(ctx context.Context, saved savedModel, in Experiment, o PredictOptions) (*Result, error) {
	if err := refuseCurveOptions(saved, "takes genotypes as they are", in, o); err != nil {
		return nil, err
	}
	model, err := loadModel(saved, genome.Load)
	if err != nil {
		return nil, err
	}
	r := newRun(titleOf(in.Files), o.Execution)
	if err := r.predictStrains(ctx, model, in.Files, o.SameRun); err != nil {
		return nil, err
	}
	r.Inputs = append(r.Inputs, saved.input)
	return r.finish(), nil
}

// refuseCurveOptions is for a model that takes no curves, so that no option is ignored in silence.
func refuseCurveOptions(saved savedModel, reason string, in Experiment, o PredictOptions) error {
	var given []curve.Message
	for _, use := range curveOptionUses(in, o.Reading, o.Background) {
		if use.used {
			given = append(given, curve.Messagef("%v", use.option))
		}
	}
	if len(given) == 0 {
		return nil
	}
	return curve.Errorf(code.ConflictingOptions, "%s %s; leave out %s",
		saved.input.Name, reason, curve.JoinMessages(given, ", "))
}
