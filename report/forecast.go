package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addForecast(f *forecast.Evaluation) {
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
	return figure.Line{Series: curve.Series{Time: t.Time, Value: t.Predicted}, Low: t.Low, High: t.High}
}

func (of trajectories) readingsLine(sample, channel int) figure.Line {
	t := of(sample, channel)
	return figure.Line{Series: curve.Series{Time: t.Time, Value: t.Observed}}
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
	p.lead(&p.Extra, p.titled("Some of the forecasts", figure.Examples("forecasts", caption, curves, e.Chosen)))
	return e
}

func forecastTable(title string, f *forecast.Evaluation, scores []forecast.Score) pageTable {
	t := newTable(title, scores, "The scores are of held-out samples ("+f.Split.Groups+"), over all time points, "+
		"with 95% intervals.")
	t.names("Channel", func(s forecast.Score) string {
		if name := f.ChannelName(s); name != curve.UnnamedChannel {
			return name
		}
		return ""
	})
	t.numbers("Components", func(s forecast.Score) string { return strconv.Itoa(s.Dim) })
	t.numbers("R² of the forecast", func(s forecast.Score) string { return phrase.Score(s.R2) })
	t.numbers("R² of the mean curve", func(s forecast.Score) string { return phrase.Score(s.MeanCurve) })
	t.numbers("R² of the nearest condition", func(s forecast.Score) string { return phrase.Score(s.Nearest) })
	t.numbers("Noise ceiling", func(s forecast.Score) string { return phrase.Score(s.Ceiling) })
	t.numbers("Share of readings in the 90% band", func(s forecast.Score) string { return phrase.Score(s.Coverage) })
	return t.pageTable
}
