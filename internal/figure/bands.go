package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Bands draws each condition's mean curve and its spread. The first column that has few enough values sets the
// colour, and the others the panel.
func Bands(d *assay.Design) Figure {
	const mostPanels, across = 24, 3
	channel := d.Set.Channels[0]
	column := slices.IndexFunc(slice.Indices(len(d.Columns)), func(k int) bool {
		_, values := slice.Codes(slice.Map(d.Conditions, func(c assay.Condition) string { return c.Values[k] }))
		return len(values) > 1 && len(values) <= len(Palette)
	})
	colours, names := slice.Codes(slice.Map(d.Conditions, func(c assay.Condition) string { return append([]string{""}, c.Values...)[column+1] }))
	places, titles := slice.Codes(slice.Map(d.Conditions, func(c assay.Condition) string {
		return strings.Join(slice.Pick(c.Values, slice.Keep(slice.Indices(len(c.Values)), func(k int) bool { return k != column })), ", ")
	}))
	plots := slice.Map(titles[:min(len(titles), mostPanels)], func(title string) *plot.Plot {
		return newPlot(fmt.Sprintf("%.32s", title), "Time (h)", text.Short(channel)+", less background")
	})
	legend, listed := plot.NewLegend(), map[int]bool{}
	if column >= 0 {
		legend.Add(text.Short(d.Columns[column]))
	}
	for k, c := range d.Conditions {
		curves := slice.Keep(slice.Map(c.Wells, func(i int) curve.Series { return d.Set.Samples[i].Series[channel] }), func(s curve.Series) bool { return s.Len() > 1 })
		if places[k] >= len(plots) || len(curves) == 0 {
			continue
		}
		p := plots[places[k]]
		times, values := aligned(curves)
		edge := func(sds float64) []float64 {
			return slice.Map(values, func(at []float64) float64 {
				if len(at) < 2 {
					return at[0]
				}
				return stats.Mean(at) + sds*stat.StdDev(at, nil)
			})
		}
		nameNext(p, c.Label)
		addBand(p, times, edge(-1), edge(1), groupColour(colours[k], 0.2))
		if line := addSegments(p, times, edge(0), groupColour(colours[k], 1), 1.3); column >= 0 && !listed[colours[k]] {
			listed[colours[k]] = true
			legend.Add(cmp.Or(text.Short(names[colours[k]]), "none"), line)
		}
	}
	shareAxes(plots)
	columns := min(len(plots), across)
	return render("bands", fmt.Sprintf("Each condition's mean, with a band of one standard deviation between its wells, in %d of %s.", len(plots), text.Count(len(titles), "panel")),
		vg.Length((len(plots)+columns-1)/columns*(370-55*columns)), beside(panels(plots, columns), legend))
}

// aligned returns the times that at least half of some curves reach, and their values at each.
func aligned(curves []curve.Series) (times []float64, values [][]float64) {
	curves = slice.Spaced(curves, 501)
	for _, t := range slice.Spaced(slices.MaxFunc(curves, func(a, b curve.Series) int { return a.Len() - b.Len() }).Time, 200) {
		reaching := slice.Keep(curves, func(s curve.Series) bool { return t >= s.Time[0]-1e-9 && t <= s.End()+1e-9 })
		if 2*len(reaching) >= len(curves) {
			times, values = append(times, t), append(values, slice.Map(reaching, func(s curve.Series) float64 { return s.At(t) }))
		}
	}
	return times, values
}
