package polygenic

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Panel is the range of a test in twofold dilutions, and the results that lie past it.
type Panel struct {
	// Lowest and Highest are the whole dilutions between which predictions lie.
	Lowest  float64
	Highest float64
	// AtMost and AtLeast mark the strains whose true value may be lower than the one given, or higher.
	AtMost  []bool
	AtLeast []bool
}

const (
	// halfStep is how far the true value may lie from the dilution that was read.
	halfStep = 0.5
	// testSD is about how far repeats of a dilution test scatter, in dilutions, with what a genome cannot tell.
	testSD = 0.7
)

// Sharp trees suit resistance, where a gene of two strains can decide the result and there is little noise to fit.
const (
	sharpLeaf    = 2
	sharpPenalty = 2
)

// latent returns the net values, with each bound replaced by the value that is expected beyond it. That is the EM
// algorithm for a censored regression, with boosted trees as its model.
func (d *Data) latent(ctx context.Context, t Target, workers int) ([]float64, error) {
	// Further rounds only push the values past the panel still further out.
	const rounds = 2
	net := t.Net()
	if t.Panel == nil {
		return net, nil
	}
	known := stats.Known(net)
	censored := slice.Keep(known, func(i int) bool { return t.Panel.AtMost[i] || t.Panel.AtLeast[i] })
	o := boost.Options{Trees: 30, Depth: 3, Rate: 0.25, Least: sharpLeaf, Penalty: sharpPenalty, Workers: workers}
	expected := slices.Clone(net)
	for round := 0; round < rounds && len(censored) > 0; round++ {
		trees, err := boost.Fit(ctx, d.Index(), known, expected, o)
		if err != nil {
			return nil, err
		}
		for k, mean := range trees.Predict(d.Features.Rows, censored) {
			if i := censored[k]; t.Panel.AtLeast[i] {
				expected[i] = meanAbove(net[i]-halfStep, mean)
			} else {
				expected[i] = -meanAbove(-net[i]-halfStep, -mean)
			}
		}
	}
	return expected, nil
}

// meanAbove returns the mean of a normal distribution's part above a limit. A strain that the model puts far below its
// limit is not held to that distribution, and so takes the first dilution past it.
func meanAbove(limit, mean float64) float64 {
	const farTail = 5
	z := min((limit-mean)/testSD, farTail)
	return max(limit+halfStep, mean+testSD*distuv.UnitNormal.Prob(z)/distuv.UnitNormal.Survival(z))
}

// Steps turns a score into a whole dilution.
type Steps struct {
	Lowest float64 `json:"lowest"`
	// Rises has the score from which each higher dilution is predicted, in order.
	Rises []float64 `json:"rises"`
}

func (s *Steps) dilution(score float64) float64 {
	passed, _ := slices.BinarySearch(s.Rises, score)
	return s.Lowest + float64(passed)
}

// stepsFor takes the scores that some strains had when they were held out. A score gets its nearest dilution, unless
// another was clearly more often within one dilution of the strains that scored alike.
func (t Target) stepsFor(strains []int, scores []float64) *Steps {
	const (
		// Each dilution away from the score must gain this much chance of agreeing.
		leastGain = 0.03
		// The scores are tried this finely, and as far past the panel as a censored value is put.
		fineness = 0.05
		margin   = 2
	)
	p := t.Panel
	levels := int(p.Highest-p.Lowest) + 1
	agreements := make([][]float64, levels)
	net := t.Net()
	for level := range agreements {
		agreements[level] = slice.Map(strains, func(i int) float64 { return p.agreement(p.Lowest+float64(level), net, i) })
	}

	steps := &Steps{Lowest: p.Lowest}
	for score := p.Lowest - margin + fineness/2; score < p.Highest+margin; score += fineness {
		weights := likeness(score, scores)
		within := max(p.Lowest, min(score, p.Highest))
		merits := make([]float64, levels)
		for level := range merits {
			gap := p.Lowest + float64(level) - within
			merits[level] = chanceToAgree(gap, agreements[level], weights) - leastGain*math.Abs(gap)
		}
		for len(steps.Rises) < floats.MaxIdx(merits) {
			steps.Rises = append(steps.Rises, score-fineness/2)
		}
	}
	return steps
}

// agreement is 1 if a dilution is within one of what a strain's value allows, and otherwise 0.
func (p *Panel) agreement(dilution float64, values []float64, strain int) float64 {
	gap := dilution - max(p.Lowest, min(math.Round(values[strain]), p.Highest))
	if (gap <= 1 || p.AtLeast[strain]) && (gap >= -1 || p.AtMost[strain]) {
		return 1
	}
	return 0
}

// likeness weighs each of some scores by how near it is to one.
func likeness(score float64, scores []float64) []float64 {
	const width = 0.35 // in dilutions
	return slice.Map(scores, func(other float64) float64 {
		gap := (other - score) / width
		return math.Exp(-gap * gap / 2)
	})
}

// chanceToAgree returns the weighted share of the strains that agree with a dilution which lies a gap from the score.
// Where few strains scored alike, it rests on normal errors about the score.
func chanceToAgree(gap float64, agreements, weights []float64) float64 {
	const priorStrains = 10
	errors := distuv.Normal{Mu: gap, Sigma: testSD}
	prior := errors.CDF(1+halfStep) - errors.CDF(-1-halfStep)
	return (floats.Dot(agreements, weights) + priorStrains*prior) / (floats.Sum(weights) + priorStrains)
}
