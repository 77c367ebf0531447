package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

func forecastTitle(channels []string, from forecast.Conditions) string {
	if from.AreFirstReadings {
		return "Forecast of " + nameChannels(channels) + " from the first readings"
	}
	return "Forecast of " + nameChannels(channels) + " from " + nameOrCount(from.Names, "factor", "factors")
}

// nameChannels names some channels within a sentence.
func nameChannels(channels []string) string {
	if len(channels) == 1 && channels[0] == curve.UnnamedChannel {
		return "growth"
	}
	return nameOrCount(channels, "channel", "channels")
}

// summariseForecastScores gives the saved model's score, and names the channels that it forecasts best and worst.
func (r *run) summariseForecastScores(e *forecast.Evaluation) {
	overall := e.Overall()[len(e.Overall())-1]
	verdict := "The forecast beats the mean curve"
	if !overall.BeatsMeanCurve() {
		verdict = "The forecast does not clearly beat the mean curve"
	}
	if e.HasCommunities() && !math.IsNaN(overall.R.Value) {
		r.summariseCorrelation(e, overall)
	}
	if overall.Defined() {
		r.summarise("%s %s: R² is %s, against %s for the mean curve and %s for the nearest condition in training.",
			verdict, heldOutFor(e.Split), phrase.ScoreInSentence(overall.R2),
			phrase.Share(overall.MeanCurve.Value), phrase.Share(overall.Nearest.Value))
		r.summarise("The %.0f%% bands hold %s of the held-out readings.",
			100*forecast.BandLevel, phrase.Percent(overall.Coverage.Value))
	}
	if overall.HasCeiling() {
		r.summarise("The scatter between replicates allows an R² of about %s at best.", phrase.Share(overall.Ceiling.Value))
	}

	ofChannels := slice.Keep(e.Scores, func(s forecast.Score) bool {
		return s.Dim == e.Model.Dim() && s.Channel != forecast.AllChannels
	})
	if scored := slice.Keep(ofChannels, forecast.Score.Defined); len(scored) > 1 {
		byR2 := func(a, b forecast.Score) int { return cmp.Compare(a.R2.Value, b.R2.Value) }
		slices.SortStableFunc(scored, byR2)
		worst, best := scored[0], scored[len(scored)-1]
		r.summarise("The forecast is best for %s (R² %s), and worst for %s (R² %s).",
			e.ChannelName(best), phrase.Share(best.R2.Value), e.ChannelName(worst), phrase.Share(worst.R2.Value))
	}
	if constant := slices.DeleteFunc(ofChannels, forecast.Score.Defined); len(constant) > 0 {
		names := slice.Map(constant, e.ChannelName)
		r.summarise("There is no score for %s, whose held-out readings do not vary.", text.And(names, mostNamed))
	}
}

// summariseCorrelation gives the score by which forecasts of communities are compared. Unlike R², it does not go by the
// few abundant species.
func (r *run) summariseCorrelation(e *forecast.Evaluation, overall forecast.Score) {
	var others []string
	for _, method := range forecast.Methods() {
		if score := phrase.Share(overall.MethodR[method]); score != "" && e.Model.Weights(e.Model.Species()[0])[method] < 1 {
			others = append(others, score+" for "+e.Model.Describe(method))
		}
	}
	if score := phrase.Share(overall.MeanCurveR); score != "" {
		others = append(others, score+" for the mean curve")
	}
	r.summarise("The median species is forecast with r = %s %s.", phrase.ScoreInSentence(overall.R), heldOutFor(e.Split))
	if len(others) > 0 {
		r.summarise("For comparison, r is %s.", text.And(others, len(others)))
	}
}

// summariseBlend says what the saved model is made of, in the first species or else in the first channel.
func (r *run) summariseBlend(e *forecast.Evaluation) {
	const (
		leastNamed = 0.005 // less would be written as 0%
		// mostListed channels are given by name. So few may well be an OD and its reporters, and no species.
		mostListed = 3
	)
	if !e.Model.IsBlend() {
		return
	}
	subject, channel := "The forecast", 0
	if species := e.Model.Species(); len(species) > 1 {
		subject, channel = "The forecast of the species", species[0]
		if len(species) <= mostListed {
			subject = "The forecast of " + text.And(slice.Pick(e.Channels, species), mostListed)
		}
	} else if len(e.Channels) > 1 {
		subject += " of " + e.Channels[0]
	}
	weights := e.Model.Weights(channel)
	methods := slice.Keep(forecast.Methods(), func(m forecast.Method) bool { return weights[m] >= leastNamed })
	slices.SortStableFunc(methods, func(a, b forecast.Method) int { return cmp.Compare(weights[b], weights[a]) })
	parts := slice.Map(methods, func(m forecast.Method) string {
		return fmt.Sprintf("%s (%.0f%%)", e.Model.Describe(m), 100*weights[m])
	})
	r.summarise("%s draws on %s.", subject, text.And(parts, len(parts)))
}

// summariseNewForecasts names the conditions in which each of the first channels ends highest and lowest.
func (r *run) summariseNewForecasts(p *forecast.Predictions) {
	r.summarise("The model forecast %s for %s.", nameChannels(p.Channels), text.Count(len(p.IDs), "condition"))
	if p.Conditions.Members != nil {
		r.summariseNewCommunities(p)
		return
	}
	if p.Transform != curve.Raw {
		return
	}
	for c, channel := range slice.First(p.Channels, mostNamed) {
		finals := slice.Map(slice.Indices(len(p.IDs)), func(i int) float64 {
			predicted := p.Trajectory(i, c).Predicted
			return predicted[len(predicted)-1]
		})
		word := func(i int) string {
			return fmt.Sprintf("%s (%s)", phrase.Number(finals[i]), cmp.Or(p.Conditions.Describe(i), p.IDs[i]))
		}
		highest, lowest := floats.MaxIdx(finals), floats.MinIdx(finals)
		ending := word(highest)
		if highest != lowest {
			ending = "from " + word(lowest) + " to " + ending
		}
		r.summarise("The forecast of %s at the end of the run is %s.", nameChannels([]string{channel}), ending)
	}
}

// summariseNewCommunities names the species that ends densest in each of the first communities.
func (r *run) summariseNewCommunities(p *forecast.Predictions) {
	for i, members := range slice.First(p.Conditions.Members, mostNamed) {
		finals := slice.Map(members, func(species string) float64 {
			predicted := p.Trajectory(i, slices.Index(p.Channels, species)).Predicted
			return predicted[len(predicted)-1]
		})
		if len(members) > 0 && p.Transform == curve.Raw {
			densest := floats.MaxIdx(finals)
			r.summarise("In community %s (%d species), %s is forecast to end densest, at %s of a total of %s.",
				p.IDs[i], len(members), members[densest], phrase.Number(finals[densest]), phrase.Number(floats.Sum(finals)))
		}
	}
}

// summariseDimensions says what a sweep shows of the effective dimension, if several dimensions were tried.
func (r *run) summariseDimensions(e *forecast.Evaluation) {
	if len(e.Overall()) < 2 {
		return
	}
	switch fit, verdict := e.EffectiveDimension(); verdict {
	case forecast.DimensionUnknown:
		r.detail("The effective dimension takes four or more values of %v, "+
			"and a forecast that beats the mean curve.", option.Dim)
	case forecast.DimensionAboveSweep:
		r.summarise("The error is still falling at dimension %d, so the effective dimension E* is more than that.",
			e.Model.Dim())
	case forecast.DimensionAtMost:
		r.summarise("The effective dimension E* is at most %d, the shortest that was tried.", fit.Enough)
	case forecast.DimensionFound:
		r.summarise("The effective dimension E* is %d: more would explain under %g%% more of the variance "+
			"between curves, and leave %.1f%% unexplained.", fit.Enough, 100*forecast.EnoughWithin, 100*fit.Floor)
	}
}
