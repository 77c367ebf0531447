package mixed

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/cholesky"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// side is the number of strains in a word of bits, and so in a square's rows and columns.
const side = kernel.SquareSide

// projection is the matrix P of a null model, which takes out kinship and the fixed effects. A feature g has the score
// gᵀPy and the information gᵀPg, and their ratio is its effect.
type projection struct {
	// weights is Py, padded to whole words.
	weights []float64
	// diagonal is that of P.
	diagonal []float64
	// squares hold the lower half of P in whole units, by the word of their rows and then of their columns. A number
	// below the diagonal is doubled, since it stands for the one above too.
	squares [][][]int32
	unit    float64
}

func (n *null) projection() *projection {
	strains := len(n.values)
	words := (strains + side - 1) / side
	p := &projection{weights: make([]float64, words*side), diagonal: make([]float64, strains)}
	root := n.factor.InverseRoot()
	alongBasis := cholesky.NewRows(strains, len(n.basis))
	for i := range strains {
		own := root.Row(i)[i:]
		p.weights[i] = floats.Dot(own, n.residuals[i:])
		for k, unit := range n.basis {
			alongBasis.Row(i)[k] = floats.Dot(own, unit[i:])
		}
	}

	squares := make([][][]float64, words)
	for word := range squares {
		for range word + 1 {
			squares[word] = append(squares[word], make([]float64, side*side))
		}
	}
	adding := func(sign float64) func(i, j int, product float64) {
		return func(i, j int, product float64) {
			if i == j {
				p.diagonal[i] += sign * product
			} else {
				product *= 2
			}
			squares[i/side][j/side][i%side*side+j%side] += sign * product
		}
	}
	root.Products(adding(1))
	alongBasis.Products(adding(-1))
	p.quantise(squares)
	return p
}

// quantise takes the finest unit at which no square's sum can overflow.
func (p *projection) quantise(squares [][][]float64) {
	// This leaves room for every number of a square to be rounded up.
	const mostUnits = math.MaxInt32 - side*side
	sizes := slice.Map(slices.Concat(squares...), func(square []float64) float64 { return floats.Norm(square, 1) })
	p.unit = max(slices.Max(sizes)/mostUnits, math.SmallestNonzeroFloat32)
	inUnits := func(square []float64) []int32 {
		return slice.Map(square, func(number float64) int32 { return int32(math.Round(number / p.unit)) })
	}
	p.squares = slice.Map(squares, func(ofWord [][]float64) [][]int32 { return slice.Map(ofWord, inUnits) })
}

// evidence is what some strains show of one pattern.
type evidence struct {
	score       float64
	information float64
	carriers    int
	// addedSquares is what the null model's sum of squares gains by leaving the pattern out of the kinship.
	addedSquares float64
}

func (e *evidence) add(other evidence) {
	e.score += other.score
	e.information += other.information
	e.carriers += other.carriers
	e.addedSquares += other.addedSquares
}

// without takes a random effect of the pattern itself out of the kinship, given its variance. By Sherman and
// Morrison's formula, that leaves the estimate as it is and takes as much from its variance.
func (e evidence) without(variance float64) evidence {
	const leastLeft = 1e-4 // Rounding could leave less than nothing.
	gain := 1 / max(1-variance*e.information, leastLeft)
	e.addedSquares = variance * gain * e.score * e.score
	e.score *= gain
	e.information *= gain
	return e
}

// evidenceOf takes some patterns with a column for each of the projection's strains.
func (p *projection) evidenceOf(patterns bitmat.Matrix) []evidence {
	all := make([]evidence, len(patterns.Rows))
	byWord := make([][]uint64, len(p.squares))
	for word := range byWord {
		byWord[word] = make([]uint64, len(patterns.Rows))
	}
	everyone := bitmat.NewRow(patterns.Width).Complement(patterns.Width)
	for k, pattern := range patterns.Rows {
		carriers := pattern.Count()
		all[k].carriers = carriers
		// The intercept makes a pattern and its complement alike but for the sign. The sparser is the quicker.
		sign, flip := 1.0, uint64(0)
		if 2*carriers > patterns.Width {
			sign, flip = -1, math.MaxUint64
		}
		for word, members := range pattern {
			members ^= flip & everyone[word]
			byWord[word][k] = members
			all[k].score += sign * sumOver(members, p.weights[word*side:])
		}
	}

	square := kernel.NewSquare(kernel.Best())
	units := make([]int64, len(patterns.Rows))
	for rowWord, squares := range p.squares {
		for columnWord, numbers := range squares {
			square.Load(numbers)
			square.AddSelected(units, byWord[rowWord], byWord[columnWord])
		}
	}
	for k, sum := range units {
		all[k].information = float64(sum) * p.unit
	}
	return all
}

// sumOver adds up the values at a word's members.
func sumOver(members uint64, values []float64) float64 {
	sum := 0.0
	for ; members != 0; members &= members - 1 {
		sum += values[bits.TrailingZeros64(members)]
	}
	return sum
}

// leastInformation is what a pattern needs to be tested. Any less could be the rounding of one that the covariates
// explain wholly.
func (p *projection) leastInformation() float64 {
	// The rounding errors of n²/8 numbers add up to about a tenth of n units.
	const unitsPerStrain = 10
	return unitsPerStrain * float64(len(p.diagonal)) * p.unit
}

// standardResiduals returns how far each strain lies from what the others predict of it, on one scale, or NaN.
func (p *projection) standardResiduals() []float64 {
	residuals := stats.Unknowns(len(p.diagonal))
	for i, information := range p.diagonal {
		if information > p.leastInformation() {
			residuals[i] = p.weights[i] / math.Sqrt(information)
		}
	}
	return residuals
}

// dense returns the whole of P.
func (p *projection) dense() matrix.Matrix {
	strains := len(p.diagonal)
	m := matrix.New(strains, strains)
	for i := range strains {
		for j := range i {
			half := float32(float64(p.squares[i/side][j/side][i%side*side+j%side]) * p.unit / 2)
			m.Row(i)[j], m.Row(j)[i] = half, half
		}
		m.Row(i)[i] = float32(p.diagonal[i])
	}
	return m
}
