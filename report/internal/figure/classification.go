package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// AccuracyByDimension draws the embeddings' scores against their dimension, over those of the other representations
// and of the baseline.
func AccuracyByDimension(e *classify.Evaluation) Figure {
	const height = 240
	accuracy, legend := scoreByDimension(e, "Accuracy", func(s classify.Score) learn.Estimate { return s.Accuracy })
	auc, _ := scoreByDimension(e, "AUC", func(s classify.Score) learn.Estimate { return s.AUC })
	caption := fmt.Sprintf("Scores for %s, with 95%% intervals.", e.Split.Question)
	paint := withLegend(panels([]*plot.Plot{accuracy, auc}, 2), legend)
	return render("accuracy_by_dimension", caption, height, paint)
}

// scoreByDimension draws the panel of one kind of score. Every such panel has the same legend.
func scoreByDimension(
	e *classify.Evaluation, label string, pick func(classify.Score) learn.Estimate,
) (*plot.Plot, plot.Legend) {
	const margin = 0.05 // This keeps the lowest score clear of the axis.
	var (
		dims   []int
		scores []learn.Estimate
		others []classify.Compared
	)
	for _, c := range e.Compared {
		if c.Source == classify.Embedding {
			dims = append(dims, c.Dim)
			scores = append(scores, pick(c.Score))
		} else {
			others = append(others, c)
		}
	}

	p := newPlot("", "Dimension of the embedding", label)
	positions := markDimensions(&p.X, dims)
	legend := plot.NewLegend()
	for i, c := range others {
		dash := vg.Length(7 - 3*i) // The dashes differ, so that a line does not hide another of the same score.
		addLevel(p, &legend, c.String(), pick(c.Score).Value, groupColour(1+i, 1), dash)
	}
	addLevel(p, &legend, "commonest class", pick(e.Baseline).Value, ink, 1.5)
	nameSeries(p, "embedding")
	legend.Add("embedding", addEstimates(p, positions, scores, groupColour(blue, 1)))
	p.Y.Min, p.Y.Max = max(0, p.Y.Min-margin), 1
	return p, legend
}

// addLevel draws a dashed line across a panel, and lists it in the legend.
func addLevel(p *plot.Plot, legend *plot.Legend, name string, y float64, colour color.Color, dash vg.Length) {
	nameSeries(p, name)
	line := addLine(p, []float64{p.X.Min, p.X.Max}, []float64{y, y}, colour, 1.2)
	line.Dashes = []vg.Length{dash, 3}
	legend.Add(name, line)
}

// Confusion draws the confusion matrix, and how the probabilities compare with what happened.
func Confusion(e *classify.Evaluation) Figure {
	const (
		height  = 330
		caption = "The held-out samples of each class by the class predicted, shaded from none of the row, " +
			"in purple, to all of it, in yellow. Beside it, samples are binned by the probability of their " +
			"prediction: where that is calibrated, the points lie on the diagonal."
	)
	plots := []*plot.Plot{confusionMatrix(e), reliabilityDiagram(e)}
	return render("confusion", caption, height, panels(plots, 2))
}

// confusionMatrix has a row for each observed class, from the top, and a column for each predicted one.
func confusionMatrix(e *classify.Evaluation) *plot.Plot {
	const mostCounted = 12 // With more classes, a count does not fit in its tile.
	classSizes := make([]float64, len(e.Classes))
	for _, h := range e.Held {
		classSizes[h.Observed]++
	}
	side := float64(len(e.Classes))
	var (
		cells  tiles
		counts []float64
		labels []string
	)
	for _, c := range e.Confusions() {
		share := float64(c.Count) / classSizes[c.Observed]
		cells = append(cells, squareAt(float64(c.Predicted)+0.5, side-float64(c.Observed)-0.5, share))
		counts = append(counts, float64(c.Count))
		labels = append(labels, strconv.Itoa(c.Count))
	}

	p := newPlot("", "Predicted", "Observed")
	background := tile{right: side, top: side, shade: 0}
	p.Add(tiles{background})
	addTiles(p, cells, counts)
	if len(e.Classes) <= mostCounted {
		addTileLabels(p, cells, labels, largeText, color.Black, color.White)
	}
	nameClasses(p, e.Classes)
	return p
}

// nameClasses labels the rows and columns of a confusion matrix, if there is room.
func nameClasses(p *plot.Plot, classes []string) {
	const (
		mostNamed    = 30 // The names of more would overlap.
		longestLabel = 20
		// lettersAcross is how many letters fit side by side under the matrix.
		lettersAcross = 40
	)
	var across, down plot.ConstantTicks
	if len(classes) <= mostNamed {
		for i, class := range classes {
			label := clip(text.Short(class), longestLabel)
			across = append(across, plot.Tick{Value: float64(i) + 0.5, Label: label})
			down = append(down, plot.Tick{Value: float64(len(classes)-i) - 0.5, Label: label})
			if len(label)*len(classes) > lettersAcross {
				turnLabels(&p.X)
			}
		}
	}
	labelOnly(&p.X, across)
	labelOnly(&p.Y, down)
}

// reliabilityDiagram sorts the predictions into bins of equal size by their probability, and draws how often each
// bin was right.
func reliabilityDiagram(e *classify.Evaluation) *plot.Plot {
	const (
		mostBins   = 10
		leastInBin = 20 // The share of fewer would be mostly noise.
	)
	held := slices.Clone(e.Held)
	slices.SortStableFunc(held, func(a, b classify.Held) int { return cmp.Compare(a.Probability(), b.Probability()) })
	bins := min(mostBins, max(1, len(held)/leastInBin))
	var points plotter.XYs
	for bin := range bins {
		from, to := bin*len(held)/bins, (bin+1)*len(held)/bins
		if from < to {
			given, right := classify.Reliability(held[from:to])
			points = append(points, plotter.XY{X: given, Y: right})
		}
	}

	p := newPlot("", "Probability given", "Share that were right")
	addGuide(p, plotter.XY{X: 0, Y: 0}, plotter.XY{X: 1, Y: 1}, 1)
	addDots(p, points, groupColour(blue, 1), 3)
	return p
}
