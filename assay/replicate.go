package assay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Replicate is one dilution series, without its controls.
type Replicate struct {
	Name string
	// Wells are in order of dose.
	Wells []int
	MIC   MIC
	// Skipped lists the wells that did not grow below one that did.
	Skipped []int

	// unsettled is set if it lacks a dose that could change its MIC.
	unsettled bool
}

// splitReplicates splits wells, which are in order of dose, by their plates and replicate columns, and then further
// where a dose still recurs. A replicate is named by its values, with a number if those do not tell it apart.
func (r *doseRun) splitReplicates(wells []int) []Replicate {
	const separator = ", "
	var replicates []Replicate
	for _, c := range r.design.conditionsOf(wells, r.design.replicateColumns) {
		prefix := strings.TrimPrefix(strings.Join(c.Values, separator)+separator, separator)
		parts := r.splitDilutions(c.Wells)
		for k, part := range parts {
			name := prefix + strconv.Itoa(k+1)
			if len(parts) == 1 && prefix != "" {
				name = strings.TrimSuffix(prefix, separator)
			}
			replicates = append(replicates, Replicate{Name: name, Wells: part})
		}
	}
	return replicates
}

// splitDilutions splits wells into the fewest parts that have no dose twice. It takes the plate's rows or columns if
// those will do, and otherwise each dose's wells in turn.
func (r *doseRun) splitDilutions(wells []int) [][]int {
	inTurn := dealInTurn(wells, r.Doses)
	samples := r.design.Set.Samples
	rows := groupWells(wells, func(i int) int { return samples[i].Well.Row })
	columns := groupWells(wells, func(i int) int { return samples[i].Well.Column })
	repeatsADose := func(line []int) bool { return len(r.testedDoses(line)) < len(line) }
	for _, lines := range [][][]int{rows, columns} {
		if len(lines) == len(inTurn) && !slices.ContainsFunc(lines, repeatsADose) {
			return lines
		}
	}
	return inTurn
}

// groupWells groups the wells that have the same key, in order of first appearance.
func groupWells(wells []int, key func(well int) int) [][]int {
	groups := validate.PartitionOf(slice.Map(wells, key)).Members()
	return slice.Map(groups, func(members []int) []int { return slice.Pick(wells, members) })
}

// dealInTurn gives the first well of each dose to one part, the second to another, and so on.
func dealInTurn(wells []int, doses []float64) [][]int {
	var parts [][]int
	dealt := map[float64]int{}
	for _, i := range wells {
		turn := dealt[doses[i]]
		dealt[doses[i]]++
		if turn == len(parts) {
			parts = append(parts, nil)
		}
		parts[turn] = append(parts[turn], i)
	}
	return parts
}
