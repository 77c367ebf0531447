package forecast

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// A channel rises from nothing in a sample if it starts at zero, and reaches riseShare of its usual peak.
	riseShare = 0.1
	// In communities, that may be contamination in up to one in mostContaminated of the samples that start at zero.
	mostContaminated = 4

	// A channel that starts at over some times the others' inoculum is a nutrient or a signal, in a unit of its own.
	// The ratio is higher where samples that lack it show that it is not made, and lower where it alone is never lacking.
	otherUnitRatio       = 100
	otherUnitIfOptional  = 1000
	otherUnitIfUniversal = 10
	// totalWithin is the share by which a channel may differ from the sum of the species, and be their total.
	totalWithin = 0.1
)

// evidence is what a channel's curves show of its role.
type evidence struct {
	starts []float64
	// inoculum is the median of those above zero, and NaN if there are none.
	inoculum float64
	// atZero lists the rows that start at or below zero, and risen those of them that then rise.
	atZero []int
	risen  []int
}

func (s *study) evidenceOf(c int) evidence {
	channel := s.Frame.Channels[c]
	_, starts := initialPredictor(s.Table.Set, channel)
	peaks := slice.Map(s.Table.Set.Samples, func(own curve.Sample) float64 {
		return slices.Max(own.Series[channel.Name].Value)
	})
	inoculated := slice.Keep(slice.Indices(len(starts)), func(row int) bool { return starts[row] > 0 })
	e := evidence{starts: starts, inoculum: stats.Median(slice.Pick(starts, inoculated))}
	e.atZero = slice.Keep(slice.Indices(len(starts)), func(row int) bool { return starts[row] <= 0 })

	risenPast := 0.0
	if len(inoculated) > 0 {
		const highQuantile = 0.75 // a species that is often excluded is judged by where it does well
		risenPast = riseShare * stats.Quantile(slice.Pick(peaks, inoculated), highQuantile)
	}
	e.risen = slice.Keep(e.atZero, func(row int) bool { return peaks[row] > risenPast })
	return e
}

// isLeftOut reports whether the channel was, by all appearances, left out of some samples on purpose.
func (e evidence) isLeftOut() bool {
	return e.inoculum > 0 && slices.Min(e.starts) == 0 && mostContaminated*len(e.risen) <= len(e.atZero)
}

// chooseRoles gives each channel its role, by its curves and by what the user has said.
func (s *study) chooseRoles(o Options) error {
	channels := s.Table.Set.Channels
	all := slice.Map(slice.Indices(len(channels)), s.evidenceOf)
	// Only among communities can a rise from zero be contamination. Elsewhere it is a start below the reader's notice.
	areCommunities := slice.Count(all, evidence.isLeftOut) > 1
	s.Roles = make([]channelRole, len(channels))
	for c, e := range all {
		r := &s.Roles[c]
		r.Start = slices.IndexFunc(s.Predictors, func(p predictor) bool { return p.Initial && p.Name == channels[c] })
		r.Inoculum = none
		if len(e.risen) == 0 || areCommunities && e.isLeftOut() {
			r.Inoculum = s.inoculumOf(*r, e)
		}
	}

	metabolites, err := findChannels(s.Table.Set, o.Metabolites, option.Metabolite)
	if err != nil {
		return err
	}
	for _, c := range metabolites {
		s.Roles[c].Inoculum = none
	}
	s.chooseSpecies(all, areCommunities)
	species, err := findChannels(s.Table.Set, o.Species, option.Species)
	for _, c := range species {
		s.Roles[c].Inoculum = s.inoculumOf(s.Roles[c], all[c])
		s.Roles[c].IsSpecies = s.Roles[c].Inoculum != none
	}
	s.findContaminated(all)
	return err
}

// inoculumOf returns the predictor that says how much of a channel there is at the start, or none.
func (s *study) inoculumOf(r channelRole, e evidence) int {
	if r.Start != none {
		return r.Start
	}
	return findInoculum(s.Predictors, s.conditions, e.starts)
}

// findInoculum returns the layout column that is zero in just those samples in which a channel starts at zero, or none.
func findInoculum(predictors []predictor, conditions [][]float64, starts []float64) int {
	for k, p := range predictors {
		agrees := !p.categorical() && p.Low == 0 && p.High > 0
		for row := 0; agrees && row < len(starts); row++ {
			agrees = (conditions[row][k] == 0) == (starts[row] == 0)
		}
		if agrees {
			return k
		}
	}
	return none
}

// findChannels returns the indices of the channels that an option names.
func findChannels(set *curve.Set, names []string, o option.Option) ([]int, error) {
	var found []int
	for _, name := range names {
		channel, err := set.Channel(name)
		if err != nil {
			return nil, curve.Blame(o, err)
		}
		found = append(found, slices.Index(set.Channels, channel))
	}
	return found, nil
}

// chooseSpecies marks those of the inoculated channels that are in the unit of the others, and are not their total.
func (s *study) chooseSpecies(all []evidence, areCommunities bool) {
	inoculated := slice.Keep(slice.Indices(len(all)), func(c int) bool {
		return s.Roles[c].Inoculum != none && all[c].inoculum > 0
	})
	for _, c := range inoculated {
		others := slice.Keep(inoculated, func(other int) bool { return other != c })
		ratio := float64(otherUnitRatio)
		if len(all[c].atZero) > 0 {
			ratio = otherUnitIfOptional
		} else if areCommunities {
			ratio = otherUnitIfUniversal
		}
		inocula := slice.Map(others, func(other int) float64 { return all[other].inoculum })
		isInOtherUnit := all[c].inoculum > ratio*stats.Median(inocula)
		s.Roles[c].IsSpecies = !isInOtherUnit
	}
	for _, c := range speciesOf(s.Roles) {
		if len(all[c].atZero) == 0 && s.isTotal(c) {
			s.Roles[c].IsSpecies = false
		}
	}
	for _, c := range inoculated {
		if !s.Roles[c].IsSpecies && len(all[c].atZero) == 0 { // nothing shows that it cannot be made
			s.Roles[c].Inoculum = none
		}
	}
}

// isTotal reports whether a channel is the sum of the other species, as an optical density beside them is.
func (s *study) isTotal(channel int) bool {
	others := slice.Keep(speciesOf(s.Roles), func(c int) bool { return c != channel })
	if len(others) < 2 {
		return false
	}
	gaps := slice.Map(slice.Indices(s.Table.X.Rows), func(row int) float64 {
		own := s.Frame.Values(s.Table.X.Row(row), channel)
		return floats.Distance(own, s.sumOf(s.Table.X.Row(row), others), 1) / floats.Norm(own, 1)
	})
	return stats.Median(gaps) < totalWithin
}

// findContaminated lists the rows in which a species grows that was not inoculated, and warns of them.
func (s *study) findContaminated(all []evidence) {
	var names []string
	s.isContaminated = map[int]bool{}
	for c, e := range all {
		if s.Roles[c].Inoculum != none && len(e.risen) > 0 {
			names = append(names, s.Table.Set.Channels[c])
			maps.Copy(s.isContaminated, slice.SetOf(e.risen))
		}
	}
	if len(names) == 0 {
		return
	}
	ids := curve.IDsOf(slice.Pick(s.Table.Set.Samples, slices.Sorted(maps.Keys(s.isContaminated))))
	s.Table.Notes.Warnf(code.Contaminated,
		"%s grew where it was not inoculated, in %s (%s). It is forecast as zero there "+
			"and not scored, and the Lotka-Volterra model does not learn from those samples. For a metabolite, give %v.",
		text.List(names), text.Count(len(ids), "sample"), curve.IDs(ids), option.Metabolite.Among(names...))
}

// noteRoles says which channels were taken for species, where that matters.
func (s *study) noteRoles() {
	species := speciesOf(s.Roles)
	if len(species) < 2 || len(s.optionalSpecies()) == 0 && len(species) == len(s.Roles) {
		return
	}
	channels := s.Table.Set.Channels
	others := slice.Keep(slice.Indices(len(channels)), func(c int) bool { return !s.Roles[c].IsSpecies })
	s.Table.Notes.Assumef(code.SpeciesRecognised,
		"%s were taken for species, which stay at zero if they start there%s. To change that, give %v or %v.",
		text.List(slice.Pick(channels, species)),
		text.If(len(others) > 0, ", and "+text.List(slice.Pick(channels, others))+" for metabolites"),
		option.Metabolite.Among(channels...), option.Species.Among(channels...))
}

// areShares reports whether the species nearly always add up to 1 or to 100, as shares of sequencing reads do.
func (s *study) areShares() bool {
	const (
		nearlyAll = 0.9
		// within allows for rounding, and for reads of no known species.
		within = 0.02
	)
	var gaps []float64
	for row := range s.Table.X.Rows {
		for _, total := range s.sumOf(s.Table.X.Row(row), speciesOf(s.Roles))[1:] {
			gaps = append(gaps, min(math.Abs(total-1), math.Abs(total/100-1)))
		}
	}
	return stats.Quantile(gaps, nearlyAll) < within
}
