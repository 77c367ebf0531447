package figure

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// MICs draws, for each of the first of some traits, how many held-out strains had each pair of an observed and a
// predicted MIC.
func MICs(s *genome.Study, e *genome.Evaluation, traits []int) Figure {
	const (
		caption = "The number of held-out strains with each observed and predicted MIC."
		// The counts in more panels would be too small to read.
		mostShown = 9
	)
	shown := slice.First(traits, mostShown)
	plots := slice.Map(shown, func(t int) *plot.Plot { return micPanel(s.Traits[t], e.Comparisons[0].Predicted[t]) })
	marks := new(legend).add("the same dilution", areaMark(agreementColour(0))).
		add("one dilution apart", areaMark(agreementColour(1))).add("further apart", areaMark(agreementColour(2)))
	return inGrid("mic", caption, plots).withKeys(marks).
		withNote("The more strains, the deeper the colour.", onlySome(len(shown), len(traits), "drugs"))
}

func agreementColour(dilutionsApart int) color.NRGBA {
	return [...]color.NRGBA{groupColour(blue, 1), diverging[1], groupColour(orange, 1)}[min(dilutionsApart, 2)]
}

func micPanel(trait genome.Trait, predicted []float64) *plot.Plot {
	const (
		countSize = 7
		// The colour of the rarest pairs keeps this much of its depth.
		palest = 0.15
	)
	pairOf := func(strain int) [2]int {
		return [2]int{trait.Dilution(trait.Values[strain]), trait.Dilution(predicted[strain])}
	}
	known := stats.Known(predicted)
	var cells tiles
	var counts []float64
	for _, strains := range slice.Group(known, pairOf) {
		observed, expected := pairOf(strains[0])[0], pairOf(strains[0])[1]
		full := agreementColour(max(observed-expected, expected-observed))
		depth := palest + (1-palest)*math.Log1p(float64(len(strains)))/math.Log1p(float64(len(known)))
		cells = append(cells, squareAt(float64(observed), float64(expected), Ramp{white, full}.at(depth)))
		counts = append(counts, float64(len(strains)))
	}
	p := newPlot(trait.Name, "Observed MIC"+inTraitUnits, "Predicted MIC")
	addTiles(p, cells, counts)
	addTileLabels(p, cells, slice.Map(counts, func(count float64) string { return fmt.Sprint(count) }), countSize)
	dilutions := trait.Dilutions()
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Marker = namedTicks(dilutions)
		axis.Min, axis.Max = -0.5, float64(len(dilutions))-0.5
	}
	return p
}

// addDilutionCounts draws how many strains have each MIC.
func addDilutionCounts(p *plot.Plot, trait genome.Trait) {
	dilutions := trait.Dilutions()
	counts := make([]float64, len(dilutions))
	for _, value := range stats.WithoutNaN(trait.Values) {
		counts[trait.Dilution(value)]++
	}
	for dilution, count := range counts {
		addBar(p, float64(dilution), count, pale)
	}
	p.X.Tick.Marker = namedTicks(dilutions)
}
