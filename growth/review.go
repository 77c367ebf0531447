package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Review compares the cultures of each plate, and adds the flags EdgeEffect and OddReplicate to their traits.
// Replicates have one number in conditions, which goes by their ids and is empty without a layout.
func Review(ch *Channel, traits []Traits, conditions map[string]int) {
	set := ch.Set(nil)
	for _, plate := range set.Plates() {
		wells := slice.Keep(plate, func(i int) bool {
			_, described := conditions[set.Samples[i].ID]
			return !set.Samples[i].Blank && ch.Cultures[i].Series.Len() >= MinReadings && (described || len(conditions) == 0)
		})
		codes, distinct := slice.Codes(slice.Map(wells, func(i int) int { return conditions[set.Samples[i].ID] }))
		r := review{ch.Cultures, traits, make([][]int, len(distinct))}
		for k, i := range wells {
			r.replicates[codes[k]] = append(r.replicates[codes[k]], i)
		}
		r.findEdgeEffect(slice.Map(plate, func(i int) curve.Well { return set.Samples[i].Well }), len(conditions) > 0)
		if len(conditions) > 0 {
			r.findOddReplicates()
		}
	}
}

// review is of one plate.
type review struct {
	cultures   []Culture
	traits     []Traits
	replicates [][]int
}

// findEdgeEffect flags the outermost wells if a trait of theirs differs from their inner replicates' by 5%, beyond
// chance, and on every side. Without a layout all are taken for replicates, so all four sides must show it.
func (r review) findEdgeEffect(plate []curve.Well, described bool) {
	rows, columns := curve.PlateSize(plate)
	sides := func(i int) []bool {
		w := r.cultures[i].Sample.Well
		return []bool{w.Row == 1, w.Row == rows, w.Column == 1, w.Column == columns}
	}
	outer := func(i int) bool { return slices.Contains(sides(i), true) }
	for _, trait := range []func(Traits) float64{func(t Traits) float64 { return t.Rate }, func(t Traits) float64 { return t.Yield }, func(t Traits) float64 { return t.Area }} {
		var shifts, scatter []float64
		bySide := make([][]float64, 4)
		for _, wells := range r.replicates {
			wells = slice.Keep(wells, func(i int) bool { return trait(r.traits[i]) > 0 && r.traits[i].Flags&NoGrowth == 0 })
			level := func(i int) float64 { return math.Log(trait(r.traits[i])) }
			inner := slice.Map(slices.DeleteFunc(slices.Clone(wells), outer), level)
			centre := stats.Median(inner)
			for _, i := range slice.Keep(wells, func(i int) bool { return outer(i) && len(inner) > 0 }) {
				shifts = append(shifts, level(i)-centre)
				for side, on := range sides(i) {
					if on {
						bySide[side] = append(bySide[side], level(i)-centre)
					}
				}
			}
			scatter = append(scatter, curve.Differences(inner)...)
		}
		shift, noise := stats.Median(shifts), stats.Spread(shifts)
		if len(scatter) > 4 {
			noise = max(noise, deviation(scatter)/math.Sqrt2)
		}
		seen := slice.Keep(bySide, func(side []float64) bool { return len(side) > 1 })
		agree := !slices.ContainsFunc(seen, func(side []float64) bool { return stats.Median(side)/shift < 0.4 })
		if len(shifts) >= 6 && math.Abs(shift) > max(0.05, 6*noise/math.Sqrt(float64(len(shifts)))) && agree && (described && len(seen) > 1 || len(seen) == 4) {
			for _, i := range slices.Concat(r.replicates...) {
				r.traits[i].flagIf(outer(i), EdgeEffect)
			}
		}
	}
}

// findOddReplicates flags a curve that leaves the median of three or more by a fifth of its height, and by far more
// than its fellows and the plate's other replicates do.
func (r review) findOddReplicates() {
	const points = 60
	groups := slice.Keep(r.replicates, func(wells []int) bool { return len(wells) > 2 })
	gaps := slice.Map(groups, func(wells []int) []float64 {
		curves := slice.Map(wells, func(i int) curve.Series {
			p := r.cultures[i].outline()
			return curve.Series{Time: p.Time, Value: p.lowered(p.start.value).smooth}
		})
		from, to := slices.Max(slice.Map(curves, func(s curve.Series) float64 { return s.Time[0] })), slices.Min(slice.Map(curves, curve.Series.End))
		gaps, height := make([]float64, len(wells)), 12*r.cultures[wells[0]].minRise
		for k := range points {
			values := slice.Map(curves, func(s curve.Series) float64 { return s.At(from + (to-from)*float64(k)/(points-1)) })
			median := stats.Median(values)
			for i, v := range values {
				gaps[i], height = max(gaps[i], math.Abs(v-median)), max(height, median)
			}
		}
		return slice.Map(gaps, func(gap float64) float64 { return gap / height })
	})
	usual := stats.Median(slices.Concat(gaps...))
	for g, wells := range groups {
		fellows := stats.Median(gaps[g])
		for k, i := range wells {
			explained := r.traits[i].Flags&EdgeEffect != 0 && gaps[g][k] < 0.5
			r.traits[i].flagIf(gaps[g][k] > max(0.2, 6*usual, 5*fellows) && !explained, OddReplicate)
		}
	}
}
