package cluster

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Crosstab counts the clustered samples by their value in one layout column.
type Crosstab struct {
	Column string
	Values []string
	// Counts is by cluster, from 0, and then by value.
	Counts    [][]int
	Agreement Agreement
}

// crosstabulate makes a table for each column with a value, those most like the clusters first.
func (f *fit) crosstabulate(set *curve.Set) {
	columns := set.Columns
	if len(set.Plates()) > 1 {
		columns = curve.Levels(append(slices.Clone(columns), "plate"))
	}
	for _, name := range columns {
		_, values, _ := set.Column(name)
		levels := curve.Levels(values)
		if len(levels) == 0 {
			continue
		}
		sortNumbers(levels)
		classes := classesOf(values, levels)
		f.Crosstabs = append(f.Crosstabs, Crosstab{name, levels, tabulate(classes, f.Clusters).counts, newScorer(classes).score(f.Clusters)})
	}
	slices.SortStableFunc(f.Crosstabs, func(a, b Crosstab) int { return cmp.Compare(b.Agreement.AMI, a.Agreement.AMI) })
}

// sortNumbers puts values that are all numbers, such as doses, in order.
func sortNumbers(values []string) {
	numbers := map[string]float64{}
	for _, value := range values {
		v, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return
		}
		numbers[value] = v
	}
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(numbers[a], numbers[b]) })
}

// checkRunLength warns when the clusters may only reflect how long each curve was read, which DTW
// is sensitive to: when length alone avoids most of the errors of always guessing the largest.
func (f *fit) checkRunLength() {
	lengths := slice.Map(f.Curves, curve.Series.Len)
	if slices.Max(lengths)-slices.Min(lengths) <= 1 {
		return
	}
	errors := errorsByLength(lengths, f.Clusters)
	if guessed := errorsByLength(make([]int, len(lengths)), f.Clusters); 2*errors < guessed {
		ends := slice.Map(f.Curves, curve.Series.End)
		f.Notes.Warnf(code.Todo, "Run length alone predicts the cluster of all but %s of %d (runs end at %.3g to %.3g h), so the clusters may reflect when reading stopped. To check, cut all curves to one length with --until %gh.",
			text.Count(errors, "curve"), len(lengths), slices.Min(ends), slices.Max(ends), math.Floor(100*slices.Min(ends))/100)
	}
}

// errorsByLength counts the curves whose cluster is not the commonest among the other curves of
// their length, or of the nearest length when there are none.
func errorsByLength(lengths, clusters []int) int {
	votes, k := map[int][]int{}, slices.Max(clusters)
	for i, length := range lengths {
		if votes[length] == nil {
			votes[length] = make([]int, k+1)
		}
		votes[length][clusters[i]]++
	}
	distinct, errors := slices.Sorted(maps.Keys(votes)), 0
	for i, length := range lengths {
		others := slices.Clone(votes[length])
		if others[clusters[i]]--; slices.Max(others) == 0 {
			at, _ := slices.BinarySearch(distinct, length)
			nearest := at + 1
			if nearest == len(distinct) || at > 0 && length-distinct[at-1] <= distinct[nearest]-length {
				nearest = at - 1
			}
			others = votes[distinct[nearest]]
		}
		if slices.Index(others, slices.Max(others)) != clusters[i] {
			errors++
		}
	}
	return errors
}
