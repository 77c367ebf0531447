package genome

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// LeastCoverage is the share of what a model relies on that must be known of a new strain.
const LeastCoverage = 0.8

// spreads returns each marker's share of the mean distance between landmarks.
func (m *Model) spreads() []float64 {
	shares := slice.Map(m.markers.Rows, func(row bitmat.Row) float64 { return 1e-9 + float64(row.Count())*float64(m.markers.Width-row.Count()) })
	floats.Scale(1/floats.Sum(shares), shares)
	return shares
}

// covered returns, for each strain, 1 less the shares of the features that are not known of it.
func covered(shares []float64, unknown []bitmat.Row, strains int) []float64 {
	left := slices.Repeat([]float64{1}, strains)
	for f, share := range shares {
		for i := range unknown[f].Members() {
			left[i] = max(0, left[i]-share)
		}
	}
	return left
}

// cover sets the coverage of each trait and strain. A model without a kernel needs the markers only to tell
// what is far, so any will do.
func (m *Model) cover(p *Predictions, l *library, unknown []bitmat.Row, reliance [][]float64) error {
	const shown, notable = 8, 0.9
	n := len(p.Strains)
	everyone := bitmat.NewRow(n).Complement(n)
	ofMarkers := covered(m.spreads(), slice.Map(m.parts.Markers, func(marker label) bitmat.Row {
		if l.find(marker) == nil {
			return everyone
		}
		return l.uncalled(marker)
	}), n)
	var poor, lacking []string
	for t, trait := range p.Traits {
		coverage := covered(reliance[t], unknown, n)
		for i := 0; i < n && (m.parts.Predictor.Ridge != nil || p.Found == 0); i++ {
			coverage[i] = min(coverage[i], ofMarkers[i])
		}
		if p.Coverage = append(p.Coverage, coverage); slices.Min(coverage) < notable {
			unlisted := slice.Keep(slice.Indices(len(unknown)), func(f int) bool { return reliance[t][f] > 0 && unknown[f].Has(floats.MinIdx(coverage)) })
			slices.SortStableFunc(unlisted, func(a, b int) int { return cmp.Compare(reliance[t][b], reliance[t][a]) })
			poor = append(poor, trait.Name)
			lacking = append(lacking, slice.Map(unlisted[:min(len(unlisted), shown)], func(f int) string { return text.Short(l.lacking(m.parts.Features[f].Labels)) })...)
		}
	}
	if m.parts.Decoder != nil { // a curve needs every part of its code
		p.Coverage = slices.Repeat([][]float64{slice.Map(slice.Indices(n), func(i int) float64 {
			return slices.Min(slice.Map(p.Coverage, func(of []float64) float64 { return of[i] }))
		})}, len(p.Traits))
	}
	if lacking = curve.Levels(lacking); len(lacking) == 0 {
		lacking = []string{"those that measure how strains are related"}
	}
	switch all := slices.Concat(p.Coverage...); {
	case slices.Max(all) < LeastCoverage:
		return fmt.Errorf("the genotypes list %d of the model's %d features, a coverage of %.0f%% of what it relies on, and %.0f%% is needed (they lack %s); give every kind of file that it learnt from (%s), with the same names, and listing what is absent too: a VCF must hold every site, as one that was called jointly with the training strains does",
			p.Found, p.Features, math.Floor(100*slices.Max(all)), 100*LeastCoverage, text.List(lacking), text.List(slice.Map(m.parts.Sources, func(s source) string { return s.Format.String() })))
	case len(poor) > 0:
		p.Notes.Warnf(code.Todo, "Coverage is as low as %.0f%% for %s, and %d of the predictions are left empty. The genotypes lack, or are unclear on, %s.",
			math.Floor(100*slices.Min(all)), text.List(curve.Levels(poor)), floats.Count(func(c float64) bool { return c < LeastCoverage }, all), text.List(lacking))
	}
	if p.Found < p.Features {
		p.Notes.Assumef(code.Todo, "A feature that the files do not list is as it was in most training strains.")
	}
	return nil
}

// lacking returns the name of the first label that the genotypes lack, or else of the first.
func (l *library) lacking(labels []label) string {
	return labels[max(0, slices.IndexFunc(labels, func(one label) bool { return l.find(one) == nil }))].Name
}
