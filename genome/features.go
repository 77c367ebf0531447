package genome

import (
	"context"

	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// mostMarkers is how many of a set's features measure the distance between strains.
const mostMarkers = 1 << 16

// FeatureSet is the features of one file, or of several reports, that vary among a study's strains.
type FeatureSet struct {
	Name     string
	Format   Format
	Features []Feature

	bits   bitmat.Matrix
	source source
}

// newSet takes the genotypes of the strains at some places, where -1 is a strain that has no features.
func newSet(g *Genotypes, places []int) *FeatureSet {
	bits, found := g.bits.TakeColumns(places), len(slice.Keep(places, func(place int) bool { return place >= 0 }))
	varying := slice.Keep(slice.Indices(len(bits.Rows)), func(f int) bool { return bits.Rows[f].Count()%max(1, found) > 0 })
	set := &FeatureSet{g.File, g.Format, slice.Pick(g.Features, varying), bits.Take(varying), source{Format: g.Format, Entries: g.Entries, Databases: g.databases}}
	if g.Format.listsHits() {
		set.source.Seen = featureNames(g.Features)
	}
	return set
}

// design is some feature sets, ready to learn from. Its features are numbered through all the sets, and those
// with one pattern of strains are one row of the Data.
type design struct {
	*polygenic.Data
	sets []*FeatureSet
	// members lists each pattern's features, and patternOf undoes that.
	members   [][]int
	patternOf []int
	markers   []int
}

func newDesign(ctx context.Context, sets []*FeatureSet, workers int) (*design, error) {
	d, all := &design{sets: sets}, bitmat.Matrix{Width: sets[0].bits.Width}
	for _, set := range sets {
		for _, f := range slice.Spaced(slice.Indices(len(set.Features)), mostMarkers) {
			d.markers = append(d.markers, len(all.Rows)+f)
		}
		all.Rows = append(all.Rows, set.bits.Rows...)
	}
	var g polygenic.Genomes
	g.Features, d.patternOf = all.Distinct()
	d.members = validate.Partition{Of: d.patternOf, Count: len(g.Features.Rows)}.Members()
	landmarks, byStrain := slice.Spaced(slice.Indices(all.Width), polygenic.MaxLandmarks), all.Take(d.markers).Transposed()
	var err error
	g.Distances, err = polygenic.Distances(ctx, byStrain, byStrain.Take(landmarks), workers)
	d.Data = polygenic.NewData(g, landmarks, workers)
	return d, err
}

// locate returns a feature's set, and its place there.
func (d *design) locate(feature int) (set, place int) {
	for feature >= len(d.sets[set].Features) {
		set, feature = set+1, feature-len(d.sets[set].Features)
	}
	return set, feature
}

func (d *design) feature(feature int) Feature {
	set, place := d.locate(feature)
	return d.sets[set].Features[place]
}
