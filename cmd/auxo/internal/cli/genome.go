package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
)

type genomeFlags struct {
	studyFlags
	genome.Options
	// curves are files, which the rest describe.
	curves   []string
	analysis analysisFlags
}

func (a *app) genomeCommand() *cobra.Command {
	var f genomeFlags
	command := &cobra.Command{
		Use:   "genome --features FILE (--traits FILE | --curves FILE)",
		Short: "Predict traits or whole curves from genes and variants, and find the genes that matter",
		Long: "Reads the output of Roary, Panaroo, ARIBA, ABRicate, AMRFinderPlus or RGI, a VCF, an alignment or a table of 0 and 1. " +
			"Scores are for new strains, and for new lineages. Writes predictions.csv, scores.csv, features.csv, shap.csv, resistance calls, model.auxo and a report.",
		Example: `  auxo genome --features gene_presence_absence.csv --traits results/traits.csv -o genome
  auxo genome --features genes.Rtab --features core.vcf.gz --traits mic.csv --tree core.nwk --known amrfinder/
  auxo genome --features genes.csv --traits traits.csv --protocol paper --model boost
  auxo genome --features genes.csv --curves plate.xlsx --layout layout.csv`,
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
	flags.Var(integer(&f.Top, 1, genome.MaxTop), "top", "findings to report for each trait (default 20)")
	flags.StringArrayVar(&f.Genes, "gene", nil, "measure the effect of the feature `NAME` on every trait, and with and without the other named ones (repeatable)")
	flags.Var(choice(&f.Resistant, genome.ByName, genome.Higher, genome.Lower), "resistant", "where resistant strains lie: higher, lower, or auto, by each trait's name (default auto)")

	forCurves := pflag.NewFlagSet("curves", pflag.ContinueOnError)
	forCurves.SortFlags = false
	forCurves.StringArrayVar(&f.curves, "curves", nil, "predict the whole curves in `FILE`, in place of traits (repeatable); the flags below, bar --decimal, are for them")
	forCurves.Var(integer(&f.Dim, 1, learn.MaxDim), "dim", "length of the embedding (default 8)")
	forCurves.Var(integer(&f.Epochs, 1, learn.MaxEpochs), "epochs", "train each autoencoder for this many passes (default by a budget)")
	f.analysis.scale.add(forCurves, "raw")
	f.analysis.background.add(forCurves)
	addJoin(forCurves, &f.analysis.learner.join)
	f.analysis.input.add(forCurves, learnerInterval)
	flags.AddFlagSet(forCurves)
	command.Args = func(_ *cobra.Command, more []string) (err error) {
		if len(f.curves) > 0 && a.work != "" {
			return errors.New("--work is for --traits; leave it out")
		}
		forCurves.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed && flag.Name != "decimal" && len(f.curves) == 0 {
				err = fmt.Errorf("--%s is for --curves; leave it out", flag.Name)
			}
		})
		return cmp.Or(f.check(more), err)
	}
	command.RunE = a.action(func(ctx context.Context, _ []string) error { return a.learnGenomes(ctx, *out, &f) })
	return command
}

// check takes further arguments as features, which is what a shell makes of --features reports/*.tsv.
func (f *genomeFlags) check(more []string) error {
	switch {
	case len(f.features) == 0 || (f.traits == "") == (len(f.curves) == 0):
		return errors.New("name the genotypes with --features, and what to predict with either --traits or --curves")
	case len(f.curves) > 0 && (f.Top > 0 || f.Resistant != genome.ByName):
		return errors.New("--top and --resistant are for --traits; leave them out")
	case len(more) > 0 && len(f.known)+len(f.curves) > 0:
		return fmt.Errorf("%s could belong to --features or to another flag; give a flag for each file, or the files' folder", more[0])
	}
	f.features = append(f.features, more...)
	return f.Check()
}

// genomeRecord is the study, for run.json.
type genomeRecord struct {
	Strains  int    `json:"strains"`
	Patterns int    `json:"patterns"`
	Lineages int    `json:"lineages"`
	Model    string `json:"model"`
	// Explained is the model that features.csv and shap.csv are of, and Dim the length of the curves' embedding.
	Explained string `json:"explained,omitempty"`
	Dim       int    `json:"dim,omitempty"`
}

func (a *app) learnGenomes(ctx context.Context, dir string, f *genomeFlags) error {
	r, err := a.newRun(dir, titleOf(curve.Levels(append([]string{f.traits}, f.curves...)))+" from "+titleOf(f.features))
	if err != nil {
		return err
	}
	progress := r.newProgress()
	defer progress.clear()
	progress.stage("reading", -1)
	s, err := r.study(ctx, f)
	if err != nil {
		return err
	}
	o, work := f.Options, r.learnTraits
	if o.Seed, o.Workers, o.Progress = r.seed, r.workers, progress.stage; s.Curves != nil {
		work = r.learnCurves
	}
	return r.do(ctx, func(ctx context.Context) error {
		defer progress.clear()
		return work(ctx, s, o)
	})
}

func (r *run) study(ctx context.Context, f *genomeFlags) (s *genome.Study, err error) {
	if len(f.curves) > 0 {
		if r.experiment, err = f.analysis.input.load(ctx, slices.Concat(slice.Map(f.curves, expand)...)); err != nil {
			return nil, err
		}
	}
	in, err := r.readInputs(ctx, &f.studyFlags)
	if err != nil {
		return nil, err
	}
	if in.Decimal = byte(f.analysis.input.Decimal); len(f.curves) > 0 {
		in.Curves, in.Input = r.learnable(), f.analysis.learnerInput()
	}
	r.lap("read")
	if s, err = genome.NewStudy(ctx, in); err != nil {
		return nil, err
	}
	r.addStudy(s)
	r.lap("match")
	return s, s.CheckGenes(f.Genes)
}

func (r *run) learnTraits(ctx context.Context, s *genome.Study, o genome.Options) error {
	if r.partial() {
		tasks, err := genome.Tasks(ctx, s, o)
		r.tasks = tasks
		return err
	}
	o.Store = r.store
	e, err := genome.Evaluate(ctx, s, o)
	if err != nil {
		return err
	}
	r.describe("The %s model predicted %s of %s from %d distinct patterns of features, after %s.", e.Model.Method(), text.Count(len(s.Traits), "trait"), text.Count(len(s.Strains), "strain"), s.Patterns(), genomePaper)
	if o.Protocol == genome.Paper && len(e.Comparisons) > 0 {
		r.describe("As in that paper, settings were tuned on four fifths of the strains, and scored on the rest.")
	} else if len(e.Comparisons) > 0 {
		r.describe("Scores are uncorrected means of five random folds.")
	}
	if c := e.Find(genome.Chosen, genome.Lineage); c != nil {
		r.describe("Another %s held out whole lineages, as given by %s.", text.Count(slices.Max(slices.Concat(c.Fold...)), "fold"), s.LineageSource)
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
		r.addCalls(s, e)
	}
	return r.explain(ctx, s, o)
}

// families groups traits by the first word of their names, if they are too many to list.
func families(traits []genome.Trait) (names []string, members [][]int) {
	const mostLines = 6
	for _, family := range []func(genome.Trait) string{
		func(t genome.Trait) string { return t.Name },
		func(t genome.Trait) string { return strings.Fields(t.Name)[0] },
		func(t genome.Trait) string {
			return strings.FieldsFunc(t.Name+" traits", func(r rune) bool { return r == '_' || r == ' ' })[0]
		},
		func(genome.Trait) string { return "Traits" },
	} {
		codes, kinds := slice.Codes(slice.Map(traits, func(t genome.Trait) [2]string { return [2]string{family(t), t.Measure()} }))
		names, members = slice.Map(kinds, func(kind [2]string) string { return kind[0] }), make([][]int, len(kinds))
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
			values := slice.Map(traits, of)
			if known := stats.Known(values); len(known) > 0 {
				return fmt.Sprintf("%.3f", stats.Mean(slice.Pick(values, known)))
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
				own = append(own, skill+" "+c.Validation.Question())
			case c.Validation == genome.Random && c.Role != genome.Smaller:
				others = append(others, skill+" by "+c.Label())
			}
		}
		name, measure := text.Short(s.Traits[traits[0]].Name), s.Traits[traits[0]].Measure()
		if len(traits) > 1 {
			name, measure = fmt.Sprintf("%s (%d traits)", text.Short(names[i]), len(traits)), "mean "+measure
		}
		line := fmt.Sprintf("%s: %s %s. On the random folds, %s.", name, measure, strings.Join(own, ", and "), strings.Join(others, ", "))
		if slices.ContainsFunc(traits, func(t int) bool { return !math.IsNaN(e.Ceilings[t]) }) {
			line += " The noise ceiling is " + mean(func(t int) float64 { return e.Ceilings[t] }) + "."
		}
		r.summarise("%s", line)
	}
}
