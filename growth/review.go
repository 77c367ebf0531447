package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Review compares the cultures of each plate, and adds the flags EdgeEffect and OddReplicate to their traits.
// The conditions give each culture's id a number, which replicates share. They are empty without a layout.
func Review(ch *Channel, traits []Traits, conditions map[string]int) {
	hasLayout := len(conditions) > 0
	for _, plate := range ch.Set(nil).Plates() {
		r := plateReview{
			cultures:   ch.Cultures,
			traits:     traits,
			replicates: groupReplicates(ch.Cultures, plate, conditions),
			hasLayout:  hasLayout,
		}
		positions := slice.Map(plate, func(i int) curve.Well { return ch.Cultures[i].Sample.Well })
		r.rows, r.columns = curve.PlateSize(positions)
		r.flagEdgeEffect()
		if hasLayout {
			r.flagOddReplicates()
		}
	}
}

// plateReview is the comparison of one plate's cultures.
type plateReview struct {
	// cultures and traits are those of the whole channel.
	cultures []Culture
	traits   []Traits
	// replicates holds the indices of each condition's cultures on this plate.
	replicates [][]int
	// hasLayout is false if all the cultures were taken for replicates, for lack of a layout.
	hasLayout bool
	// rows and columns are the plate's size.
	rows    int
	columns int
}

// groupReplicates groups a plate's measured cultures by their conditions. Without conditions, all make one group.
func groupReplicates(cultures []Culture, plate []int, conditions map[string]int) [][]int {
	var groups [][]int
	groupOf := map[int]int{}
	for _, i := range plate {
		c := &cultures[i]
		condition, described := conditions[c.Sample.ID]
		if c.Sample.Blank || c.cells.Len() < MinReadings || len(conditions) > 0 && !described {
			continue
		}
		group, seen := groupOf[condition]
		if !seen {
			group = len(groups)
			groupOf[condition] = group
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], i)
	}
	return groups
}

// flagOddReplicates flags a curve that leaves the median of three or more by much of its height, and by far more
// than its fellows and the plate's other replicates do.
func (r plateReview) flagOddReplicates() {
	const (
		// Of fewer replicates than this, nothing tells which is the odd one.
		leastReplicates = 3
		// A gap under this share of the height matters little, however close the others are.
		leastGap = 0.2
		// An odd gap is so many times the median of the plate's gaps, and of its own condition's.
		timesPlate   = 6
		timesFellows = 5
		// An edge effect explains a gap of up to this share of the height.
		mostEdgeGap = 0.5
	)
	groups := slice.Keep(r.replicates, func(wells []int) bool { return len(wells) >= leastReplicates })
	gaps := slice.Map(groups, r.gapsFromMedian)
	plateGap := stats.Median(slices.Concat(gaps...))
	for g, wells := range groups {
		oddGap := max(leastGap, timesPlate*plateGap, timesFellows*stats.Median(gaps[g]))
		for k, i := range wells {
			gap := gaps[g][k]
			explained := r.traits[i].Flags.has(EdgeEffect) && gap < mostEdgeGap
			r.traits[i].flagIf(gap > oddGap && !explained, OddReplicate)
		}
	}
}

// gapsFromMedian returns the farthest that each replicate gets from their median curve, as a share of its height.
func (r plateReview) gapsFromMedian(wells []int) []float64 {
	const (
		// points is how many times the curves are compared at. Smoothed curves hold no finer detail that matters.
		points = 60
		// The height is at least this many times the least growth, so that noise makes no flat curve odd.
		leastHeightInMinRises = 12
	)
	curves := make([]curve.Series, len(wells))
	from, to := math.Inf(-1), math.Inf(1)
	for k, i := range wells {
		p := r.cultures[i].cells
		curves[k] = curve.Series{Time: p.Time, Value: runningMedian(p.Series)}
		addTo(curves[k].Value, -p.start.value)
		from = max(from, p.Time[0])
		to = min(to, p.End())
	}
	gaps := make([]float64, len(wells))
	height := leastHeightInMinRises * r.cultures[wells[0]].minRise
	for point := range points {
		t := from + (to-from)*float64(point)/(points-1)
		values := slice.Map(curves, func(s curve.Series) float64 { return s.At(t) })
		median := stats.Median(values)
		height = max(height, median)
		for k, v := range values {
			gaps[k] = max(gaps[k], math.Abs(v-median))
		}
	}
	for k := range gaps {
		gaps[k] /= height
	}
	return gaps
}
