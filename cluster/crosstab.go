package cluster

import (
	"cmp"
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
func (f *fitRun) crosstabulate() {
	columns := f.set.Columns
	if len(f.set.Plates()) > 1 {
		columns = curve.Levels(append(slices.Clone(columns), "plate"))
	}
	for _, name := range columns {
		_, values, _ := f.set.Column(name) // the set has all of them
		levels := curve.Levels(values)
		if len(levels) == 0 {
			continue
		}
		sortIfNumbers(levels)
		classes := classesOf(values, levels)
		f.Crosstabs = append(f.Crosstabs, Crosstab{
			Column:    name,
			Values:    levels,
			Counts:    tabulate(classes, f.Clusters).counts,
			Agreement: newScorer(classes).score(f.Clusters),
		})
	}
	slices.SortStableFunc(f.Crosstabs, func(a, b Crosstab) int { return cmp.Compare(b.Agreement.AMI, a.Agreement.AMI) })
}

// sortIfNumbers puts values that are all numbers, such as doses, in order.
func sortIfNumbers(values []string) {
	numbers := map[string]float64{}
	for _, value := range values {
		number, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return
		}
		numbers[value] = number
	}
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(numbers[a], numbers[b]) })
}

// readLabel gives each sample its class in the label's column, if there is a label.
func (f *fitRun) readLabel() error {
	if f.options.Label == "" {
		return nil
	}
	column, values, err := f.set.Column(f.options.Label)
	if err != nil {
		return err
	}
	var unlabelled curve.IDs
	for i, value := range values {
		if value == "" {
			unlabelled = append(unlabelled, f.Samples[i].ID)
		}
	}
	levels := curve.Levels(values)
	allDiffer := len(levels) == len(values)-len(unlabelled)
	if len(levels) < 2 || allDiffer {
		return curve.Errorf(code.LabelCannotScore, "column %q has %s among %d curves, so it cannot score clusters; "+
			"choose a column with at least two values that curves share",
			column, text.Count(len(levels), "value"), len(values))
	}
	if len(unlabelled) > 0 {
		f.Notes.Warnf(code.ClusteredWithoutLabel, "Clustered but not scored, having no %s: %s.", column, unlabelled)
	}
	f.Label = column
	f.classes = classesOf(values, levels)
	return nil
}

// classesOf returns each value's index among the levels, or noClass.
func classesOf(values, levels []string) []int {
	classOf := map[string]int{}
	for class, level := range levels {
		classOf[level] = class
	}
	classes := make([]int, len(values))
	for i, value := range values {
		class, found := classOf[value]
		if !found {
			class = noClass
		}
		classes[i] = class
	}
	return classes
}

// Commonest returns the value that most of a cluster's samples have, or those that tie for it, and how many have each.
// Clusters count from 1. There are no values if none of the samples has one.
func (c Crosstab) Commonest(cluster int) (values []string, count int) {
	counts := c.Counts[cluster-1]
	count = slices.Max(counts)
	for v, n := range counts {
		if n == count && n > 0 {
			values = append(values, c.Values[v])
		}
	}
	return values, count
}

// Misplaced returns the indices of the Samples whose value in a table's column is rarer in their cluster than another.
func (r *Result) Misplaced(c Crosstab) []int {
	set := curve.Set{Samples: r.Samples}
	if slices.ContainsFunc(r.Samples, func(s curve.Sample) bool { return s.Meta[c.Column] != "" }) {
		set.Columns = []string{c.Column}
	}
	_, values, _ := set.Column(c.Column) // it is the layout's or the plate's
	commonest := make([][]string, r.K)
	for k := range commonest {
		commonest[k], _ = c.Commonest(k + 1)
	}
	return slice.Keep(slice.Indices(len(values)), func(i int) bool {
		return values[i] != "" && !slices.Contains(commonest[r.Clusters[i]-1], values[i])
	})
}
