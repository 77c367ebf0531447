package glv

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/cholesky"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// normalEquations is a sum of squares to second order: half its slopes, and half its curvatures.
type normalEquations struct {
	gradient    []float64
	information [][]float64
}

func newNormalEquations(size int) normalEquations {
	gradient := make([]float64, size)
	information := slice.Map(gradient, func(float64) []float64 { return make([]float64, size) })
	return normalEquations{gradient: gradient, information: information}
}

// compare returns the residuals of one member's curve, and their slopes if the course has any.
func (f *Fit) compare(c culture, member int, followed course) (residuals []float64, slopes [][]float64) {
	species := c.members[member]
	offset := f.noise.offset * f.densities[species]
	logCeiling := math.Log(f.prior.ceilings[species])
	readings := c.curves[member]
	for i, hours := range readings.Time {
		point, _ := slices.BinarySearch(c.times, hours)
		logarithm := followed.logs[point][member]
		density := kernel.Exp(min(logarithm, logCeiling))
		beyondCeiling := max(0, logarithm-logCeiling) // this still counts, so that the descent can come back
		residuals = append(residuals, math.Log((density+offset)/(readings.Value[i]+offset))+beyondCeiling)
		if followed.slopes != nil {
			floats.Scale(density/(density+offset), followed.slopes[point][member])
			slopes = append(slopes, followed.slopes[point][member])
		}
	}
	return residuals, slopes
}

// linearise returns the equations of the unknowns. The gradient includes the prior's, and the information does not.
func (f *Fit) linearise(ctx context.Context) (normalEquations, error) {
	model := f.Model()
	ofRates := newNormalEquations(len(f.prior.rates))
	for _, c := range f.cultures {
		if err := ctx.Err(); err != nil {
			return normalEquations{}, err
		}
		followed, err := model.subsystem(c.members).followWithSlopes(c)
		if err != nil {
			return normalEquations{}, errCannotFit
		}
		f.addCulture(ofRates, c, followed)
	}

	equations := f.prior.ofUnknowns(ofRates, f.unknowns)
	for unknown, value := range f.unknowns {
		equations.gradient[unknown] += value * f.priorPrecision(unknown)
	}
	return equations, nil
}

// addCulture adds one culture's readings to the equations of the rates.
func (f *Fit) addCulture(ofRates normalEquations, c culture, followed course) {
	var residuals []float64
	var slopes [][]float64
	for k, species := range c.members {
		ownResiduals, ownSlopes := f.compare(c, k, followed)
		f.noise.whiten(species, ownResiduals)
		f.noise.whitenSlopes(species, ownSlopes)
		residuals = append(residuals, ownResiduals...)
		slopes = append(slopes, ownSlopes...)
	}

	places := f.prior.placesOf(c.members)
	byRate := cholesky.NewRows(len(places), len(residuals))
	for own, place := range places {
		row := byRate.Row(own)
		for reading := range row {
			row[reading] = slopes[reading][own]
		}
		ofRates.gradient[place] += floats.Dot(row, residuals)
	}
	byRate.Products(func(own, earlier int, product float64) {
		ofRates.information[places[own]][places[earlier]] += product
	})
}

// placesOf lists the places among all the rates of those of some members, rising.
func (p *prior) placesOf(members []int) []int {
	var places []int
	for _, i := range members {
		for _, j := range members {
			places = append(places, p.effectIndex(i, j))
		}
		places = append(places, p.growthIndex(i))
	}
	return places
}

// ofUnknowns turns the equations of the rates, of whose information it reads the lower half, into the unknowns'.
func (p *prior) ofUnknowns(ofRates normalEquations, unknowns []float64) normalEquations {
	equations := newNormalEquations(len(p.kindOf))
	byUnknown := make([]float64, len(p.kindOf))
	slopes := slice.Map(p.rates, func(r rate) []term { return r.slopes(unknowns) })
	for place, own := range slopes {
		clear(byUnknown)
		for other, others := range slopes {
			information := ofRates.information[max(place, other)][min(place, other)]
			for _, t := range others {
				byUnknown[t.unknown] += t.weight * information
			}
		}
		for _, t := range own {
			equations.gradient[t.unknown] += t.weight * ofRates.gradient[place]
			floats.AddScaled(equations.information[t.unknown], t.weight, byUnknown)
		}
	}
	return equations
}
