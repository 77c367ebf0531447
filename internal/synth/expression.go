package synth

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
)

// Fluorimeter reads a reporter's channel beside the optical density.
type Fluorimeter struct {
	// Medium is the signal of a sterile well, and OwnPerDensity that of unlabelled cells per density.
	Medium        float64
	OwnPerDensity float64
	// Noise is the standard deviation of a reading near the medium's, and Share what it gains with the signal.
	Noise float64
	Share float64
	// Delay is the hours by which each reading follows that of the density.
	Delay float64
}

// TypicalFluorimeter reads a green protein four minutes after the density.
var TypicalFluorimeter = Fluorimeter{Medium: 2000, OwnPerDensity: 3000, Noise: 15, Share: 0.003, Delay: 4.0 / 60}

// Read returns the readings of a culture, given its density and its reporter's signal, at the times of the density's.
func (f Fluorimeter) Read(rng *rand.Rand, clock []float64, density, reporter func(t float64) float64) curve.Series {
	var s curve.Series
	for _, hours := range clock {
		t := hours + f.Delay
		signal := f.OwnPerDensity*density(t) + reporter(t)
		s.Time = append(s.Time, t)
		s.Value = append(s.Value, math.Round(f.Medium+signal+math.Hypot(f.Noise, f.Share*signal)*rng.NormFloat64()))
	}
	return s
}

// Protein is a reporter that is made at some rate, matures and is degraded. Its rates are per hour, and 0 leaves
// maturation or decay out.
type Protein struct {
	// Activity is the signal that is made per density and hour.
	Activity       func(t float64) float64
	MaturationRate float64
	DecayRate      float64
}

// Course integrates the protein in a culture for so many hours, and returns its signal at any time within them.
func (p Protein) Course(density func(t float64) float64, hours float64) func(t float64) float64 {
	const step = 0.002
	course := curve.Series{Time: []float64{0}, Value: []float64{0}}
	var dark, bright float64
	for course.End() < hours {
		middle := course.End() + step/2
		dark += step * (p.Activity(middle)*density(middle) - p.DecayRate*dark)
		matured := dark
		if p.MaturationRate > 0 {
			matured *= step * p.MaturationRate
		}
		dark -= matured
		bright += matured - step*p.DecayRate*bright
		course.Time = append(course.Time, course.End()+step)
		course.Value = append(course.Value, bright)
	}
	return course.At
}

// The channels of a plate with reporters.
const (
	Green = "GFP"
	Red   = "mCherry"
)

// Reporters returns a plate with unlabelled cells, and cells whose GFP an inducer raises 20-fold, with an EC50 of 50
// µM.
// Their mCherry is constant. Without inducer, GFP is 2,000 per OD.
func Reporters(rng *rand.Rand) *curve.Set {
	const (
		labelledRows = 3
		basal        = 2000
		fold         = 20
		ec50         = 50
		redLevel     = 8000
	)
	doses := []float64{0, 2, 5, 10, 20, 35, 50, 75, 100, 200, 500, 1000}
	type levels struct{ green, red float64 }
	var cultures []Culture
	var ofWells []levels
	reader := Typical
	reader.Hours = 16
	set := plateOf(rng, reader, []string{"strain", "IPTG (µM)"}, labelledRows+1, func(row, column int) well {
		dose := doses[column]
		culture := Culture{Rate: varied(rng, 0.8, 0.02), Lag: 1, Inoculum: 0.01, Capacity: varied(rng, 1, 0.03)}
		cultures = append(cultures, culture)
		if row == labelledRows {
			ofWells = append(ofWells, levels{})
			return well{values: []string{"unlabelled", "0"}, density: culture.At}
		}
		induced := dose * dose / (dose*dose + ec50*ec50)
		ofWells = append(ofWells, levels{
			green: varied(rng, basal*(1+(fold-1)*induced), 0.03),
			red:   varied(rng, redLevel, 0.03),
		})
		return well{values: []string{"Plac-GFP", fmt.Sprint(dose)}, density: culture.At}
	})
	set.Channels = append(set.Channels, Green, Red)
	red := Fluorimeter{Medium: 300, OwnPerDensity: 100, Noise: 8, Share: 0.003, Delay: 7.0 / 60}
	for i, sample := range set.Samples {
		culture, level := Culture{}, levels{}
		if !sample.Blank {
			culture, level = cultures[i], ofWells[i]
		}
		clock := sample.Series[Channel].Time
		sample.Series[Green] = TypicalFluorimeter.Read(rng, clock, culture.At, func(t float64) float64 {
			return level.green * culture.At(t)
		})
		sample.Series[Red] = red.Read(rng, clock, culture.At, func(t float64) float64 { return level.red * culture.At(t) })
	}
	return set
}
