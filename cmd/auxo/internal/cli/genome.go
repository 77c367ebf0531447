package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/learn"
)

// genomePaths are the files that the flags of auxo genome name.
type genomePaths struct {
	// opener turns them into sources.
	opener      *invocation
	features    []string
	known       []string
	curves      []string
	gff         []string
	traits      string
	sd          string
	clinical    string
	breakpoints string
	lineages    string
	tree        string
	layout      *string
}

// sources takes further arguments as features, which is what a shell makes of --features reports/*.tsv.
func (p *genomePaths) sources(args []string) analysis.GenomeSources {
	a := p.opener
	in := analysis.GenomeSources{
		Known:       a.sources(p.known),
		Traits:      a.source(p.traits),
		SD:          a.source(p.sd),
		Clinical:    a.source(p.clinical),
		Breakpoints: a.source(p.breakpoints),
		Annotations: a.sources(p.gff),
		Lineages:    a.source(p.lineages),
		Tree:        a.source(p.tree),
		Curves:      a.experiment(p.curves, *p.layout),
	}
	if len(p.features) > 0 {
		in.Features = a.sources(slices.Concat(p.features, args))
	}
	return in
}

// genomeRequest has the paths beside the options, since curves and traits give different files.
type genomeRequest struct {
	options *analysis.GenomeOptions
	paths   *genomePaths
}

// CertainFiles names the files that the request is sure to write.
func (r genomeRequest) CertainFiles() []string { return r.options.CertainFiles(r.paths.sources(nil)) }

func (a *invocation) genomeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "genome --features FILE (--traits FILE | --curves FILE)",
		Short: "Predict traits or whole curves from genes and variants, and find the genes that matter",
		Long: "Reads the output of Roary, Panaroo, PIRATE, ARIBA, ABRicate, AMRFinderPlus or RGI, a VCF, " +
			"an alignment or a table of 0 and 1. Scores are for new strains, and for new lineages. " +
			"Writes predictions.csv, scores.csv, features.csv, associations.csv, resistance calls, " +
			"model.auxo and a report.",
		Example: `  auxo genome --features gene_presence_absence.csv --traits results/traits.csv -o genome
  auxo genome --features genes.Rtab --features core.vcf.gz --traits mic.csv --tree core.nwk --known amrfinder/
  auxo genome --features amrfinder.tsv --traits mic.csv --breakpoints breakpoints.csv
  auxo genome --features gene_presence_absence.csv --traits traits.csv --known amrfinder/ --gff annotations/
  auxo genome --features genes.csv --traits traits.csv --protocol paper --model boost
  auxo genome --features genes.csv --curves plate.xlsx --layout layout.csv`,
	}
	var o analysis.GenomeOptions
	paths := genomePaths{opener: a}
	flags := command.Flags()
	out := addOut(flags, "genome")
	addStudy(flags, &paths, &o)
	addGenomeModels(flags, &o)
	addGenomeCurves(flags, &paths, &o)
	addSharing(flags, &o.Sharing, out)

	command.Args = func(_ *cobra.Command, args []string) error {
		if err := o.Check(paths.sources(args)); err != nil {
			return err
		}
		if len(args) > 0 && len(paths.known)+len(paths.curves)+len(paths.gff) > 0 {
			return fmt.Errorf("%s could belong to --features or to another flag; "+
				"give a flag for each file, or the files' folder", args[0])
		}
		return nil
	}
	out.options = genomeRequest{options: &o, paths: &paths}
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, args []string) (*result, error) {
		o.Execution = e
		return analysis.Genome(ctx, paths.sources(args), o)
	})
	return command
}

func addStudy(flags *pflag.FlagSet, paths *genomePaths, o *analysis.GenomeOptions) {
	flags.StringArrayVar(&paths.features, "features", nil,
		"learn from the genes, variants or resistance calls in `FILE`, or in a folder of reports "+
			"(required; repeatable)")
	flags.StringVar(&paths.traits, "traits", "",
		"predict the columns of `FILE`, which hold numbers, MICs or two classes; it may be a traits.csv, "+
			"or have a row for each test of a drug")
	flags.StringArrayVar(&o.Traits, "trait", nil, "use only the trait in column `COL` (repeatable; default all)")
	flags.StringVar(&o.Strain, "strain", "",
		"take the strains from column `COL` of the traits or the layout (default the one that matches the genotypes)")
	flags.StringVar(&paths.sd, "sd", "",
		"read each trait's standard deviation between replicates from `FILE`, for the noise ceiling")
	flags.StringArrayVar(&paths.known, "known", nil,
		"compare with the known resistance genes in `FILE`, or in a folder of reports (repeatable)")
	flags.StringVar(&paths.lineages, "lineages", "",
		"read each strain's lineage from `FILE` (default cut from --tree, or from the genotypes)")
	flags.StringVar(&paths.tree, "tree", "",
		"read the strains' phylogeny from `FILE`, in Newick or NEXUS (default inferred from the genotypes)")
	flags.StringVar(&paths.clinical, "clinical", "",
		"call resistance by the S, I and R labels in `FILE`, and count the errors against them")
	flags.StringVar(&paths.breakpoints, "breakpoints", "",
		"call resistance from MICs by the breakpoints in `FILE`, whose columns are drug, S<= and either R> or R>=")
	flags.StringArrayVar(&o.Covariates, "covariate", nil,
		"allow for the values in column `COL` of the traits or the layout, besides any plate, run or day; "+
			"none leaves those out too (repeatable)")
	flags.StringArrayVar(&paths.gff, "gff", nil,
		"name the known genes within 200 bp of each finding, by each strain's GFF3 in `FILE`, or in a folder of them "+
			"(repeatable)")
}

func addGenomeModels(flags *pflag.FlagSet, o *analysis.GenomeOptions) {
	flags.Var(choices("NAME,...", &o.Methods, genome.Methods()...), "model",
		"ensemble, boost, lasso or net; several are compared, and the first is kept (default ensemble)")
	flags.Var(choice(&o.Protocol, genome.CrossValidation, genome.Paper), "protocol",
		"paper runs the paper's grids, 80/20 split and choice, by default for boost")
	flags.Var(scheme(&o.Scheme), "validate",
		"grouped (random folds, and lineages held out), random alone, or none (default grouped)")
	flags.Var(integer(&o.Trees, 1, genome.MaxTrees), "trees",
		"trees in each boosted model (default 100, and 80 in the ensemble)")
	flags.Var(integer(&o.Depth, 1, genome.MaxDepth), "depth", "depth of each tree (default 3, and 4 in the ensemble)")
	flags.BoolVar(&o.LearningCurve, "learning-curve", false,
		"also score the model on an eighth, a quarter and a half of the training strains")
	flags.Var(integers(&o.Components, 1, genome.MaxComponents), "pca",
		"also score boosting on these numbers of principal components")
	flags.Var(integer(&o.Top, 1, genome.MaxTop), "top", "findings to report for each trait or channel (default 20)")
	flags.StringArrayVar(&o.Genes, "gene", nil,
		"measure the effect of the feature `NAME` on every trait, and with and without the other named ones "+
			"(repeatable)")
	flags.Var(choice(&o.Resistant, genome.ByName, genome.Higher, genome.Lower), "resistant",
		"where resistant strains lie: higher, lower, or auto, by each trait's name (default auto)")
}

func addGenomeCurves(flags *pflag.FlagSet, paths *genomePaths, o *analysis.GenomeOptions) {
	flags.StringArrayVar(&paths.curves, "curves", nil, "predict the whole curves in `FILE`, in place of traits "+
		"(repeatable); the flags below, bar --decimal, are for them")
	flags.Var(integer(&o.Dim, 1, learn.MaxDim), "dim", "length of the embedding (default 8)")
	flags.Var(integer(&o.Epochs, 1, learn.MaxEpochs), "epochs",
		"train each autoencoder for this many passes (default by a budget)")
	addScale(flags, &o.Scale, "raw")
	addBackground(flags, &o.Background)
	addJoin(flags, &o.Join)
	paths.layout = addReading(flags, &o.Reading, learnerInterval)
}
