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
	accuracy, inputs := scoreByDimension(e, "Accuracy", func(s classify.Score) learn.Estimate { return s.Accuracy })
	auc, _ := scoreByDimension(e, "AUC", func(s classify.Score) learn.Estimate { return s.AUC })
	caption := fmt.Sprintf("Scores for %s, with 95%% intervals.", e.Split.Question)
	return newFigure("accuracy_by_dimension", caption, 2, height, accuracy, auc).withKeys(inputs)
}

// scoreByDimension draws the panel of one kind of score. Every such panel has the same legend.
func scoreByDimension(
	e *classify.Evaluation, label string, pick func(classify.Score) learn.Estimate,
) (*plot.Plot, *legend) {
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

	p := newPlot("", dimensionLabel, label+" (0 to 1)")
	positions := markDimensions(&p.X, dims)
	inputs := &legend{heading: "The classifier's input"}
	for i, c := range others {
		dash := vg.Length(9 - 3*i) // The dashes differ, so that a line does not hide another of the same score.
		addLevel(p, inputs, c.String(), pick(c.Score).Value, groupColour(1+i, 1), dash)
	}
	addLevel(p, inputs, "none: always the commonest class", pick(e.Baseline).Value, ink, 1.5)
	nameSeries(p, "embedding")
	inputs.add("embedding, with 95% intervals", addEstimates(p, positions, scores, groupColour(blue, 1)))
	p.Y.Min, p.Y.Max = max(0, p.Y.Min-margin), 1
	return p, inputs
}

// addLevel draws a dashed line across a panel, and lists it in the legend.
func addLevel(p *plot.Plot, inputs *legend, name string, y float64, colour color.Color, dash vg.Length) {
	nameSeries(p, name)
	line := addLine(p, []float64{p.X.Min, p.X.Max}, []float64{y, y}, colour, 1.2)
	line.Dashes = []vg.Length{dash, 3}
	inputs.add(name, line)
}

// Confusion draws the confusion matrix.
func Confusion(e *classify.Evaluation) Figure {
	const (
		// The matrix grows with its classes, so that their names stay legible.
		leastHeight = 280
		classHeight = 12
		caption     = "The held-out samples of each class, by the class that was predicted. Those on the diagonal are right."
	)
	named := min(len(e.Classes), mostNamedClasses)
	note := fmt.Sprintf("The %d classes are too many to name. They are in the same order on both axes.", len(e.Classes))
	if named == len(e.Classes) {
		note = text.If(named <= mostCounted, "The numbers count samples.")
	}
	height := vg.Length(leastHeight + classHeight*max(0, named-mostCounted))
	return newFigure("confusion", caption, 1, height, confusionMatrix(e)).
		withKeys(linearScale("Share of the row's samples (%)", Viridis, 0, 100)).withNote(note)
}

const (
	// With more classes than this, a count does not fit in its tile.
	mostCounted = 12
	// The names of more classes than this would overlap.
	mostNamedClasses = 60
)

// Calibration draws how the probabilities of the predictions compare with what happened.
func Calibration(e *classify.Evaluation) Figure {
	const (
		height  = 280
		caption = "The samples are binned by the probability of their prediction. " +
			"Where those probabilities can be trusted, the points lie on the diagonal."
	)
	marks := new(legend).
		add("a bin of held-out samples", dotMark(groupColour(blue, 1))).
		add("perfect calibration", lineMark(pale))
	return newFigure("calibration", caption, 2, height, reliabilityDiagram(e)).withKeys(marks)
}

// confusionMatrix has a row for each observed class, from the top, and a column for each predicted one.
func confusionMatrix(e *classify.Evaluation) *plot.Plot {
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
		cells = append(cells, squareAt(float64(c.Predicted)+0.5, side-float64(c.Observed)-0.5, Viridis.at(share)))
		counts = append(counts, float64(c.Count))
		labels = append(labels, strconv.Itoa(c.Count))
	}

	p := newPlot("", "Predicted "+e.Label, "True "+e.Label)
	background := tile{right: side, top: side, colour: Viridis.at(0)}
	p.Add(tiles{background})
	addTiles(p, cells, counts)
	if len(e.Classes) <= mostCounted {
		addTileLabels(p, cells, labels, largeText)
	}
	nameClasses(p, e.Classes)
	return p
}

// nameClasses labels the rows and columns of a confusion matrix. If they are too many, only the figure's data has them.
func nameClasses(p *plot.Plot, classes []string) {
	var across, down plot.ConstantTicks
	for i, class := range classes {
		across = append(across, plot.Tick{Value: float64(i) + 0.5, Label: class})
		down = append(down, plot.Tick{Value: float64(len(classes)-i) - 0.5, Label: class})
	}
	labelOnly(&p.X, across)
	labelOnly(&p.Y, down)
	if len(classes) > mostNamedClasses {
		p.X.Tick.Marker, p.Y.Tick.Marker = hiddenNames{across}, hiddenNames{down}
	}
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

	p := newPlot("", "Probability that the model gave", "Share of the predictions that were right")
	addGuide(p, plotter.XY{X: 0, Y: 0}, plotter.XY{X: 1, Y: 1}, 1)
	addDots(p, points, groupColour(blue, 1), 3)
	return p
}
