package glv

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/cholesky"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The descent.
const (
	// A fit takes rounds of stepsPerRound steps, and measures the noise and the spreads anew after each.
	mostRounds    = 12
	stepsPerRound = 3
	// settledChange is the change in the logarithm of each spread and each noise, at which no round follows.
	settledChange = 0.04
	// settledCost is the fall in χ² at which no step follows in a round.
	settledCost = 0.5
	// refitSteps bring a fit to rest after some of its communities are taken away.
	refitSteps = 4

	// Damping multiplies the prior's precision, which shortens a step most where the readings say least.
	firstDamping  = 1
	dampingFactor = 4
	mostDamping   = 1e9

	// The spreads stay within these bounds, and change by at most mostSpreadChange in a round.
	leastSpread      = 0.01
	mostSpread       = 5
	mostSpreadChange = 2
)

// pairFreedom is the degrees of freedom of Student's t, which the pairs' own parts follow. A few strong interactions
// among many weak ones are then not shrunk with them.
const pairFreedom = 4

var errCannotFit = curve.Errorf(code.SolutionDiverges,
	"the Lotka-Volterra model cannot follow these communities; check that each channel is the density of a species")

// Fit is a model, and what its communities leave uncertain in it.
type Fit struct {
	prior    *prior
	cultures []culture
	// densities has each species' typical one.
	densities []float64
	unknowns  []float64
	spreads   [kinds]float64
	// widths has each unknown's prior variance, as a multiple of its kind's.
	widths  []float64
	noise   noise
	damping float64
	// root has a row for each unknown. The products of its rows are the unknowns' covariances.
	root cholesky.Rows
}

// New fits a model to communities of the same list of species. At least one must have a reading after its start.
func New(ctx context.Context, communities []Community) (*Fit, error) {
	cultures := culturesOf(communities)
	if len(cultures) == 0 {
		return nil, errCannotFit
	}
	species := len(communities[0].Start)
	typical := sizesOf(cultures, species)
	f := &Fit{
		prior:     newPrior(typical),
		cultures:  cultures,
		densities: typical.density,
		spreads:   firstSpreads,
		noise:     firstNoise(species),
		damping:   firstDamping,
	}
	f.unknowns = make([]float64, len(f.prior.kindOf))
	f.widths = slices.Repeat([]float64{1}, len(f.unknowns))

	var last Fit // a round that fails leaves the one before it
	for round := range mostRounds {
		equations, err := f.descend(ctx, stepsPerRound)
		factor := cholesky.New(len(f.unknowns))
		if err != nil || !factor.Set(f.precision(equations, 0)) {
			if round > 0 && ctx.Err() == nil {
				return &last, nil
			}
			return nil, cmp.Or(ctx.Err(), errCannotFit)
		}
		f.root = factor.InverseRoot()
		last = *f
		if f.relearnSpreads() < settledChange {
			break
		}
	}
	return f, nil
}

func culturesOf(communities []Community) []culture {
	return slice.Keep(slice.Map(communities, cultureOf), func(c culture) bool { return len(c.times) > 0 })
}

// Model returns the best estimate of the rates.
func (f *Fit) Model() *Model { return f.prior.model(f.unknowns) }

// Refit returns the model of other communities, such as a part of the fit's own, under the same spreads and noise.
// It takes far less time than New.
func (f *Fit) Refit(ctx context.Context, communities []Community) (*Model, error) {
	other := *f
	other.cultures = culturesOf(communities)
	other.damping = 0
	_, err := other.descend(ctx, refitSteps)
	return other.Model(), err
}

// descend takes up to so many Levenberg-Marquardt steps, and returns the equations of the last.
func (f *Fit) descend(ctx context.Context, steps int) (equations normalEquations, err error) {
	for range steps {
		equations, err = f.linearise(ctx)
		if err != nil {
			return normalEquations{}, err
		}
		if f.step(equations) < settledCost {
			break
		}
	}
	return equations, nil
}

// step raises the damping until a step lowers the cost, and returns by how much.
func (f *Fit) step(equations normalEquations) float64 {
	const leastDamping = 0.01
	before := f.cost(f.unknowns)
	factor := cholesky.New(len(f.unknowns))
	for damping := f.damping; damping < mostDamping; damping = max(leastDamping, damping*dampingFactor) {
		if !factor.Set(f.precision(equations, damping)) {
			continue
		}
		next := slices.Clone(f.unknowns)
		floats.Sub(next, factor.Solve(equations.gradient))
		if after := f.cost(next); after < before {
			f.unknowns = next
			f.damping = damping / dampingFactor
			return before - after
		}
	}
	return 0
}

// priorPrecision returns one over the prior variance of an unknown.
func (f *Fit) priorPrecision(unknown int) float64 {
	spread := f.spreads[f.prior.kindOf[unknown]]
	return 1 / (spread * spread * f.widths[unknown])
}

// precision returns what the readings and the prior together say of the unknowns.
func (f *Fit) precision(equations normalEquations, damping float64) cholesky.Entries {
	return func(row, column int) float64 {
		if row == column {
			return equations.information[row][row] + (1+damping)*f.priorPrecision(row)
		}
		return equations.information[row][column]
	}
}

// cost returns the χ² of the readings and the prior. It is infinite if the equations cannot be solved.
func (f *Fit) cost(unknowns []float64) float64 {
	curves, err := f.residualsBySpecies(unknowns)
	if err != nil {
		return math.Inf(1)
	}
	sum := 0.0
	for species, own := range curves {
		for _, residuals := range own {
			f.noise.whiten(species, residuals)
			sum += floats.Dot(residuals, residuals)
		}
	}
	for unknown, value := range unknowns {
		sum += value * value * f.priorPrecision(unknown)
	}
	return sum
}

// residualsBySpecies returns the residuals of each species' curves.
func (f *Fit) residualsBySpecies(unknowns []float64) ([][][]float64, error) {
	model := f.prior.model(unknowns)
	curves := make([][][]float64, f.prior.species)
	for _, c := range f.cultures {
		s := model.subsystem(c.members)
		followed, err := s.follow(c)
		if err != nil {
			return nil, err
		}
		for k, species := range c.members {
			residuals, _ := f.compare(c, k, followed)
			curves[species] = append(curves[species], residuals)
		}
	}
	return curves, nil
}

// relearnSpreads moves the spreads and the noise toward those under which the readings are likeliest, by MacKay's
// rule. It returns the largest change in any of their logarithms.
func (f *Fit) relearnSpreads() float64 {
	var squares, determined [kinds]float64
	for unknown, k := range f.prior.kindOf {
		row := f.root.Row(unknown)
		square, variance := f.unknowns[unknown]*f.unknowns[unknown], floats.Dot(row, row)
		squares[k] += square / f.widths[unknown]
		determined[k] += 1 - variance*f.priorPrecision(unknown)
		if k == pairKind {
			f.widths[unknown] = (pairFreedom + (square+variance)/(f.spreads[k]*f.spreads[k])) / (pairFreedom + 1)
		}
	}
	change := 0.0
	for k := range commonKind { // the common unknowns are too few to show their spread
		// One unknown's worth of the first spread steadies a kind that has few.
		spread := math.Sqrt((squares[k] + firstSpreads[k]*firstSpreads[k]) / (determined[k] + 1))
		spread = min(mostSpread, f.spreads[k]*mostSpreadChange, max(leastSpread, f.spreads[k]/mostSpreadChange, spread))
		change = max(change, math.Abs(math.Log(spread/f.spreads[k])))
		f.spreads[k] = spread
	}

	measured := f.likeliestNoise(floats.Sum(determined[:]))
	for species, sd := range measured.sd {
		change = max(change, math.Abs(math.Log(sd/f.noise.sd[species])))
	}
	f.noise = measured
	return change
}
