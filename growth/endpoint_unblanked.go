package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// darkestUsualBroth is an optical density that the usual broths, from M9 to BHI, stay below in a plastic well.
const darkestUsualBroth = 0.2

// mediumWithoutBlanks returns what the cultures show of their medium, on a plate that was read once.
func (p *endpointPlate) mediumWithoutBlanks() endpointMedium {
	if len(p.cultures) == 0 {
		return unknownMedium()
	}
	if p.Background == BlanksOnly {
		p.assumef(code.NothingSubtracted, "There are no blanks, and nothing was subtracted.")
		return exactMedium(0)
	}
	clearest := p.clearestCultures()
	level := stats.Median(signals(clearest))
	switch {
	case p.isAlreadyBlanked():
		return p.takeAsBlanked(clearest)
	case p.holdsNoGrowth(clearest, level):
		p.warnf(code.FlatWellsAsBlanks, "There is no clean blank, so the clearest wells stood in: %s at about %.3g (%s). "+
			"If those are turbid, or the data is already blanked, give the medium's reading with %v.",
			text.Count(len(clearest), "well"), level, endpointIDs(clearest), option.Background)
		return p.boundedMedium(clearest, interval{value: level, low: p.leastMedium(), high: level})
	}
	highest := level
	if p.isDensity && p.strainsFallingTo(clearest, 1) == 0 { // the clearest wells may then be fully grown
		highest = min(level, darkestMedium)
	}
	p.warnf(code.BlankMissing, "There is no clean blank, and nothing shows how much of a reading is medium: "+
		"the clearest wells read about %.3g (%s). So final_od is empty, and final_reading has the readings as they are. "+
		"Name a well of sterile medium with %v, or give its reading with %v. If the data is already blanked, give %v.",
		level, endpointIDs(clearest), option.Blank, option.Background, option.Background.Set("none"))
	medium := p.boundedMedium(clearest, interval{value: math.NaN(), low: p.leastMedium(), high: highest})
	medium.noise = 0 // the scatter of wells that may have grown is not the reader's
	return medium
}

// contradicts reports whether the cultures show a medium that differs from that of another medium's blanks.
func (p *endpointPlate) contradicts(other endpointMedium) bool {
	clearest := p.clearestCultures()
	level := stats.Median(signals(clearest))
	margin := p.scaled(densityDrift)
	return level < other.value-margin || level > other.value+margin && p.holdsNoGrowth(clearest, level)
}

// leastMedium returns the least that a medium can read before it is blanked.
func (p *endpointPlate) leastMedium() float64 {
	if p.isDensity {
		return clearMedium
	}
	return 0
}

func (p *endpointPlate) boundedMedium(clearest []*endpointWell, level interval) endpointMedium {
	return endpointMedium{
		interval: level,
		noise:    noiseBetween(clearest),
		shared:   []SharedError{{Source: clearest[0].Sample.ID, Share: 1, Bounded: true}},
		flags:    BlankStandIn,
	}
}

// clearestCultures returns the lowest group of cultures that read alike. It passes over a stray that reads a little
// lower, as a half-empty well does. There must be at least one culture.
func (p *endpointPlate) clearestCultures() []*endpointWell {
	const (
		// Wells without growth lie within this optical density of their median, on all but noisy plates.
		usualReach = 0.015
		// A group is strays if it has under one part in this many of the wells of a group just above it.
		strayParts = 3
		// The group's width follows its own scatter, and has settled after this many rounds.
		rounds = 4
	)
	within := func(centre, reach float64) []*endpointWell {
		return slice.Keep(p.cultures, func(w *endpointWell) bool { return math.Abs(w.signal-centre) <= reach })
	}
	reach, farthest := p.scaled(usualReach), p.scaled(VisibleGrowth)
	lowest := slices.Sorted(slices.Values(signals(within(slices.Min(signals(p.cultures)), farthest))))
	sizes := slice.Map(lowest, func(centre float64) int { return len(within(centre, reach)) })
	largest := slices.Max(sizes)
	first := slices.IndexFunc(sizes, func(size int) bool { return strayParts*size >= largest })

	group := within(lowest[first], reach)
	for range rounds {
		scatter := significantErrors * stats.Spread(signals(group))
		group = within(stats.Median(signals(group)), min(max(reach, scatter), farthest))
	}
	return group
}

// isAlreadyBlanked reports whether the channel's name says so, or the cultures read lower than any well of medium does.
func (p *endpointPlate) isAlreadyBlanked() bool {
	// In other units than optical density, a level under this share of the highest signal matters little.
	const negligibleShare = 0.05
	if p.namedBlanked || slices.Min(signals(p.cultures)) < 0 {
		return true
	}
	level := stats.Median(signals(p.clearestCultures()))
	if !p.isDensity {
		return level <= p.scaled(negligibleShare)
	}
	// A single 0 may have been typed for a well that was not read.
	belowAnyPlate := slice.Keep(signals(p.cultures), func(signal float64) bool { return signal < emptyPlate })
	return level < clearMedium || len(belowAnyPlate) > 1
}

// takeAsBlanked subtracts nothing. It takes the clearest cultures, which may show the noise.
func (p *endpointPlate) takeAsBlanked(clearest []*endpointWell) endpointMedium {
	if p.namedBlanked {
		p.assumef(code.NothingSubtracted,
			"There are no blanks, and the channel's name says that it is already blanked, so nothing was subtracted.")
	} else {
		p.assumef(code.NothingSubtracted, "There are no blanks. The clearest wells read about 0, "+
			"so the data looks already blanked, and nothing was subtracted.")
	}
	medium := exactMedium(0)
	// Values scatter about 0 by noise alone only if some are negative. Counts near 0 differ by growth.
	if slices.Min(signals(clearest)) < 0 {
		medium.noise = noiseBetween(clearest)
	}
	return medium
}

// holdsNoGrowth reports whether the clearest cultures can stand in for blanks: either they leave no room for cells
// that would matter, or they form the plateau of a dilution series.
func (p *endpointPlate) holdsNoGrowth(clearest []*endpointWell, level float64) bool {
	const (
		// Cells under this share of the best growth matter little, provided that they are far from visible.
		negligibleShare = 0.05
		// A strain that reads alike under this many treatments, and grows under others, has stopped growing.
		plateauTreatments = 3
		// A level above that of the usual broths may be trailing growth, unless this many strains share it.
		strainsForDarkBroth = 3
	)
	negligible := min(max(negligibleShare*(p.top-level), densityDrift), contaminatedRise)
	mayBeDry := len(clearest[0].contents()) == 0 // without a layout, nothing says that the well was filled
	if p.isDensity && level-clearMedium <= negligible && !mayBeDry {
		return true
	}
	strains := p.strainsFallingTo(clearest, plateauTreatments)
	isUsual := level <= p.scaled(darkestUsualBroth)
	return p.isPlateau(clearest, level) && (isUsual && strains > 0 || strains >= strainsForDarkBroth)
}

// isPlateau reports whether the clearest cultures agree as closely as wells of medium do, and stand apart from the
// rest. The low end of a smooth range of growth does not.
func (p *endpointPlate) isPlateau(clearest []*endpointWell, level float64) bool {
	justAbove := slice.Keep(p.cultures, func(w *endpointWell) bool {
		return w.signal > level && w.signal < level+p.scaled(VisibleGrowth) && !slices.Contains(clearest, w)
	})
	return stats.Spread(signals(clearest)) <= p.scaled(densityDrift) && len(justAbove) < len(clearest)
}

// strainsFallingTo counts the strains that are among the clearest cultures under so many treatments, and clearly
// denser under another.
func (p *endpointPlate) strainsFallingTo(clearest []*endpointWell, treatments int) int {
	// A culture is clearly denser than the clearest if it is visibly so, and reads this many times as high.
	const leastRatio = 1.5
	level := stats.Median(signals(clearest))
	denser := max(level+p.scaled(VisibleGrowth), leastRatio*level)
	ofStrain := slice.Keep(p.columns, func(column string) bool { return role.Of(column) == role.Unit })
	ofTreatment := slice.Keep(p.columns, func(column string) bool {
		return role.Of(column) == role.Treatment && !role.IsIdentifier(column)
	})
	falls := func(strain []*endpointWell) bool {
		atLevel := slice.Keep(strain, func(w *endpointWell) bool { return slices.Contains(clearest, w) })
		return len(groupEndpoints(atLevel, ofTreatment)) >= treatments && slices.Max(signals(strain)) > denser
	}
	return slice.Count(groupEndpoints(p.cultures, ofStrain), falls)
}
