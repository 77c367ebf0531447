// Package genotype reads the files that say which strains have which genes or variants.
//
// Read tells the format by the content. Each format has a source file, and those that are tables of calls share
// grid.go. Prepare then makes files ready for use, once it is known what else they are to be matched with. A
// Vocabulary finds a saved model's features in them.
package genotype

import (
	"bytes"
	"errors"
	"io"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The limits of one file.
const (
	MaxStrains  = 100_000
	MaxFeatures = 10_000_000
	// MaxCalls is strains times features. They take a bit each, and so a gibibyte in all.
	MaxCalls = 1 << 33
)

// ErrUnknownFormat is in the error for a file that is in none of the formats.
var ErrUnknownFormat = errors.New("this is not a file of genotypes that Auxo knows")

// Feature is a gene, an allele, or the lack of a call at a site.
type Feature struct {
	Name       string
	Annotation string
}

// File says which strains have which features.
type File struct {
	Name     string
	Format   Format
	Strains  []string
	Features []Feature
	// Bits has a row for each feature, and a column for each strain.
	Bits bitmat.Matrix
	// Entries counts the file's own genes, records or columns. Each may give one feature, several or none.
	Entries int
	// Calls counts the cells that say present.
	Calls int
	// Counts is set for a table with cells above 1.
	Counts bool
	Notes  curve.Notes
	Details

	wantsLoci bool
}

// Details are what only some formats have.
type Details struct {
	// Databases are those that a report names, sorted.
	Databases []string
	// Classes has what a report says each gene resists. That is empty for a gene of another kind, and a gene is lacking
	// if the report does not say.
	Classes map[string]string
	// Places has where a report's hits lie.
	Places []Place
	// Loci is nil unless the file is a pangenome, and they were asked for.
	Loci *Loci

	// guessed is set for a table that does not say which way round it is.
	guessed bool
	// commonest has the base that has no feature, at each of an alignment's sites.
	commonest []byte
	// records has a VCF as it was written.
	records *vcfRecords
	// namesake is the strain of a report without hits.
	namesake string
	// mutatedGenes has the gene of each of RGI's mutations.
	mutatedGenes map[string]string
	// wildTypes has the strains of each name, such as gyrA_S83S, under which AMRFinderPlus reports the lack of a
	// mutation. They are no features, but models of format 1 learnt them.
	wildTypes map[string]bitmat.Row
}

// Read reads a file in any Format, gzipped or not. The name is for messages, and names the strain of a report
// that has no column for it.
func Read(name string, r io.Reader) (*File, error) { return readFile(&File{Name: name}, r) }

// ReadWithLoci is Read, and also keeps a pangenome's Loci. Those take about as much memory as its file.
func ReadWithLoci(name string, r io.Reader) (*File, error) {
	return readFile(&File{Name: name, wantsLoci: true}, r)
}

func readFile(f *File, r io.Reader) (*File, error) {
	s, err := table.NewStream(f.Name, r)
	if err != nil {
		return nil, err
	}
	err = f.read(s)
	if s.Err() != nil {
		// A broken stream is the cause of whatever else went wrong.
		return nil, s.Err()
	}
	if err != nil {
		return nil, err
	}
	if f.guessed {
		// Its names are checked once it is known which of them are the strains.
		return f, nil
	}
	if err := f.makeNamesUnique(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) read(s *table.Stream) error {
	line := s.Next()
	switch {
	case line == nil:
		return curve.Errorf(code.BadGenotypes, "%s: the file is empty; write it again", f.Name)
	case bytes.HasPrefix(line, []byte("##fileformat=VCF")), bytes.HasPrefix(line, []byte("#CHROM")):
		return f.readVCF(s, line)
	case tree.IsNexus(line):
		// Its numbered names could pass for a table of calls.
		return curve.Errorf(code.NotGenotypes,
			"%s: %w, but NEXUS; give it as the tree, or save its alignment as FASTA", f.Name, ErrUnknownFormat)
	case line[0] == '>':
		return f.readAlignment(s, line)
	default:
		return f.readTable(s, line)
	}
}

// FeatureNames returns the name of each feature.
func (f *File) FeatureNames() []string {
	return slice.Map(f.Features, func(feature Feature) string { return feature.Name })
}

func featuresNamed(names []string) []Feature {
	return slice.Map(names, func(name string) Feature { return Feature{Name: name} })
}

func (f *File) add(feature Feature, carriers bitmat.Row) {
	f.Features = append(f.Features, feature)
	f.Bits.Rows = append(f.Bits.Rows, carriers)
}

// transpose swaps a table's strains and features.
func (f *File) transpose() {
	strains := f.FeatureNames()
	f.Features = featuresNamed(f.Strains)
	f.Strains = strains
	f.Bits = f.Bits.Transposed()
	f.Entries = len(f.Features)
}

// checkSize refuses a file whose rows and columns are past the limits, whichever of them are the strains.
func checkSize(s *table.Stream, rows, columns int) error {
	fits := max(rows, columns) <= MaxFeatures &&
		min(rows, columns) <= MaxStrains &&
		int64(rows)*int64(columns) <= MaxCalls
	if fits {
		return nil
	}
	return s.Errorf(code.PastLimit,
		"the limits are %d strains, %d features, and %d calls in all; leave out the rarest features",
		MaxStrains, MaxFeatures, int64(MaxCalls))
}
