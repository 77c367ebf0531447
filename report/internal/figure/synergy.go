package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Board is a checkerboard, as its figures show it.
type Board struct {
	*assay.Checkerboard
	A assay.Agent
	B assay.Agent
	// Response names what the tiles show, within a sentence.
	Response string
}

const boardHeight = 330

// pairsPlot draws a tile for each pair of doses that has a value, with that value as a percentage.
func (b Board) pairsPlot(of func(assay.DosePair) float64, colourOf func(float64) color.NRGBA) *plot.Plot {
	title := strings.TrimPrefix(b.Label+labelJoiner+b.Verdict.String(), labelJoiner)
	if index := b.FICI.String(); index != "" {
		title += labelJoiner + "FIC index " + index
	}
	p := newPlot(title, doseLabel(b.A), doseLabel(b.B))
	var cells tiles
	var percentages []float64
	for _, pair := range slice.Keep(b.Pairs, func(pair assay.DosePair) bool { return !math.IsNaN(of(pair)) }) {
		at := b.placeOf(pair.DoseA, pair.DoseB)
		cells = append(cells, squareAt(at.X, at.Y, colourOf(of(pair))))
		percentages = append(percentages, 100*of(pair))
	}
	addPercentageTiles(p, cells, percentages)
	markBoard(p, b.DosesA, slice.Map(b.DosesB, formatDose))
	return p
}

func (b Board) placeOf(doseA, doseB float64) plotter.XY {
	return plotter.XY{X: float64(slices.Index(b.DosesA, doseA)), Y: float64(slices.Index(b.DosesB, doseB))}
}

// Growth draws the response at each pair of doses, and the isobole: the border of the wells that grew.
func (b Board) Growth(name string) Figure {
	p := b.pairsPlot(func(pair assay.DosePair) float64 { return pair.Response }, Viridis.at)
	grewAt := map[plotter.XY]bool{}
	for _, pair := range b.Pairs {
		grewAt[b.placeOf(pair.DoseA, pair.DoseB)] = pair.Grew
	}
	nameSeries(p, "isobole")
	for _, pair := range b.Pairs {
		at := b.placeOf(pair.DoseA, pair.DoseB)
		right, top := at.X+0.5, at.Y+0.5
		if grew, isTested := grewAt[plotter.XY{X: at.X + 1, Y: at.Y}]; isTested && grew != pair.Grew {
			p.Add(newLine(plotter.XYs{{X: right, Y: top - 1}, {X: right, Y: top}}, micColour, isoboleWidth))
		}
		if grew, isTested := grewAt[plotter.XY{X: at.X, Y: at.Y + 1}]; isTested && grew != pair.Grew {
			p.Add(newLine(plotter.XYs{{X: right - 1, Y: top}, {X: right, Y: top}}, micColour, isoboleWidth))
		}
	}
	marks := new(legend).add("the isobole, past which nothing grew", lineMark(micColour))
	scale := linearScale(text.Capitalised(b.Response)+", as a percentage of the untreated culture's", Viridis, 0, 100)
	return newFigure(name, "The mean response at each pair of doses.", 1, boardHeight, p).withKeys(scale, marks)
}

const isoboleWidth = 2.5

// Bliss draws how much more each combination inhibits than independent drugs would.
func (b Board) Bliss(name string) Figure {
	// The colours are strongest from this share of the untreated response.
	const reach = 0.5
	p := b.pairsPlot(func(pair assay.DosePair) float64 { return pair.Excess },
		func(excess float64) color.NRGBA { return diverging.at(0.5 + excess/(2*reach)) })
	label := "Excess over Bliss, as a percentage of the untreated " + b.Response + " (above 0: more inhibition)"
	return newFigure(name, "The excess over Bliss at each pair of doses.", 1, boardHeight, p).
		withKeys(linearScale(label, diverging, -100*reach, 100*reach))
}

// Isobologram draws the doses that just stop growth, as shares of each drug's MIC. It reports whether there are any.
func (b Board) Isobologram(name string) (f Figure, hasPoints bool) {
	edge := slice.Keep(b.Edge, assay.FICI.WasTested)
	if len(edge) == 0 || b.MICA.Bound == assay.AtMost || b.MICB.Bound == assay.AtMost {
		return Figure{}, false
	}
	micA, labelA := shareOfMIC(b.MICA, b.LeastMICA, b.A)
	micB, labelB := shareOfMIC(b.MICB, b.LeastMICB, b.B)
	p := newPlot(b.Label, labelA, labelB)
	nameSeries(p, "FIC index 1")
	addLine(p, []float64{0, 1}, []float64{1, 0}, grey, 1)
	nameSeries(p, "limit of synergy")
	dashed(addLine(p, []float64{0, assay.MostSynergistic}, []float64{assay.MostSynergistic, 0}, grey, 1))
	nameSeries(p, "doses that just stop growth")
	place := func(f assay.FICI) plotter.XY { return plotter.XY{X: f.DoseA / micA, Y: f.DoseB / micB} }
	addDots(p, slice.Map(edge, place), groupColour(blue, 1), 3.5)
	marks := new(legend).
		add("doses that just stop growth", dotMark(groupColour(blue, 1))).
		add("drugs that only add up", lineMark(grey)).
		add("synergy, on or below this line", dashedMark(grey))
	return newFigure(name, "The pairs of doses that just stop growth.", 1, boardHeight, p).withKeys(marks), true
}

// shareOfMIC returns the dose that an axis takes for 1, and its label. It takes the least that the MIC can be.
func shareOfMIC(mic assay.MIC, least float64, drug assay.Agent) (dose float64, label string) {
	if mic.Bound == assay.Above {
		return least, fmt.Sprintf("Dose of %s, as a share of %s (its MIC is that or more)", drug.Name, formatDose(least))
	}
	return mic.Dose, fmt.Sprintf("Dose of %s, as a share of its MIC", drug.Name)
}
