package analysis

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/text"
)

// GenomeStudy is the section of a Result with what was learnt from genomes.
// It has either Traits and their Explanation, or Curves.
type GenomeStudy struct {
	Study       *genome.Study
	Traits      *genome.Evaluation
	Explanation *genome.Explanation
	Curves      *genome.CurveEvaluation
	// Associations has a scan for each trait or channel.
	Associations *genome.Associations
	// Screen is nil unless there were annotations. It has looked for every finding.
	Screen *genome.Screen
}

// Genome learns to predict traits or whole curves from genotypes, and scores that on new strains and new lineages.
// It also finds the features that matter. It fills Genome.
func Genome(ctx context.Context, in GenomeSources, o GenomeOptions) (*Result, error) {
	if err := o.Check(in); err != nil {
		return nil, err
	}
	predicted := in.Curves.Files
	if !in.hasCurves() {
		predicted = []Source{in.Traits}
	}
	r := newRun(titleOf(predicted)+" from "+titleOf(in.Features), o.Execution)
	study, err := r.readStudy(ctx, in, o)
	if err != nil {
		return nil, err
	}
	if err := openStore(r, o.Sharing, o); err != nil {
		return nil, err
	}
	learning := o.learning()
	if o.Sharing.partial() {
		tasks, err := genome.Tasks(ctx, study, learning)
		if err != nil {
			return nil, err
		}
		return r.doPart(ctx, o.Sharing.Part, tasks)
	}

	g := &GenomeStudy{Study: study}
	r.Genome = g
	annotations := annotationFiles(in.Annotations)
	if err := r.startScreen(ctx, g, in.Annotations, annotations); err != nil {
		return nil, err
	}
	learning.Store = r.store
	if in.hasCurves() {
		err = r.learnCurves(ctx, g, learning)
	} else {
		err = r.learnTraits(ctx, g, learning)
	}
	if err != nil {
		return nil, err
	}
	if err := r.associate(ctx, g, learning); err != nil {
		return nil, err
	}
	if err := r.screenNeighbours(ctx, g, annotations); err != nil {
		return nil, err
	}
	if in.hasCurves() {
		r.summariseCurves(g)
	} else {
		r.summariseGenome(g)
	}
	return r.finish(), nil
}

// learnTraits fills the section's Traits and Explanation.
func (r *run) learnTraits(ctx context.Context, g *GenomeStudy, o genome.Options) error {
	e, err := genome.Evaluate(ctx, g.Study, o)
	if err != nil {
		return err
	}
	r.lap("train")

	g.Traits = e
	r.Notes.Add(e.Notes...)
	r.describeGenomeModel(g, o.Protocol)
	r.addFile(modelFileName, e.Model.Save)
	if len(e.Comparisons) > 0 {
		r.detailGenomeScores(g)
		r.describeCalls(g)
		r.addTable("predictions.csv", g.writeHeldTraits)
		r.addTable("scores.csv", g.writeTraitScores)
		r.addTable("resistance.csv", g.writeCallings)
		r.addTable("calls.csv", g.writeCalls)
	}
	return r.explainTraits(ctx, g, o)
}

func (r *run) describeGenomeModel(g *GenomeStudy, protocol genome.Protocol) {
	study, e := g.Study, g.Traits
	r.describe("The %s model predicted %s of %s from %d distinct patterns of features, after %s.",
		e.Model.Method(), text.Count(len(study.Traits), "trait"), text.Count(len(study.Strains), "strain"),
		study.Patterns(), genomePaper)
	r.describeLearntMICs(g)
	if len(e.Comparisons) == 0 {
		return
	}
	if protocol == genome.Paper {
		r.describe("As in that paper, settings were tuned on four fifths of the strains, and scored on the rest.")
	} else {
		r.describe("Scores are for held-out strains, in five random folds, and are not corrected for noise.")
	}
	if byLineage := e.Find(genome.Chosen, genome.Lineage); byLineage != nil {
		folds := slices.Max(slices.Concat(byLineage.Fold...))
		r.describe("Another %s held out whole lineages, as given by %s.",
			text.Count(folds, "fold"), study.LineageSource)
	}
}

func (r *run) explainTraits(ctx context.Context, g *GenomeStudy, o genome.Options) error {
	e, err := genome.Explain(ctx, g.Study, o)
	if err != nil {
		return err
	}
	r.lap("explain")

	g.Explanation = e
	r.Notes.Add(e.Notes...)
	r.describe("Features were ranked by the mean absolute TreeSHAP value of %s, grouped where |r| > %g, "+
		"and tested against the tree by pairwise comparisons.", e.Model(), genome.Linked)
	r.addTable("features.csv", g.writeFindings)
	r.addTable("shap.csv", g.writeSHAP)
	r.addTable("effects.csv", g.writeEffects)
	r.addTable("interactions.csv", g.writeInteractions)
	if g.Study.HasAlleles() {
		r.addTable("variants.csv", g.writeAlleles)
	}
	return nil
}
