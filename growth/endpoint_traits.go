package growth

import (
	"math"
)

// endpoint is what CorrectEndpoints found in a well.
type endpoint struct {
	// reading is the last, as it was read.
	reading float64
	// first is the reading at the start, or 0 if there was none.
	first float64
	// medium is what is subtracted besides first.
	medium endpointMedium
}

// endpointMedium is the level of a medium on an endpoint plate. Its value is NaN if only its limits are known.
type endpointMedium struct {
	interval
	// noise is the standard deviation between wells without growth, or 0 if nothing shows it.
	noise  float64
	shared []SharedError
	// flags say where a known level came from, if not from blanks.
	flags Flags
}

func exactMedium(level float64) endpointMedium {
	return endpointMedium{interval: interval{value: level, low: level, high: level}}
}

func unknownMedium() endpointMedium { return exactMedium(math.NaN()) }

func setMedium(wells []*endpointWell, medium endpointMedium) {
	for _, w := range wells {
		w.end.medium = medium
	}
}

// EndpointTraitTable returns the traits of a plate that was read too seldom for curves.
func EndpointTraitTable() []Trait {
	return []Trait{
		{
			Name:       "final_od",
			Label:      "Final density",
			Meaning:    "The last reading, less the background.",
			Direction:  HigherIsFitter,
			Of:         func(t Traits) float64 { return t.FinalRange.Best },
			rangeOf:    func(t Traits) Range { return t.FinalRange },
			WholeRun:   true,
			Normalised: true,
		},
		{
			Name:           "final_reading",
			Label:          "Uncorrected reading",
			Meaning:        "The last reading, with the medium's own still in it.",
			Direction:      HigherIsFitter,
			Of:             func(t Traits) float64 { return t.Reading },
			WholeRun:       true,
			IncludesMedium: true,
		},
	}
}

// measureEndpoint returns the traits of a culture from CorrectEndpoints.
func measureEndpoint(c Culture, o Options) Traits {
	t := Unmeasured()
	t.Flags = c.flags
	t.flagIf(c.Sample.Blank, Blank)
	t.Reading = c.end.reading
	t.LeastRise = c.minRise
	t.Resolution.Density = c.minRise / leastRiseInResolutions
	if t.Flags.has(NoData | TooFewReadings | Overflow) {
		t.Rise = math.NaN()
		return t
	}

	medium := c.end.medium
	signal := c.end.reading - c.end.first
	t.Shared = medium.shared
	t.FinalRange = Range{
		Low:              signal - medium.high,
		High:             signal - medium.low,
		Best:             signal - medium.value,
		AtLowBackground:  signal - medium.low,
		AtHighBackground: signal - medium.high,
		Tolerance:        math.Inf(1),
	}
	t = t.WithFinal(t.FinalRange.Best)
	isMediumKnown := !math.IsNaN(medium.value)
	t.flagIf(isMediumKnown, medium.flags)
	t.flagIf(!isMediumKnown, MediumUnknown)
	if c.Sample.Blank || o.NoRates {
		t.Flags &^= Clear
		return t
	}
	// An unused well may hold water or another medium, so it takes more than noise to show that something grew in it.
	looksUnused := t.Flags.has(Clear) || c.isDensity && t.Final < contaminatedRise
	if !isMediumKnown {
		looksUnused = c.isDensity && signal < darkestUsualBroth
	}
	if c.isUndescribed && looksUnused {
		t.Flags = t.Flags&^Clear | Empty
	}
	return t
}

// leastRiseInResolutions is how many times the resolution of a single reading makes the least rise that is growth.
const leastRiseInResolutions = 4

// WithFinal returns the traits that a well of an endpoint plate has if it ends at a density, such as one of the limits
// of its FinalRange.
func (t Traits) WithFinal(density float64) Traits {
	t.Final = density
	t.Rise = max(0, density)
	t.Flags &^= Clear
	t.flagIf(density <= t.LeastRise, Clear)
	return t
}
