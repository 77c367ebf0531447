package report

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// addClassified adds the explorer of some samples that a classifier has seen, and returns their curves.
func (p *page) addClassified(cases []learn.Case, columns []string) (*explorer, figure.SampleCurves) {
	samples := samplesOf(cases)
	e := p.addExplorer("Samples and curves", "sample", samples, columns)
	var channels []string
	for _, sample := range samples {
		channels = curve.Levels(append(channels, slices.Sorted(maps.Keys(sample.Series))...))
	}
	curves := e.curves(p.axes(channels, curve.Raw), readingsOf(samples, channels))
	e.addView("", curves, 1)
	e.Chosen = slice.Indices(len(cases))
	return e, curves
}

// addPredicted adds each sample's predicted class, in the colours of the true ones. It returns those colours.
func (e *explorer) addPredicted(label string, classes, predicted []string, probabilities []float64) *figure.Colouring {
	colouring := *e.theme.Colouring(label, classes)
	colouring.Column = "Predicted " + label
	e.addResult(&colouring, predicted)
	e.addNumbers(field{
		Name:    "Probability",
		Meaning: "How sure the model is of the class that it names.",
		Numbers: probabilities,
	})
	return &colouring
}

func (p *page) addClassification(c *classify.Evaluation) {
	if !c.Validated() {
		return
	}
	s := p.addSection("Mistakes")
	p.lead(s, p.titled("True and predicted "+c.Label, figure.Confusion(c)))
	s.list(misclassifiedTable(c))
	s.list(mistakeTable(c))

	e, _ := p.addClassified(c.Cases, c.Columns)
	predicted := slice.Map(c.Held, func(h classify.Held) string { return c.Classes[h.Class] })
	e.addPredicted(c.Label, c.Classes, predicted, slice.Map(c.Held, classify.Held.Probability))
	e.addCaseFields(c.Cases)
	e.addShortcut("Misclassified", c.Misclassified())
	e.ColourBy = c.Label

	p.addSection("Scores").list(classifierScoreTable(c))
	p.Tuning.list(representationTable(c))
	p.Tuning.show(p.titled("Scores by the classifier's input", figure.AccuracyByDimension(c)))
	p.Tuning.show(p.titled("Whether the probabilities can be trusted", figure.Calibration(c)))
}

func misclassifiedTable(c *classify.Evaluation) pageTable {
	t := newTable("Misclassified samples", c.Misclassified(), "predictions.csv has every held-out sample.")
	t.chooses(samplesOf(c.Cases), oneSample)
	t.names("Sample", func(i int) string { return c.Cases[i].Sample.ID })
	t.names("True "+c.Label, func(i int) string { return c.Classes[c.Held[i].Observed] })
	t.names("Predicted "+c.Label, func(i int) string { return c.Classes[c.Held[i].Class] })
	t.numbers("Probability", func(i int) string { return phrase.Share(c.Held[i].Probability()) })
	for _, column := range slice.Keep(c.Columns, func(column string) bool { return column != c.Label }) {
		t.names(column, func(i int) string { return c.Cases[i].Sample.Meta[column] })
	}
	return t.pageTable
}

func mistakeTable(c *classify.Evaluation) pageTable {
	t := newTable("The commonest mistakes", c.Mistakes(), "confusion.csv has every count.")
	t.names("True "+c.Label, func(m classify.Confusion) string { return c.Classes[m.Observed] })
	t.names("Predicted "+c.Label, func(m classify.Confusion) string { return c.Classes[m.Predicted] })
	t.numbers("Samples", func(m classify.Confusion) string { return strconv.Itoa(m.Count) })
	return t.pageTable
}

func addClassifierScores[Row any](t *tableOf[Row], scoreOf func(Row) classify.Score) {
	t.numbers("Accuracy", func(row Row) string { return phrase.Score(scoreOf(row).Accuracy) })
	t.numbers("Balanced accuracy", func(row Row) string { return phrase.Score(scoreOf(row).BalancedAccuracy) })
	t.numbers("AUC", func(row Row) string { return phrase.Score(scoreOf(row).AUC) })
}

func classifierScoreTable(c *classify.Evaluation) pageTable {
	names := []string{"Auxo's classifier", "Always the commonest class"}
	scores := []classify.Score{c.Score, c.Baseline}
	note := "The scores are of held-out samples (" + c.Split.Groups + "), with 95% intervals. " +
		"With few such groups an interval is wide, even if every sample was right."
	if within := c.WithinBatches; within != nil {
		names[0] += ", for " + c.Split.Question
		names = slices.Insert(names, 1, "Auxo's classifier, for "+within.Split.Question+" on the same plates and days")
		scores = slices.Insert(scores, 1, within.Score)
		note += " The second row holds out " + within.Split.Groups + " alone."
	}
	t := newTable("How well the curves predict "+c.Label, slice.Indices(len(names)), note)
	t.names("Predicted by", func(i int) string { return names[i] })
	addClassifierScores(t, func(i int) classify.Score { return scores[i] })
	return t.pageTable
}

func representationTable(c *classify.Evaluation) pageTable {
	t := newTable("The inputs that the classifier chose among", c.Compared,
		"Each fold chose one without seeing its held-out samples. Do not report the best of these, which is optimistic.")
	t.names("Input", func(input classify.Compared) string { return input.String() })
	addClassifierScores(t, func(input classify.Compared) classify.Score { return input.Score })
	t.numbers("Folds that chose it", func(input classify.Compared) string { return strconv.Itoa(input.Chosen) })
	return t.pageTable
}

func (p *page) addNewClasses(answers *analysis.NewClasses) {
	// The classes take their colours first, so that they keep those of the model's own report.
	inLayout := slice.Map(answers.Cases, func(c learn.Case) string { return c.Sample.Meta[answers.Label] })
	p.theme.Colouring(answers.Label, slices.Concat(answers.Classes, inLayout))
	e, curves := p.addClassified(answers.Cases, answers.Columns)
	predicted := make([]string, len(answers.Cases))
	probabilities := stats.Unknowns(len(answers.Cases))
	for i, prediction := range answers.Of {
		if prediction != nil {
			predicted[i], probabilities[i] = answers.Classes[prediction.Class], prediction.Probability()
		}
	}
	colouring := e.addPredicted(answers.Label, answers.Classes, predicted, probabilities)
	e.addText("Possible "+answers.Label, slice.Map(slice.Indices(len(answers.Cases)), func(i int) string {
		return strings.Join(answers.PossibleNames(i), " or ")
	}))
	e.addCaseFields(answers.Cases)
	flagged := func(flag learn.Flag) []int {
		return slice.Keep(e.Chosen, func(i int) bool { return slices.Contains(answers.Cases[i].Flags, flag) })
	}
	e.addShortcut("Without an answer", flagged(learn.Unlike))
	e.addShortcut("Ambiguous", flagged(learn.Ambiguous))
	e.ColourBy = colouring.Column
	const caption = "Each sample's curves, in the colour of its prediction. " +
		"The model can only name a class that it was trained on."
	drawn := figure.CurvesByValue("predictions", caption, curves, colouring, predicted)
	p.lead(&p.Extra, p.titled(colouring.Column, drawn))
}
