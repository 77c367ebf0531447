package glv

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/slice"
)

// The steps by which the slopes are carried forward. They only steer the descent, and so need not be exact.
const (
	// stepsPerFoldChange keeps each step well inside the time in which the quickest member grows by a factor of e.
	stepsPerFoldChange = 1.5
	fewestSteps        = 16
	mostSteps          = 400
)

// course is the logarithm of each member's density at each of a culture's times.
type course struct {
	logs [][]float64
	// slopes[time][member] has the slopes of that logarithm by the subsystem's rates, in the order of a prior's.
	slopes [][][]float64
}

// follow returns the course of a culture, without slopes.
func (s subsystem) follow(c culture) (course, error) {
	logs := make([][]float64, len(c.times))
	err := s.solve(c.start, c.times, func(point int, state []float64) { logs[point] = slices.Clone(state) })
	return course{logs: logs}, err
}

// followWithSlopes returns the course of a culture, and how that depends on the rates.
func (s subsystem) followWithSlopes(c culture) (course, error) {
	ends := s.stepEnds(c.times)
	var times []float64 // the middle and the end of each step
	previous := 0.0
	for _, end := range ends {
		times = append(times, (previous+end)/2, end)
		previous = end
	}

	var followed course
	carrier := newCarrier(s)
	err := s.solve(c.start, times, func(point int, logs []float64) {
		if isMiddle := point%2 == 0; isMiddle {
			carrier.step(logs, 2*(times[point+1]-times[point]))
		} else if times[point] == c.times[len(followed.logs)] {
			followed.logs = append(followed.logs, slices.Clone(logs))
			followed.slopes = append(followed.slopes, slice.Map(carrier.slopes, slices.Clone))
		}
	})
	return followed, err
}

// stepEnds returns some times with others between them, so that no step is too long.
func (s subsystem) stepEnds(times []float64) []float64 {
	last := times[len(times)-1]
	quickest := floats.Norm(s.growth, math.Inf(1))
	longest := last / min(mostSteps, max(fewestSteps, stepsPerFoldChange*quickest*last))
	var ends []float64
	previous := 0.0
	for _, t := range times {
		steps := math.Ceil((t - previous) / longest)
		for step := 1.0; step < steps; step++ {
			ends = append(ends, previous+(t-previous)*step/steps)
		}
		ends = append(ends, t)
		previous = t
	}
	return ends
}

// carrier takes the slopes of the members' logarithms through time, by the linearised equations.
type carrier struct {
	subsystem
	slopes [][]float64
	next   [][]float64
	// change[i][j] is what a change in member j's logarithm adds to member i's over one step, to first order.
	change [][]float64
	// inputs has the densities and a one, which are what a member's rates are multiplied by.
	inputs []float64
}

func newCarrier(s subsystem) *carrier {
	members := len(s.growth)
	rows := func(width int) [][]float64 {
		return slice.Map(s.growth, func(float64) []float64 { return make([]float64, width) })
	}
	return &carrier{
		subsystem: s,
		slopes:    rows(members * (members + 1)),
		next:      rows(members * (members + 1)),
		change:    rows(members),
		inputs:    slices.Repeat([]float64{1}, members+1),
	}
}

// step advances the slopes by so many hours, to second order, given the logarithms in the middle of the step.
func (c *carrier) step(logs []float64, hours float64) {
	for j, logarithm := range logs {
		c.inputs[j] = c.density(j, logarithm)
		for i := range c.change {
			c.change[i][j] = 0
			if logarithm < c.logCeilings[j] {
				c.change[i][j] = hours * c.effects[i][j] * c.inputs[j]
			}
		}
	}
	for i, next := range c.next {
		copy(next, c.slopes[i])
		for j, direct := range c.change[i] {
			indirect := 0.0
			for between, first := range c.change[i] {
				indirect += first * c.change[between][j] / 2
			}
			floats.AddScaled(next, direct+indirect, c.slopes[j])

			share := direct / 2
			if i == j {
				share++
			}
			floats.AddScaled(next[j*len(c.inputs):][:len(c.inputs)], hours*share, c.inputs)
		}
	}
	c.slopes, c.next = c.next, c.slopes
}
