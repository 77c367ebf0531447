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

// Locate places a hit that another program found in the same assembly. Annotation often renames the contigs, and may
// give one the name that another had. So a contig that has a gene just there goes before the one of that name.
func (f *File) Locate(contig string, start, end int, isReverse bool) (Span, bool) {
	// A hit and its gene can differ by a stop codon at one end, and by the choice of a start at the other.
	const stopCodon = 3
	isNear := func(a, b int) bool { return max(a-b, b-a) <= stopCodon }
	var whole, partly []*Contig
	for _, g := range f.genes {
		sameStart, sameEnd := isNear(g.Start, start), isNear(g.End, end)
		switch {
		case sameStart && sameEnd:
			whole = append(whole, g.Contig)
		case g.IsReverse == isReverse && (sameStart && isReverse || sameEnd && !isReverse):
			partly = append(partly, g.Contig)
		}
	}
	span := Span{Contig: f.contigs[contig], Start: start, End: end, IsReverse: isReverse}
	isNamed := span.Contig != nil && (span.Contig.Length == 0 || end <= span.Contig.Length)
	switch {
	case isNamed && (len(whole) != 1 || slices.Contains(partly, span.Contig) || span.Contig.hasGeneAt(span)):
		return span, true
	case len(whole) == 1:
		span.Contig = whole[0]
	case len(whole) == 0 && len(partly) == 1:
		span.Contig = partly[0]
	default:
		return Span{}, false
	}
	return span, true
}

// hasGeneAt reports whether one of the contig's genes is much the same as a span.
func (c *Contig) hasGeneAt(s Span) bool {
	const leastShare = 0.9
	return slices.ContainsFunc(c.Genes, func(g *Gene) bool {
		return float64(g.overlap(s)) >= leastShare*float64(max(g.length(), s.length()))
	})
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
