package analysis

import (
	"cmp"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/learn"
)

// GenomeSources are the inputs of Genome. It needs Features, and either Traits or Curves.
type GenomeSources struct {
	// Features are the genes, variants or resistance calls to learn from.
	Features []Source
	// Known are resistance genes, which serve only for comparison and for naming.
	Known []Source
	// Traits is a table of numbers, of MICs or of two classes, by strain.
	Traits Source
	// SD has each trait's standard deviation between replicates, for the noise ceiling.
	SD Source
	// Clinical has labels of S, I and R, from which resistance is called, and with which the calls are compared.
	Clinical Source
	// Breakpoints says which MICs of each drug are susceptible, and which resistant.
	Breakpoints Source
	// Annotations are the strains' GFF3 files, or folders of them, in which the findings' neighbours are looked up.
	Annotations []Source
	// Lineages has each strain's lineage. By default they are cut from the Tree.
	Lineages Source
	// Tree is the strains' phylogeny, as Newick or NEXUS. By default it is inferred from the Features.
	Tree Source
	// Curves are to be predicted whole, in place of Traits.
	Curves Experiment
}

func (in GenomeSources) hasCurves() bool { return len(in.Curves.Files) > 0 }

// GenomeOptions are the options of Genome. Those without a comment are as in genome.Options.
type GenomeOptions struct {
	Execution Execution
	// Sharing is only for traits.
	Sharing Sharing `json:"-"`
	// Strain names the column of strains. By default it is the one that matches the most genotypes.
	Strain string
	// Traits names the traits to use. The default is all.
	Traits []string
	// Covariates is as in genome.Inputs.
	Covariates []string

	Methods       []genome.Method
	Protocol      genome.Protocol
	Scheme        learn.Scheme
	Trees         int
	Depth         int
	LearningCurve bool
	Components    []int
	Top           int
	Genes         []string
	Resistant     genome.Direction

	// The rest are only for curves, bar the Reading's decimal mark, which also holds for the tables of traits.
	Reading    Reading
	Background growth.Correction
	Scale      Scale
	// Join names a layout column of conditions. Wells that differ in it alone become one sample.
	Join   string
	Dim    int
	Epochs int
}

// learning returns the options of the models, without those that only a run can supply.
func (o GenomeOptions) learning() genome.Options {
	return genome.Options{
		Methods:       o.Methods,
		Protocol:      o.Protocol,
		Scheme:        o.Scheme,
		Trees:         o.Trees,
		Depth:         o.Depth,
		LearningCurve: o.LearningCurve,
		Components:    o.Components,
		Resistant:     o.Resistant,
		Top:           o.Top,
		Genes:         o.Genes,
		Dim:           o.Dim,
		Epochs:        o.Epochs,
		Seed:          o.Execution.seed(),
		Workers:       o.Execution.Workers,
		Progress:      o.Execution.Progress,
	}
}

// Check reports, without reading any source, options and sources that do not go together.
func (o GenomeOptions) Check(in GenomeSources) error {
	if err := o.Sharing.Check(); err != nil {
		return err
	}
	if len(in.Features) == 0 || in.Traits.given() == in.hasCurves() {
		return curve.Errorf(code.MissingOption, "name the genotypes with %v, and what to predict with either %v or %v",
			option.Features, option.Traits, option.Curves)
	}
	if in.hasCurves() {
		return cmp.Or(o.checkForCurves(in), o.learning().Check())
	}
	return cmp.Or(o.learning().Check(), o.checkForTraits(in))
}

func (o GenomeOptions) checkForCurves(in GenomeSources) error {
	if o.Sharing.Folder != "" {
		return curve.Errorf(code.ConflictingOptions, "%v is for %v; leave it out", option.Work, option.Traits)
	}
	if o.Resistant != genome.ByName {
		return curve.Errorf(code.ConflictingOptions, "%v is for %v; leave it out", option.Resistant, option.Traits)
	}
	if len(in.Known) > 0 && len(in.Annotations) == 0 {
		return curve.Errorf(code.ConflictingOptions, "with %v, %v serves only to name the findings' neighbours; "+
			"give %v too, or leave it out", option.Curves, option.Known, option.GFF)
	}
	return nil
}

func (o GenomeOptions) checkForTraits(in GenomeSources) error {
	uses := append(curveOptionUses(in.Curves, o.Reading, o.Background),
		optionUse{option.Dim, o.Dim != 0},
		optionUse{option.Epochs, o.Epochs != 0},
		optionUse{option.Transform, o.Scale.Transform != nil},
		optionUse{option.Floor, o.Scale.Floor != 0},
		optionUse{option.Join, o.Join != ""},
	)
	for _, use := range uses {
		if use.used && use.option != option.Decimal {
			return curve.Errorf(code.ConflictingOptions, "%v is for %v; leave it out", use.option, option.Curves)
		}
	}
	return nil
}
