package genome

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/gff"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Neighbourhood is what lies beside a finding's genes, in the strains that have them.
type Neighbourhood struct {
	// Genes has those of its features that were found in an annotation, with the lead's first.
	Genes []Surroundings
}

// Surroundings are those of one gene.
type Surroundings struct {
	Gene string
	// Carriers counts the strains in whose annotation it was found.
	Carriers int
	// Hidden counts those in which a contig ends within NearbyBases of it, and no other known gene was seen so near.
	Hidden int
	// Neighbours go from the commonest down.
	Neighbours []Neighbour
	// Example is a carrier that has the first of those, if there are any.
	Example Region
}

// HiddenShare returns the share of the carriers in which a contig's end could hide a neighbour.
func (s Surroundings) HiddenShare() float64 { return float64(s.Hidden) / float64(s.Carriers) }

// Neighbour is a known gene that lies within NearbyBases of a Gene in some of that gene's carriers.
type Neighbour struct {
	Known string
	Gene  string
	// IsSameGene is set if the two are one gene under two names.
	IsSameGene bool
	// Carriers counts those strains, and Share is their share of all.
	Carriers int
	Share    float64
	// Distance is the median number of bases between the two, and the others are the least and the most.
	Distance      float64
	LeastDistance float64
	MostDistance  float64
}

// Known returns each known gene once, from the commonest down. One that is itself among the finding's genes is given as
// the neighbour of another of them, if it is.
func (n Neighbourhood) Known() []Neighbour {
	var all []Neighbour
	for _, gene := range n.Genes {
		all = append(all, gene.Neighbours...)
	}
	best := slice.Map(slice.Group(all, func(n Neighbour) string { return n.Known }), func(same []Neighbour) Neighbour {
		return slices.MinFunc(same, byInterest)
	})
	slices.SortStableFunc(best, func(a, b Neighbour) int { return cmp.Compare(b.Share, a.Share) })
	return best
}

// byInterest puts true neighbours first, and the commoner of those.
func byInterest(a, b Neighbour) int {
	switch {
	case a.IsSameGene == b.IsSameGene:
		return cmp.Compare(b.Share, a.Share)
	case a.IsSameGene:
		return 1
	}
	return -1
}

// Shown returns the gene that best shows the neighbourhood: that beside the commonest known gene, or else the first.
// There must be one at least.
func (n Neighbourhood) Shown() Surroundings {
	if known := n.Known(); len(known) > 0 {
		return n.Genes[slices.IndexFunc(n.Genes, func(s Surroundings) bool { return s.Gene == known[0].Gene })]
	}
	return n.Genes[0]
}

// Neighbourhood returns what the annotations showed of a finding that was looked for.
func (sc *Screen) Neighbourhood(g *Group) Neighbourhood {
	var n Neighbourhood
	for _, feature := range sc.featuresOf(g) {
		if gene := sc.genes[feature]; gene != nil && gene.located > 0 {
			n.Genes = append(n.Genes, gene.surroundings())
		}
	}
	return n
}

// sightings is what has been seen of one gene.
type sightings struct {
	name     string
	set      *FeatureSet
	carriers bitmat.Row
	// loci has each strain's cell of locus tags, or is nil for a gene of a report.
	loci []string

	located int
	hidden  int
	first   Region
	nearby  []*nearby
}

// nearby is one known gene, as seen from another gene.
type nearby struct {
	nearbyKey
	// distances has the least in each carrier that has it.
	distances []float64
	first     Region
}

type nearbyKey struct {
	known      string
	isSameGene bool
}

// copiesIn returns where the gene lies in a strain. It takes the function that places a report's hits in that strain.
func (s *sightings) copiesIn(a *Annotation, strain int, hitsOf func(*FeatureSet) []gff.Gene) []gff.Span {
	var copies []gff.Span
	if s.loci == nil {
		for _, gene := range hitsOf(s.set) {
			if gene.Name == s.name {
				copies = append(copies, gene.Span)
			}
		}
		return copies
	}
	for _, tag := range genotype.Tags(s.loci[strain]) {
		if span, isFound := a.content.Tagged(tag); isFound {
			copies = append(copies, span)
		}
	}
	return copies
}

// add takes the gene's copies in one strain, and that strain's known genes.
func (s *sightings) add(strain string, copies []gff.Span, known []gff.Gene) {
	if s.located++; s.located == 1 {
		s.first = s.regionAbout(strain, copies[0], known)
	}
	var seen []*nearby
	for _, own := range copies {
		for _, k := range known {
			isItself := s.loci == nil && k.Name == s.name
			if isItself || k.Contig != own.Contig || own.Distance(k.Span) > NearbyBases {
				continue
			}
			n := s.nearbyOf(nearbyKey{known: k.Name, isSameGene: own.IsSameGene(k.Span)})
			if n.distances == nil {
				n.first = s.regionAbout(strain, own, known)
			}
			if !slices.Contains(seen, n) {
				seen = append(seen, n)
				n.distances = append(n.distances, NearbyBases)
			}
			last := &n.distances[len(n.distances)-1]
			*last = min(*last, float64(own.Distance(k.Span)))
		}
	}
	hasNeighbour := slices.ContainsFunc(seen, func(n *nearby) bool { return !n.isSameGene })
	if !hasNeighbour && slices.ContainsFunc(copies, func(own gff.Span) bool { return own.IsNearEnd(NearbyBases) }) {
		s.hidden++
	}
}

func (s *sightings) nearbyOf(key nearbyKey) *nearby {
	if place := slices.IndexFunc(s.nearby, func(n *nearby) bool { return n.nearbyKey == key }); place >= 0 {
		return s.nearby[place]
	}
	s.nearby = append(s.nearby, &nearby{nearbyKey: key})
	return s.nearby[len(s.nearby)-1]
}

func (s *sightings) surroundings() Surroundings {
	result := Surroundings{Gene: s.name, Carriers: s.located, Hidden: s.hidden, Example: s.first}
	neighbourOf := func(n *nearby) Neighbour {
		return Neighbour{
			Known:         n.known,
			Gene:          s.name,
			IsSameGene:    n.isSameGene,
			Carriers:      len(n.distances),
			Share:         float64(len(n.distances)) / float64(s.located),
			Distance:      stats.Median(n.distances),
			LeastDistance: slices.Min(n.distances),
			MostDistance:  slices.Max(n.distances),
		}
	}
	ranked := slices.SortedStableFunc(slices.Values(s.nearby), func(a, b *nearby) int {
		return len(b.distances) - len(a.distances)
	})
	result.Neighbours = slice.Map(ranked, neighbourOf)
	if len(ranked) > 0 {
		result.Example = ranked[0].first
	}
	return result
}
