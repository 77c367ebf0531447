package synth

import "math"

// Stage is a stretch of time in which a culture grows or dies at one rate, per hour.
type Stage struct {
	Hours float64
	Rate  float64
}

// Course is a culture that goes through some stages, and then stands still.
type Course struct {
	Inoculum float64
	Stages   []Stage
}

// At returns the density after t hours.
func (c Course) At(t float64) float64 {
	density := c.Inoculum
	for _, stage := range c.Stages {
		density *= math.Exp(stage.Rate * min(max(t, 0), stage.Hours))
		t -= stage.Hours
	}
	return density
}

// Fold returns the stage in which the density changes by a factor, at a rate that is above 0 even for a loss.
func Fold(factor, rate float64) Stage {
	logFold := math.Log(factor)
	return Stage{Hours: math.Abs(logFold) / rate, Rate: math.Copysign(rate, logFold)}
}

// Wait returns the stage in which nothing changes.
func Wait(hours float64) Stage { return Stage{Hours: hours} }

// Start returns the time at which a stage begins, by its index.
func (c Course) Start(stage int) float64 {
	hours := 0.0
	for _, earlier := range c.Stages[:stage] {
		hours += earlier.Hours
	}
	return hours
}
