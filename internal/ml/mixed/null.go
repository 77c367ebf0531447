package mixed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/cholesky"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// kinship is the covariance of some strains' centred genotypes, scaled to a mean variance of 1.
type kinship struct {
	distances matrix.Matrix
	// means has each strain's mean distance, less half the mean of all.
	means []float64
	scale float64
}

// newKinship takes the Hamming distances between the strains. Those are squared Euclidean ones, so once centred by row
// and by column they give the products of the centred genotypes.
func newKinship(distances matrix.Matrix) kinship {
	k := kinship{distances: distances}
	k.means, _ = distances.Moments(slice.Indices(distances.Rows))
	grandMean := stats.Mean(k.means)
	floats.AddConst(-grandMean/2, k.means)
	if grandMean > 0 { // Clones have no kinship beyond what the intercept takes.
		k.scale = 1 / grandMean
	}
	return k
}

// covariance returns that of a trait which owes the given share of its variance to kinship.
func (k kinship) covariance(heritability float64) cholesky.Entries {
	weight := heritability * k.scale
	return func(i, j int) float64 {
		shared := weight * (k.means[i] + k.means[j] - float64(k.distances.Data[i*k.distances.Width+j]))
		if i == j {
			return shared + 1 - heritability
		}
		return shared
	}
}

// null is the model of some strains' values in which no feature has an effect of its own.
type null struct {
	kinship kinship
	values  []float64
	// fixed has the intercept and the covariates, none of which the others explain.
	fixed  [][]float64
	factor *cholesky.Factor

	// The rest are for the heritability that was last tried. Its vectors are whitened.
	heritability float64
	// basis is orthonormal, and spans the fixed effects.
	basis [][]float64
	// residuals are what those leave of the values.
	residuals []float64
}

// fitNull finds the heritability by restricted maximum likelihood.
func fitNull(ctx context.Context, distances matrix.Matrix, values []float64, covariates [][]float64) (*null, error) {
	// The log odds of the heritability are searched to these limits, which are about 0.0001 and 0.9999.
	const mostLogOdds = 9
	// Kinship must lower the deviance by this much, as by Akaike's criterion. A heritability that is fitted to noise
	// takes up the very differences between clades that chance gives, and leaves 3.5% of the P values under 0.05.
	const leastGain = 2
	intercept := slices.Repeat([]float64{1}, len(values))
	n := &null{kinship: newKinship(distances), values: values, factor: cholesky.New(len(values))}
	for _, vector := range slices.Concat([][]float64{intercept}, covariates) {
		n.fixed, _ = extendBasis(n.fixed, slices.Clone(vector))
	}
	deviance := func(logOdds float64) float64 {
		if ctx.Err() != nil {
			return 0
		}
		return n.try(1 / (1 + math.Exp(-logOdds)))
	}
	withoutKinship := n.try(0)
	if withKinship := deviance(minimise(deviance, -mostLogOdds, mostLogOdds)); withKinship > withoutKinship-leastGain {
		n.try(0)
	}
	return n, ctx.Err()
}

// markerVariance returns the variance of the effect that the kinship allows each marker, where the trait's is 1.
func (n *null) markerVariance() float64 { return 2 * n.heritability * n.kinship.scale }

// freedom returns how many values are left over, once the fixed effects are known.
func (n *null) freedom() int { return len(n.values) - len(n.fixed) }

// try sets the heritability, and returns −2 times the restricted log likelihood, up to a constant.
func (n *null) try(heritability float64) float64 {
	if !n.factor.Set(n.kinship.covariance(heritability)) {
		return math.MaxFloat32
	}
	n.heritability = heritability
	whitened := n.factor.Whitened(slices.Concat([][]float64{n.values}, n.fixed))
	deviance := n.factor.LogDeterminant()
	n.basis = nil
	for _, vector := range whitened[1:] {
		var length float64
		n.basis, length = extendBasis(n.basis, vector)
		deviance += 2 * math.Log(length)
	}
	n.residuals = whitened[0]
	removeSpan(n.residuals, n.basis)
	return deviance + float64(n.freedom())*math.Log(n.sumOfSquares()+math.SmallestNonzeroFloat64)
}

func (n *null) sumOfSquares() float64 { return floats.Dot(n.residuals, n.residuals) }

// extendBasis adds what is new in a vector to an orthonormal basis, and returns the length of that. It changes the
// vector, and adds nothing if the basis spans it.
func extendBasis(basis [][]float64, vector []float64) ([][]float64, float64) {
	const rounding = 1e-8
	before := floats.Norm(vector, 2)
	removeSpan(vector, basis)
	length := floats.Norm(vector, 2)
	if length <= rounding*before {
		return basis, 0
	}
	floats.Scale(1/length, vector)
	return append(basis, vector), length
}

// removeSpan takes from a vector its part along each of an orthonormal basis.
func removeSpan(vector []float64, basis [][]float64) {
	for _, unit := range basis {
		floats.AddScaled(vector, -floats.Dot(vector, unit), unit)
	}
}
