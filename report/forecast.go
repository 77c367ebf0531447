package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addForecast(f *forecast.Evaluation) {
	addIfPresent(f.Interactions, p.addInteractions)
	if !f.Validated() {
		return
	}
	samples := slice.Map(f.Held, func(h forecast.Held) curve.Sample { return h.Sample })
	axes := p.axes(f.Channels, f.Transform)
	p.addForecasts(samples, f.Conditions(), axes, func(sample, channel int) forecast.Trajectory {
		return f.Held[sample].Trajectory(channel)
	})

	s := p.addSection("Scores")
	isSaved := func(score forecast.Score) bool { return score.Dim == f.Model.Dim() }
	s.list(forecastTable("How well held-out curves are forecast", f, slice.Keep(f.Scores, isSaved)))
	s.list(methodTable(f, slice.Keep(f.Scores, isSaved)))
	for _, drawn := range figure.Forecast(f, axes) {
		s.show(p.titled(strings.TrimSuffix(drawn.Caption, "."), drawn))
	}
	if len(f.Overall()) > 1 {
		p.Tuning.list(forecastTable("Scores at each dimension", f, f.Scores))
		p.Tuning.show(p.titled("How many components the forecast needs", figure.EffectiveDimension(f)))
	}
}

func (p *page) addNewForecasts(predictions *forecast.Predictions) {
	axes := p.axes(predictions.Channels, predictions.Transform)
	e := p.addForecasts(namedSamples(predictions.IDs), predictions.Conditions, axes, predictions.Trajectory)
	e.addText("Beyond training", predictions.Beyond)
	e.addShortcut("Beyond training", slice.Keep(slice.Indices(len(e.IDs)), predictions.Extrapolates))
}

// trajectories returns one channel of one forecast.
type trajectories func(sample, channel int) forecast.Trajectory

func (of trajectories) forecastLine(sample, channel int) figure.Line {
	t := of(sample, channel)
	line := figure.Line{Series: curve.Series{Time: t.Time, Value: t.Predicted}}
	if !floats.HasNaN(t.Low) {
		line.Low, line.High = t.Low, t.High
	}
	return line
}

func (of trajectories) readingsLine(sample, channel int) figure.Line {
	t := of(sample, channel)
	read := stats.Known(t.Observed)
	return figure.Line{Series: curve.Series{Time: slice.Pick(t.Time, read), Value: slice.Pick(t.Observed, read)}}
}

// addForecasts lets the reader see any forecast, and leads the page with a few.
func (p *page) addForecasts(
	samples []curve.Sample, conditions forecast.Conditions, axes []string, of trajectories,
) *explorer {
	e := p.addExplorer("Each forecast", "forecast", samples, nil)
	all := slice.Indices(len(samples))
	e.setConditions(conditions.Names, conditions.Values)
	e.Titles = slice.Map(all, conditions.Describe)
	for k, name := range conditions.Names {
		e.addText(name, slice.Map(conditions.Values, func(values []string) string { return values[k] }))
	}
	e.colourByLayout()

	traces := []figure.Trace{{
		Name: fmt.Sprintf("forecast, with its %.0f%% band", 100*forecast.BandLevel),
		Role: figure.Model,
		Of:   of.forecastLine,
	}}
	caption := "Forecasts for some of the conditions."
	if of(0, 0).Observed != nil {
		caption = "Forecasts for some held-out samples, with their readings."
		traces = append(traces, figure.Trace{Name: "readings", Role: figure.Readings, Of: of.readingsLine})
	}
	curves := e.curves(axes, traces...)
	for i, title := range e.Titles {
		curves.Titles[i] = cmp.Or(title, e.IDs[i])
	}
	e.addView("", curves, 1)
	e.Chosen = examples(all)
	if conditions.Members != nil && len(axes) > figure.MostExampleRows {
		e.Chosen = e.Chosen[:1]
		curves, caption = ofMembers(curves, of, e.Chosen[0]), "The forecast for one community: "+e.IDs[e.Chosen[0]]+"."
	}
	p.lead(&p.Extra, p.titled("Some of the forecasts", figure.Examples("forecasts", caption, curves, e.Chosen)))
	return e
}

// ofMembers returns some curves without the axes of the species that one sample lacks, and without titles.
func ofMembers(curves figure.SampleCurves, of trajectories, sample int) figure.SampleCurves {
	present := slice.Keep(slice.Indices(len(curves.Axes)), func(channel int) bool {
		t := of(sample, channel)
		return t.Given < len(t.Time)
	})
	if len(present) == 0 {
		return curves
	}
	curves.Titles = make([]string, len(curves.Titles))
	curves.Axes = slice.Pick(curves.Axes, present)
	curves.Traces = slice.Map(curves.Traces, func(trace figure.Trace) figure.Trace {
		all := trace.Of
		trace.Of = func(sample, axis int) figure.Line { return all(sample, present[axis]) }
		return trace
	})
	return curves
}

func forecastTable(title string, f *forecast.Evaluation, scores []forecast.Score) pageTable {
	t := newChannelTable(title, f, scores, "The scores are of held-out samples ("+f.Split.Groups+"), with 95% intervals. "+
		"They leave out first readings that the forecast was given, and species that were not inoculated.")
	if f.Model.Dim() > 0 && !f.Model.IsBlend() || len(f.Overall()) > 1 {
		t.numbers("Components", func(s forecast.Score) string { return strconv.Itoa(s.Dim) })
	}
	t.numbers("R² of the forecast", func(s forecast.Score) string { return phrase.Score(s.R2) })
	t.numbers("R² of the mean curve", func(s forecast.Score) string { return phrase.Score(s.MeanCurve) })
	t.numbers("R² of the nearest condition", func(s forecast.Score) string { return phrase.Score(s.Nearest) })
	t.numbers("Noise ceiling", func(s forecast.Score) string { return phrase.Score(s.Ceiling) })
	t.numbers("Share of readings in the 90% band", func(s forecast.Score) string { return phrase.Score(s.Coverage) })
	return t.pageTable
}

func newChannelTable(
	title string, f *forecast.Evaluation, scores []forecast.Score, note string,
) *tableOf[forecast.Score] {
	if last := len(scores) - 1; scores[0].Dim == scores[last].Dim {
		scores = append([]forecast.Score{scores[last]}, scores[:last]...) // that of all the channels leads
	}
	t := newTable(title, scores, note)
	t.names("Channel", func(s forecast.Score) string {
		return text.If(f.ChannelName(s) != curve.UnnamedChannel, f.ChannelName(s))
	})
	return t
}

// methodTable sets the forecast beside each of its methods alone. It is empty if there is only one.
func methodTable(f *forecast.Evaluation, scores []forecast.Score) pageTable {
	if !f.Model.IsBlend() && f.Interactions == nil {
		return pageTable{}
	}
	measure, note := "R²", "Each figure is of the held-out samples."
	ofForecast := func(s forecast.Score) learn.Estimate { return s.R2 }
	ofMethods := func(s forecast.Score) forecast.ByMethod[float64] { return s.MethodR2 }
	if f.HasCommunities() {
		measure = "r"
		note = "r is the correlation of a channel's held-out readings with their forecasts, after the start and in the " +
			"mixtures that had the species. The row for all has the median of the species."
		ofForecast = func(s forecast.Score) learn.Estimate { return s.R }
		ofMethods = func(s forecast.Score) forecast.ByMethod[float64] { return s.MethodR }
	}
	t := newChannelTable("The forecast, beside each method alone", f, scores, note)
	t.numbers(measure+" of the forecast", func(s forecast.Score) string { return phrase.Score(ofForecast(s)) })
	for _, method := range forecast.Methods() {
		if f.Interactions == nil || method != forecast.Joint { // that would be the forecast itself
			t.numbers(measure+" of "+f.Model.Describe(method), func(s forecast.Score) string {
				return phrase.Share(ofMethods(s)[method])
			})
		}
	}
	return t.pageTable
}
