package forecast

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// The search forecasts up to randomCandidates conditions, drawn in up to triesPerCandidate times as many tries.
	// Where there are no more than that, it finds nearly all.
	randomCandidates  = 4000
	triesPerCandidate = 20
	// It then takes refiningRounds, each with up to changedCandidates that differ in one thing from one of the leaders.
	refiningRounds    = 6
	changedCandidates = 400
	leaders           = 10

	// mostLevels of a number are tried.
	mostLevels = 16
	// madeUpDigits is the significant digits of an amount that was not tested.
	madeUpDigits = 3
	// storedDigits is those that a tested value keeps in a model's file.
	storedDigits = 6
)

// testedConditions returns each tested condition's value of each predictor.
func (m *Model) testedConditions() [][]float64 {
	return slice.Map(slice.Indices(m.tested.Rows), func(row int) []float64 {
		return slice.Map(m.tested.Row(row), func(v float32) float64 { return stats.Round(float64(v), storedDigits) })
	})
}

// keyOf is equal for conditions that count as the same. Communities do so by their members, whatever their amounts.
func (m *Model) keyOf(condition []float64) string {
	key := slice.Map(condition, func(v float64) float64 { return stats.Round(float64(float32(v)), storedDigits) })
	if m.parts.membersDiffer() {
		for _, c := range m.Species() {
			k := m.parts.Roles[c].Inoculum
			key[k] = math.Ceil(min(1, max(0, condition[k])))
		}
	}
	return fmt.Sprint(key)
}

// space is the conditions that can be made up.
type space struct {
	// levels has the values that each predictor may take. It is empty for the inoculum of a community's species.
	levels [][]float64
	// inocula lists those predictors, and optional the ones of them that may be zero.
	inocula  []int
	optional []int
	// A member's inoculum is the share for the number of members, since labs often keep the total equal, times the
	// species' own factor among the amounts, which go by predictor.
	shares  map[int]float64
	amounts map[int]float64
	// fewest and most bound the number of members.
	fewest int
	most   int
}

func (r *ranker) newSpace() *space {
	tested := r.testedConditions()
	valuesOf := func(k int) []float64 { return slice.Map(tested, func(c []float64) float64 { return c[k] }) }
	s := &space{amounts: map[int]float64{}}
	if r.parts.membersDiffer() {
		inoculumOf := func(c int) int { return r.parts.Roles[c].Inoculum }
		s.inocula = slice.Map(r.Species(), inoculumOf)
		s.optional = slice.Map(r.parts.optionalSpecies(), inoculumOf)
	}
	for k, p := range r.parts.Predictors {
		levels := slice.SortedDistinct(valuesOf(k))
		switch {
		case slices.Contains(s.inocula, k):
			levels = nil
		case !p.categorical() && len(levels) > mostLevels:
			levels = append(slice.Spaced(levels, mostLevels-1), levels[len(levels)-1])
		}
		s.levels = append(s.levels, levels)
	}
	s.learnShares(tested)
	if r.options.Members > 0 {
		s.fewest, s.most = r.options.Members, r.options.Members
	}
	return s
}

// learnShares finds the sizes of the tested communities, and how their inocula depend on their size.
func (s *space) learnShares(tested [][]float64) {
	amounts := map[int][]float64{}
	for _, condition := range tested {
		members := s.membersOf(condition)
		amounts[len(members)] = append(amounts[len(members)], slice.Pick(condition, members)...)
	}
	delete(amounts, 0)
	if len(amounts) == 0 {
		return
	}
	sizes := slices.Sorted(maps.Keys(amounts))
	s.fewest, s.most = sizes[0], sizes[len(sizes)-1]
	s.shares = map[int]float64{}
	for size := 1; size <= len(s.inocula); size++ {
		nearest := slices.MinFunc(sizes, func(a, b int) int { return cmp.Compare(max(a-size, size-a), max(b-size, size-b)) })
		s.shares[size] = stats.Median(amounts[nearest])
	}

	// What is left of each species' amounts, once the size is allowed for, is its own.
	for _, k := range s.inocula {
		var own []float64
		for _, condition := range tested {
			if condition[k] > 0 {
				own = append(own, condition[k]/s.shares[len(s.membersOf(condition))])
			}
		}
		s.amounts[k] = stats.Median(own)
	}
}

func (s *space) membersOf(condition []float64) []int {
	return slice.Keep(s.inocula, func(k int) bool { return condition[k] > 0 })
}

// addMidpoints puts a value between every two levels of each number that is not a mere yes or no.
func (s *space) addMidpoints(predictors []predictor) {
	for k, p := range predictors {
		if p.categorical() || len(s.levels[k]) <= 2 {
			continue
		}
		levels := s.levels[k]
		for i, level := range levels[1:] {
			middle := (levels[i] + level) / 2
			if p.Offset > 0 && levels[i] > 0 {
				middle = math.Sqrt(levels[i] * level)
			}
			s.levels[k] = append(s.levels[k], stats.Round(middle, madeUpDigits))
		}
	}
}

// draw returns a condition at random.
func (s *space) draw(rng *rand.Rand) []float64 {
	condition := slice.Map(s.levels, func(levels []float64) float64 {
		if len(levels) == 0 {
			return 1
		}
		return levels[rng.IntN(len(levels))]
	})
	absent := len(s.inocula) - s.fewest - rng.IntN(s.most-s.fewest+1)
	for _, i := range slice.First(rng.Perm(len(s.optional)), absent) {
		condition[s.optional[i]] = 0
	}
	return condition
}

// change returns a condition with one or two of its predictors drawn anew. Two let a species replace another.
func (s *space) change(rng *rand.Rand, condition []float64) []float64 {
	changed := slices.Clone(condition)
	for range 1 + rng.IntN(2) {
		switch k := rng.IntN(len(changed)); {
		case len(s.levels[k]) > 0:
			changed[k] = s.levels[k][rng.IntN(len(s.levels[k]))]
		case slices.Contains(s.optional, k):
			changed[k] = 1 - math.Ceil(min(1, changed[k]))
		}
	}
	return changed
}

// inoculate gives a condition's members their amounts. It reports false if they are too few or too many.
func (s *space) inoculate(condition []float64) bool {
	members := s.membersOf(condition)
	for _, k := range members {
		condition[k] = stats.Round(s.amounts[k]*s.shares[len(members)], madeUpDigits)
	}
	return len(members) >= s.fewest && len(members) <= s.most
}

// search returns untested conditions, best first. Where there are too many to try, it looks near the best so far.
func (r *ranker) search(ctx context.Context) ([]Ranked, error) {
	s := r.newSpace()
	if r.options.Members > 0 && len(s.inocula) == 0 {
		return nil, curve.Errorf(code.ConflictingOptions,
			"this model is not of communities whose members differ; leave out %v", option.Members)
	}
	rng := rand.New(rand.NewPCG(r.options.Seed, 0))
	seen := maps.Clone(r.isTested)
	var ranked []Ranked
	add := func(count int, propose func() []float64) error {
		var fresh [][]float64
		for try := 0; try < triesPerCandidate*count && len(fresh) < count; try++ {
			condition := propose()
			if key := r.keyOf(condition); !seen[key] && s.inoculate(condition) && !r.lacksOutput(condition) {
				seen[key] = true
				fresh = append(fresh, condition)
			}
		}
		forecasts, err := r.forecast(ctx, fresh)
		isWanted := func(c Ranked) bool { return c.Beyond == "" || r.options.Members > 0 }
		ranked = append(ranked, slice.Keep(forecasts, isWanted)...)
		r.sort(ranked)
		return err
	}

	drawn := func() []float64 { return s.draw(rng) }
	err := add(randomCandidates, drawn)
	if err == nil && len(ranked) == 0 { // every combination was tested
		s.addMidpoints(r.parts.Predictors)
		err = add(randomCandidates, drawn)
	}
	for round := 0; round < refiningRounds && err == nil && len(ranked) > 0; round++ {
		best := slices.Clone(slice.First(ranked, leaders))
		err = add(changedCandidates, func() []float64 { return s.change(rng, best[rng.IntN(len(best))].values) })
	}
	if err == nil && len(ranked) == 0 {
		err = curve.Errorf(code.NothingToRank,
			"every condition that is like those tested has itself been tested; to rank them, give them as a table")
	}
	return ranked, err
}
