// Package genome predicts strains' traits from their genes and variants, and explains the predictions.
//
// ReadGenotypes, ReadTable and ReadTree read the files, and NewStudy matches their strains. Evaluate or Fit learns
// a Model from the Study, and Explain finds the features that matter. Package pangenome simulates such data.
package genome

import (
	"io"
	"iter"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The limits of one file.
const (
	MaxStrains  = genotype.MaxStrains
	MaxFeatures = genotype.MaxFeatures
	// MaxCalls is strains times features. They take a bit each.
	MaxCalls = genotype.MaxCalls
)

// Format is a kind of genotype file.
type Format int

// The formats. Those from ARIBA to RGI list only the genes that were found.
const (
	Plain           = Format(genotype.Plain)
	Rtab            = Format(genotype.Rtab)
	Roary           = Format(genotype.Roary)
	Panaroo         = Format(genotype.Panaroo)
	VCF             = Format(genotype.VCF)
	Alignment       = Format(genotype.Alignment)
	ARIBA           = Format(genotype.ARIBA)
	ABRicateSummary = Format(genotype.ABRicateSummary)
	ABRicate        = Format(genotype.ABRicate)
	AMRFinderPlus   = Format(genotype.AMRFinderPlus)
	RGI             = Format(genotype.RGI)
	PIRATE          = Format(genotype.PIRATE)
)

func (f Format) String() string { return genotype.Format(f).String() }

// Feature is a gene, an allele, or the lack of a call at a site.
type Feature struct {
	// Name is unique in its set. A variant's is such as chr1:2374:A>G, site17:T or chr1:2374:missing.
	Name string
	// Annotation is the file's own: a gene's product, or a variant's gene and effect.
	Annotation string
}

func featureNames(features []Feature) []string {
	return slice.Map(features, func(f Feature) string { return f.Name })
}

// Genotypes says which strains have which features.
type Genotypes struct {
	File     string
	Format   Format
	Strains  []string
	Features []Feature
	// Entries counts the file's own genes, records or columns. Each may give one feature, several or none.
	Entries int
	// Calls counts the file's cells that say present.
	Calls int
	// Counts is set for a table with cells above 1.
	Counts bool
	Notes  curve.Notes

	// bits has a row for each feature.
	bits    bitmat.Matrix
	details genotype.Details
}

// ErrNotGenotypes is in the error for a file that is in none of the formats.
var ErrNotGenotypes = genotype.ErrUnknownFormat

// ReadGenotypes reads a file in any Format, gzipped or not. It goes by the content. The name is for messages,
// and names the strain of a report that has no column for it.
func ReadGenotypes(name string, r io.Reader) (*Genotypes, error) {
	file, err := genotype.Read(name, r)
	if err != nil {
		return nil, err
	}
	return genotypesOf(file), nil
}

// ReadGenotypesWithLoci is ReadGenotypes, and also keeps the locus tags of Roary, Panaroo or PIRATE, by which a Screen
// finds their genes. Those take about as much memory as the file.
func ReadGenotypesWithLoci(name string, r io.Reader) (*Genotypes, error) {
	file, err := genotype.ReadWithLoci(name, r)
	if err != nil {
		return nil, err
	}
	return genotypesOf(file), nil
}

// NewGenotypes returns genotypes without features, for Add to fill. The strains must be distinct.
// The name is for messages.
func NewGenotypes(name string, strains []string) *Genotypes {
	return &Genotypes{File: name, Strains: strains, bits: bitmat.Matrix{Width: len(strains)}}
}

// Add appends a feature, whose name must be new. Its carriers are the places in Strains of those that have it.
func (g *Genotypes) Add(feature Feature, carriers iter.Seq[int]) {
	row := bitmat.NewRow(len(g.Strains))
	for strain := range carriers {
		row.Set(strain)
	}
	g.Features = append(g.Features, feature)
	g.bits.Rows = append(g.bits.Rows, row)
	g.Entries++
	g.Calls += row.Count()
}

// Pool makes one set of genotypes of all the reports in each format, as NewStudy does. Any other file is a set by
// itself. A table that does not say which way round it is stays as ReadGenotypes guessed.
func Pool(files []*Genotypes) ([]*Genotypes, error) {
	noClue := genotype.Clue{Knows: func(string) bool { return false }}
	sets, err := prepare(files, noClue, new(curve.Notes))
	if err != nil {
		return nil, err
	}
	return slice.Map(sets, genotypesOf), nil
}

// Has reports whether a strain has a feature.
func (g *Genotypes) Has(strain, feature int) bool { return g.bits.Rows[feature].Has(strain) }

// Carriers returns the places in Strains of those that have a feature, in order.
func (g *Genotypes) Carriers(feature int) iter.Seq[int] { return g.bits.Rows[feature].Members() }

// Frequencies returns the share of the strains that have each feature.
func (g *Genotypes) Frequencies() []float64 { return frequencies(g.bits) }

// frequencies returns the share of each row's bits that are set.
func frequencies(calls bitmat.Matrix) []float64 {
	return slice.Map(calls.Rows, func(row bitmat.Row) float64 { return float64(row.Count()) / float64(calls.Width) })
}

// Write writes a table of 0 and 1 as CSV, with a row for each feature.
func (g *Genotypes) Write(w io.Writer) error {
	out := table.NewWriter(w, append([]string{"gene"}, g.Strains...)...)
	cells := make([]string, 1+len(g.Strains))
	for f := 0; f < len(g.Features) && out.Err() == nil; f++ {
		cells[0] = g.Features[f].Name
		for strain := range g.Strains {
			cells[1+strain] = "0"
		}
		for strain := range g.Carriers(f) {
			cells[1+strain] = "1"
		}
		out.Row(cells...)
	}
	return out.Close()
}

// prepare pools reports, turns tables the right way round, and adds the files' notes to the given ones.
func prepare(files []*Genotypes, clue genotype.Clue, notes *curve.Notes) ([]*genotype.File, error) {
	return genotype.Prepare(slice.Map(files, (*Genotypes).asFile), clue, notes)
}

// strainClue tells which way round a table is by the names of some strains.
func strainClue(strains []string) genotype.Clue {
	return genotype.Clue{Knows: strainname.Among(strains)}
}

// genotypesOf returns the public form of what a reader found.
func genotypesOf(file *genotype.File) *Genotypes {
	return &Genotypes{
		File:     file.Name,
		Format:   Format(file.Format),
		Strains:  file.Strains,
		Features: slice.Map(file.Features, func(f genotype.Feature) Feature { return Feature(f) }),
		Entries:  file.Entries,
		Calls:    file.Calls,
		Counts:   file.Counts,
		Notes:    file.Notes,
		bits:     file.Bits,
		details:  file.Details,
	}
}

// asFile undoes genotypesOf, with any changes that the caller has made to the names since.
func (g *Genotypes) asFile() *genotype.File {
	return &genotype.File{
		Name:     g.File,
		Format:   genotype.Format(g.Format),
		Strains:  g.Strains,
		Features: slice.Map(g.Features, func(f Feature) genotype.Feature { return genotype.Feature(f) }),
		Entries:  g.Entries,
		Calls:    g.Calls,
		Counts:   g.Counts,
		Notes:    g.Notes,
		Bits:     g.bits,
		Details:  g.details,
	}
}
