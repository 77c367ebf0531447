package analysis

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/text"
)

// readStudy reads a study's sources, and matches their strains.
func (r *run) readStudy(ctx context.Context, in GenomeSources, o GenomeOptions) (*genome.Study, error) {
	r.startReading()
	inputs := genome.Inputs{
		Strain:     o.Strain,
		Only:       o.Traits,
		Covariates: o.Covariates,
		Decimal:    byte(o.Reading.Format.Decimal),
		Workers:    r.workers,
	}
	if in.hasCurves() {
		curves := Experiment{Files: expand(in.Curves.Files), Layout: in.Curves.Layout}
		if err := r.load(ctx, curves, o.Reading); err != nil {
			return nil, err
		}
		inputs.Curves = r.curves.forLearning()
		inputs.Input = learnerInput(o.Reading, o.Background, o.Scale, o.Join)
	}
	if err := r.readStrainFiles(ctx, in, &inputs); err != nil {
		return nil, err
	}
	r.lap("read")

	study, err := genome.NewStudy(ctx, inputs)
	if err != nil {
		return nil, err
	}
	r.reportStudy(study)
	r.lap("match")
	return study, study.CheckGenes(o.Genes)
}

// readStrainFiles reads the small files before the genotypes, so that a mistake in one shows at once.
func (r *run) readStrainFiles(ctx context.Context, in GenomeSources, into *genome.Inputs) (err error) {
	tables := []struct {
		source Source
		about  string
		into   **genome.Table
	}{
		{source: in.Traits, about: "traits", into: &into.Traits},
		{source: in.SD, about: "standard deviations", into: &into.SD},
		{source: in.Clinical, about: "clinical labels", into: &into.Clinical},
		{source: in.Lineages, about: "lineages", into: &into.Lineages},
	}
	for _, t := range tables {
		*t.into, err = r.readStrainTable(ctx, t.source, t.about)
		if err != nil {
			return err
		}
	}
	into.Tree, err = r.readTree(ctx, in.Tree)
	if err != nil {
		return err
	}
	into.Breakpoints, err = r.readBreakpoints(ctx, in.Breakpoints, into.Decimal)
	if err != nil {
		return err
	}
	into.Known, err = r.readGenotypes(ctx, in.Known, genome.ReadGenotypes)
	if err != nil {
		return err
	}
	readFeatures := genome.ReadGenotypes
	if len(in.Annotations) > 0 {
		readFeatures = genome.ReadGenotypesWithLoci
	}
	into.Features, err = r.readGenotypes(ctx, in.Features, readFeatures)
	return err
}

// readBreakpoints returns nil for a source that was not given.
func (r *run) readBreakpoints(ctx context.Context, source Source, decimal byte) (*genome.Breakpoints, error) {
	if !source.given() {
		return nil, nil
	}
	breakpoints, hash, err := parse(ctx, source, breakpointParser(decimal))
	if err != nil {
		return nil, err
	}
	r.addInput(source, "table", hash, "breakpoints")
	return breakpoints, nil
}

// readStrainTable returns nil for a source that was not given.
func (r *run) readStrainTable(ctx context.Context, source Source, about string) (*genome.Table, error) {
	if !source.given() {
		return nil, nil
	}
	byStrain, hash, err := parse(ctx, source, genome.ReadTable)
	if err != nil {
		return nil, err
	}
	r.addInput(source, "table", hash, about)
	return byStrain, nil
}

// readTree returns nil for a source that was not given.
func (r *run) readTree(ctx context.Context, source Source) (*genome.Tree, error) {
	if !source.given() {
		return nil, nil
	}
	tree, hash, err := parse(ctx, source, genome.ReadTree)
	if err != nil {
		return nil, err
	}
	r.addInput(source, tree.Format, hash, "a tree with "+text.Count(len(tree.Tips), "tip"))
	return tree, nil
}

// readGenotypes reads each source or, if it is a folder or a pattern, each of its members.
func (r *run) readGenotypes(
	ctx context.Context, sources []Source, read parser[*genome.Genotypes],
) ([]*genome.Genotypes, error) {
	var files []*genome.Genotypes
	for _, source := range expand(sources) {
		genotypes, hash, err := parseStream(ctx, source, read)
		if err != nil {
			return nil, err
		}
		format := genotypes.Format.String()
		r.addInput(source, format, hash, format)
		files = append(files, genotypes)
	}
	return files, nil
}

// reportStudy says how the strains were matched and grouped.
func (r *run) reportStudy(study *genome.Study) {
	r.Notes.Add(study.Notes...)
	var varying []string
	for _, set := range study.Sets {
		varying = append(varying, fmt.Sprintf("%d in %s", len(set.Features), filepath.Base(set.Name)))
	}
	r.detail("Matched %s. Of their features, %s vary, in %s. They form %s, by %s.",
		text.Count(len(study.Strains), "strain"), text.List(varying), text.Count(study.Patterns(), "pattern"),
		text.Count(study.LineageCount(), "lineage"), filepath.Base(study.LineageSource))
	r.describeCovariates(study)
	r.addTable("strains.csv", func(out *csvWriter) { writeLineages(out, study) })
	if len(study.Unmatched) > 0 {
		r.addTable("unmatched.csv", func(out *csvWriter) { writeUnmatched(out, study) })
	}
}

func writeLineages(out *csvWriter, study *genome.Study) {
	out.header("strain", "lineage")
	out.endRow()

	for i, strain := range study.Strains {
		out.text(strain, study.Lineages[i])
		out.endRow()
	}
}

func writeUnmatched(out *csvWriter, study *genome.Study) {
	out.header("strain", "in", "not_in", "near_match")
	out.endRow()

	for _, unmatched := range study.Unmatched {
		out.text(unmatched.Strain, unmatched.In, unmatched.NotIn, unmatched.Near)
		out.endRow()
	}
}
