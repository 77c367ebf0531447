package analysis

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// traitColumns sorts the table of traits into the places that they have in traits.csv. Scripts may take that file's
// columns by position, so those that are released keep theirs, and any other trait goes after them all.
type traitColumns struct {
	beforeFlags []growth.Trait
	afterFlags  []growth.Trait
	last        []growth.Trait
}

func placeTraits(traits []growth.Trait, yieldAt float64) traitColumns {
	remaining := slices.Clone(traits)
	take := func(names ...string) []growth.Trait {
		var taken []growth.Trait
		for _, name := range names {
			i := slices.IndexFunc(remaining, func(t growth.Trait) bool { return t.Name == name })
			taken = append(taken, remaining[i])
			remaining = slices.Delete(remaining, i, i+1)
		}
		return taken
	}
	var columns traitColumns
	columns.beforeFlags = take("growth_rate_per_h", "doubling_time_h", "lag_h", "yield", "max_od", "auc")
	columns.afterFlags = take(growth.YieldAtName(yieldAt), "half_rise_h")
	columns.last = remaining
	return columns
}

func (w *csvWriter) traitHeader(traits []growth.Trait) {
	for _, trait := range traits {
		w.header(trait.Name)
	}
}

func (w *csvWriter) traits(traits []growth.Trait, of growth.Traits) {
	for _, trait := range traits {
		w.numbers(trait.Of(of))
	}
}

func (g *Growth) writeTraits(out *csvWriter) {
	traits := growth.TraitTable(g.YieldAt)
	if g.IsEndpoint() { // the columns of curves stay, empty, so that each released one keeps its place
		ofEndpoints := slice.Keep(growth.EndpointTraitTable(), func(t growth.Trait) bool { return t.IncludesMedium })
		traits = append(traits, ofEndpoints...)
	}
	g.writeTraitColumns(out, placeTraits(traits, g.YieldAt))
}

func (g *Growth) writeTraitColumns(out *csvWriter, columns traitColumns) {
	out.header("id", "channel")
	out.traitHeader(columns.beforeFlags)
	out.header("flags")
	out.traitHeader(columns.afterFlags)
	out.header("growth_rate_se", "lag_se", "window_start_h", "window_end_h")
	out.header("background", "noise_floor", "plate", "well")
	out.header(growth.RangeColumns()...)
	out.traitHeader(columns.last)
	out.layoutHeader(g.Columns)
	out.endRow()

	for _, channel := range g.Channels {
		for i, t := range channel.Traits {
			culture := channel.Cultures[i]
			out.text(culture.Sample.ID, channel.Name)
			out.traits(columns.beforeFlags, t)
			out.text(t.Flags.String())
			out.traits(columns.afterFlags, t)
			out.numbers(t.RateSE, t.LagSE)
			if t.Tangent == nil {
				out.empty(2)
			} else {
				out.numbers(t.Tangent.From, t.Tangent.To)
			}
			out.numbers(culture.Background, t.Floor)
			out.text(culture.Sample.Plate, culture.Sample.Well.String())
			out.numbers(t.RateRange.Low, t.RateRange.High, t.LagRange.Low, t.LagRange.High)
			out.traits(columns.last, t)
			out.layout(culture.Sample, g.Columns)
			out.endRow()
		}
	}
}

func (g *Growth) writeFits(out *csvWriter) {
	out.header("id", "channel", "model")
	out.header("r", "r_se", "k", "k_se", "n0", "n0_se", "lag_h", "lag_se", "shape", "shape_se")
	out.header("rmse", "aic", "best", "flags")
	out.header("r_low", "r_high", "lag_low", "lag_high")
	out.endRow()

	for _, channel := range g.Channels {
		for i, t := range channel.Traits {
			for _, fit := range t.Fits {
				out.text(channel.Cultures[i].Sample.ID, channel.Name, fit.Model.String())
				for _, parameter := range fit.Settled() {
					out.numbers(parameter.Value, parameter.SE)
				}
				out.numbers(fit.RMSE, fit.AIC)
				out.boolean(hasLowestAIC(fit, t.Fits))
				out.text(fit.Flags.String())
				out.numbers(fit.Rate.Range.Low, fit.Rate.Range.High, fit.Lag.Range.Low, fit.Lag.Range.High)
				out.endRow()
			}
		}
	}
}

func hasLowestAIC(fit growth.Fit, all []growth.Fit) bool {
	beaten := slices.ContainsFunc(all, func(other growth.Fit) bool { return other.AIC < fit.AIC })
	return !math.IsNaN(fit.AIC) && !beaten
}
