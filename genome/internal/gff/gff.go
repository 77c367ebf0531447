// Package gff reads the annotation of one genome in GFF3, as Prokka and Bakta write it.
package gff

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// MaxGenes is the most that one file may have, which is far more than any microbe does.
const MaxGenes = 1_000_000

// Span is a stretch of a contig. It counts bases from 1, and includes both ends.
type Span struct {
	Contig    *Contig
	Start     int
	End       int
	IsReverse bool
}

// Gene is a coding sequence or an RNA.
type Gene struct {
	Span
	// Name is its symbol, or else its locus tag.
	Name string
}

// Contig is one piece of the assembly.
type Contig struct {
	Name string
	// Length is 0 if the file does not say.
	Length     int
	IsCircular bool
	Genes      []*Gene
}

// File is one genome's annotation.
type File struct {
	contigs map[string]*Contig
	// tagged has each gene by its ID and by its locus tag.
	tagged map[string]*Gene
	genes  []*Gene
}

// The columns of a row.
const (
	contigColumn     = 0
	typeColumn       = 2
	startColumn      = 3
	endColumn        = 4
	strandColumn     = 6
	attributesColumn = 8
)

// ErrNotGFF is in the error for a file that does not start as GFF3 does.
var ErrNotGFF = errors.New("this is not GFF3")

// Genes returns their number.
func (f *File) Genes() int { return len(f.genes) }

// Read reads a file, gzipped or not. The name is for messages.
func Read(name string, r io.Reader) (*File, error) {
	s, err := table.NewStream(name, r)
	if err != nil {
		return nil, err
	}
	f := &File{contigs: map[string]*Contig{}, tagged: map[string]*Gene{}}
	line := s.Next()
	if s.Err() == nil && !bytes.HasPrefix(line, []byte("##gff-version")) {
		return nil, curve.Errorf(code.BadAnnotation,
			"%s: %w, which starts with ##gff-version; give the file that Prokka or Bakta wrote", name, ErrNotGFF)
	}
	for ; line != nil && err == nil; line = s.Next() {
		switch line[0] {
		case '>':
			f.measureSequences(s, line)
		case '#':
			f.readDirective(strings.Fields(string(line)))
		default:
			err = f.readRow(s, strings.Split(strings.TrimSpace(string(line)), "\t"))
		}
	}
	if err := cmp.Or(s.Err(), err); err != nil {
		return nil, err
	}
	if len(f.genes) == 0 {
		return nil, curve.Errorf(code.BadAnnotation, "%s: it lists no genes; give the GFF3 of Prokka or Bakta", name)
	}
	return f, nil
}

func (f *File) contig(name string) *Contig {
	if f.contigs[name] == nil {
		name = strings.Clone(name)
		f.contigs[name] = &Contig{Name: name}
	}
	return f.contigs[name]
}

func (f *File) readDirective(words []string) {
	if len(words) == 4 && words[0] == "##sequence-region" && len(f.contigs) < MaxGenes {
		length, _ := strconv.Atoi(words[3]) // One that cannot be read stays unknown.
		f.contig(words[1]).Length = max(0, length)
	}
}

// measureSequences reads the FASTA that ends a file, from its first line on, for the contigs' lengths.
func (f *File) measureSequences(s *table.Stream, line []byte) {
	var c *Contig
	for ; line != nil; line = s.Next() {
		if line[0] != '>' {
			c.Length += len(bytes.TrimSpace(line))
			continue
		}
		name, _, _ := strings.Cut(strings.TrimSpace(string(line[1:])), " ")
		c = cmp.Or(f.contigs[name], &Contig{})
		c.Length = 0
	}
}

func (f *File) readRow(s *table.Stream, cells []string) error {
	if len(cells) <= attributesColumn {
		return s.Errorf(code.BadAnnotation, "a row of GFF3 has nine cells between tabs, and this has %d; "+
			"give the file as Prokka or Bakta wrote it", len(cells))
	}
	start, errStart := strconv.ParseInt(cells[startColumn], 10, 32)
	end, errEnd := strconv.ParseInt(cells[endColumn], 10, 32)
	if errStart != nil || errEnd != nil || start < 1 || end < start {
		return s.Errorf(code.BadAnnotation, "%q to %q is no stretch of a contig; annotate the genome again",
			text.Short(cells[startColumn]), text.Short(cells[endColumn]))
	}
	if max(len(f.genes), len(f.contigs)) >= MaxGenes {
		return s.Errorf(code.PastLimit, "the limit is %d genes in a genome; give each genome a file of its own", MaxGenes)
	}
	c := f.contig(cells[contigColumn])
	attribute := func(key string) string { return attributeOf(cells[attributesColumn], key) }
	switch kind := cells[typeColumn]; {
	case kind == "region" && start == 1:
		c.Length = int(end)
		c.IsCircular = strings.EqualFold(attribute("Is_circular"), "true")
	case kind == "CDS", strings.HasSuffix(kind, "RNA") && kind != "mRNA":
		gene := &Gene{
			Span: Span{Contig: c, Start: int(start), End: int(end), IsReverse: cells[strandColumn] == "-"},
			Name: cmp.Or(attribute("gene"), attribute("locus_tag"), attribute("ID")),
		}
		f.genes = append(f.genes, gene)
		c.Genes = append(c.Genes, gene)
		f.tagged[attribute("ID")] = gene
		f.tagged[attribute("locus_tag")] = gene
	}
	return nil
}

// attributeOf returns the value of a key in a row's last cell, or "".
func attributeOf(attributes, key string) string {
	for pair := range strings.SplitSeq(attributes, ";") {
		if name, value, _ := strings.Cut(pair, "="); strings.TrimSpace(name) == key {
			if plain, err := url.PathUnescape(value); err == nil {
				return plain
			}
			return value
		}
	}
	return ""
}
