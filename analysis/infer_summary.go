package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/sim"
)

func (r *run) summariseMisfits(inferred *infer.Result) {
	r2 := func(m infer.Misfit) string { return cmp.Or(phrase.Share(m.R2), "undefined") }
	network, refined := inferred.Misfits(infer.AllChannels)
	words := fmt.Sprintf("The %s model was fitted to %s, with an R² of %s.",
		inferred.Model.Name(), countAnswered(inferred.Cases), r2(refined))
	var poor []string
	for _, i := range inferred.Fitted() {
		if inferred.Fits[i].Poor() {
			poor = append(poor, inferred.Cases[i].Sample.ID)
		}
	}
	if len(poor) > 0 {
		words += fmt.Sprintf(" It does not describe %s (%s).", text.Count(len(poor), "sample"), text.And(poor, mostNamed))
	}
	r.summarise("%s", words)
	r.detail("Before they were refined, the network's estimates had an R² of %s.", r2(network))

	var byChannel []string
	for c, channel := range inferred.Channels {
		network, refined := inferred.Misfits(c)
		if relative := phrase.Percent(refined.Relative); relative != "" {
			byChannel = append(byChannel,
				fmt.Sprintf("%s %s (network %s)", channel, relative, phrase.Percent(network.Relative)))
		}
	}
	r.detail("Mean relative error: %s.", text.List(byChannel))
}

// summariseParameters gives the span of each of the first parameters that most samples determine.
func (r *run) summariseParameters(inferred *infer.Result) {
	summaries := inferred.Summaries()
	var determined, open []string
	for k, parameter := range inferred.Parameters {
		if !summaries[k].MostlyDetermined() {
			open = append(open, parameter.Name)
			continue
		}
		determined = append(determined, parameter.Name)
		switch {
		case len(determined) > mostNamed:
		case parameter.Sharing.IsShared():
			r.summariseShared(inferred, k)
		default:
			r.summariseParameter(inferred, k, summaries[k])
		}
	}
	if len(determined) > mostNamed {
		r.summarise("Most samples also determine %s.", text.And(determined[mostNamed:], mostSummaryLines))
	}
	if len(open) > 0 {
		r.summarise("In at least half of the samples, the curves do not determine %s. Such a value is left empty.",
			text.And(open, mostSummaryLines))
	}
}

// summariseParameter takes the index of a parameter that some sample determines.
func (r *run) summariseParameter(inferred *infer.Result, k int, summary infer.Summary) {
	parameter := inferred.Parameters[k]
	valueOf := func(i int) float64 { return inferred.Fits[i].Values[k] }
	cases := slice.Keep(inferred.Fitted(), func(i int) bool { return !math.IsNaN(valueOf(i)) })
	slices.SortStableFunc(cases, func(a, b int) int { return cmp.Compare(valueOf(a), valueOf(b)) })
	word := func(i int) string {
		return phrase.WithUnit(phrase.Number(valueOf(i)), phrase.Unit(parameter.Unit)) +
			" in " + inferred.Cases[i].Sample.ID
	}
	span := "is " + word(cases[0])
	if len(cases) > 1 {
		span = fmt.Sprintf("ranges from %s to %s, with a median of %s",
			word(cases[0]), word(cases[len(cases)-1]), phrase.Number(summary.Median))
	}
	r.summarise("%s %s.", nameParameter(parameter), span)
}

// nameParameter names a parameter at the start of a sentence, with its meaning if it has one.
func nameParameter(p sim.Parameter) string {
	return p.Name + text.If(p.Meaning != "", " ("+p.Meaning+")")
}

// summariseShared gives the determined values of a parameter that samples share.
func (r *run) summariseShared(inferred *infer.Result, k int) {
	parameter := inferred.Parameters[k]
	values := slice.Keep(inferred.Shared, func(v infer.SharedValue) bool {
		return v.Parameter == k && v.Status == infer.Determined
	})
	slices.SortStableFunc(values, func(a, b infer.SharedValue) int { return cmp.Compare(a.Value, b.Value) })
	word := func(v infer.SharedValue) string {
		number := phrase.Number(v.Value) + " ± " + phrase.Number(v.Error)
		return phrase.WithUnit(number, phrase.Unit(parameter.Unit)) + " in " + cmp.Or(v.Group, "all the samples")
	}
	span := "is " + text.And(slice.Map(values, word), mostNamed)
	if len(values) > mostNamed {
		span = "ranges from " + word(values[0]) + " to " + word(values[len(values)-1])
	}
	r.summarise("%s %s (± its standard error).", nameParameter(parameter), span)
}

// summariseScale says what the curves show of the readings' scale, where that was fitted.
func (r *run) summariseScale(inferred *infer.Result) {
	fits := slice.Keep(slice.Pick(inferred.Fits, inferred.Fitted()), func(f *infer.SampleFit) bool { return !f.Poor() })
	if !inferred.Model.FitsScale() || len(fits) == 0 {
		return
	}
	var scales []float64
	for _, fit := range fits {
		scales = append(scales, slice.Map(fit.Readouts, func(r infer.Readout) float64 { return r.Scale.Value() })...)
	}
	known := stats.WithoutNaN(scales)
	switch {
	case 2*len(known) <= len(scales):
		r.summarise("The curves do not show the readings' scale, and so none of the values that depend on it, such as "+
			"a density. If the readings are in the model's own units, give %v to get those.", option.Scale.Set("1"))
	case len(inferred.Model.Signals()) == 0:
		r.summarise("The readings are about %s times the model's values.", phrase.Number(stats.Median(known)))
	}
}

// summariseContenders says which model was chosen, and why.
func (r *run) summariseContenders(contenders []infer.Contender) {
	chosen := contenders[slices.IndexFunc(contenders, func(c infer.Contender) bool { return c.Chosen })]
	var worse, asGood []string
	for _, c := range contenders {
		words := fmt.Sprintf("%s (%s%%)", c.Name, phrase.Number(100*c.Error.Value))
		switch {
		case c.ClearlyWorse():
			worse = append(worse, words)
		case !c.Chosen:
			asGood = append(asGood, words)
		}
	}
	words := fmt.Sprintf("The %s model was chosen. It misses held-out readings by %s%% of the highest reading.",
		chosen.Name, phrase.Number(100*chosen.Error.Value))
	if len(worse) > 0 {
		words += " That is better than " + text.And(worse, mostSummaryLines) + "."
	}
	if len(asGood) > 0 {
		words += " The curves do not rule out " + text.And(asGood, mostSummaryLines) + "."
	}
	r.summarise("%s", words)
}
