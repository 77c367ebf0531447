package genome

import (
	"io"

	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/gff"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Annotation is one genome's GFF3.
type Annotation struct {
	File    string
	content *gff.File
}

// ErrNotAnnotation is in the error for a file that does not start as GFF3 does.
var ErrNotAnnotation = gff.ErrNotGFF

// Genes returns the number of its coding sequences and RNAs.
func (a *Annotation) Genes() int { return a.content.Genes() }

// ReadAnnotation reads a GFF3 file of Prokka or Bakta, gzipped or not. The name is for messages.
func ReadAnnotation(name string, r io.Reader) (*Annotation, error) {
	content, err := gff.Read(name, r)
	if err != nil {
		return nil, err
	}
	return &Annotation{File: name, content: content}, nil
}

// locateAll returns those of one report's hits in the strain that can be placed.
func (a *Annotation) locateAll(hits []genotype.Place) []gff.Gene {
	hitOf := func(p genotype.Place) gff.Hit {
		return gff.Hit{Contig: p.Contig, Start: p.Start, End: p.End, IsReverse: p.IsReverse}
	}
	keepsNames := a.content.KeepsNames(slice.Map(hits, hitOf))
	var genes []gff.Gene
	for _, hit := range hits {
		span, isFound := a.content.Tagged(hit.Protein)
		if !isFound && hit.Contig != "" {
			span, isFound = a.content.Locate(hitOf(hit), keepsNames)
		}
		if isFound {
			genes = append(genes, gff.Gene{Span: span, Name: hit.Name})
		}
	}
	return genes
}
