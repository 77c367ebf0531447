package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Butyrate is the metabolite of a Pool's communities.
const Butyrate = "butyrate"

// Pool is some species that follow a Lotka-Volterra model. The first two make Butyrate as long as they are there.
type Pool struct {
	Names []string
	// Growth is per hour. Effects[i][j] is what a unit of species j adds to the growth rate of species i.
	Growth  []float64
	Effects [][]float64
}

// NewPool returns up to 26 species that mostly compete. Each strongly inhibits one other, and every third helps one.
func NewPool(species int, seed uint64) Pool {
	rng := rand.New(rand.NewPCG(seed, 0))
	var p Pool
	for i := range species {
		growth := 0.3 + 0.4*rng.Float64()
		capacity := 0.4 + 0.6*rng.Float64()
		effects := slice.Map(slice.Indices(species), func(int) float64 { return -0.2 * growth * rng.Float64() })
		effects[(i+1)%species] = -growth
		if i%3 == 0 {
			effects[(i+species/2)%species] = growth / 2
		}
		effects[i] = -growth / capacity
		p.Names = append(p.Names, "sp"+string(rune('A'+i)))
		p.Growth = append(p.Growth, growth)
		p.Effects = append(p.Effects, effects)
	}
	return p
}

// Inoculum is the starting density of each member of a community.
const Inoculum = 0.01

// Grow returns each species' density and last the Butyrate, at some rising times from 0, given the members.
func (p Pool) Grow(members []int, times []float64) [][]float64 {
	const (
		// stepsPerHour of the midpoint rule leave an error far below any noise.
		stepsPerHour = 50
		// production is the millimolar of Butyrate that a unit of a producer makes in an hour.
		production = 0.8
	)
	species := len(p.Names)
	rates := func(state []float64) []float64 {
		all := slice.Map(slice.Indices(species), func(i int) float64 {
			return state[i] * (p.Growth[i] + floats.Dot(p.Effects[i], state[:species]))
		})
		return append(all, production*(state[0]+state[1]))
	}
	state := make([]float64, species+1)
	for _, member := range members {
		state[member] = Inoculum
	}
	courses := make([][]float64, len(state))
	step := 0
	for _, hours := range times {
		for ; step < int(math.Round(hours*stepsPerHour)); step++ {
			middle := floats.AddScaledTo(make([]float64, len(state)), state, 0.5/stepsPerHour, rates(state))
			floats.AddScaled(state, 1.0/stepsPerHour, rates(middle))
		}
		for c, value := range state {
			courses[c] = append(courses[c], value)
		}
	}
	return courses
}

// Communities returns so many different ones, of two members or more. There must be well over that many to choose
// from. Readings after the start have errors of the given share.
func (p Pool) Communities(count int, times []float64, noise float64, seed uint64) *curve.Set {
	rng := rand.New(rand.NewPCG(seed, 1))
	set := &curve.Set{Channels: append(slices.Clone(p.Names), Butyrate)}
	isGrown := map[string]bool{}
	for len(set.Samples) < count {
		members := rng.Perm(len(p.Names))[:2+rng.IntN(len(p.Names)/2)]
		slices.Sort(members)
		id := strings.Join(slice.Pick(p.Names, members), "-")
		if isGrown[id] {
			continue
		}
		isGrown[id] = true
		sample := curve.Sample{ID: id, Name: id, Series: map[string]curve.Series{}}
		for c, readings := range p.Grow(members, times) {
			for i := 1; i < len(readings); i++ {
				readings[i] *= math.Exp(noise * rng.NormFloat64())
			}
			sample.Series[set.Channels[c]] = curve.Series{Time: times, Value: readings}
		}
		set.Samples = append(set.Samples, sample)
	}
	return set
}
