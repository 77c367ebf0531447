package mixed

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// population has clades, within which a few calls differ. Its trait owes a little to every pattern, and much to noise.
func population(tb testing.TB, seed uint64, strains, patterns int) Data {
	tb.Helper()
	const cladeSize = 10
	rng := rand.New(rand.NewPCG(seed, 0))
	d := Data{Patterns: bitmat.New(patterns, strains), Strains: slice.Indices(strains), Values: make([]float64, strains)}
	for _, pattern := range d.Patterns.Rows {
		frequency, effect := rng.Float64(), 3*rng.NormFloat64()/math.Sqrt(float64(patterns))
		for clade := range slices.Chunk(d.Strains, cladeSize) {
			isAncestral := rng.Float64() < frequency
			for _, strain := range clade {
				if isAncestral != (rng.Float64() < 0.03) {
					pattern.Set(strain)
					d.Values[strain] += effect
				}
			}
		}
	}
	for strain := range d.Values {
		d.Values[strain] += rng.NormFloat64()
	}
	byStrain := d.Patterns.Transposed()
	d.Distances = func(some []int) (matrix.Matrix, error) {
		return polygenic.Distances(tb.Context(), byStrain.Take(some), byStrain.Take(some), 0)
	}
	return d
}

func mustScan(t *testing.T, d Data) *Result {
	t.Helper()
	r, err := Scan(t.Context(), d, 0)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func calls(d Data, pattern int) []float64 {
	values := make([]float64, d.Patterns.Width)
	for strain := range d.Patterns.Rows[pattern].Members() {
		values[strain] = 1
	}
	return values
}

// textbook fits some columns by generalised least squares with dense matrices. It tests the last of them.
func textbook(d Data, heritability float64, columns ...[]float64) (test Test, deviance float64) {
	n := len(d.Strains)
	centred := mat.NewDense(n, len(d.Patterns.Rows), nil)
	for k, pattern := range d.Patterns.Rows {
		frequency := float64(pattern.Shared(bitmat.Of(d.Patterns.Width, d.Strains))) / float64(n)
		centred.SetCol(k, slice.Map(slice.Pick(calls(d, k), d.Strains), func(c float64) float64 { return c - frequency }))
	}
	var v, inverse, precision, covariance mat.Dense
	v.Mul(centred, centred.T())
	v.Scale(heritability*float64(n)/v.Trace(), &v)
	v.Add(&v, mat.NewDiagDense(n, slices.Repeat([]float64{1 - heritability}, n)))
	_ = inverse.Inverse(&v)

	x := mat.NewDense(n, 1+len(columns), slices.Repeat([]float64{1}, n*(1+len(columns))))
	for k, column := range columns {
		x.SetCol(1+k, slice.Pick(column, d.Strains))
	}
	y := mat.NewDense(n, 1, slice.Pick(d.Values, d.Strains))
	precision.Product(x.T(), &inverse, x)
	_ = covariance.Inverse(&precision)
	var effects, residuals mat.Dense
	effects.Product(&covariance, x.T(), &inverse, y)
	residuals.Mul(x, &effects)
	residuals.Sub(y, &residuals)

	last, freedom := len(columns), float64(n-1-len(columns))
	squares := mat.Inner(residuals.ColView(0), &inverse, residuals.ColView(0))
	test = Test{Effect: effects.At(last, 0), SE: math.Sqrt(squares / freedom * covariance.At(last, last))}
	test.P = 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(-math.Abs(test.Effect/test.SE))
	ofV, _ := mat.LogDet(&v)
	ofPrecision, _ := mat.LogDet(&precision)
	return test, ofV + ofPrecision + freedom*math.Log(squares)
}

func TestTheScanMatchesATextbookMixedModel(t *testing.T) {
	t.Parallel()
	for _, strains := range []int{50, 150} {
		d := population(t, 1, strains, 200)
		d.Strains = slice.Keep(d.Strains, func(strain int) bool { return strain%11 != 0 })
		covariate := slice.Map(slice.Indices(strains), func(strain int) float64 { return float64(strain % 7) })
		d.Covariates = [][]float64{covariate, covariate}
		r := mustScan(t, d)

		_, best := textbook(d, r.Heritability, covariate)
		for _, step := range []float64{-0.01, 0.01} {
			if _, other := textbook(d, r.Heritability+step, covariate); other < best {
				t.Errorf("%d strains: a heritability %g from %g is likelier", strains, step, r.Heritability)
			}
		}
		for k, got := range r.Tests[:12] {
			want, _ := textbook(d, r.Heritability, covariate, calls(d, k))
			if gap := math.Abs(got.Effect-want.Effect) + math.Abs(got.SE-want.SE) + math.Abs(got.P-want.P); !(gap < 1e-5) {
				t.Errorf("%d strains, pattern %d: got %+v, want %+v", strains, k, got, want)
			}
		}
	}
}

func TestAPatternIsTestedWithoutItsOwnPartOfTheKinship(t *testing.T) {
	t.Parallel()
	d := population(t, 1, 120, 15)
	d.HasFewMarkers = true
	r := mustScan(t, d)

	// Without the first pattern, the others are to keep the variance that each had beside the noise.
	spreads := slice.Map(d.Patterns.Rows, func(p bitmat.Row) float64 { return float64(p.Count() * (120 - p.Count())) })
	odds := r.Heritability / (1 - r.Heritability) * floats.Sum(spreads[1:]) / floats.Sum(spreads)
	first := calls(d, 0)
	d.Patterns.Rows = d.Patterns.Rows[1:]
	want, _ := textbook(d, odds/(1+odds), first)
	if got := r.Tests[0]; !(math.Abs(got.Effect-want.Effect)+math.Abs(got.SE-want.SE) < 1e-4) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAPatternThatACovariateExplainsIsNotTested(t *testing.T) {
	t.Parallel()
	d := population(t, 2, 200, 50)
	d.Covariates = [][]float64{calls(d, 3)}
	if r := mustScan(t, d); !math.IsNaN(r.Tests[3].P) || math.IsNaN(r.Tests[4].P) {
		t.Errorf("got %+v", r.Tests[3:5])
	}
	d.Covariates = [][]float64{d.Values}
	if r := mustScan(t, d); !math.IsNaN(r.Tests[4].P) {
		t.Errorf("with nothing left to explain, got %+v", r.Tests[4])
	}
}

func TestAStudyInPartsKeepsItsErrorRateAndFindsACause(t *testing.T) {
	t.Parallel()
	d := population(t, 3, MaxTogether+20, 3000)
	for strain := range d.Patterns.Rows[0].Members() {
		d.Values[strain] += 1.5
	}
	r := mustScan(t, d)
	small := slice.Keep(r.Tests, func(test Test) bool { return test.P < 0.05 })
	if share := float64(len(small)) / float64(len(r.Tests)); share < 0.035 || share > 0.065 {
		t.Errorf("%.3f of the P values are under 0.05", share)
	}
	if cause := r.Tests[0]; cause.P > 1e-8 || math.Abs(cause.Effect-1.5) > 3*cause.SE {
		t.Errorf("the cause has %+v", cause)
	}
}

func TestAGeneOfOneOddStrainIsNoFinding(t *testing.T) {
	t.Parallel()
	d := population(t, 4, 300, 100)
	d.Patterns.Rows = append(d.Patterns.Rows, bitmat.Of(300, []int{7}))
	d.Values[7] += 20
	lone := mustScan(t, d).Tests[100]
	if lone.NormalP > 1e-20 || lone.P < 1.0/301 {
		t.Errorf("got %+v", lone)
	}
}

func TestAGeneThatDiffersFromABatchInOneStrainIsNoFinding(t *testing.T) {
	t.Parallel()
	const strains = 300
	d := population(t, 4, strains, 100)
	d.Covariates = [][]float64{calls(d, 0)}
	odd := slices.Index(d.Covariates[0], 0)
	nearlyBatch := slices.Clone(d.Patterns.Rows[0])
	nearlyBatch.Set(odd)
	d.Patterns.Rows = append(d.Patterns.Rows, nearlyBatch)
	d.Values[odd] += 20
	if got := mustScan(t, d).Tests[100]; got.NormalP > 1e-20 || got.P < 0.5/strains {
		t.Errorf("got %+v", got)
	}
}

func TestClassesThatAreCommonInSomeCladesGiveFewFindings(t *testing.T) {
	t.Parallel()
	const strains, traits = 300, 60
	d := population(t, 5, strains, 400)
	d.IsDiscrete = true
	rng := rand.New(rand.NewPCG(1, 1))
	withFindings := 0
	for range traits {
		for clade := range slices.Chunk(d.Strains, 10) {
			prevalence := math.Pow(rng.Float64(), 4)
			for _, strain := range clade {
				d.Values[strain] = math.Floor(rng.Float64() + prevalence)
			}
		}
		if slices.ContainsFunc(mustScan(t, d).Tests, func(test Test) bool { return test.P < 0.05/400 }) {
			withFindings++
		}
	}
	if withFindings > traits/10 {
		t.Errorf("%d of %d traits have a finding", withFindings, traits)
	}
}

func TestTheTailOfARareClassIsNearFishersExactTest(t *testing.T) {
	t.Parallel()
	const strains, resistant, carriers, both = 1000, 20, 30, 6
	residuals := make([]float64, strains)
	for i := range resistant {
		residuals[i] = 1
	}
	const share, prevalence = float64(carriers) / strains, float64(resistant) / strains
	z := (both - carriers*prevalence) / math.Sqrt(carriers*(1-share)*prevalence*(1-prevalence))
	// SciPy's fisher_exact gives 1.2e-5, and the normal distribution 1e-12.
	if got := newTail(residuals).p(z, share); got < 3e-6 || got > 5e-5 {
		t.Errorf("got %g", got)
	}
}

func TestHillsSeriesMatchesStudentsDistribution(t *testing.T) {
	t.Parallel()
	for _, freedom := range []float64{100, 1400, 50_000} {
		for _, statistic := range []float64{0, 0.3, 2, 6, 15} {
			want := 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(-statistic)
			if got := studentP(statistic, freedom); math.Abs(got/want-1) > 1e-5 {
				t.Errorf("t = %g on %g: got %g, want %g", statistic, freedom, got, want)
			}
		}
	}
}

// BenchmarkScan has common patterns in no order, which are the slowest.
func BenchmarkScan(b *testing.B) {
	d := population(b, 1, 1400, 9000)
	d.Patterns.Rows = slices.Repeat(d.Patterns.Rows, 100)
	for b.Loop() {
		if _, err := Scan(b.Context(), d, 0); err != nil {
			b.Fatal(err)
		}
	}
}
