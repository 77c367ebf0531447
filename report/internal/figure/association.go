package figure

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A scan can have a million tests. The lowest P values are all drawn, and the rest are thinned to a sample that looks
// the same.
const (
	lowestDrawn = 1500
	othersDrawn = 1500
)

const logPLabel = "−log10 P"

// drawnRanks returns the places of the tests that are drawn.
func drawnRanks(scan *genome.Scan) []int {
	tested := slice.Indices(min(scan.Tested, len(scan.Tests)))
	lowest := slice.First(tested, lowestDrawn)
	return slices.Concat(lowest, slice.Spaced(tested[len(lowest):], othersDrawn))
}

func thinningNote(scan *genome.Scan, drawn int) string {
	return text.If(drawn < scan.Tested,
		fmt.Sprintf("This shows %d of the %d patterns, among them those with the lowest P.", drawn, scan.Tested))
}

// QQ draws a scan's P values against those that chance would give. The number tells its file from those of others.
func QQ(scan *genome.Scan, number int) Figure {
	const caption = "The P values against those that chance would give. Without any cause, they follow the line."
	ranks := drawnRanks(scan)
	expected := func(rank int) float64 { return -math.Log10((float64(rank) + 0.5) / float64(scan.Tested)) }
	p := newPlot(scan.Name, "Expected "+logPLabel, "Observed "+logPLabel)
	nameSeries(p, "patterns")
	addDots(p, slice.Map(ranks, func(rank int) plotter.XY {
		return plotter.XY{X: expected(rank), Y: -math.Log10(scan.Tests[rank].P)}
	}), groupColour(blue, 1), 1.6)
	nameSeries(p, "chance")
	addLine(p, []float64{0, expected(0)}, []float64{0, expected(0)}, ink, 0.8)
	marks := new(legend).add("a pattern of features", dotMark(groupColour(blue, 1))).add("chance", lineMark(ink))
	return newFigure(fmt.Sprint("qq_", number), caption, 1, 240, p).withKeys(marks).withNote(
		fmt.Sprintf("The genomic inflation λ is %.2f, where 1 is chance.", scan.Inflation), thinningNote(scan, len(ranks)))
}

// Manhattan draws a scan's P values along the genome. The number tells its file from those of others.
func Manhattan(scan *genome.Scan, along genome.FeatureMap, number int) Figure {
	const (
		caption = "Each feature's association with the trait, once kinship is allowed for."
		// The features of a clade can be thousands with one pattern.
		mostOfPattern = 5
	)
	ranks := drawnRanks(scan)
	// The stretches take two colours in turn, and the significant features a third.
	var odd, even, significant plotter.XYs
	for _, test := range slice.Pick(scan.Tests, ranks) {
		for _, place := range slice.Spaced(scan.Places(test), mostOfPattern) {
			point := plotter.XY{X: along.Along[place], Y: -math.Log10(test.P)}
			stretch := sort.Search(len(along.Stretches), func(i int) bool { return along.Stretches[i].End >= point.X })
			switch {
			case test.P < scan.Threshold:
				significant = append(significant, point)
			case stretch%2 == 0:
				even = append(even, point)
			default:
				odd = append(odd, point)
			}
		}
	}
	p := newPlot(scan.Name, "", logPLabel)
	nameSeries(p, "not significant")
	addDots(p, even, groupColour(blue, 1), 1.3)
	addDots(p, odd, grey, 1.3)
	nameSeries(p, "significant")
	addDots(p, significant, groupColour(orange, 1), 2)
	nameSeries(p, "threshold")
	threshold, end := -math.Log10(scan.Threshold), along.Stretches[len(along.Stretches)-1].End
	dashed(addLine(p, []float64{0, end}, []float64{threshold, threshold}, ink, 0.8))
	p.Y.Min = 0
	labelStretches(&p.X, along)

	marks := new(legend).add("significant", dotMark(groupColour(orange, 1))).
		add("not significant", dotMark(groupColour(blue, 1))).add("threshold for so many patterns", dashedMark(ink))
	return newFigure(fmt.Sprint("manhattan_", number), caption, 1, 240, p).withKeys(marks).
		withNote(thinningNote(scan, len(ranks)))
}

func labelStretches(axis *plot.Axis, along genome.FeatureMap) {
	const mostNamed = 25 // More names would overlap.
	stretches := along.Stretches
	switch {
	case !along.HasPositions:
		axis.Label.Text = "Feature, in the order of the file"
	case len(stretches) == 1:
		axis.Label.Text = "Position in " + stretches[0].Name + " (bp)"
	case len(stretches) > mostNamed:
		axis.Label.Text = "Position along the contigs, end to end (bp)"
	default:
		axis.Label.Text = "Position, by contig"
		ticks := slice.Map(stretches, func(s genome.Stretch) plot.Tick {
			return plot.Tick{Value: (s.Start + s.End) / 2, Label: s.Name}
		})
		axis.Tick.Marker = scaledTicks{ConstantTicks: ticks, number: func(position float64) float64 { return position }}
	}
}
