package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// inferCommunities fits one Lotka-Volterra model to all of a set's samples, and fills Forecast.
func (r *run) inferCommunities(ctx context.Context, set *curve.Set, o InferOptions) (*Result, error) {
	if o.Scale > 0 && o.Scale != 1 || len(o.Conditions) > 0 || o.Join != "" {
		return nil, curve.Errorf(code.ConflictingOptions,
			"communities that are fitted together have one culture each, in the readings' own unit; leave out %v, %v and %v",
			option.Scale, option.Condition, option.Join)
	}
	e, err := forecast.EvaluateCommunities(ctx, set, forecast.Options{
		Metabolites: o.Metabolites,
		Species:     o.Species,
		Input:       learnerInput(o.Reading, o.Background, Scale{}, ""),
		Seed:        r.Seed,
		Workers:     r.workers,
		Progress:    r.progress,
	})
	if err != nil {
		return nil, r.failed(err)
	}
	r.lap("infer")

	in := e.Interactions
	r.Title = fmt.Sprintf("Interactions of %d species", len(in.Species))
	r.describe("One generalised Lotka-Volterra model was fitted to all the communities from their first readings, " +
		"by least squares on a logarithmic scale. Its interactions were drawn toward their common parts by normal " +
		"priors, whose widths maximised the evidence. Intervals are from Laplace's approximation.")
	r.describeChoices(e.Notes)
	if e.FailsToPredict() {
		r.summarise("The Lotka-Volterra model does not clearly predict these communities, so its interactions are only a " +
			"rough description of them, and it gives no growth rates or capacities.")
	}
	r.summariseInteractions(in)
	r.addTable("interactions.csv", func(out *csvWriter) { writeInteractions(out, in) })
	r.addTable("species.csv", func(out *csvWriter) { writeSpecies(out, in) })
	r.addForecast(e)
	return r.finish(), nil
}

// summariseInteractions counts the clear effects, and names the strongest of each sign.
func (r *run) summariseInteractions(in *forecast.Interactions) {
	pairs := 0
	for recipient, effects := range in.Effects {
		for donor, effect := range effects {
			if donor != recipient && effect.Together > 0 {
				pairs++
			}
		}
	}
	links := in.Links()
	helping := slice.Keep(links, func(l forecast.Link) bool { return l.Strength > 0 })
	harming := slice.Keep(links, func(l forecast.Link) bool { return l.Strength < 0 })
	r.summarise("Of %s between %d species, the communities show the sign of %d: %d negative and %d positive.",
		text.Count(pairs, "effect"), len(in.Species), len(links), len(harming), len(helping))
	name := func(kind, verb string, strongest []forecast.Link) {
		for _, link := range slice.First(strongest, 1) {
			r.summarise("The strongest %s is that of %s, which at its mean density %s the growth rate of %s by %s per hour.",
				kind, in.Species[link.Donor].Name, verb, in.Species[link.Recipient].Name, phrase.Number(math.Abs(link.Strength)))
		}
	}
	name("inhibition", "lowers", harming)
	name("help", "raises", helping)
}

func writeInteractions(out *csvWriter, in *forecast.Interactions) {
	out.header("donor", "recipient")
	out.estimateHeader("effect")
	out.header("sign", "samples_together")
	out.endRow()

	for donor, species := range in.Species {
		for recipient, effects := range in.Effects {
			effect := effects[donor]
			out.text(species.Name, in.Species[recipient].Name)
			out.estimates(effect.Estimate)
			out.text(cmp.Or(text.If(effect.Low > 0, "positive"), text.If(effect.High < 0, "negative")))
			out.counts(effect.Together)
			out.endRow()
		}
	}
}

func writeSpecies(out *csvWriter, in *forecast.Interactions) {
	out.header("species", "samples", "mean_density")
	out.estimateHeader("growth_rate", "capacity")
	out.endRow()

	for _, species := range in.Species {
		out.text(species.Name)
		out.counts(species.Samples)
		out.numbers(species.Density)
		out.estimates(species.GrowthRate, species.Capacity)
		out.endRow()
	}
}
