package genome

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// catalogue finds features by name in one file of new genotypes.
type catalogue struct {
	file *genotype.File
	// calls has a row for each of its features, and a column for each strain that is to be predicted.
	calls bitmat.Matrix
	rowOf map[string]int
	// anchors has the anchorOf every variant that a VCF speaks of, whether it lists that variant or not.
	anchors map[string]bool
}

// newCatalogue takes the strains to predict, all of which the file must have.
func newCatalogue(file *genotype.File, strains []string) *catalogue {
	c := &catalogue{
		file:    file,
		calls:   file.Bits.TakeColumns(strainname.Match(strains, file.Strains)),
		rowOf:   make(map[string]int, len(file.Features)),
		anchors: map[string]bool{},
	}
	for row, f := range file.Features {
		c.rowOf[f.Name] = row
		if file.Format == genotype.VCF {
			c.anchors[anchorOf(f.Name)] = true
			c.anchors[anchorOf(genotype.MissingAt(f.Name))] = true
		}
	}
	return c
}

// anchorOf returns a variant's site and the first base of its reference, which another reference would not share.
func anchorOf(name string) string { return name[:min(len(name), len(genotype.SiteOf(name))+1)] }

// standIn is a catalogue as it serves one of a model's sources.
type standIn struct {
	*catalogue
	source source
	// complete is set if a gene that it does not list is absent.
	complete bool
}

// newStandIn takes the places among the model's markers of those that are from the source.
func (m *Model) newStandIn(c *catalogue, from source, markers []int) standIn {
	complete := c.isFromSameSearch(from) && c.hasFamiliarHits(from) && m.listsCommonMarkers(c, markers)
	return standIn{catalogue: c, source: from, complete: complete}
}

// isFromSameSearch reports whether the file lists the hits of the same program and databases as a source.
func (c *catalogue) isFromSameSearch(from source) bool {
	if !c.file.Format.ListsHits() || c.file.Format.Program() != from.Format.Program() {
		return false
	}
	isNew := func(database string) bool { return !slices.Contains(from.Databases, database) }
	return len(from.Databases) == 0 || !slices.ContainsFunc(c.file.Databases, isNew)
}

// hasFamiliarHits reports whether enough of the file's hits were seen in a source to show that its names agree.
func (c *catalogue) hasFamiliarHits(from source) bool {
	seen := slice.SetOf(from.Seen)
	familiar := 0
	for row, hit := range c.file.Features {
		if seen[hit.Name] || seen[c.file.GeneOf(hit.Name)] {
			familiar += c.file.Bits.Rows[row].Count()
		}
	}
	// AMRFinderPlus has one database, whose symbols last. A genome with a new plasmid can have mostly new ones.
	return 2*familiar >= c.file.Calls || familiar > 0 && c.file.Format == genotype.AMRFinderPlus
}

// listsCommonMarkers reports whether a file lists most of the markers that so many genomes would surely have.
func (m *Model) listsCommonMarkers(c *catalogue, markers []int) bool {
	const (
		// A marker is expected if the chance that none of the genomes has it is below this.
		chanceOfNone = 0.02
		// Genomes come in lineages, so one of the expected markers may be lacking, and then one in so many.
		excusedOneIn = 5
	)
	expected, lacking := 0, 0
	for _, marker := range markers {
		frequency := float64(m.markers.Rows[marker].Count()) / float64(m.markers.Width)
		if math.Pow(1-frequency, float64(c.calls.Width)) >= chanceOfNone {
			continue
		}
		expected++
		if _, listed := c.rowOf[m.parts.Markers[marker].Name]; !listed {
			lacking++
		}
	}
	return lacking <= 1+expected/excusedOneIn
}

// carriers returns the strains that have a feature, or nil if the file does not say. It does say of a gene that the
// same program did not report, and of an allele at a site that it holds.
func (s standIn) carriers(name string) bitmat.Row {
	if p, isPool := s.source.Pools[name]; isPool {
		return s.carriersOfPool(p)
	}
	if row, listed := s.rowOf[name]; listed {
		return s.calls.Rows[row]
	}
	switch {
	case s.complete, s.anchors[anchorOf(name)]:
		return bitmat.NewRow(s.calls.Width)
	case s.pairsAlignments():
		return s.carriersOfUnlistedState(name)
	}
	return nil
}

func (s standIn) pairsAlignments() bool {
	return s.file.Format == genotype.Alignment && s.source.Format == genotype.Alignment
}

// carriersOfUnlistedState is for an alignment. A state that it does not list is either nobody's, or the commonest
// base, which all those have that have no other state.
func (s standIn) carriersOfUnlistedState(name string) bitmat.Row {
	commonest, states := s.file.CommonestAt(name)
	if states == nil {
		return nil
	}
	if name != commonest {
		return bitmat.NewRow(s.calls.Width)
	}
	others := bitmat.NewRow(s.calls.Width)
	for _, state := range states {
		if row, listed := s.rowOf[state]; listed {
			others.Add(s.calls.Rows[row])
		}
	}
	return others.Complement(s.calls.Width)
}

// unseenGenes returns the hits of the new strains that no training strain had.
func (s standIn) unseenGenes() []string {
	seen := slice.SetOf(s.source.Seen)
	return slice.Keep(s.file.FeatureNames(), func(name string) bool {
		return !seen[name] && s.carriers(name).Count() > 0
	})
}
