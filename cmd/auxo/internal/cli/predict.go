package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
)

// applier applies a saved model to a run's curves.
type applier func(context.Context, *run, learn.Selection) error

type predictFlags struct {
	analysisFlags
	// forCurves lists those that were given, bar the folder.
	forCurves []string
	genomes   genome.PredictOptions
}

func (a *app) predictCommand() *cobra.Command {
	var f predictFlags
	command := &cobra.Command{
		Use:   "predict MODEL FILE...",
		Short: "Apply a saved model to new curves, conditions or genomes",
		Long: "Repeats the model's own preprocessing on the new curves, which may have another interval or run for longer. " +
			"It refuses curves that are too short or too sparse for the model, and flags those unlike any that it was trained on. " +
			"A model from forecast takes a table of conditions instead, and flags extrapolation. " +
			"One from genome takes files of genotypes, matches their features by name, and flags strains far from any in training.",
		Example: "  auxo predict results/model.auxo new_plate.xlsx -o predicted",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name a model.auxo, and then a file of curves, conditions or genotypes")
			}
			return nil
		},
	}
	out := f.addShared(command, "predictions", thinInterval)
	command.Flags().Lookup("background").Usage = "what to subtract, if not as the model did in training: min, none, or a number"
	command.Flags().BoolVar(&f.genomes.SameRun, "same-run", false, "vouch that names such as group_1003 come from the model's own pangenome run, where the calls cannot show it")
	command.RunE = a.action(func(ctx context.Context, args []string) error {
		command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
			if flag.Changed && flag.Name != "out" && flag.Name != "same-run" {
				f.forCurves = append(f.forCurves, "--"+flag.Name)
			}
		})
		return a.predict(ctx, args[0], *out, &f, args[1:])
	})
	return command
}

func (a *app) predict(ctx context.Context, path, dir string, f *predictFlags, paths []string) error {
	var content bytes.Buffer
	file, hash, err := readFile(ctx, path, func(r io.Reader) (*modelfile.File, error) {
		file, err := modelfile.Read(io.TeeReader(r, &content))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return file, nil
	})
	if err != nil {
		return err
	}
	model := source{path, modelFormat, hash, "the model"}
	var apply applier
	switch file.Kind {
	case modelfile.Embedding:
		apply, err = loaded(&content, latent.Load, (*run).embedNew)
	case modelfile.Classifier:
		apply, err = loaded(&content, classify.Load, (*run).classifyNew)
	case modelfile.Inference:
		apply, err = loaded(&content, infer.Load, (*run).inferNew)
	case modelfile.Genome:
		if len(f.forCurves) > 0 {
			return fmt.Errorf("%s takes genotypes as they are; leave out %s", path, text.List(f.forCurves))
		}
		var m *genome.Model
		if m, err = genome.Load(&content); err == nil {
			return a.predictGenomes(ctx, m, model, dir, f.genomes, paths)
		}
	case modelfile.Forecast:
		if len(f.forCurves) > 0 {
			return fmt.Errorf("%s is a forecaster, which takes a table of conditions as it is; leave out %s", path, text.List(f.forCurves))
		}
		var m *forecast.Model
		if m, err = forecast.Load(&content); err == nil {
			return a.forecastNew(ctx, m, model, dir, paths)
		}
	default:
		err = fmt.Errorf("the model's kind, %q, is unknown to this Auxo; upgrade Auxo", text.Short(string(file.Kind)))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return a.analyzeFiles(ctx, dir, &f.input, paths, func(ctx context.Context, r *run) error {
		r.sources = append(r.sources, model)
		r.thin(f.input.interval)
		if err := apply(ctx, r, f.selection()); err != nil {
			return r.failed(err)
		}
		r.lap("predict")
		return nil
	})
}

// loaded loads a model that takes curves, and binds it to the method that applies it.
func loaded[Model any](content io.Reader, load func(io.Reader) (Model, error), apply func(*run, context.Context, Model, learn.Selection) error) (applier, error) {
	m, err := load(content)
	return func(ctx context.Context, r *run, how learn.Selection) error { return apply(r, ctx, m, how) }, err
}

func (r *run) embedNew(ctx context.Context, m *latent.Model, how learn.Selection) error {
	e, err := m.Embed(ctx, r.learnable(), how, r.workers)
	if err != nil {
		return err
	}
	r.summarise("Embedded %s in %s.", describeCases(e.Cases), text.Count(e.Dim, "dimension"))
	r.addEmbedding(e, nil, "novelty", func(i int) string { return cells(e.Cases[i].Novelty)[0] })
	return nil
}

func (r *run) classifyNew(ctx context.Context, m *classify.Model, how learn.Selection) error {
	p, err := m.Predict(ctx, r.learnable(), how, r.workers)
	if err != nil {
		return err
	}
	r.notes.Add(p.Notes...)
	section := &report.Predictions{Predictions: p, Label: m.Label(), Classes: m.Classes()}
	r.summarise("Predicted %s for %s: %s.", m.Label(), describeCases(p.Cases),
		text.List(slice.Map(p.Counts(), func(c classify.ClassCount) string {
			return fmt.Sprintf("%d × %s", c.Count, text.Short(section.Classes[c.Class]))
		})))
	if evidence, _ := m.Evidence(); evidence.Convincing() {
		r.summarise("In validation on %s, the model's balanced accuracy was %s.", evidence.Split.Question, report.Estimate(evidence.BalancedAccuracy))
	}
	r.add("predictions.csv", func(w io.Writer) error { return writePredictions(w, section) })
	r.page.Predictions = section
	return nil
}

// repeat passes on the warnings that a model kept.
func (r *run) repeat(caveats []string) {
	r.notes.Add(caveat.Notes(caveats)...)
}

func describeCases(cases []learn.Case) string {
	answered := len(slices.DeleteFunc(slices.Clone(cases), learn.Case.LeftOut))
	about := fmt.Sprintf("%d of %s", answered, text.Count(len(cases), "sample"))
	if unlike := len(learn.Flagged(cases)[learn.Unlike]); unlike > 0 {
		about += fmt.Sprintf(" (%d unlike any in training)", unlike)
	}
	return about
}
