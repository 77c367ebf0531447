package genome

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// mostMarkers is how many of a set's features measure the distance between strains. It bounds a model's size.
const mostMarkers = 1 << 16

// FeatureSet is the features of one file, or of several reports, that vary among a study's strains.
type FeatureSet struct {
	Name     string
	Format   Format
	Features []Feature

	// bits has a row for each feature, and a column for each of the study's strains.
	bits   bitmat.Matrix
	source source
	// classified has a report's resistance genes, whether or not they vary.
	classified []classifiedGene
	// hits is nil, or has where a report's hits lie in each strain. That is nil for a strain that it lacks.
	hits [][]genotype.Place
	// lociOf is nil, or returns each strain's cell of locus tags for a place in Features.
	lociOf func(place int) []string
}

// newFeatureSet takes the genotypes of the strains at some places, where -1 is a strain that has no features.
func newFeatureSet(file *genotype.File, places []int) *FeatureSet {
	set := &FeatureSet{
		Name:   file.Name,
		Format: Format(file.Format),
		source: source{Format: file.Format, Entries: file.Entries, Databases: file.Databases},
	}
	calls := file.Bits.TakeColumns(places)
	if file.Format.ListsHits() {
		set.addHits(file, calls)
	}
	genotyped := slice.Count(places, func(place int) bool { return place >= 0 })
	varying := slice.Keep(slice.Indices(len(calls.Rows)), func(feature int) bool {
		carriers := calls.Rows[feature].Count()
		return carriers > 0 && carriers < genotyped
	})
	set.Features = slice.Map(varying, func(feature int) Feature { return Feature(file.Features[feature]) })
	set.bits = calls.Take(varying)
	set.addLocations(file, places, varying)
	return set
}

// addLocations keeps where a file's genes lie. It takes the strains' places and the features' rows in that file.
func (set *FeatureSet) addLocations(file *genotype.File, places, rows []int) {
	names := make([]string, len(places))
	for strain, place := range places {
		if place >= 0 {
			names[strain] = file.Strains[place]
		}
	}
	if loci := file.Loci; loci != nil {
		set.lociOf = func(place int) []string { return loci.Cells(rows[place], names) }
	}
	if len(file.Places) > 0 {
		hitsOf := map[string][]genotype.Place{}
		for _, strain := range file.Strains {
			hitsOf[strain] = []genotype.Place{}
		}
		for _, hit := range file.Places {
			hitsOf[hit.Strain] = append(hitsOf[hit.Strain], hit)
		}
		set.hits = slice.Map(names, func(name string) []genotype.Place { return hitsOf[name] })
	}
}

// addHits records the hits that the study's own strains have. The file may hold other genomes too.
func (set *FeatureSet) addHits(file *genotype.File, calls bitmat.Matrix) {
	for row, hit := range file.Features {
		if calls.Rows[row].Count() == 0 {
			continue
		}
		set.source.Seen = append(set.source.Seen, hit.Name)
		if classes := file.Classes[hit.Name]; classes != "" {
			set.classified = append(set.classified, classifiedGene{name: hit.Name, classes: classes, carriers: calls.Rows[row]})
		}
	}
}

func (set *FeatureSet) hasSites() bool { return set.source.Format.HasSites() }

// design is some feature sets, ready to learn from. Its features are numbered through all the sets. Those that the
// same strains have are one pattern, which is a row of the Data's Features.
type design struct {
	*polygenic.Data
	sets []*FeatureSet
	// members lists each pattern's features.
	members [][]int
	// patternOf has each feature's pattern.
	patternOf []int
	// markers lists the features that measure the distance between strains.
	markers []int
}

func newDesign(ctx context.Context, sets []*FeatureSet, workers int) (*design, error) {
	d := &design{sets: sets}
	calls := bitmat.Matrix{Width: sets[0].bits.Width}
	for _, set := range sets {
		for _, place := range slice.Spaced(slice.Indices(len(set.Features)-len(set.source.Pools)), mostMarkers) {
			d.markers = append(d.markers, len(calls.Rows)+place)
		}
		calls.Rows = append(calls.Rows, set.bits.Rows...)
	}
	patterns, patternOf := calls.Distinct()
	d.patternOf = patternOf
	d.members = validate.Partition{Of: patternOf, Count: len(patterns.Rows)}.Members()

	// The landmarks are the strains to which every strain's distance is measured.
	landmarks := slice.Spaced(slice.Indices(calls.Width), polygenic.MaxLandmarks)
	byStrain := calls.Take(d.markers).Transposed()
	distances, err := polygenic.Distances(ctx, byStrain, byStrain.Take(landmarks), workers)
	if err != nil {
		return nil, err
	}
	d.Data = polygenic.NewData(polygenic.Genomes{Features: patterns, Distances: distances}, landmarks, workers)
	return d, nil
}

// locate returns a feature's set, and its place there.
func (d *design) locate(feature int) (set, place int) {
	place = feature
	for place >= len(d.sets[set].Features) {
		place -= len(d.sets[set].Features)
		set++
	}
	return set, place
}

func (d *design) feature(feature int) Feature {
	set, place := d.locate(feature)
	return d.sets[set].Features[place]
}

// featuresOf returns the features that share a pattern.
func (d *design) featuresOf(pattern int) []Feature { return slice.Map(d.members[pattern], d.feature) }

// frequency returns the share of the strains that have a pattern.
func (d *design) frequency(pattern int) float64 {
	return float64(d.Features.Rows[pattern].Count()) / float64(d.Features.Width)
}

// uncalledBySite returns the strains without a call, for each site that has any.
func (d *design) uncalledBySite() map[string]bitmat.Row {
	uncalled := map[string]bitmat.Row{}
	for _, set := range slice.Keep(d.sets, (*FeatureSet).hasSites) {
		for place, f := range set.Features {
			if genotype.IsMissing(f.Name) {
				uncalled[genotype.SiteOf(f.Name)] = set.bits.Rows[place]
			}
		}
	}
	return uncalled
}

// nearestLandmark returns the landmark that is nearest to a strain, other than itself.
func (d *design) nearestLandmark(strain int) int {
	distances := slices.Clone(d.Distances.Row(strain))
	if own, isLandmark := slices.BinarySearch(d.Landmarks, strain); isLandmark {
		distances[own] = math.MaxFloat32
	}
	return d.Landmarks[slices.Index(distances, slices.Min(distances))]
}
