package gff

import "slices"

// Tagged returns the place of the gene with a locus tag.
func (f *File) Tagged(tag string) (Span, bool) {
	gene := f.tagged[tag]
	if gene == nil || tag == "" {
		return Span{}, false
	}
	return gene.Span, true
}

// Hit is where another program found a gene in the same assembly.
type Hit struct {
	Contig    string
	Start     int
	End       int
	IsReverse bool
}

// KeepsNames reports whether the file names its contigs as the program that found some hits did. Annotation often
// renames some or all, and may give one the name that another had.
func (f *File) KeepsNames(hits []Hit) bool {
	agreeing := 0
	for _, hit := range hits {
		named := f.contigs[hit.Contig]
		whole, partly := f.contigsWithGeneAt(hit)
		switch {
		case slices.Contains(whole, named), slices.Contains(partly, named):
			agreeing++
		case len(whole) > 0: // Both ends of another contig's gene are hardly matched by chance.
			return false
		case named == nil || len(partly) > 0:
			agreeing--
		}
	}
	return agreeing >= 0
}

// Locate places a hit on the contig of its name if the file KeepsNames, and otherwise on the one with a gene there.
func (f *File) Locate(hit Hit, keepsNames bool) (Span, bool) {
	span := Span{Contig: f.contigs[hit.Contig], Start: hit.Start, End: hit.End, IsReverse: hit.IsReverse}
	if keepsNames && span.Contig != nil {
		return span, span.Contig.Length == 0 || span.Contig.IsCircular || hit.End <= span.Contig.Length
	}
	matching, partly := f.contigsWithGeneAt(hit)
	if len(matching) == 0 {
		matching = partly
	}
	if len(matching) != 1 {
		return Span{}, false
	}
	span.Contig = matching[0]
	return span, true
}

// contigsWithGeneAt returns those that have a gene just where a hit is, and those that have one with much of it
// and the same stop codon.
func (f *File) contigsWithGeneAt(hit Hit) (whole, partly []*Contig) {
	const (
		// A hit may leave out the stop codon, and the two programs may choose different starts.
		stopCodon  = 3
		leastShare = 0.8
	)
	isNear := func(a, b int) bool { return max(a-b, b-a) <= stopCodon }
	span := Span{Start: hit.Start, End: hit.End}
	for _, g := range f.genes {
		sameStart, sameEnd := isNear(g.Start, hit.Start), isNear(g.End, hit.End)
		sameStop := sameStart && g.IsReverse || sameEnd && !g.IsReverse
		switch {
		case sameStart && sameEnd:
			whole = append(whole, g.Contig)
		case sameStop && float64(g.overlap(span)) >= leastShare*float64(max(g.length(), span.length())):
			partly = append(partly, g.Contig)
		}
	}
	return whole, partly
}

func (s Span) length() int { return s.End - s.Start + 1 }

// overlap returns how many bases two spans share or, as a negative number, how many lie between them.
func (s Span) overlap(other Span) int { return min(s.End, other.End) - max(s.Start, other.Start) + 1 }

// Beside returns another span of the same contig, moved by whole turns of a circular one to where it is nearest.
func (s Span) Beside(other Span) Span {
	nearest := other
	if s.Contig.IsCircular {
		for _, turn := range []int{-s.Contig.Length, s.Contig.Length} {
			moved := other
			moved.Start, moved.End = other.Start+turn, other.End+turn
			if s.overlap(moved) > s.overlap(nearest) {
				nearest = moved
			}
		}
	}
	return nearest
}

// Distance returns the number of bases between two spans of one contig, on either strand. It is 0 if they overlap.
func (s Span) Distance(other Span) int { return max(0, -s.overlap(s.Beside(other))) }

// IsSameGene reports whether two spans of one contig share most of the shorter.
func (s Span) IsSameGene(other Span) bool {
	return 2*s.overlap(s.Beside(other)) > min(s.length(), other.length())
}

// IsNearEnd reports whether the contig ends within so many bases of the span. One of unknown length could end at its
// last gene.
func (s Span) IsNearEnd(bases int) bool {
	length := s.Contig.Length
	if length == 0 {
		for _, g := range s.Contig.Genes {
			length = max(length, g.End)
		}
	}
	return !s.Contig.IsCircular && min(s.Start-1, length-s.End) <= bases
}
