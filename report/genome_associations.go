package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// addAssociations takes the scans in the order in which they are to be shown.
func (p *page) addAssociations(g *analysis.GenomeStudy, ranked []int) {
	const mostDrawn = 6 // Each has thousands of dots, and associations.csv has every trait.
	scans := g.Associations.Scans
	s := p.addSection("Associations")
	s.list(scanTable(scans))
	shown := slice.Keep(ranked, func(t int) bool { return scans[t].Tested > 0 })
	if len(shown) > mostDrawn {
		s.remark(fmt.Sprintf("The %d best-predicted follow. associations.csv has them all.", mostDrawn))
	}
	along := g.Study.Map()
	for _, t := range slice.First(shown, mostDrawn) {
		scan := scans[t]
		name := scanName(scan)
		own := s
		if len(shown) > 1 {
			own = &section{Title: name}
			s.Folds = append(s.Folds, own)
		}
		own.show(
			p.titled("Associations with "+name+", by position", figure.Manhattan(scan, along, t+1)),
			p.titled("P values for "+name+", against chance", figure.QQ(scan, t+1)),
		)
		own.list(associationTable(scan))
	}
}

func scanName(scan *genome.Scan) string {
	if scan.Name == curve.UnnamedChannel {
		return "the curves"
	}
	return scan.Name
}

func scanTable(scans []*genome.Scan) pageTable {
	t := newTable("Tests of every feature", scans,
		"A linear mixed model tests each pattern of features, and allows for the strains' kinship. "+
			"Curves are tested by their mean height. An association does not prove a cause.")
	t.explain("Threshold", "The P value that a pattern must pass: 0.05, divided by the number of patterns.")
	t.explain("Heritability", "The share of the variance that goes with kinship, from 0 to 1.")
	t.explain("Inflation", "The genomic λ. It is near 1 if kinship is allowed for well, and most features have no effect.")
	t.names("Tested against", scanName)
	t.numbers("Strains", func(s *genome.Scan) string { return strconv.Itoa(s.Strains) })
	t.numbers("Patterns", func(s *genome.Scan) string { return strconv.Itoa(s.Tested) })
	t.numbers("Significant", func(s *genome.Scan) string { return strconv.Itoa(len(s.Significant())) })
	t.numbers("Threshold", func(s *genome.Scan) string { return smallNumber(s.Threshold) })
	t.numbers("Heritability", func(s *genome.Scan) string { return phrase.Share(s.Heritability) })
	t.numbers("Inflation", func(s *genome.Scan) string { return phrase.Number(s.Inflation) })
	return t.pageTable
}

// smallNumber words a P value with an exponent where it needs one.
func smallNumber(p float64) string { return text.If(!math.IsNaN(p), fmt.Sprintf("%.2g", p)) }

func associationTable(scan *genome.Scan) pageTable {
	const listed = 20
	t := newTable("The strongest associations with "+scanName(scan), slice.First(scan.Tests, min(listed, scan.Tested)),
		"The effect is in the trait's units, in twofold dilutions for an MIC, and in probability for two classes.")
	t.explain("q", "The share of false findings to expect, if this one and all above it are followed up.")
	t.names("Feature", func(a genome.Association) string { return (&genome.Group{Features: scan.Features(a)}).Label() })
	t.numbers("Carriers", func(a genome.Association) string { return strconv.Itoa(a.Carriers) })
	t.numbers("Effect", func(a genome.Association) string { return phrase.Number(a.Effect) })
	t.numbers("Standard error", func(a genome.Association) string { return phrase.Number(a.SE) })
	t.numbers("P", func(a genome.Association) string { return smallNumber(a.P) })
	t.numbers("q", func(a genome.Association) string { return smallNumber(a.Q) })
	t.names("Significant", func(a genome.Association) string { return text.If(a.P < scan.Threshold, "yes") })
	return t.pageTable
}

// addEvidence ends a table of findings with what the scan and the annotations say of each.
func addEvidence[Row any](t *tableOf[Row], g *analysis.GenomeStudy, scan int, groupOf func(Row) *genome.Group) {
	t.explain("Mixed-model P", "The P value of the finding's first feature, once kinship is allowed for.")
	t.numbers("Mixed-model P", func(row Row) string { return smallNumber(g.Associations.Scans[scan].Of(groupOf(row)).P) })
	t.names("Known genes nearby", func(row Row) string {
		return strings.Join(slice.Map(g.Neighbourhood(groupOf(row)).Known(), wordNeighbour), "; ")
	})
	t.numbers("Hidden by a contig's end", func(row Row) string {
		n := g.Neighbourhood(groupOf(row))
		if len(n.Genes) == 0 {
			return ""
		}
		return fmt.Sprintf("%d of %d", n.Shown().Hidden, n.Shown().Carriers)
	})
}

func wordNeighbour(n genome.Neighbour) string {
	place := fmt.Sprintf("%g bp", math.Round(n.Distance))
	if n.IsSameGene {
		place = "the same gene"
	}
	return fmt.Sprintf("%s (%s, in %s of the carriers)", n.Known, place, phrase.Percent(n.Share))
}

// showNeighbourhoods draws those of a trait's or a channel's first finding, and of the next few that have a known gene.
func (p *page) showNeighbourhoods(s *section, g *analysis.GenomeStudy, scan int) {
	const mostDrawn = 4 // Later findings are mostly noise.
	var genes []genome.Surroundings
	for rank, finding := range slice.First(g.FindingGroups()[scan], mostDrawn) {
		if n := g.Neighbourhood(finding); len(n.Genes) > 0 && (rank == 0 || len(n.Known()) > 0) {
			genes = append(genes, n.Shown())
		}
	}
	if len(genes) > 0 {
		title := "The genes beside the findings for " + scanName(g.Associations.Scans[scan])
		s.show(p.titled(title, figure.Neighbourhoods(genes, scan+1)))
	}
}
