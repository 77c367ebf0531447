package assay

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// neighbours is how many controls set a position's level.
	neighbours = 12
	// leastRatio is the floor of a normalised value, in doublings, so that a culture that did not grow has one.
	leastRatio = -7
)

// Normalised is traits as log2 ratios to the controls nearby.
type Normalised struct {
	// Measures have a value for each well.
	Measures []Measure
	// Unit is the column of the Strains. Medians and SDs have a value for each strain, by measure and condition.
	Unit         string
	Strains      []string
	Medians, SDs []Measure
}

// Normalise takes the bias of position and plate out of the measures. A well's reference is a plane through the
// logarithms of the nearest controls on its plate that are like it in all else. A control is not its own reference.
func (d *Design) Normalise(measures []Measure, control []curve.Condition) (*Normalised, error) {
	marked, err := d.controls(control)
	if err != nil {
		return nil, err
	}
	near, err := d.nearControls(marked)
	if err != nil {
		return nil, err
	}
	n := &Normalised{}
	for _, m := range measures {
		n.Measures = append(n.Measures, Measure{Trait: m.Trait, Logarithmic: true, Values: slice.Map(slice.Indices(len(near)), func(i int) float64 {
			usable := slice.Keep(near[i], func(k int) bool { return m.Values[k] > 0 })
			return max(leastRatio, math.Log2(max(0, m.Values[i]))-d.reference(m, i, usable[:min(len(usable), neighbours)]))
		})})
	}
	return n, d.tabulate(n, marked)
}

// nearControls lists each well's controls, nearest first, with some to spare for those that lack a trait.
func (d *Design) nearControls(marked controls) ([][]int, error) {
	near, samples := make([][]int, len(d.Traits)), d.Set.Samples
	for _, plate := range d.Set.Plates() {
		own := slice.Keep(plate, func(i int) bool { return marked.is[i] })
		if i := slices.IndexFunc(plate, func(i int) bool { return samples[i].Well.Row == 0 }); i >= 0 {
			return nil, fmt.Errorf("%s has no position, which --normalise needs; name the curves by their wells, or give the layout a well column", samples[plate[i]].ID)
		}
		for _, i := range plate {
			distance := func(k int) int {
				down, across := samples[k].Well.Row-samples[i].Well.Row, samples[k].Well.Column-samples[i].Well.Column
				return down*down + across*across
			}
			like := slice.Keep(own, func(k int) bool { return k != i && marked.kind.Of[k] == marked.kind.Of[i] })
			if len(like) == 0 && !marked.is[i] && len(samples[i].Meta) > 0 {
				return nil, fmt.Errorf("%s has no control on its plate that is like it in %s; leave it out with --where, or name the columns that count with --by", samples[i].ID, text.List(validate.Names(d.without(marked.columns...))))
			}
			slices.SortStableFunc(like, func(a, b int) int { return distance(a) - distance(b) })
			near[i] = slices.Clone(like[:min(len(like), 2*neighbours)])
		}
	}
	return near, nil
}

// reference returns the level of some controls at a well. It leaves out any that is far from their median, and takes
// a slope only as far as they show one.
func (d *Design) reference(m Measure, well int, controls []int) float64 {
	level := func(k int) float64 { return math.Log2(m.Values[k]) }
	levels := slice.Map(controls, level)
	if median, spread := stats.Median(levels), stats.Spread(levels); len(controls) > 2 {
		controls = slice.Keep(controls, func(k int) bool { return math.Abs(level(k)-median) <= max(4*spread, 0.1) })
	}
	here := d.Set.Samples[well].Well
	x := slice.Map(controls, func(k int) float64 { return float64(d.Set.Samples[k].Well.Column - here.Column) })
	y := slice.Map(controls, func(k int) float64 { return float64(d.Set.Samples[k].Well.Row - here.Row) })
	z := slice.Map(controls, level)
	meanX, meanY, meanZ := stats.Mean(x), stats.Mean(y), stats.Mean(z)
	// The penalty grows with the distance, so that a clump of controls is not extrapolated across the plate.
	penalty := 0.1 + 0.25*(meanX*meanX+meanY*meanY)
	xx, yy, xy, xz, yz := penalty, penalty, 0.0, 0.0, 0.0
	for k := range z {
		a, b, c := x[k]-meanX, y[k]-meanY, z[k]-meanZ
		xx, yy, xy, xz, yz = xx+a*a, yy+b*b, xy+a*b, xz+a*c, yz+b*c
	}
	return meanZ - (meanX*(yy*xz-xy*yz)+meanY*(xx*yz-xy*xz))/(xx*yy-xy*xy)
}

// tabulate takes the median and the standard deviation over each strain's wells, in each kind of condition.
func (d *Design) tabulate(n *Normalised, marked controls) error {
	units := slices.Concat(validate.Having(d.columns, validate.Unit), slice.Keep(d.columns, func(c validate.Column) bool { return c.Name == marked.columns[0] }))
	if len(units) == 0 {
		return fmt.Errorf("no layout column names the strains (the columns are: %s); call it strain", text.List(d.Columns))
	}
	unit := units[0]
	named := slice.Keep(slice.Indices(len(d.Traits)), func(i int) bool { return unit.Value(i) != "" })
	strains := unit.Among(named)
	n.Unit, n.Strains = unit.Name, slice.Map(split(named, unit.Partition), func(wells []int) string { return unit.Value(wells[0]) })
	place := map[int]int{}
	for k, i := range named {
		place[i] = strains.Of[k]
	}
	others := slice.Keep(d.without(unit.Name), func(c validate.Column) bool { return !unit.Within(c.Partition) })
	for _, m := range n.Measures {
		for _, c := range d.crossed(others, named) {
			words := slice.Map(slice.Indices(len(others)), func(k int) string { return others[k].Name + "=" + cmp.Or(c.Values[k], "none") })
			none := slices.Repeat([]float64{math.NaN()}, len(n.Strains))
			median := Measure{Trait: m.Trait, Logarithmic: true, Within: words, Values: none}
			sd := median
			sd.Values = slices.Clone(none)
			for _, wells := range split(m.known(c.Wells), unit.Partition) {
				values := slice.Pick(m.Values, wells)
				median.Values[place[wells[0]]], sd.Values[place[wells[0]]] = stats.Median(values), sample(values).sd()
			}
			n.Medians, n.SDs = append(n.Medians, median), append(n.SDs, sd)
		}
	}
	return nil
}
