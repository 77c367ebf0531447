package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addInference(inferred *infer.Result) {
	e := p.addExplorer("Each sample's fit", "sample", samplesOf(inferred.Cases), inferred.Columns)
	axes := slice.Map(inferred.Channels, func(channel string) string {
		if len(inferred.Channels) == 1 {
			return inferred.Model.Quantity()
		}
		return axisOfModel(inferred.Model.Quantity(), strings.TrimPrefix(channel, curve.UnnamedChannel+curve.ChannelJoiner))
	})
	curves := e.curves(axes, fitTraces(inferred)...)
	e.addView("", curves, 1)
	e.addParameters(inferred)
	e.addCaseFields(inferred.Cases)
	ranked := bestFirst(inferred)
	e.Chosen = slice.First(inferred.Fitted(), 1)
	e.addShortcut("Poorly fitted", slice.Keep(ranked, func(i int) bool { return inferred.Fits[i].Poor() }))
	e.colourByLayout()

	if len(inferred.Contenders) > 0 {
		compared := p.addSection("Models")
		p.lead(compared, p.titled("Which model predicts best", figure.Contenders(inferred.Contenders)))
		compared.list(contenderTable(inferred.Contenders))
	}
	s := p.addSection("Parameters")
	if shared, isDrawn := figure.SharedValues(inferred); isDrawn {
		p.lead(s, p.titled("Parameters of each group", shared))
	}
	s.list(sharedTable(inferred))
	if parameters, isDrawn := figure.Parameters(inferred); isDrawn {
		p.lead(s, p.titled("Parameters of each sample", parameters))
	}
	s.list(parameterTable(inferred))
	if last := len(ranked) - 1; last >= 0 {
		shown := append(slice.Spaced(ranked[:last:last], figure.ExamplesAcross-1), ranked[last])
		for _, i := range shown {
			curves.Titles[i] = e.IDs[i] + ", R² " + phrase.Share(inferred.Fits[i].R2())
		}
		fits := figure.Examples("fits", "Samples from the best fitted to the worst.", curves, shown)
		p.lead(s, p.titled("Some of the fits", fits))
	}
	p.Tuning.list(misfitTable(inferred))
	if len(inferred.Recovery) > 0 {
		p.Tuning.list(recoveryTable(inferred))
		p.Tuning.show(p.titled("How well the network recovers known parameters", figure.Recovery(inferred)))
	}
}

func fitTraces(inferred *infer.Result) []figure.Trace {
	trace := func(name string, role figure.Role, valuesOf func(fit *infer.SampleFit, channel int) []float64) figure.Trace {
		return figure.Trace{Name: name, Role: role, Of: func(sample, channel int) figure.Line {
			fit := inferred.Fits[sample]
			if fit == nil {
				return figure.Line{}
			}
			return figure.Line{Series: curve.Series{Time: fit.Observed[channel].Time, Value: valuesOf(fit, channel)}}
		}}
	}
	return []figure.Trace{
		trace("readings", figure.Readings, func(fit *infer.SampleFit, c int) []float64 { return fit.Observed[c].Value }),
		trace("first estimate", figure.Aside, func(fit *infer.SampleFit, c int) []float64 { return fit.NetworkFitted[c] }),
		trace("fit", figure.Model, func(fit *infer.SampleFit, c int) []float64 { return fit.Fitted[c] }),
	}
}

// bestFirst lists the fitted cases in falling order of their R².
func bestFirst(inferred *infer.Result) []int {
	ranked := inferred.Fitted()
	r2 := fitValues(inferred, (*infer.SampleFit).R2)
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(r2[b], r2[a]) })
	return ranked
}

// fitValues returns a number of each case's fit, or NaN if it has none.
func fitValues(inferred *infer.Result, of func(*infer.SampleFit) float64) []float64 {
	values := stats.Unknowns(len(inferred.Fits))
	for _, i := range inferred.Fitted() {
		values[i] = of(inferred.Fits[i])
	}
	return values
}

// statusWords says why a parameter has no value.
var statusWords = map[infer.Status]string{
	infer.Sloppy:  "not determined",
	infer.AtBound: "at an end of its range",
	infer.PoorFit: "poor fit",
}

// addParameters adds each sample's fit and parameters, with their standard errors as notes.
func (e *explorer) addParameters(inferred *infer.Result) {
	e.addNumbers(field{Name: "R² of the fit", Key: "r2", Numbers: fitValues(inferred, (*infer.SampleFit).R2)})
	errors := make([][]string, len(inferred.Fits))
	for k, parameter := range inferred.Parameters {
		f := field{
			Name:    figure.ParameterHeading(parameter),
			Meaning: describeParameter(parameter),
			Numbers: fitValues(inferred, func(fit *infer.SampleFit) float64 { return fit.Values[k] }),
			Ranges:  map[int]string{},
		}
		for _, i := range inferred.Fitted() {
			if fit := inferred.Fits[i]; fit.Statuses[k] == infer.Determined {
				errors[i] = append(errors[i], parameter.Name+" "+phrase.Number(fit.Values[k])+" ± "+phrase.Number(fit.Errors[k]))
			} else {
				f.Ranges[i] = statusWords[fit.Statuses[k]]
			}
		}
		e.addNumbers(f)
	}
	e.Views[0].Notes = slice.Map(errors, func(ofSample []string) []string {
		note := "With their standard errors: " + strings.Join(ofSample, ", ") + "."
		return curve.Levels([]string{text.If(len(ofSample) > 0, note)})
	})
}
