package validate

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Replicates that were numbered straight through, as S1 to S96 are, share no stem. This file finds them by the pattern
// of the label along the numbers.

// numberedThrough returns two names that may be such replicates, or nil.
func (g namedGroups) numberedThrough() []string {
	order := slice.Indices(len(g.names))
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(len(g.names[a])-len(g.names[b]), cmp.Compare(g.names[a], g.names[b]))
	})
	if comesInBlocks(slice.Pick(g.classes.Of, order)) {
		return slice.Pick(g.names, order[:2])
	}
	return g.repeatedAlong(g.withGaps(order))
}

// mostReplicates is the most wells that an isolate is likely to have. A longer block of one class is rather a row of
// a plate that was filled class by class, and a pattern of the classes that is no longer is rather a design.
const mostReplicates = 8

// comesInBlocks reports whether some classes come in short blocks and hardly ever alone, as those of neighbouring
// replicates do.
func comesInBlocks(classes []int) bool {
	const (
		// Among independent isolates, so many blocks would have one of a single name 255 times in 256.
		fewestBlocks = 8
		// One block in so many may have lost its other wells.
		blocksPerSingle = 12
	)
	var blocks []int
	for i, class := range classes {
		if i == 0 || class != classes[i-1] {
			blocks = append(blocks, 0)
		}
		blocks[len(blocks)-1]++
	}
	singles := slice.Count(blocks, func(length int) bool { return length == 1 })
	return len(blocks) >= fewestBlocks && singles <= len(blocks)/blocksPerSingle && slices.Min(blocks) <= mostReplicates
}

// noName stands for a number that no name has, as that of a lost well or of a blank.
const noName = -1

var lastNumber = regexp.MustCompile(`(\d+)\D*$`)

// withGaps takes the groups in order, and adds a noName for each number that their names skip. It adds none unless
// the numbers rise, and most are there.
func (g namedGroups) withGaps(order []int) []int {
	var places []int
	previous := 0
	for rank, group := range order {
		digits := lastNumber.FindStringSubmatch(g.names[group])
		if digits == nil {
			return order
		}
		number, err := strconv.Atoi(digits[1])
		if rank == 0 {
			previous = number - 1
		}
		skipped := number - previous - 1
		if err != nil || skipped < 0 || skipped > 2*len(order)-len(places) {
			return order
		}
		places = append(places, slices.Repeat([]int{noName}, skipped)...)
		places = append(places, group)
		previous = number
	}
	return places
}

// repeatedAlong finds replicates that lie a fixed distance apart, as they do if they run down the columns of a plate
// that is numbered along its rows, or if one round of them follows another. It returns two of their names, or nil.
func (g namedGroups) repeatedAlong(places []int) []string {
	farthest := len(places) / 2
	if farthest <= mostReplicates {
		return nil
	}
	all := slice.Map(slice.Indices(farthest), func(i int) repetition { return g.repetitionAt(places, i+1) })
	best, isBeyondLuck := g.strongest(all)
	if !isBeyondLuck || best.distance <= mostReplicates {
		return nil
	}
	return slice.Pick(g.names, best.example[:])
}

// strongest returns the clearest of the repetitions at each distance from 1 on.
func (g namedGroups) strongest(all []repetition) (best repetition, isBeyondLuck bool) {
	if i := slices.IndexFunc(all, repetition.isExact); i >= 0 {
		return all[i], true
	}
	// Where one class thins out along the numbers, names agree at every short distance, and that shows no replicates.
	nearby := stats.WithoutNaN(slice.Map(all[:mostReplicates], repetition.share))
	usual := g.byChance
	if median := stats.Median(nearby); median > usual {
		usual = median
	}

	best = slices.MaxFunc(all, func(a, b repetition) int { return cmp.Compare(a.evidence(usual), b.evidence(usual)) })
	// Each distance that was tried is another chance of luck.
	return best, best.evidence(usual) >= math.Log(float64(len(all))/mostLuck)
}

// repetition is how well the groups that lie some distance apart agree in their class.
type repetition struct {
	distance int
	pairs    int
	agreeing int
	// example is the first two groups that agree.
	example [2]int
}

func (g namedGroups) repetitionAt(places []int, distance int) repetition {
	r := repetition{distance: distance}
	for i, later := range places[distance:] {
		earlier := places[i]
		if earlier == noName || later == noName {
			continue
		}
		r.pairs++
		if g.classes.Of[earlier] == g.classes.Of[later] {
			if r.agreeing == 0 {
				r.example = [2]int{earlier, later}
			}
			r.agreeing++
		}
	}
	return r
}

// isExact reports whether many pairs all agree. That shows a repetition even of a class that is too rare to give much
// evidence.
func (r repetition) isExact() bool {
	// Independent isolates of which a tenth are in a second class repeat over fewer names by luck.
	const fewestPairs = 32
	return r.pairs >= fewestPairs && r.agreeing == r.pairs
}

// share returns the share of the pairs that agree, or NaN if there are none.
func (r repetition) share() float64 { return float64(r.agreeing) / float64(r.pairs) }

// evidence returns minus the logarithm of the chance that so many pairs agree, if each does with the usual
// probability. That chance is Chernoff's bound, which errs on the side of luck.
func (r repetition) evidence(usual float64) float64 {
	if share := r.share(); share > usual {
		return float64(r.pairs) * stat.KullbackLeibler([]float64{share, 1 - share}, []float64{usual, 1 - usual})
	}
	return 0
}
