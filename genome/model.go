package genome

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Model predicts traits from genotypes. It never changes, and is safe for concurrent use.
type Model struct {
	parts parts
	// markers has a row for each of the parts' Markers, and a column for each landmark. The landmarks are the
	// training strains to which a new strain's distance is measured.
	markers bitmat.Matrix
}

// parts is the description in a model's file.
type parts struct {
	Method    Method               `json:"method"`
	Traits    []Trait              `json:"traits"`
	Predictor *polygenic.Predictor `json:"predictor"`
	Sources   []source             `json:"sources"`
	// Naming says by which rules the sources' features were named. A model of format 1 lacks it, and so has 0.
	Naming genotype.Naming `json:"naming,omitempty"`
	// Features are the patterns that the predictor takes.
	Features []storedPattern `json:"features"`
	// Markers are the features that measure the distance to the landmarks.
	Markers []label `json:"markers"`
	// Lineages has the lineage of each landmark.
	Lineages []int `json:"lineages"`
	// Reach is the greatest distance from the nearest landmark that counts as alike.
	Reach   float64  `json:"reach"`
	Caveats []string `json:"caveats"`
	// Callers is empty, or has one or nil for each trait.
	Callers []*caller `json:"callers,omitempty"`
	// Panels is empty, or has one or nil for each trait. It is not nil for a trait of MICs.
	Panels []*mic.Panel `json:"panels,omitempty"`
	// With a Decoder, the traits are the embedding of curves in the Frame.
	Decoder *autoenc.Model `json:"decoder,omitempty"`
	Frame   *frame.Frame   `json:"frame,omitempty"`
	// Densities lists the Frame's channels whose predictions cannot be negative.
	Densities []int `json:"densities,omitempty"`
}

// source is a set of features that the model learnt from.
type source struct {
	Format  genotype.Format `json:"format"`
	Entries int             `json:"entries"`
	// Seen has every gene of a format that lists hits, those that did not vary too.
	Seen      []string `json:"seen,omitempty"`
	Databases []string `json:"databases,omitempty"`
	// Pools has the features that count genes, by their names, and Classes says what each of those genes resists.
	Pools   map[string]pool   `json:"pools,omitempty"`
	Classes map[string]string `json:"classes,omitempty"`
}

// label is a feature's name, in one of the sources.
type label struct {
	Source int    `json:"s"`
	Name   string `json:"n"`
	// Patchy marks an allele at a site that so many strains had no call for that the model knows that state.
	Patchy bool `json:"patchy,omitempty"`
}

// storedPattern is features that the same training strains had.
type storedPattern struct {
	Labels []label `json:"labels"`
	// Frequency is the share of the training strains that had them.
	Frequency float64 `json:"frequency"`
}

// newModel takes a predictor that was fitted to all of a study's patterns, and renumbers its features in place.
func newModel(s *Study, predictor *polygenic.Predictor, method Method) *Model {
	// A site is patchy if one strain in so many has no call there.
	const patchyOneIn = 20
	d := s.taught
	uncalled := d.uncalledBySite()
	labelOf := func(feature int) label {
		set, place := d.locate(feature)
		name := d.sets[set].Features[place].Name
		patchy := patchyOneIn*uncalled[genotype.SiteOf(name)].Count() >= len(s.Strains)
		return label{Source: set, Name: name, Patchy: patchy}
	}
	stored := slice.Map(predictor.Renumber(), func(pattern int) storedPattern {
		return storedPattern{Labels: slice.Map(d.members[pattern], labelOf), Frequency: d.frequency(pattern)}
	})
	var panels []*mic.Panel
	if slices.ContainsFunc(s.Traits, Trait.IsMIC) {
		panels = slice.Map(s.Traits, func(t Trait) *mic.Panel { return t.panel })
	}
	return &Model{
		parts: parts{
			Method:    method,
			Traits:    slice.Map(s.Traits, func(t Trait) Trait { return Trait{Name: t.Name, Classes: t.Classes} }),
			Predictor: predictor,
			Panels:    panels,
			Sources:   slice.Map(d.sets, func(set *FeatureSet) source { return set.source }),
			Naming:    genotype.NamedByMeaning,
			Features:  stored,
			Markers:   slice.Map(d.markers, labelOf),
			Lineages:  slice.Pick(s.lineages.Of, d.Landmarks),
			Reach:     d.reach(),
			Caveats:   []string{unvalidatedCaveat},
		},
		markers: d.Features.Take(slice.Pick(d.patternOf, d.markers)).TakeColumns(d.Landmarks),
	}
}

// reach returns how far a strain may be from its nearest landmark, and still be like the training strains.
func (d *design) reach() float64 {
	const (
		// It is half as much again as the distance within which 95% of the landmarks have another.
		margin       = 1.5
		typicalShare = 0.95
		// Among near clones that would be almost 0. So it is at least two markers, and a twentieth of the distance
		// from the first strain to the farthest.
		leastMarkers = 2
		partsOfSpan  = 20
	)
	toNearest := make([]float64, len(d.Landmarks))
	for k, strain := range d.Landmarks {
		toOthers := slices.Delete(slices.Clone(d.Distances.Row(strain)), k, k+1)
		toNearest[k] = float64(slices.Min(toOthers))
	}
	span := float64(slices.Max(d.Distances.Row(0)))
	return max(margin*stats.Quantile(toNearest, typicalShare), leastMarkers, span/partsOfSpan)
}

// Method returns the kind of model.
func (m *Model) Method() Method { return m.parts.Method }

// Traits returns what it predicts, without values.
func (m *Model) Traits() []Trait {
	traits := slices.Clone(m.parts.Traits)
	for t, panel := range m.parts.Panels {
		traits[t].panel = panel
	}
	return traits
}

// Caveats returns what validation found against the model.
func (m *Model) Caveats() []string { return slices.Clone(m.parts.Caveats) }

// markerSpreads returns each marker's share of the mean distance between landmarks.
func (m *Model) markerSpreads() []float64 {
	// This keeps the sum above 0 even if no marker varies among the landmarks.
	const leastSpread = 1e-9
	shares := slice.Map(m.markers.Rows, func(carriers bitmat.Row) float64 {
		with := carriers.Count()
		return leastSpread + float64(with)*float64(m.markers.Width-with)
	})
	floats.Scale(1/floats.Sum(shares), shares)
	return shares
}
