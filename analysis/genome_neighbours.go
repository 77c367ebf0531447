package analysis

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// annotationName matches the GFF3 among the many files that Prokka and Bakta write for a genome.
var annotationName = regexp.MustCompile(`(?i)\.gff3?(\.gz)?$`)

// annotationFiles returns each source that is a file, and the GFF3 files in each that is a folder.
func annotationFiles(sources []Source) []Source {
	var files []Source
	for _, source := range sources {
		files = append(files, slice.Keep(expand([]Source{source}), func(member Source) bool {
			return member.Name == source.Name || annotationName.MatchString(member.Name)
		})...)
	}
	return files
}

// startScreen fills the section's Screen, if any annotations were given. It tries one of their files, so that a mistake
// shows before the learning.
func (r *run) startScreen(ctx context.Context, g *GenomeStudy, given, files []Source) error {
	if len(given) == 0 {
		return nil
	}
	if len(files) == 0 {
		return curve.Errorf(code.NoSuchFile, "%s holds no file that ends in .gff or .gff3; correct %v",
			text.List(namesOf(given)), option.GFF)
	}
	var err error
	g.Screen, err = genome.NewScreen(g.Study, namesOf(files))
	if err != nil {
		return err
	}
	first := files[slices.IndexFunc(files, func(file Source) bool { return g.Screen.Needs(file.Name) })]
	annotation, _, err := parse(ctx, first, genome.ReadAnnotation)
	if err != nil {
		return err
	}
	return g.Screen.Check(annotation)
}

// FindingGroups returns the groups of each trait's or channel's findings.
func (g *GenomeStudy) FindingGroups() [][]*genome.Group {
	if g.Curves != nil {
		return slice.Map(g.Curves.Findings, func(findings []*genome.CurveFinding) []*genome.Group {
			return slice.Map(findings, func(f *genome.CurveFinding) *genome.Group { return &f.Group })
		})
	}
	return slice.Map(g.Explanation.Accounts, func(a *genome.Account) []*genome.Group {
		return slice.Map(a.Findings, func(f *genome.Finding) *genome.Group { return &f.Group })
	})
}

// screenNeighbours gives the section's Screen every finding, and then every annotation.
func (r *run) screenNeighbours(ctx context.Context, g *GenomeStudy, files []Source) error {
	if g.Screen == nil {
		return nil
	}
	for _, group := range slices.Concat(g.FindingGroups()...) {
		g.Screen.LookFor(group)
	}
	files = slice.Keep(files, func(file Source) bool { return g.Screen.Needs(file.Name) })
	advance := r.progress.Stage("reading annotations", len(files))
	for _, file := range files {
		annotation, hash, err := parse(ctx, file, genome.ReadAnnotation)
		if err != nil {
			return err
		}
		r.addInput(file, "GFF3", hash, "GFF3")
		g.Screen.Add(annotation)
		advance(1)
	}
	r.lap("neighbours")

	r.Notes.Add(g.Screen.Notes()...)
	r.describe("In each carrier's annotation, the %d bp on both sides of each finding were searched for known genes.",
		genome.NearbyBases)
	r.addTable("neighbours.csv", g.writeNeighbours)
	return nil
}

// Neighbourhood returns that of a finding, which is empty without annotations.
func (g *GenomeStudy) Neighbourhood(finding *genome.Group) genome.Neighbourhood {
	if g.Screen == nil {
		return genome.Neighbourhood{}
	}
	return g.Screen.Neighbourhood(finding)
}

// describeNeighbours says which known gene lies beside a finding, and how often a contig's end could hide one.
func describeNeighbours(n genome.Neighbourhood) string {
	if len(n.Genes) == 0 {
		return ""
	}
	shown := n.Shown()
	words := fmt.Sprintf(" No known gene was seen within %d bp of it.", genome.NearbyBases)
	if known := n.Known(); len(known) > 0 {
		first := known[0]
		place := fmt.Sprintf("lies %g bp from", math.Round(first.Distance))
		if first.IsSameGene {
			place = "is the same gene as"
		}
		words = fmt.Sprintf(" The known gene %s %s %s in %d of its %d carriers.",
			text.Short(first.Known), place, text.Short(first.Gene), first.Carriers, shown.Carriers)
	}
	if shown.Hidden > 0 {
		words += fmt.Sprintf(" In %s, a contig's end hides what lies beside it.", text.Count(shown.Hidden, "carrier"))
	}
	return words
}

// findingEvidenceHeader names the columns that end the table of findings, for traits and curves alike.
func findingEvidenceHeader(out *csvWriter) {
	out.header("nearby_known", "nearby_distance_bp", "nearby_share", "contig_end_share", "p", "q")
}

func (g *GenomeStudy) writeFindingEvidence(out *csvWriter, scan int, finding *genome.Group) {
	const digits = 4
	n := g.Neighbourhood(finding)
	known := n.Known()
	out.list(slice.Map(known, func(k genome.Neighbour) string { return k.Known }))
	out.list(formatAll(digits, slice.Map(known, func(k genome.Neighbour) float64 { return k.Distance })))
	out.list(formatAll(digits, slice.Map(known, func(k genome.Neighbour) float64 { return k.Share })))
	if len(n.Genes) == 0 {
		out.empty(1)
	} else {
		out.numbersTo(digits, n.Shown().HiddenShare())
	}
	test := g.Associations.Scans[scan].Of(finding)
	out.numbers(test.P, test.Q)
}

func (g *GenomeStudy) writeNeighbours(out *csvWriter) {
	out.header("trait", "rank", "feature", "carriers", "carriers_at_contig_end")
	out.header("known_gene", "same_gene", "carriers_with_known", "share", "distance_bp", "least_bp", "most_bp")
	out.endRow()

	for t, findings := range g.FindingGroups() {
		for k, finding := range findings {
			for _, gene := range g.Neighbourhood(finding).Genes {
				writeSurroundings(out, g.Associations.Scans[t].Name, k+1, gene)
			}
		}
	}
}

// writeSurroundings writes a row for each neighbour, or one without any.
func writeSurroundings(out *csvWriter, trait string, rank int, gene genome.Surroundings) {
	const neighbourColumns = 7
	start := func() {
		out.text(trait)
		out.counts(rank)
		out.text(gene.Gene)
		out.counts(gene.Carriers, gene.Hidden)
	}
	for _, n := range gene.Neighbours {
		start()
		out.text(n.Known)
		out.boolean(n.IsSameGene)
		out.counts(n.Carriers)
		out.numbers(n.Share, n.Distance, n.LeastDistance, n.MostDistance)
		out.endRow()
	}
	if len(gene.Neighbours) == 0 {
		start()
		out.empty(neighbourColumns)
		out.endRow()
	}
}
