package genome

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// LeastCoverage is the share of what a model relies on that must be known of a new strain.
	LeastCoverage = 0.8
	// notableCoverage is the share below which a prediction comes with a warning, being close to that limit.
	notableCoverage = 0.9
)

// coverageOf returns, for each strain, 1 less the shares of the features that are not known of it.
func coverageOf(shares []float64, unknown []bitmat.Row, strains int) []float64 {
	coverage := slices.Repeat([]float64{1}, strains)
	for feature, share := range shares {
		for strain := range unknown[feature].Members() {
			coverage[strain] = max(0, coverage[strain]-share)
		}
	}
	return coverage
}

// lowerTo lowers each value to its limit, if that is less.
func lowerTo(values, limits []float64) {
	for i, limit := range limits {
		values[i] = min(values[i], limit)
	}
}

// measureCoverage sets the coverage of each trait and strain. It fails if that is too low for any prediction.
func (q *query) measureCoverage(p *Predictions) error {
	// A model without a kernel needs the markers only to tell what is far, so any of them will do.
	needsMarkers := q.model.parts.Predictor.Ridge != nil || len(q.listed) == 0
	ofMarkers := q.markerCoverage()
	var poorTraits, lacking []string
	for t, trait := range p.Traits {
		coverage := coverageOf(q.reliance[t], q.unknown, len(p.Strains))
		if needsMarkers {
			lowerTo(coverage, ofMarkers)
		}
		p.Coverage = append(p.Coverage, coverage)
		if worst := floats.MinIdx(coverage); coverage[worst] < notableCoverage {
			poorTraits = append(poorTraits, trait.Name)
			lacking = append(lacking, q.lackingFeatures(t, worst)...)
		}
	}
	if q.model.parts.Decoder != nil {
		// A curve needs every dimension of its embedding.
		lowest := slices.Repeat([]float64{1}, len(p.Strains))
		for _, coverage := range p.Coverage {
			lowerTo(lowest, coverage)
		}
		p.Coverage = slices.Repeat([][]float64{lowest}, len(p.Traits))
	}
	return q.reportCoverage(p, curve.Levels(poorTraits), curve.Levels(lacking))
}

// markerCoverage returns, for each strain, the share of the distances to the landmarks that can be measured.
func (q *query) markerCoverage() []float64 {
	strains := q.markers.Width
	everyone := bitmat.NewRow(strains).Complement(strains)
	unknownIn := make([]bitmat.Row, len(q.markers.Rows))
	for k, marker := range q.model.parts.Markers {
		if q.markers.Rows[k] == nil {
			unknownIn[k] = everyone
		} else {
			unknownIn[k] = q.lookup.uncalled(marker)
		}
	}
	return coverageOf(q.model.markerSpreads(), unknownIn, strains)
}

// lackingFeatures names the features that a trait relies on most, of those that are not known of a strain.
func (q *query) lackingFeatures(trait, strain int) []string {
	const shown = 8
	reliance := q.reliance[trait]
	lacking := slice.Keep(slice.Indices(len(q.unknown)), func(feature int) bool {
		return reliance[feature] > 0 && q.unknown[feature].Has(strain)
	})
	slices.SortStableFunc(lacking, func(a, b int) int { return cmp.Compare(reliance[b], reliance[a]) })
	return slice.Map(slice.First(lacking, shown), func(feature int) string {
		return text.Short(q.lookup.nameOfLacking(q.model.parts.Features[feature]))
	})
}

func (q *query) reportCoverage(p *Predictions, poorTraits, lacking []string) error {
	if len(lacking) == 0 {
		lacking = []string{"those that measure how strains are related"}
	}
	all := slices.Concat(p.Coverage...)
	if best := slices.Max(all); best < LeastCoverage {
		formats := slice.Map(q.model.parts.Sources, func(s source) string { return s.Format.String() })
		return curve.Errorf(code.LowCoverage,
			"the genotypes list %d of the model's %d features, a coverage of %.0f%% of what it relies on, "+
				"and %.0f%% is needed (they lack %s); give every kind of file that it learnt from (%s), "+
				"with the same names, and listing what is absent too: a VCF must hold every site, "+
				"as one that was called jointly with the training strains does",
			p.Found, p.Features, math.Floor(100*best), 100*LeastCoverage, text.List(lacking), text.List(formats))
	}
	if len(poorTraits) > 0 {
		empty := floats.Count(func(coverage float64) bool { return coverage < LeastCoverage }, all)
		p.Notes.Warnf(code.LowCoverage,
			"Coverage is as low as %.0f%% for %s, and %d of the predictions are left empty. "+
				"The genotypes lack, or are unclear on, %s.",
			math.Floor(100*slices.Min(all)), text.List(poorTraits), empty, text.List(lacking))
	}
	if p.Found < p.Features {
		p.Notes.Assumef(code.UnlistedFeatures,
			"A feature that the files do not list is as it was in most training strains.")
	}
	return nil
}
