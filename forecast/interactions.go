package forecast

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/glv"
	"github.com/auxo-bio/auxo/internal/ml/gp"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	// intervalErrors is the standard errors to each side of a 95% interval.
	intervalErrors = 1.96
	// maxLogError is the largest standard error of the logarithm of a rate or a capacity that is determined.
	maxLogError = 0.25
)

// Interactions is a Lotka-Volterra model that was fitted to many communities at once. Species i grows at its
// GrowthRate, plus each species' Effect on it times that species' density.
type Interactions struct {
	Species []Species
	// Effects goes by the recipient, and then by the donor.
	Effects [][]Effect
}

// Species is what the communities say of one member.
type Species struct {
	Name string
	// Samples counts those that it was inoculated in, and Density is its mean reading in them after the start.
	Samples int
	Density float64
	// GrowthRate is per hour, when the species is alone and rare. Capacity is its density when it has grown alone.
	// Each has a Value only if the communities determine it, and otherwise at most its interval.
	GrowthRate learn.Estimate
	Capacity   learn.Estimate
}

// Effect is what a unit of one species' density adds to another's growth rate, per hour.
type Effect struct {
	// The Estimate is NaN for two species that never grew together.
	learn.Estimate
	// Together counts the samples that had both.
	Together int
}

// IsClear reports whether the effect's interval leaves out zero.
func (e Effect) IsClear() bool { return e.Low > 0 || e.High < 0 }

// Link is a clear effect of one species on another.
type Link struct {
	// Donor and Recipient are indices into the Species.
	Donor     int
	Recipient int
	// Strength is the effect at the donor's mean density, per hour.
	Strength float64
}

// Links lists the clear effects between species, strongest first.
func (in *Interactions) Links() []Link {
	var links []Link
	for recipient, effects := range in.Effects {
		for donor, effect := range effects {
			if donor != recipient && effect.IsClear() {
				links = append(links, Link{donor, recipient, effect.Value * in.Species[donor].Density})
			}
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(math.Abs(b.Strength), math.Abs(a.Strength)) })
	return links
}

// EvaluateCommunities fits one Lotka-Volterra model to all of a set's communities, from their first readings, and
// scores it on held-out ones beside ridge regression. The evaluation has the Interactions, and no metabolites.
// Of the options, it does not take From, Model, File or the Network.
func EvaluateCommunities(ctx context.Context, set *curve.Set, o Options) (*Evaluation, error) {
	o.From = []string{FromInitial}
	o.Transform = new(curve.Raw)
	s, err := newStudy(ctx, set, o, true)
	if err != nil {
		return nil, err
	}
	species := slice.Pick(s.Table.Set.Channels, speciesOf(s.Roles))
	if len(species) < 2 || len(species) > glv.MaxSpecies {
		return nil, curve.Errorf(code.NotCommunities,
			"a Lotka-Volterra model takes 2 to %d species, each with its starting density as its first reading, "+
				"and there are %d; correct the readings at the start, or name the species with %v",
			glv.MaxSpecies, len(species), option.Species.Among(set.Channels...))
	}
	if s.areShares() {
		return nil, curve.Errorf(code.NotCommunities, "the species always add up to the same, so they are shares, "+
			"which do not show growth; multiply each by its sample's total density, such as the OD")
	}
	if others := slice.Keep(set.Channels, func(c string) bool { return !slices.Contains(species, c) }); len(others) > 0 {
		o.Metabolites, o.Species = nil, species
		ofSpecies := &curve.Set{Channels: species, Columns: set.Columns, Samples: set.Samples}
		if s, err = newStudy(ctx, ofSpecies, o, true); err != nil {
			return nil, err
		}
		s.Table.Notes.Skipf(code.SpeciesRecognised,
			"%s, taken for metabolites, which a Lotka-Volterra model does not have.", text.List(others))
	}
	return s.evaluate(ctx, o)
}

// trainCommunity returns the ensemble of a Lotka-Volterra model alone, with ridge regression to compare it with.
func (s *study) trainCommunity(ctx context.Context, rows []int) (*ensemble, error) {
	fit, err := glv.New(ctx, s.communities(rows))
	if err != nil {
		return nil, err
	}
	data := s.regressionData(rows)
	return &ensemble{
		setting:      s.setting,
		Community:    fit.Model(),
		communityFit: fit,
		Linear:       data.fit(gp.Linear(data.Data)),
		Weights:      slices.Repeat([]ByMethod[float64]{only(Joint)}, len(s.Roles)),
	}, nil
}

// interactions describes the Lotka-Volterra model of an ensemble that was trained on some rows. One that fails
// to predict other mixtures says nothing of a species alone.
func (s *study) interactions(e *ensemble, rows []int, failsToPredict bool) *Interactions {
	in := &Interactions{}
	channels := speciesOf(s.Roles)
	rowsWith := func(c int, among []int) []int {
		return slice.Keep(among, func(row int) bool { return !s.Roles[c].isAbsent(s.conditions[row]) })
	}
	for i, c := range channels {
		present := rowsWith(c, rows)
		readings := slice.Map(present, func(row int) []float64 { return s.scoredReadings(row, c) })
		species := Species{
			Name:       s.Frame.Channels[c].Name,
			Samples:    len(present),
			Density:    stats.Mean(stats.WithoutNaN(slices.Concat(readings...))),
			GrowthRate: withInterval(e.Community.Growth[i], e.communityFit.GrowthError(i)),
			Capacity:   withFactor(e.communityFit.Capacity(i)),
		}
		if e.communityFit.GrowthError(i) > maxLogError*math.Abs(species.GrowthRate.Value) {
			species.GrowthRate.Value = math.NaN()
		}
		if wasSeen := species.Density > 0; failsToPredict || !wasSeen {
			species.GrowthRate = withInterval(math.NaN(), 0)
			species.Capacity = species.GrowthRate
		}
		in.Species = append(in.Species, species)

		var effects []Effect
		for j, other := range channels {
			effect := Effect{Estimate: withInterval(math.NaN(), 0), Together: len(rowsWith(other, present))}
			if effect.Together > 0 {
				effect.Estimate = withInterval(e.Community.Effects[i][j], e.communityFit.EffectError(i, j))
			}
			effects = append(effects, effect)
		}
		in.Effects = append(in.Effects, effects)
	}
	return in
}

func withInterval(value, standardError float64) learn.Estimate {
	reach := intervalErrors * standardError
	return learn.Estimate{Value: value, Low: value - reach, High: value + reach}
}

// withFactor returns a positive value with its interval, given the standard error of its logarithm. It is empty
// unless that is small, since the interval of a ratio is otherwise far from even.
func withFactor(value, logError float64) learn.Estimate {
	if logError > maxLogError {
		value = math.NaN()
	}
	factor := math.Exp(intervalErrors * logError)
	return learn.Estimate{Value: value, Low: value / factor, High: value * factor}
}
