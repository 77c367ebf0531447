package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/report"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

type genomeFlags struct {
	studyFlags
	genome.Options
}

func (a *app) genomeCommand() *cobra.Command {
	var f genomeFlags
	command := &cobra.Command{
		Use:   "genome --features FILE --traits FILE",
		Short: "Predict traits from genes and variants, scored on new strains and new lineages",
		Long: "Reads the output of Roary, Panaroo, ARIBA, ABRicate, AMRFinderPlus or RGI, a VCF, an alignment or a table of 0 and 1. " +
			"Writes predictions.csv, scores.csv, model.auxo and a report.",
		Example: `  auxo genome --features gene_presence_absence.csv --traits results/traits.csv -o genome
  auxo genome --features genes.Rtab --features core.vcf.gz --traits mic.csv --tree core.nwk --known amrfinder/
  auxo genome --features genes.csv --traits traits.csv --protocol paper --model boost`,
		Args: func(_ *cobra.Command, more []string) error { return f.check(more) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	out := addOut(flags, "genome")
	f.add(flags)
	flags.Var(list("NAME,...", &f.Methods, func(m *genome.Method) pflag.Value {
		return choice(m, genome.Ensemble, genome.Boost, genome.Lasso, genome.Net)
	}), "model", "ensemble, boost, lasso or net; several are compared, and the first is kept (default ensemble)")
	flags.Var(choice(&f.Protocol, genome.CrossValidation, genome.Paper), "protocol", "paper runs the paper's grids, 80/20 split and choice, by default for boost")
	flags.Var(choice(&f.Scheme, learn.Grouped, learn.Random, learn.None), "validate", "grouped (random folds, and lineages held out), random alone, or none (default grouped)")
	flags.Var(integer(&f.Trees, 1, genome.MaxTrees), "trees", "trees in each boosted model (default 100, and 80 in the ensemble)")
	flags.Var(integer(&f.Depth, 1, genome.MaxDepth), "depth", "their depth (default 3, and 4 in the ensemble)")
	flags.BoolVar(&f.LearningCurve, "learning-curve", false, "also score the model on an eighth, a quarter and a half of the training strains")
	flags.Var(list("N,...", &f.Components, func(n *int) pflag.Value { return integer(n, 1, genome.MaxComponents) }), "pca", "also score boosting on these numbers of principal components")
	command.RunE = a.action(func(ctx context.Context, _ []string) error { return a.learnGenomes(ctx, *out, &f) })
	return command
}

// check takes further arguments as features, which is what a shell makes of --features reports/*.tsv.
func (f *genomeFlags) check(more []string) error {
	switch {
	case len(f.features) == 0 || f.traits == "":
		return errors.New("name the genotypes with --features, and what to predict with --traits")
	case len(more) > 0 && len(f.known) > 0:
		return fmt.Errorf("%s could belong to --features or to --known; give the reports' folder, or put their pattern in quotation marks", more[0])
	}
	f.features = append(f.features, more...)
	_, f.Methods = stats.Codes(f.Methods)
	return f.Check()
}

// genomeRecord is the study, for run.json.
type genomeRecord struct {
	Strains  int    `json:"strains"`
	Patterns int    `json:"patterns"`
	Lineages int    `json:"lineages"`
	Model    string `json:"model,omitempty"`
}

func (a *app) learnGenomes(ctx context.Context, dir string, f *genomeFlags) error {
	r, err := a.newRun(dir, titleOf([]string{f.traits})+" from "+titleOf(f.features))
	if err != nil {
		return err
	}
	if err := r.learnTraits(ctx, f); err != nil {
		return err
	}
	return r.finish(ctx)
}

func (r *run) learnTraits(ctx context.Context, f *genomeFlags) error {
	progress := r.newProgress()
	defer progress.clear()
	progress.stage("reading", -1)
	in, err := r.readInputs(ctx, &f.studyFlags)
	if err != nil {
		return err
	}
	r.lap("read")
	s, err := genome.NewStudy(ctx, in)
	if err != nil {
		return err
	}
	r.addStudy(s)
	r.lap("match")
	o := f.Options
	o.Seed, o.Workers, o.Progress = r.seed, r.workers, progress.stage
	e, err := genome.Evaluate(ctx, s, o)
	if err != nil {
		return err
	}
	r.lap("train")
	r.notes.Add(e.Notes...)
	r.record.Genome.Model = e.Model.Method().String()
	r.add(modelName, e.Model.Save)
	if len(e.Comparisons) > 0 {
		r.summariseGenomes(s, e)
		r.add("predictions.csv", func(w io.Writer) error { return writeHeldStrains(w, s, e) })
		r.add("scores.csv", func(w io.Writer) error { return writeGenomeScores(w, s, e) })
		r.addGallery(report.Gallery{Title: "Prediction", Tables: report.GenomeScores(s, e), Figures: figure.GenomeScores(s, e)})
	}
	return nil
}

// families groups traits by the first word of their names, if they are too many to list.
func families(traits []genome.Trait) (names []string, members [][]int) {
	const mostLines = 6
	for _, family := range []func(genome.Trait) string{
		func(t genome.Trait) string { return t.Name },
		func(t genome.Trait) string {
			return strings.FieldsFunc(t.Name+" traits", func(r rune) bool { return r == '_' || r == ' ' })[0]
		},
		func(genome.Trait) string { return "Traits" },
	} {
		codes, kinds := stats.Codes(stats.Map(traits, func(t genome.Trait) [2]string { return [2]string{family(t), t.Measure()} }))
		names, members = stats.Map(kinds, func(kind [2]string) string { return kind[0] }), make([][]int, len(kinds))
		for t, code := range codes {
			members[code] = append(members[code], t)
		}
		if len(names) <= mostLines {
			break
		}
	}
	return names, members
}

func (r *run) summariseGenomes(s *genome.Study, e *genome.Evaluation) {
	names, members := families(s.Traits)
	for i, traits := range members {
		mean := func(of func(t int) float64) string {
			values := stats.Map(traits, of)
			if known := stats.Known(values); len(known) > 0 {
				return fmt.Sprintf("%.3f", stats.Mean(stats.Pick(values, known)))
			}
			return "none"
		}
		var own, others []string
		for _, c := range e.Comparisons {
			skill := mean(func(t int) float64 { return c.Scores[t].Skill().Value })
			switch {
			case c.Role == genome.Chosen && len(traits) == 1 && !math.IsNaN(c.Scores[traits[0]].Rho.Value):
				skill = report.Estimate(c.Scores[traits[0]].Skill())
				fallthrough
			case c.Role == genome.Chosen:
				own = append(own, skill+" "+report.Question(c.Validation))
			case c.Validation == genome.Random && c.Role != genome.Smaller:
				others = append(others, skill+" by "+c.Label())
			}
		}
		name, measure := text.Short(names[i]), s.Traits[traits[0]].Measure()
		if len(traits) > 1 {
			name, measure = fmt.Sprintf("%s (%d traits)", name, len(traits)), "mean "+measure
		}
		line := fmt.Sprintf("%s: %s %s. On the random folds, %s.", name, measure, strings.Join(own, ", and "), strings.Join(others, ", "))
		if slices.ContainsFunc(traits, func(t int) bool { return !math.IsNaN(e.Ceilings[t]) }) {
			line += " The noise ceiling is " + mean(func(t int) float64 { return e.Ceilings[t] }) + "."
		}
		r.summarise("%s", line)
	}
}

// predictGenomes applies a model to new strains.
func (a *app) predictGenomes(ctx context.Context, m *genome.Model, model source, dir string, o genome.PredictOptions, paths []string) error {
	r, err := a.newRun(dir, titleOf(paths))
	if err != nil {
		return err
	}
	files, err := r.readGenotypes(ctx, paths)
	if err != nil {
		return err
	}
	r.sources, o.Workers = append(r.sources, model), a.workers
	p, err := m.Predict(ctx, files, o)
	if err != nil {
		return r.failed(err)
	}
	r.lap("predict")
	r.notes.Add(p.Notes...)
	r.repeat(m.Caveats())
	r.summarise("Predicted %s for %s, of which %d are far from any in training.", text.Count(len(p.Traits), "trait"), text.Count(len(p.Strains), "strain"),
		len(stats.Keep(p.Novelty, func(novelty float64) bool { return novelty > 1 })))
	r.summarise("The files list %d of the model's %d features. The coverage of what it relies on is at least %.1f%%.", p.Found, p.Features, math.Floor(1000*slices.Min(p.Coverage)+1e-6)/10)
	r.add("predictions.csv", func(w io.Writer) error { return writeNewStrains(w, p) })
	r.addGallery(report.Gallery{Title: "Predictions", Tables: []report.Table{report.NewStrains(p)}})
	return r.finish(ctx)
}
