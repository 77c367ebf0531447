package figure_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// about returns an estimate whose interval reaches 0.05 either way.
func about(value float64) learn.Estimate {
	return learn.Estimate{Value: value, Low: value - 0.05, High: value + 0.05}
}

func compared(source classify.Source, dim int, accuracy, auc float64) classify.Compared {
	return classify.Compared{
		Representation: classify.Representation{Source: source, Dim: dim},
		Score:          classify.Score{Accuracy: about(accuracy), AUC: about(auc)},
	}
}

// predictions returns some equal predictions among two classes.
func predictions(count, observed, predicted int, probability float32) []classify.Held {
	probabilities := []float32{1 - probability, 1 - probability}
	probabilities[predicted] = probability
	held := classify.Held{
		Prediction: classify.Prediction{Probabilities: probabilities, Class: predicted},
		Observed:   observed,
	}
	return slices.Repeat([]classify.Held{held}, count)
}

func TestAccuracyByDimension(t *testing.T) {
	curves := compared(0, 0, 0.7, 0.75)
	e := &classify.Evaluation{
		Split:    learn.Split{Question: "new isolates"},
		Baseline: classify.Score{Accuracy: about(0.4), AUC: about(0.5)},
		Compared: []classify.Compared{
			curves,
			compared(classify.Embedding, 2, 0.6, 0.65),
			compared(classify.Embedding, 4, 0.8, 0.9),
			compared(classify.Embedding, 16, 0.85, 0.92),
		},
	}
	d := drawOne(t, func() figure.Figure { return figure.AccuracyByDimension(e) }, "accuracy_by_dimension")
	d.wantTexts("Accuracy", "AUC", "2", "4", "16", curves.String(), "commonest class", "embedding, with 95% intervals")
	d.wantCaption("Scores for new isolates")

	d.data(1, "embedding", "point").wantXY([]float64{2, 4, 16}, []float64{0.6, 0.8, 0.85})
	d.data(1, "embedding", "interval").want("y", 0.55, 0.65, 0.75, 0.85, 0.8, 0.9)
	d.data(1, curves.String(), "line").want("y", 0.7, 0.7)
	d.data(2, "embedding", "point").want("y", 0.65, 0.9, 0.92)
	d.data(2, "none: always the commonest class", "line").want("y", 0.5, 0.5)
	d.wantPlaced(d.dots(blue)[:3], []float64{math.Log(2), math.Log(4), math.Log(16)}, []float64{0.6, 0.8, 0.85})
}

func TestConfusion(t *testing.T) {
	e := &classify.Evaluation{
		Label:   "response",
		Classes: []string{"sensitive", userText},
		Held: slices.Concat(
			predictions(20, 0, 0, 0.875),
			predictions(10, 1, 0, 0.625),
			predictions(10, 1, 1, 0.625),
		),
	}
	d := drawOne(t, func() figure.Figure { return figure.Confusion(e) }, "confusion")
	d.wantTexts("Predicted response", "True response", "Share of the row's samples (%)", "sensitive", userText, "20", "10")

	cells := d.data(1, "", "tile")
	cells.wantNames("x", "sensitive", "sensitive", userText)
	cells.wantNames("y", "sensitive", userText, userText)
	cells.want("value", 20, 10, 10)
	calibration := drawOne(t, func() figure.Figure { return figure.Calibration(e) }, "calibration")
	calibration.data(1, "", "point").wantXY([]float64{0.625, 0.875}, []float64{0.5, 1})

	// The first class is all right, at the top left. The second is split between the tiles of the bottom row.
	var centres []mark
	for _, m := range append(d.areas(yellow), d.areas(teal)...) {
		centres = append(centres, mark{points: []point{m.centre()}})
	}
	d.wantPlaced(centres, []float64{0, 0, 1}, []float64{1, 0, 0})
	calibration.wantPlaced(append(calibration.lines(pale), calibration.dots(blue)...), []float64{0, 1, 0.625, 0.875},
		[]float64{0, 1, 0.5, 1})
}

func TestConfusionOfManyClassesHasNoText(t *testing.T) {
	e := &classify.Evaluation{Held: predictions(77, 0, 0, 1)}
	for i := range 61 {
		e.Classes = append(e.Classes, "class "+strconv.Itoa(i))
	}
	d := read(t, figure.Confusion(e))
	d.wantNoText("class 0")
	d.wantNoText("77")
	d.wantTexts("The 61 classes are too many to name.")
	d.data(1, "", "tile").wantNames("x", "class 0")
	d.data(1, "", "tile").want("value", 77)
}

func TestSparseClassification(t *testing.T) {
	both := func(e *classify.Evaluation) []figure.Figure {
		return list(figure.AccuracyByDimension(e), figure.Confusion(e), figure.Calibration(e))
	}
	single := func(value float64) []figure.Figure {
		return both(&classify.Evaluation{
			Classes:  []string{"a", "b"},
			Held:     predictions(1, 0, 0, float32(value)),
			Compared: []classify.Compared{compared(classify.Embedding, 2, value, value)},
		})
	}
	sparseCases{
		"not validated":  func() []figure.Figure { return both(&classify.Evaluation{Classes: []string{"a", "b"}}) },
		"one prediction": func() []figure.Figure { return single(0.9) },
		"NaN":            func() []figure.Figure { return single(nan) },
	}.check(t)
}
