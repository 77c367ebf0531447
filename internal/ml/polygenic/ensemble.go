package polygenic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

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
	// targets are on the working scale.
	targets []Target
	folds   []validate.Fold
	// trees and the ridge's columns go by trait, and then by member.
	trees []*boost.Model
	ridge *Ridge
}

func leastLeaf(strains int) int { return max(1, min(strains/200, 5)) }

func fitEnsemble(ctx context.Context, d *Data, targets []Target, s Spec) (*Predictor, error) {
	const members = 5
	e, p := &ensemble{Data: d}, &Predictor{}
	targets = slices.Clone(targets)
	for t, target := range targets {
		var leaps []Leap
		if !target.Binary && !s.Linear {
			var err error
			if leaps, targets[t], err = d.withoutLeaps(ctx, target); err != nil {
				return nil, err
			}
		}
		working, head := s.working(targets[t])
		head.Leaps, e.targets, p.Heads = leaps, append(e.targets, working), append(p.Heads, head)
	}
	strains := slice.Keep(slice.Indices(d.Features.Width), func(i int) bool {
		return slices.ContainsFunc(e.targets, func(t Target) bool { return !math.IsNaN(t.Values[i]) })
	})
	if len(strains) == 0 {
		return p, nil
	}
	e.folds = validate.Singly(d.Features.Width).Folds(strains, members, s.Seed+1)
	if err := e.train(ctx, strains, s); err != nil {
		return nil, err
	}
	byTrees, byKernel := e.heldOut()
	scores, shares := make([][]float64, len(targets)), make([]float64, len(targets))
	for t, head := range p.Heads {
		shares[t] = kernelShare(byTrees[t], byKernel[t], e.targets[t].Values)
		scores[t] = mixed([][]float64{byTrees[t], byKernel[t]}, []float64{1 - shares[t], shares[t]})
		if !head.empty() {
			head.Trees = boost.Mean(e.trees[t*len(e.folds):][:len(e.folds)], 1-shares[t])
		}
	}
	p.Ridge = e.meanRidge(shares)
	for t, target := range e.targets {
		p.Mix = append(p.Mix, borrow(scores, t, target.Values))
		known := stats.Known(target.Values)
		switch held, observed := slice.Pick(mixed(scores, p.Mix[t]), known), slice.Pick(targets[t].Values, known); {
		case len(known) == 0 || s.Linear:
		case target.Binary:
			p.Heads[t].Scale = sigmoid(held, observed)
		default:
			p.Heads[t].Scale = p.Heads[t].Scale.calibrated(held, observed)
		}
	}
	return p, nil
}

// working returns a target on the scale that is learnt, and a head that can undo that.
func (s Spec) working(t Target) (Target, *Head) {
	known, working, head := stats.Known(t.Values), t.Only(nil), &Head{}
	if len(known) < fewestStrains {
		return working, head
	}
	transform := ranked
	if s.Linear {
		transform = standardised
	}
	scores, scale := transform(slice.Pick(t.Values, known))
	for k, i := range known {
		working.Values[i] = scores[k]
	}
	return working, &Head{Trees: &boost.Model{}, Scale: scale}
}

func (e *ensemble) train(ctx context.Context, strains []int, s Spec) (err error) {
	var parts [][]float64
	for _, t := range e.targets {
		for _, fold := range e.folds {
			parts = append(parts, t.Only(fold.Train).Values)
		}
	}
	e.trees, err = parallel.Each(ctx, s.Workers, slice.Indices(len(parts)), func(k, workers int) (*boost.Model, error) {
		known := stats.Known(parts[k])
		if len(known) == 0 {
			return &boost.Model{}, nil
		}
		return boost.Fit(ctx, e.commoner(), known, parts[k], boost.Options{
			Trees: cmp.Or(s.Trees, 80), Depth: cmp.Or(s.Depth, 4), Rate: 0.1, Omit: 0.2, Penalty: min(20, float64(len(known))/50),
			Least: leastLeaf(e.Features.Width), Seed: s.Seed + uint64(k%len(e.folds)), Workers: workers,
		})
	})
	if err == nil {
		e.ridge, err = fitRidge(ctx, e.Data, strains, parts)
	}
	return err
}

// heldOut returns each trait's scores for each strain, from the member that did not learn from it.
func (e *ensemble) heldOut() (byTrees, byKernel [][]float64) {
	zeros := func(Target) []float64 { return make([]float64, e.Features.Width) }
	byTrees, byKernel = slice.Map(e.targets, zeros), slice.Map(e.targets, zeros)
	for member, fold := range e.folds {
		var kernel [][]float64
		if e.ridge != nil {
			kernel = e.ridge.predict(e.Genomes, fold.Test)
		}
		for t := range e.targets {
			k := t*len(e.folds) + member
			for i, score := range e.trees[k].Predict(e.Features.Rows, fold.Test) {
				if byTrees[t][fold.Test[i]] = score; kernel != nil {
					byKernel[t][fold.Test[i]] = kernel[k][i]
				}
			}
		}
	}
	return byTrees, byKernel
}

// kernelShare returns the blend with the least squared error, drawn toward 0.35 where the two differ little.
func kernelShare(byTrees, byKernel, y []float64) float64 {
	const usual, strength = 0.35, 10.0
	along, length := usual*strength, strength
	for _, i := range stats.Known(y) {
		gap := byKernel[i] - byTrees[i]
		along, length = along+gap*(y[i]-byTrees[i]), length+gap*gap
	}
	return max(0, min(along/length, 1))
}

func (e *ensemble) meanRidge(shares []float64) *Ridge {
	if e.ridge == nil {
		return nil
	}
	mean := *e.ridge
	mean.Weights = matrix.New(len(mean.Landmarks), len(shares))
	for i, weight := range e.ridge.Weights.Data {
		mean.Weights.Data[i/len(e.folds)] += weight * float32(shares[i/len(e.folds)%len(shares)]) / float32(len(e.folds))
	}
	return &mean
}

// borrow returns the weights of the traits' scores for one trait. Its own gets the slope that calibrates it.
// Ridge regression on those that are most like it then explains what is left, with a penalty that
// falls as the noise does.
func borrow(scores [][]float64, own int, y []float64) []float64 {
	const penalty, leastSlope, mostLenders = 150, 0.05, 64
	weights, known := make([]float64, len(scores)), stats.Known(y)
	if len(known) == 0 {
		return weights
	}
	scores, left := slice.Map(scores, func(score []float64) []float64 { return slice.Pick(score, known) }), slice.Pick(y, known)
	likeness := slice.Map(scores, func(score []float64) float64 {
		return -math.Abs(floats.Dot(score, scores[own])) / (1 + floats.Norm(score, 2))
	})
	lenders := make([]int, len(scores))
	floats.ArgsortStable(likeness, lenders)
	lenders = lenders[:min(len(lenders), mostLenders)]
	weights[own] = max(leastSlope, (1+floats.Dot(scores[own], left))/(1+floats.Dot(scores[own], scores[own])))
	if floats.AddScaled(left, -weights[own], scores[own]); len(scores) == 1 {
		return weights
	}
	var gram mat.SymDense
	var pull, loans mat.VecDense
	var factors mat.Cholesky
	x := mat.NewDense(len(lenders), len(known), slices.Concat(slice.Pick(scores, lenders)...))
	gram.SymOuterK(1, x)
	for k := range lenders {
		gram.SetSym(k, k, gram.At(k, k)+1+penalty*floats.Dot(left, left)/float64(len(known)))
	}
	pull.MulVec(x, mat.NewVecDense(len(left), left))
	factors.Factorize(&gram)
	_ = factors.SolveVecTo(&loans, &pull) // the penalty keeps it well conditioned
	for k, t := range lenders {
		weights[t] += loans.AtVec(k)
	}
	return weights
}
