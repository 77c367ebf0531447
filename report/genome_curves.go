package report

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addGenomeCurves(g *analysis.GenomeStudy) {
	p.addCurveFindings(g)
	if len(g.Curves.Held) > 0 {
		p.addHeldCurves(g.Study, g.Curves)
	}
}

func (p *page) addCurveFindings(g *analysis.GenomeStudy) {
	s := p.addSection("Genes that change the curves")
	axes := p.axes(g.Study.Curves.Channels(), g.Study.Curves.Transform())
	for _, c := range slice.First(g.RankedChannels(), mostTrees) {
		findings := g.Curves.Findings[c]
		if len(findings) == 0 {
			continue
		}
		name := scanName(g.Associations.Scans[c])
		drawn := p.titled("With and without each finding, for "+name, figure.CurveFindings(findings, axes[c], c+1))
		if g.IsDoubtful(c) {
			s.remark("The findings for " + name + " may be noise, since the genomes do not beat the mean curve.")
			s.show(drawn)
		} else {
			p.lead(s, drawn)
		}
		s.list(curveFindingTable(g, c))
		p.showNeighbourhoods(s, g, c)
	}
}

func curveFindingTable(g *analysis.GenomeStudy, channel int) pageTable {
	type row = *genome.CurveFinding
	t := newTable("Findings for "+scanName(g.Associations.Scans[channel]), g.Curves.Findings[channel],
		"Each difference is between the mean curves with and without the finding, in the chart's units. "+
			"None of this proves a cause. features.csv has every name.")
	explainRanking(t)
	t.explain("Delay (h)", "How much later the curve with it is half way up.")
	t.names("Finding", func(f row) string { return f.Label() })
	t.names("Annotation", func(f row) string { return f.Annotation() })
	t.numbers("Importance", func(f row) string { return percentToATenth(f.Importance) })
	t.numbers("Stability", func(f row) string { return phrase.Number(f.Stability) })
	t.numbers("Frequency", func(f row) string { return percentToATenth(f.Frequency) })
	t.numbers("Largest difference", func(f row) string { return phrase.Number(f.Largest) })
	t.numbers("At (h)", func(f row) string { return phrase.Number(f.LargestAt) })
	t.names("At least half that (h)", func(f row) string {
		return phrase.Number(f.From) + " to " + phrase.Number(f.Until)
	})
	t.numbers("Final difference", func(f row) string { return phrase.Number(f.Final) })
	t.numbers("Delay (h)", func(f row) string { return phrase.Number(f.Delay) })
	addEvidence(t, g, channel, func(f row) *genome.Group { return &f.Group })
	return t.pageTable
}

func (p *page) addHeldCurves(study *genome.Study, evaluation *genome.CurveEvaluation) {
	readings := "readings" + text.If(len(study.Covariates) > 0, ", less their batch")
	e := p.addExplorer("Each strain's curves", "strain", namedSamples(study.Strains), nil)
	e.addText("Lineage", study.Lineages)
	axes := p.axes(study.Curves.Channels(), study.Curves.Transform())
	var curves figure.SampleCurves
	for _, held := range evaluation.Held {
		predicted := strainTrace("predicted "+held.Validation.Question(), figure.Model, held.Curves)
		curves = e.curves(axes, strainTrace(readings, figure.Readings, held.Observed), predicted)
		e.addView("Predicted "+held.Validation.Question(), curves, len(evaluation.Held))
		e.addNumbers(errorField(study, held))
	}
	hardest := evaluation.Held[len(evaluation.Held)-1]
	p.leadWithStrains(curves, hardest.Curves, "Predictions for some held-out strains, with their readings.")
	p.addSection("Scores").list(curveScoreTable(evaluation))
}

// errorField has the root of each strain's mean squared error, over all channels and times.
func errorField(study *genome.Study, predicted *genome.HeldCurves) field {
	errorOf := func(strain int) float64 {
		var observed, expected []float64
		for channel := range predicted.Channels() {
			observed = append(observed, predicted.Observed.Series(strain, channel).Value...)
			expected = append(expected, predicted.Series(strain, channel).Value...)
		}
		return floats.Distance(observed, expected, 2) / math.Sqrt(float64(len(observed)))
	}
	return field{
		Name:    "Error",
		Meaning: "The root mean square difference between the predicted curves and the readings, in the chart's units.",
		Numbers: slice.Map(slice.Indices(len(study.Strains)), errorOf),
	}
}

func strainTrace(name string, role figure.Role, curves *genome.Curves) figure.Trace {
	of := func(strain, channel int) figure.Line { return figure.Line{Series: curves.Series(strain, channel)} }
	return figure.Trace{Name: name, Role: role, Of: of}
}

// leadWithStrains draws and chooses a few of the strains that have a prediction.
func (p *page) leadWithStrains(curves figure.SampleCurves, predicted *genome.Curves, caption string) {
	isPredicted := func(strain int) bool { return !math.IsNaN(predicted.Series(strain, 0).Value[0]) }
	shown := examples(slice.Keep(slice.Indices(len(curves.Titles)), isPredicted))
	p.Explorer.Chosen = shown
	p.lead(&p.Extra, p.titled("Some of the predicted curves", figure.Examples("curves", caption, curves, shown)))
}

func curveScoreTable(evaluation *genome.CurveEvaluation) pageTable {
	type row struct {
		genome.CurveScore
		channel  string
		question string
	}
	var rows []row
	for _, held := range evaluation.Held {
		for c, score := range held.Scores {
			rows = append(rows, row{CurveScore: score, channel: held.Channels()[c], question: held.Validation.Question()})
		}
	}
	t := newTable("How well held-out strains' curves are predicted", rows,
		"Each score is over all strains and times, with its 95% interval.")
	t.names("Channel", func(r row) string { return text.If(r.channel != curve.UnnamedChannel, r.channel) })
	t.names("Holds", func(r row) string { return r.question })
	t.numbers("Gain", func(r row) string { return phrase.Score(r.Gain) })
	t.numbers("Gain from lineage alone", func(r row) string { return phrase.Score(r.LineageGain) })
	t.numbers("Gain from the batch alone", func(r row) string { return phrase.Score(r.BatchGain) })
	t.numbers("Gain within batches", func(r row) string { return phrase.Score(r.WithinBatchGain) })
	t.numbers("R²", func(r row) string { return phrase.Score(r.R2) })
	t.numbers("R² of the mean curve", func(r row) string { return phrase.Score(r.MeanCurve) })
	return t.pageTable
}
