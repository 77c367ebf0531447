package genome

import (
	"io"

	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/gff"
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

func (a *Annotation) locate(hit genotype.Place) (gff.Span, bool) {
	if span, isTagged := a.content.Tagged(hit.Protein); isTagged || hit.Contig == "" {
		return span, isTagged
	}
	return a.content.Locate(hit.Contig, hit.Start, hit.End, hit.IsReverse)
}
