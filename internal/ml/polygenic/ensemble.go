package polygenic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// ensemble has five members, each of which learns every trait from four fifths of the strains, by boosting
// and by the kernel. Their scores for the other fifth show how to blend the two, and how much one trait's
// score says of another. The prediction is the members' mean.
type ensemble struct {
	*Data
	given []Target
	// inUnits has their values less the offsets and the major features' effects.
	inUnits [][]float64
	// targets has those on the scale that is learnt.
	targets []Target
	heads   []*Head
	folds   []validate.Fold
	// trees and the ridge's columns go by trait, and then by member.
	trees []*boost.Model
	ridge *Ridge
}

// leastLeaf returns the fewest strains in a leaf of the ensemble's trees: one in 200, up to five.
func leastLeaf(strains int) int { return max(1, min(strains/200, 5)) }

func fitEnsemble(ctx context.Context, d *Data, targets []Target, s Spec) (*Predictor, error) {
	const members = 5
	e := &ensemble{Data: d, given: targets}
	latent, err := parallel.Each(ctx, s.Workers, targets, func(t Target, workers int) ([]float64, error) {
		return d.latent(ctx, t, workers)
	})
	if err != nil {
		return nil, err
	}
	for t, target := range targets {
		if err := e.addTarget(ctx, target, latent[t], s); err != nil {
			return nil, err
		}
	}
	p := &Predictor{Heads: e.heads}
	strains := e.strainsWithValues()
	if len(strains) == 0 {
		return p, nil
	}
	e.folds = validate.Singly(d.Features.Width).Folds(strains, members, s.Seed+1)
	if err := e.train(ctx, strains, s); err != nil {
		return nil, err
	}

	scores, kernelShares := e.blend()
	p.Ridge = e.meanRidge(kernelShares)
	for t, target := range e.targets {
		weights := borrow(scores, t, target.Values)
		p.Mix = append(p.Mix, weights)
		if !s.Linear {
			e.calibrate(t, weightedSum(scores, weights))
		}
	}
	return p, nil
}

// addTarget takes a target, and the values to learn of it.
func (e *ensemble) addTarget(ctx context.Context, target Target, values []float64, s Spec) error {
	var majors []MajorFeature
	transform := standardised
	if target.isNumber() && !s.Linear {
		var err error
		majors, err = e.findMajorFeatures(ctx, values)
		if err != nil {
			return err
		}
		values = withoutMajors(values, majors, e.Features.Rows)
		transform = ranked
	}
	working, head := onScale(values, transform)
	head.Major = majors
	e.inUnits = append(e.inUnits, values)
	e.targets = append(e.targets, working)
	e.heads = append(e.heads, head)
	return nil
}

// strainsWithValues returns the strains that have a value of any target.
func (e *ensemble) strainsWithValues() []int {
	return slice.Keep(slice.Indices(e.Features.Width), func(i int) bool {
		return slices.ContainsFunc(e.targets, func(t Target) bool { return !math.IsNaN(t.Values[i]) })
	})
}

// blend chooses the kernel's share for each trait, and gives its head the members' mean trees for the rest.
// It returns each trait's blended scores for held-out strains, and those shares.
func (e *ensemble) blend() (scores [][]float64, kernelShares []float64) {
	byTrees, byKernel := e.heldOut()
	members := len(e.folds)
	for t, head := range e.heads {
		share := kernelShare(byTrees[t], byKernel[t], e.targets[t].Values)
		kernelShares = append(kernelShares, share)
		scores = append(scores, weightedSum([][]float64{byTrees[t], byKernel[t]}, []float64{1 - share, share}))
		if !head.empty() {
			head.Trees = boost.Mean(e.trees[t*members:][:members], 1-share)
		}
	}
	return scores, kernelShares
}

// calibrate fits a trait's Scale to the scores that strains had when they were held out.
func (e *ensemble) calibrate(trait int, scores []float64) {
	known := stats.Known(e.targets[trait].Values)
	if len(known) == 0 {
		return
	}
	head := e.heads[trait]
	heldOut := slice.Pick(scores, known)
	switch target := e.given[trait]; {
	case target.Binary:
		head.Scale = sigmoid(heldOut, slice.Pick(target.Values, known))
	case target.Panel != nil:
		head.Steps = target.stepsFor(known, slice.Map(heldOut, head.Scale.value))
	default:
		head.Scale = head.Scale.calibrated(heldOut, slice.Pick(e.inUnits[trait], known))
	}
}

// onScale returns values as a target on the scale that is learnt, and a head that can undo that.
func onScale(values []float64, transform func([]float64) ([]float64, Scale)) (Target, *Head) {
	known := stats.Known(values)
	working := Target{Values: stats.Unknowns(len(values))}
	if len(known) < fewestStrains {
		return working, &Head{}
	}
	scores, scale := transform(slice.Pick(values, known))
	for k, i := range known {
		working.Values[i] = scores[k]
	}
	return working, &Head{Trees: &boost.Model{}, Scale: scale}
}

// train fits each member's trees and kernel weights for each trait.
func (e *ensemble) train(ctx context.Context, strains []int, s Spec) error {
	var seen [][]float64 // by trait, and then by member
	for _, target := range e.targets {
		for _, fold := range e.folds {
			seen = append(seen, target.Only(fold.Train).Values)
		}
	}
	fitTrees := func(k, workers int) (*boost.Model, error) {
		known := stats.Known(seen[k])
		if len(known) == 0 {
			return &boost.Model{}, nil
		}
		member := k % len(e.folds)
		o := boost.Options{
			Trees: cmp.Or(s.Trees, 80),
			Depth: cmp.Or(s.Depth, 4),
			Rate:  0.1,
			Omit:  0.2,
			// This shrinks a leaf as would one more strain of no effect for each 50, up to 20.
			Penalty: min(20, float64(len(known))/50),
			Least:   leastLeaf(e.Features.Width),
			Seed:    s.Seed + uint64(member),
			Workers: workers,
		}
		if e.given[k/len(e.folds)].isNumber() {
			return boost.Fit(ctx, e.commonIndex(), known, seen[k], o)
		}
		o.Penalty = min(o.Penalty, sharpPenalty)
		o.Least = min(o.Least, sharpLeaf)
		return boost.Fit(ctx, e.Index(), known, seen[k], o)
	}

	var err error
	e.trees, err = parallel.Each(ctx, s.Workers, slice.Indices(len(seen)), fitTrees)
	if err != nil {
		return err
	}
	e.ridge, err = fitRidge(ctx, e.Data, strains, seen)
	return err
}

// heldOut returns each trait's scores for each strain, from the member that did not learn from it.
func (e *ensemble) heldOut() (byTrees, byKernel [][]float64) {
	zeros := func(Target) []float64 { return make([]float64, e.Features.Width) }
	byTrees = slice.Map(e.targets, zeros)
	byKernel = slice.Map(e.targets, zeros)
	for member, fold := range e.folds {
		var kernel [][]float64
		if e.ridge != nil {
			kernel = e.ridge.predict(e.Genomes, fold.Test)
		}
		for t := range e.targets {
			k := t*len(e.folds) + member
			for i, score := range e.trees[k].Predict(e.Features.Rows, fold.Test) {
				strain := fold.Test[i]
				byTrees[t][strain] = score
				if kernel != nil {
					byKernel[t][strain] = kernel[k][i]
				}
			}
		}
	}
	return byTrees, byKernel
}

// kernelShare returns the blend with the least squared error, drawn toward the usual one where the two differ little.
func kernelShare(byTrees, byKernel, y []float64) float64 {
	const (
		usualShare = 0.35
		// priorWeight counts the usual share as ten strains whose two scores differ by a standard deviation.
		priorWeight = 10.0
	)
	sumProducts := usualShare * priorWeight
	sumSquares := priorWeight
	for _, i := range stats.Known(y) {
		gap := byKernel[i] - byTrees[i]
		sumProducts += gap * (y[i] - byTrees[i])
		sumSquares += gap * gap
	}
	return max(0, min(sumProducts/sumSquares, 1))
}

// meanRidge returns the members' mean kernel weights for each trait, times that trait's share for the kernel.
func (e *ensemble) meanRidge(shares []float64) *Ridge {
	if e.ridge == nil {
		return nil
	}
	members := len(e.folds)
	mean := *e.ridge
	mean.Weights = matrix.New(len(mean.Landmarks), len(shares))
	for landmark := range mean.Weights.Rows {
		for column, weight := range e.ridge.Weights.Row(landmark) {
			trait := column / members
			mean.Weights.Row(landmark)[trait] += weight * float32(shares[trait]) / float32(members)
		}
	}
	return &mean
}
