package genome

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/genome/internal/gff"
)

// Region is a piece of one strain's contig. Its positions count from the start of the gene in its middle, along that
// gene's strand.
type Region struct {
	Strain string
	Contig string
	// From and To are its ends, and the next two say whether the contig ends there too.
	From       int
	To         int
	EndsAtFrom bool
	EndsAtTo   bool
	Genes      []RegionGene
}

// RegionGene is a gene in a Region. It reads from Start to End, so on the other strand the Start is the greater.
type RegionGene struct {
	Name      string
	Start     int
	End       int
	IsFinding bool
	IsKnown   bool
}

// regionAbout returns the genes on both sides of one copy.
func (s *sightings) regionAbout(strain string, own gff.Span, known []gff.Gene) Region {
	const flank = 2500 // This shows two or three genes on each side.
	along := func(position int) int {
		if own.IsReverse {
			return own.End - position
		}
		return position - own.Start
	}
	contig := own.Contig
	from, to := own.Start-flank, own.End+flank
	startsHere := !contig.IsCircular && from <= 1
	endsHere := !contig.IsCircular && contig.Length > 0 && to >= contig.Length
	if startsHere {
		from = 1
	}
	if endsHere {
		to = max(own.End, contig.Length)
	}
	r := Region{Strain: strain, Contig: contig.Name, From: along(from), To: along(to)}
	r.EndsAtFrom, r.EndsAtTo = startsHere, endsHere
	if own.IsReverse {
		r.From, r.To = r.To, r.From
		r.EndsAtFrom, r.EndsAtTo = r.EndsAtTo, r.EndsAtFrom
	}

	// Where a gene has several names, the finding's goes first, and then the caller's.
	var drawn []gff.Span
	add := func(g gff.Gene) {
		if g.Contig != contig || own.Distance(g.Span) >= flank || slices.ContainsFunc(drawn, g.IsSameGene) {
			return
		}
		drawn = append(drawn, g.Span)
		span := own.Beside(g.Span)
		start, end := along(span.Start), along(span.End)
		if span.IsReverse {
			start, end = end, start
		}
		isKnown := slices.ContainsFunc(known, func(k gff.Gene) bool { return k.Contig == contig && k.IsSameGene(g.Span) })
		r.Genes = append(r.Genes,
			RegionGene{Name: strings.Clone(g.Name), Start: start, End: end, IsFinding: len(drawn) == 1, IsKnown: isKnown})
	}
	add(gff.Gene{Span: own, Name: s.name})
	for _, g := range known {
		add(g)
	}
	for _, g := range contig.Genes {
		add(*g)
	}
	return r
}
