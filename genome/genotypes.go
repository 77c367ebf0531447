// Package genome predicts strains' traits from their genes and variants, and explains the predictions.
//
// ReadGenotypes, ReadTable and ReadTree read the files, NewStudy matches their strains, and Evaluate or Fit
// learns from the Study.
package genome

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The limits of one file.
const (
	MaxStrains  = 100_000
	MaxFeatures = 10_000_000
	// MaxCalls is strains times features. They take a bit each.
	MaxCalls = 1 << 33
)

// Format is a kind of genotype file.
type Format int

// The formats. Those from ARIBA on list only the genes that were found.
const (
	Plain Format = iota
	Rtab
	Roary
	Panaroo
	VCF
	Alignment
	ARIBA
	ABRicateSummary
	ABRicate
	AMRFinderPlus
	RGI
)

func (f Format) String() string {
	return [...]string{"0/1 table", "Rtab", "Roary CSV", "Panaroo CSV", "VCF", "alignment", "ARIBA summary", "ABRicate summary", "ABRicate report", "AMRFinderPlus report", "RGI report"}[f]
}

func (f Format) listsHits() bool { return f >= ARIBA }
func (f Format) hasSites() bool  { return f == VCF || f == Alignment }

// Feature is a gene, an allele, or the lack of a call at a site.
type Feature struct {
	// Name is unique in its set. A variant's is such as chr1:2374:A>G, site17:T or chr1:2374:missing.
	Name string
	// Annotation is the file's own: a gene's product, or a variant's gene and effect.
	Annotation string
}

// Genotypes says which strains have which features.
type Genotypes struct {
	File     string
	Format   Format
	Strains  []string
	Features []Feature
	// Entries and Calls count as the file does: its genes, records or columns, and its cells that say present.
	Entries, Calls int
	// Counts is set for a table with cells above 1.
	Counts bool
	Notes  curve.Notes

	// bits has a row for each feature.
	bits bitmat.Matrix
	// guessed is set for a table that does not say which way round it is.
	guessed bool
	// commonest has the base that has no feature, at each of an alignment's sites.
	commonest []byte
	// namesake is the strain of a report without hits. databases are those that a report names, sorted.
	namesake  string
	databases []string
}

// Has reports whether a strain has a feature.
func (g *Genotypes) Has(strain, feature int) bool { return g.bits.Rows[feature].Has(strain) }

// Frequencies returns the share of the strains that have each feature.
func (g *Genotypes) Frequencies() []float64 {
	return slice.Map(g.bits.Rows, func(row bitmat.Row) float64 { return float64(row.Count()) / float64(g.bits.Width) })
}

// ErrNotGenotypes is in the error for a file that is in none of the formats.
var ErrNotGenotypes = errors.New("this is not a file of genotypes that Auxo knows")

// ReadGenotypes reads a file in any Format, gzipped or not. It goes by the content. The name is for messages,
// and names the strain of a report that has no column for it.
func ReadGenotypes(name string, r io.Reader) (*Genotypes, error) {
	s, err := table.NewStream(name, r)
	if err != nil {
		return nil, err
	}
	g := &Genotypes{File: name}
	switch line := s.Next(); {
	case line == nil:
		err = fmt.Errorf("%s: the file is empty; write it again", name)
	case bytes.HasPrefix(line, []byte("##fileformat=VCF")), bytes.HasPrefix(line, []byte("#CHROM")):
		err = g.readVCF(s, line)
	case line[0] == '>':
		err = g.readAlignment(s, line)
	default:
		err = g.readTable(s, line)
	}
	if s.Err() != nil { // the cause of whatever else went wrong
		err = s.Err()
	}
	if err == nil && !g.guessed {
		err = g.tidy()
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}

// checkSize refuses a file whose two sides, either way round, are past the limits.
func checkSize(s *table.Stream, a, b int) error {
	if max(a, b) > MaxFeatures || min(a, b) > MaxStrains || int64(a)*int64(b) > MaxCalls {
		return s.Errorf(code.Todo, "the limits are %d strains, %d features, and %d calls in all; leave out the rarest features", MaxStrains, MaxFeatures, int64(MaxCalls))
	}
	return nil
}

// tidy makes the names unique. A strain may be repeated only with the same calls.
func (g *Genotypes) tidy() error {
	if len(g.Strains) > MaxStrains {
		return fmt.Errorf("%s: it has %d strains, and the limit is %d; leave some out", g.File, len(g.Strains), MaxStrains)
	}
	if slices.Contains(g.Strains, "") {
		return fmt.Errorf("%s: strain number %d has no name; give it one, or remove it", g.File, slices.Index(g.Strains, "")+1)
	}
	if renamed := uniqueNames(g.Features, map[string]int{}); len(renamed) > 0 {
		g.Notes.Assumef(code.Todo, "%s: features that share a name are told apart by a number: %s.", g.File, text.List(renamed))
	}
	codes, strains := slice.Codes(g.Strains)
	if len(strains) == len(codes) {
		return nil
	}
	byStrain, first := g.bits.Transposed(), []int{}
	var repeated, conflicting []string
	for i, code := range codes {
		switch {
		case code == len(first):
			first = append(first, i)
		case slices.Equal(byStrain.Rows[i], byStrain.Rows[first[code]]):
			repeated = append(repeated, strains[code])
		default:
			conflicting = append(conflicting, strains[code])
		}
	}
	if conflicting = curve.Levels(conflicting); len(conflicting) > 0 {
		return fmt.Errorf("%s: it repeats %s with different calls: %s; keep one entry for each", g.File, text.Count(len(conflicting), "strain"), strings.Join(conflicting[:min(len(conflicting), 100)], ", "))
	}
	g.Notes.Skipf(code.Todo, "%s: repeats, with the same calls, of %s.", g.File, text.List(curve.Levels(repeated)))
	g.Strains, g.bits = strains, byStrain.Take(first).Transposed()
	return nil
}

// uniqueNames numbers the features whose names have been seen, and returns their new names.
func uniqueNames(features []Feature, seen map[string]int) (renamed []string) {
	for i, f := range features {
		name := f.Name
		for seen[name]++; seen[name] > 1; seen[name]++ {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		if name != f.Name {
			features[i].Name, renamed = name, append(renamed, name)
		}
	}
	return renamed
}

func featureNames(features []Feature) []string {
	return slice.Map(features, func(f Feature) string { return f.Name })
}

func namedFeatures(names []string) []Feature {
	return slice.Map(names, func(name string) Feature { return Feature{Name: name} })
}

// turned returns a table with its strains and features swapped.
func (g *Genotypes) turned() *Genotypes {
	t := *g
	t.Strains, t.Features, t.bits, t.Entries = featureNames(g.Features), namedFeatures(g.Strains), g.bits.Transposed(), len(g.Strains)
	return &t
}

// oriented settles which way round a table is, by the side that has more of some names: those of strains or,
// if so said, of features.
func (g *Genotypes) oriented(known func(name string) bool, ofFeatures bool) (*Genotypes, error) {
	if !g.guessed {
		return g, nil
	}
	share := func(names []string) float64 {
		return float64(len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !known(name) }))) / float64(len(names))
	}
	own := *g
	own.Features, own.Notes = slices.Clone(g.Features), slices.Clone(g.Notes)
	settled := &own
	if strains, features := share(g.Strains), share(featureNames(g.Features)); strains > 0.5 && features > 0.5 {
		return nil, fmt.Errorf("%s: its rows and its columns have the same kind of names, so either could be the strains; write strain or gene in its top left cell, for what its rows are", g.File)
	} else if strains != features && strains < features != ofFeatures {
		settled = own.turned()
	}
	settled.guessed = false
	return settled, settled.tidy()
}
