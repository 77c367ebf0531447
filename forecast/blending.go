package forecast

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/gp"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// innerFolds of the training samples measure the methods against each other.
	innerFolds = 4
	// blendSweeps over every pair of methods bring their weights to rest.
	blendSweeps = 20
)

// trial is a training sample, and what each method forecast for it without having learnt from it.
type trial struct {
	row    int
	drafts ByMethod[draft]
}

// rehearsal is a split of one job's rows, and a network that did not learn from its test rows.
type rehearsal struct {
	validate.Fold
	network *autoenc.Forecaster
}

// rehearsals returns those of each job, given its own network. With many conditions, the rows that checked that
// network are enough of a test. Otherwise there are inner folds, whose networks share one budget.
func (s *study) rehearsals(
	ctx context.Context, jobs []autoenc.Job, networks []*autoenc.Forecaster, budget float64,
) ([][]rehearsal, error) {
	all := make([][]rehearsal, len(jobs))
	var inner []autoenc.Job
	for i, job := range jobs {
		if len(s.alike(job.Rows)) > maxRegressed || s.Design.Groups.Among(job.Rows).Count == 1 {
			isCheck := slice.SetOf(networks[i].Checks)
			others := slice.Keep(job.Rows, func(row int) bool { return !isCheck[row] })
			fold := validate.Fold{Train: others, Test: slice.Spaced(networks[i].Checks, enoughGroups)}
			all[i] = []rehearsal{{Fold: fold, network: networks[i]}}
			continue
		}
		for _, fold := range s.Design.Folds(job.Rows, innerFolds, s.Seed) {
			all[i] = append(all[i], rehearsal{Fold: fold})
			inner = append(inner, autoenc.Job{Dim: job.Dim, Rows: fold.Train})
		}
	}
	if len(inner) == 0 {
		return all, nil
	}

	trained, err := s.Forecasters(ctx, s.features, inner, 1, cmp.Or(s.Epochs, s.affordableEpochs(inner, budget)))
	if err != nil {
		return nil, err
	}
	for _, own := range all {
		for k := range own {
			if own[k].network == nil {
				own[k].network, trained = trained[0], trained[1:]
			}
		}
	}
	return all, nil
}

// trainBlend trains the other methods on a network's rows, and chooses their weights within those rows.
func (s *study) trainBlend(
	ctx context.Context, network *autoenc.Forecaster, rows []int, rehearsals []rehearsal,
) (*ensemble, error) {
	e := &ensemble{setting: s.setting, Network: network}
	data := s.regressionData(rows)
	e.Linear = data.fit(gp.Linear(data.Data))
	e.Kernel = data.fit(gp.Search(ctx, data.Data))
	if err := s.trainJoint(ctx, e, rows); err != nil {
		return nil, err
	}

	for _, r := range rehearsals {
		drafts, err := s.retrain(ctx, e, r).drafts(ctx, slice.Pick(s.conditions, r.Test), 1)
		if err != nil {
			return nil, err
		}
		for i, row := range r.Test {
			e.trials = append(e.trials, trial{row: row, drafts: drafts[i]})
		}
	}
	e.Weights = make([]ByMethod[float64], len(s.Roles))
	kindOf := func(c int) [2]bool { return [2]bool{s.Roles[c].IsSpecies, e.jointCovers(c)} }
	for _, channels := range slice.Group(slice.Indices(len(s.Roles)), kindOf) {
		weights := s.chooseWeights(e, channels)
		for _, c := range channels {
			e.Weights[c] = weights
		}
	}
	return e, nil
}

// retrain returns an ensemble's methods for a rehearsal. Each keeps the settings that it chose.
// If ctx ends, the result means nothing.
func (s *study) retrain(ctx context.Context, e *ensemble, r rehearsal) *ensemble {
	data := s.regressionData(r.Train)
	part := &ensemble{
		setting: s.setting,
		Network: r.network,
		Linear:  data.fit(e.Linear.Kernel),
		Kernel:  data.fit(e.Kernel.Kernel),
	}
	if e.Mechanism != nil {
		part.Mechanism = s.refitMechanism(ctx, e.Mechanism, r.Train)
	}
	if e.Community != nil {
		part.Community, _ = e.communityFit.Refit(ctx, s.communities(r.Train)) // a failure leaves it as it was
	}
	return part
}

// chooseWeights returns the blend that has the least error in an ensemble's trials, for some channels of one kind.
func (s *study) chooseWeights(e *ensemble, channels []int) (weights ByMethod[float64]) {
	methods := slice.Keep(Methods(), func(m Method) bool { return m != Joint || e.jointCovers(channels[0]) })
	misses := slice.Map(methods, func(m Method) []float64 { return s.missesOf(m, e.trials, channels) })
	for i, share := range bestMixture(misses) {
		weights[methods[i]] = share
	}
	return weights
}

// only returns the blend of a single method.
func only(m Method) (weights ByMethod[float64]) {
	weights[m] = 1
	return weights
}

// missesOf returns a method's errors in some trials and channels, each in units of its channel's spread.
func (s *study) missesOf(m Method, trials []trial, channels []int) []float64 {
	var misses []float64
	for _, c := range channels {
		var readings, own []float64
		for _, t := range trials {
			predicted := t.drafts[m].channel(c)
			for point, reading := range s.scoredReadings(t.row, c) {
				if math.IsNaN(reading) {
					continue
				}
				readings = append(readings, reading)
				own = append(own, -reading) // a method that has no answer is taken to have said zero
				if predicted != nil {
					own[len(own)-1] += predicted[point]
				}
			}
		}
		if spread := stat.StdDev(readings, nil); spread > 0 {
			floats.Scale(1/spread, own)
			misses = append(misses, own...)
		}
	}
	return misses
}

// bestMixture returns the shares, which add up to 1, in which some lists of errors have the least sum of squares.
// Lists that cannot be told apart keep equal shares.
func bestMixture(misses [][]float64) []float64 {
	shares := slices.Repeat([]float64{1 / float64(len(misses))}, len(misses))
	mixed := make([]float64, len(misses[0]))
	for i, own := range misses {
		floats.AddScaled(mixed, shares[i], own)
	}
	gap := make([]float64, len(mixed))
	for range blendSweeps {
		for to := range misses {
			for from := range to {
				floats.SubTo(gap, misses[to], misses[from])
				if squares := floats.Dot(gap, gap); squares > 0 {
					moved := min(shares[from], max(-shares[to], -floats.Dot(mixed, gap)/squares))
					shares[from] -= moved
					shares[to] += moved
					floats.AddScaled(mixed, moved, gap)
				}
			}
		}
	}
	return shares
}
