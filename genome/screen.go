package genome

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/gff"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// NearbyBases is how far a known gene may lie from a finding to be tied to it, as in the paper.
const NearbyBases = 200

// mostScreened is how many of a finding's features are looked for. A clade's group can have thousands.
const mostScreened = 50

// Screen looks for the known genes that lie beside some findings. It takes one Annotation at a time, so that a study's
// need not all be in memory. It is not safe for concurrent use.
type Screen struct {
	study *Study
	// reports are the sets that say where the known genes lie.
	reports []*FeatureSet
	// strainOf has the strain of each annotation's file that has one.
	strainOf map[string]int
	// genes has what has been seen so far of each feature that is looked for, by its number.
	genes map[int]*sightings
	// hits and tags count what was looked for in the annotations.
	hits  tally
	tags  tally
	notes curve.Notes
}

type tally struct{ found, lost int }

// NewScreen takes the names of the annotations' files, each of which is named after its strain or lies in a folder
// that is. The study needs Known genes from a report with their positions, or such a report among its Features.
func NewScreen(s *Study, files []string) (*Screen, error) {
	sc := &Screen{study: s, strainOf: map[string]int{}, genes: map[int]*sightings{}}
	hasHits := func(set *FeatureSet) bool { return set.hits != nil }
	sc.reports = slice.Keep(cmp.Or(s.known, s.all).sets, hasHits)
	if len(sc.reports) == 0 {
		return nil, curve.Errorf(code.MissingOption, "%v needs to know where the known genes lie; give %v the reports "+
			"of AMRFinderPlus, ABRicate or RGI, with their columns of contigs and positions", option.GFF, option.Known)
	}
	if !slices.ContainsFunc(s.Sets, func(set *FeatureSet) bool { return set.lociOf != nil || hasHits(set) }) {
		return nil, curve.Errorf(code.ConflictingOptions, "%v finds genes by their locus tags, which these features "+
			"lack; give %v the gene_presence_absence.csv of Roary or Panaroo, or PIRATE's table", option.GFF, option.Features)
	}
	return sc, sc.matchFiles(files)
}

func (sc *Screen) matchFiles(files []string) error {
	strains := sc.study.Strains
	byName := strainname.Match(strains, files)
	byFolder := strainname.Match(strains, slice.Map(files, func(file string) string {
		return filepath.Base(filepath.Dir(file))
	}))
	var lacking curve.IDs
	for strain, file := range byName {
		if file < 0 {
			file = byFolder[strain]
		}
		if file < 0 {
			lacking = append(lacking, strains[strain])
		} else {
			sc.strainOf[files[file]] = strain
		}
	}
	if len(sc.strainOf) == 0 {
		return curve.Errorf(code.UnmatchedStrains, "no file of %v is named after a strain (the files are %s, and the "+
			"strains %s); name each as %s.gff", option.GFF, text.List(slice.Map(files, filepath.Base)),
			text.List(strains), strains[0])
	}
	if len(lacking) > 0 {
		sc.notes.Warnf(code.UnmatchedStrains, "No one annotation is named after %s, so their genes' neighbours are "+
			"not counted: %s.", text.Count(len(lacking), "strain"), lacking)
	}
	return nil
}

// Needs reports whether a file is the annotation of one of the study's strains.
func (sc *Screen) Needs(file string) bool {
	_, isNeeded := sc.strainOf[file]
	return isNeeded
}

// Check reports, before any time is spent on learning, an annotation that the pangenome was not made from.
func (sc *Screen) Check(a *Annotation) error {
	const tried = 20
	strain := sc.strainOf[a.File]
	for _, set := range slice.Keep(sc.study.Sets, func(set *FeatureSet) bool { return set.lociOf != nil }) {
		own := slice.Keep(slice.Indices(len(set.Features)), func(place int) bool { return set.bits.Rows[place].Has(strain) })
		var tags []string
		for _, place := range slice.Spaced(own, tried) {
			tags = append(tags, genotype.Tags(set.lociOf(place)[strain])...)
		}
		isThere := func(tag string) bool {
			_, found := a.content.Tagged(tag)
			return found
		}
		if len(own) > 0 && !slices.ContainsFunc(tags, isThere) {
			return curve.Errorf(code.BadAnnotation, "%s lacks the locus tags that %s gives its strain (%s); "+
				"give the files that the pangenome was made from", a.File, set.Name, cmp.Or(text.List(tags), "none"))
		}
	}
	return nil
}

// LookFor adds a finding to those whose neighbours are wanted. It must come before Add.
func (sc *Screen) LookFor(g *Group) {
	for _, feature := range sc.featuresOf(g) {
		set, place := sc.study.all.locate(feature)
		own := sc.study.Sets[set]
		if sc.genes[feature] != nil || own.lociOf == nil && own.hits == nil {
			continue
		}
		gene := &sightings{name: own.Features[place].Name, set: own, carriers: own.bits.Rows[place]}
		if own.lociOf != nil {
			gene.loci = own.lociOf(place)
		}
		sc.genes[feature] = gene
	}
}

// featuresOf returns the numbers of the first of a group's features that go with its lead.
func (sc *Screen) featuresOf(g *Group) []int {
	d := sc.study.all
	var features []int
	for _, pattern := range g.patterns.Patterns {
		if attribution.Correlation(g.patterns.Carriers, d.Features.Rows[pattern], d.Features.Width) > 0 {
			features = append(features, d.members[pattern]...)
		}
	}
	return slice.First(features, mostScreened)
}

// Add looks at one strain's annotation. It passes over one that the Screen does not need.
func (sc *Screen) Add(a *Annotation) {
	strain, isNeeded := sc.strainOf[a.File]
	if !isNeeded {
		return
	}
	// To place hits takes a search of every gene, and many findings come from one report.
	placedOf := map[*FeatureSet][]gff.Gene{}
	hitsOf := func(report *FeatureSet) []gff.Gene {
		if _, isPlaced := placedOf[report]; !isPlaced {
			placedOf[report] = a.locateAll(report.hits[strain])
		}
		return placedOf[report]
	}
	var known []gff.Gene
	for _, report := range sc.reports {
		if report.hits[strain] == nil {
			return // A strain without a report would seem to have no neighbours.
		}
		placed := hitsOf(report)
		sc.hits.found += len(placed)
		sc.hits.lost += len(report.hits[strain]) - len(placed)
		known = append(known, placed...)
	}
	for _, gene := range sc.genes {
		if !gene.carriers.Has(strain) {
			continue
		}
		copies := gene.copiesIn(a, strain, hitsOf)
		if len(copies) == 0 {
			sc.tags.lost++
			continue
		}
		sc.tags.found++
		gene.add(sc.study.Strains[strain], copies, known)
	}
}

// Notes says what could not be looked at, once all the annotations are added.
func (sc *Screen) Notes() curve.Notes {
	notes := slices.Clone(sc.notes)
	if lost := sc.hits.lost; lost > 0 {
		notes.Warnf(code.UnplacedGenes, "%d of the %d hits of known genes could not be placed in their strain's "+
			"annotation, so some neighbours may be missed. Run the caller on the .fna file that came with each GFF3.",
			lost, lost+sc.hits.found)
	}
	if lost := sc.tags.lost; lost > 0 {
		notes.Warnf(code.UnplacedGenes, "In %d of %d cases, a strain's copy of a finding is not in its annotation, as "+
			"happens to the genes that Panaroo refound. Those carriers are not counted.", lost, lost+sc.tags.found)
	}
	return notes
}
