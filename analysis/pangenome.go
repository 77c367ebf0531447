package analysis

import (
	"context"

	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/text"
)

// defaultAdvantage is an effect that a study of the default size finds with ease, in standard deviations.
const defaultAdvantage = 2

// PangenomeOptions are the options of SimulatePangenome. Those without a comment are as in pangenome.Options.
type PangenomeOptions struct {
	Execution Execution
	Strains   int
	Gain      float64
	// Advantage is what the causal gene adds to the trait, in standard deviations. Nil means 2.
	Advantage *float64
	Origins   int
	Curves    bool
}

// SimulatePangenome evolves genes along a tree, with a trait that one of them raises. It fills Pangenome.
func SimulatePangenome(ctx context.Context, o PangenomeOptions) (*Result, error) {
	r := newRun("Simulation of a pangenome", o.Execution)
	advantage := float64(defaultAdvantage)
	if o.Advantage != nil {
		advantage = *o.Advantage
	}
	s, err := pangenome.Simulate(ctx, pangenome.Options{
		Strains:   o.Strains,
		Gain:      o.Gain,
		Advantage: advantage,
		Origins:   o.Origins,
		Curves:    o.Curves,
		Seed:      r.Seed,
		Workers:   r.workers,
	})
	if err != nil {
		return nil, err
	}
	r.lap("simulate")

	r.Pangenome = s
	r.reportPangenome(s)
	r.addFile("genes.csv", s.Genotypes.Write)
	r.addFile("tree.nwk", s.Tree.Write)
	r.addTable("traits.csv", func(out *csvWriter) { writeSimulatedTrait(out, s) })
	r.addTable("causal.csv", func(out *csvWriter) { writeCauses(out, s) })
	if s.Curves != nil {
		r.addSimulatedCurves(s.Curves)
	}
	return r.finish(), nil
}

func (r *run) reportPangenome(s *pangenome.Simulation) {
	strains := text.Count(len(s.Genotypes.Strains), "strain")
	genes := len(s.Genotypes.Features)
	varying := s.VaryingGenes()
	causal := s.Causes[0]
	r.summarise("The simulation has %s and %s, of which %d (%.0f%%) vary. A genome has about %d genes.",
		strains, text.Count(genes, "gene"), varying, 100*float64(varying)/float64(genes), s.GenomeSize())
	r.summarise("The gene named %s, which %.0f%% of the strains have, adds %s to the %s.",
		causal.Gene, 100*causal.Frequency, standardDeviations(causal.Effect), causal.Affects)
	r.describe("Genes were gained and lost along a coalescent tree of %s. "+
		"One adds %g standard deviations to a normal trait.", strains, causal.Effect)
}

func writeSimulatedTrait(out *csvWriter, s *pangenome.Simulation) {
	out.header("strain", s.Trait.Name)
	out.endRow()

	for i, strain := range s.Genotypes.Strains {
		out.text(strain)
		out.numbers(s.Trait.Values[i])
		out.endRow()
	}
}

func writeCauses(out *csvWriter, s *pangenome.Simulation) {
	out.header("gene", "affects", "effect", "frequency")
	out.endRow()

	for _, cause := range s.Causes {
		out.text(cause.Gene, cause.Affects)
		out.numbers(cause.Effect, cause.Frequency)
		out.endRow()
	}
}
