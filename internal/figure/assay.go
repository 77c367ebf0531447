package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

func namedTicks(names []string) plot.ConstantTicks {
	return slice.Map(slice.Indices(len(names)), func(i int) plot.Tick { return plot.Tick{Value: float64(i), Label: names[i]} })
}

// Replicates draws each condition's wells and mean, unless there are too many to read.
func Replicates(d *assay.Design, m assay.Measure, summaries []assay.Summary) []Figure {
	const most = 60
	if len(summaries) > most {
		return nil
	}
	p := newPlot("", "", m.Heading())
	for x, s := range summaries {
		known := slice.Pick(m.Values, slice.Keep(s.Wells, func(i int) bool { return !math.IsNaN(m.Values[i]) }))
		if known = slice.Spaced(known, 100); len(known) > 0 {
			nameNext(p, s.Label+": wells")
			addDots(p, slice.Map(slice.Indices(len(known)), func(k int) plotter.XY {
				return plotter.XY{X: float64(x) - 0.25 + 0.15*float64(k)/float64(len(known)), Y: known[k]}
			}), grey, 1.8)
			mean := s.Mean
			if math.IsNaN(mean.Low) {
				mean.Low, mean.High = mean.Value, mean.Value
			}
			nameNext(p, s.Label+": mean")
			addEstimates(p, []float64{float64(x)}, []learn.Estimate{mean}, groupColour(0, 1))
		}
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.6, float64(len(summaries))-0.4, namedTicks(slice.Map(summaries, func(s assay.Summary) string { return fmt.Sprintf("%.30s", s.Label) }))
	turnLabels(&p.X)
	return []Figure{render("replicates", "Each well in grey, and the mean with its 95% interval, by "+text.List(d.Columns)+".", 340, p.Draw)}
}

func doseLabel(t *assay.Titration) string {
	return strings.TrimSuffix(text.Short(t.Column)+" ("+t.Unit+")", " ()")
}

// Titration draws the first series, each with its wells, its curve and its MIC.
func Titration(t *assay.Titration, response assay.Response) Figure {
	const most, across = 24, 3
	plots := slice.Map(t.Series[:min(len(t.Series), most)], func(s *assay.Series) *plot.Plot {
		p := newPlot(fmt.Sprintf("%.28s: MIC %s", s.Label, cmp.Or(s.MIC.String(), "unknown")), doseLabel(t), response.String())
		doses := slice.Keep(slices.Compact(slice.Pick(t.Doses, s.Wells)), func(dose float64) bool { return dose > 0 })
		lo, hi := math.Log(doses[0]), math.Log(doses[len(doses)-1])
		zero := lo - max(0.5, (hi-lo)/5)
		at := func(dose float64) float64 { return max(zero, math.Log(dose)) }
		for k, i := range s.Wells {
			if !math.IsNaN(t.Responses[i]) {
				nameNext(p, s.Label+map[bool]string{true: ": grew", false: ": did not grow"}[s.Grew[k]])
				dots := addDots(p, plotter.XYs{{X: at(t.Doses[i]), Y: t.Responses[i]}}, groupColour(0, 0.8), 2.2)
				if !s.Grew[k] {
					dots.Shape = draw.RingGlyph{}
				}
			}
		}
		if nameNext(p, s.Label+": fit"); s.Fit != nil {
			x := floats.Span(make([]float64, 80), lo, hi)
			addSegments(p, x, slice.Map(x, func(x float64) float64 { return s.Fit.At(math.Exp(x)) }), ink, 1)
			addMark(p, at(s.Fit.IC50), s.Fit.Top/2)
		}
		p.X.Min, p.X.Max, p.Y.Min = zero-0.2, hi+0.2, min(0, p.Y.Min)
		p.Y.Max = max(p.Y.Max, p.Y.Min+1e-9)
		p.X.Tick.Marker = scaledTicks{slice.Map(append([]float64{0}, slice.Spaced(doses, 5)...), func(dose float64) plot.Tick {
			return plot.Tick{Value: at(dose), Label: table.Format(dose, 3)}
		}), func(x float64) float64 { return math.Exp(x) * float64(cmp.Compare(x, zero)) }}
		return p
	})
	columns := min(len(plots), across)
	return render("dose", fmt.Sprintf("%d of the %d series. Open circles are wells that did not grow, and the red ring is the IC50.", len(plots), len(t.Series)),
		vg.Length((len(plots)+columns-1)/columns*(330-50*columns)), panels(plots, columns))
}

// Checkerboards draws the response against two doses, if another column holds three or more.
func Checkerboards(t *assay.Titration, response assay.Response) (all []Figure) {
	const most = 8
	second := func(s *assay.Series, k int) float64 {
		if dose, _, ok := assay.ParseDose(s.Values[k]); ok {
			return dose
		}
		return math.NaN()
	}
	k := slices.IndexFunc(slice.Indices(len(t.Columns)), func(k int) bool {
		doses := slices.Compact(slices.Sorted(slices.Values(slice.Map(t.Series, func(s *assay.Series) float64 { return second(s, k) }))))
		return len(doses) > 2 && doses[0] == 0
	})
	if k < 0 {
		return nil
	}
	boards, titles := slice.Codes(slice.Map(t.Series, func(s *assay.Series) string {
		return strings.Join(slices.Delete(slices.Clone(s.Values), k, k+1), ", ")
	}))
	for board, title := range titles[:min(len(titles), most)] {
		rows := slice.Pick(t.Series, slice.Keep(slice.Indices(len(boards)), func(i int) bool { return boards[i] == board }))
		slices.SortStableFunc(rows, func(a, b *assay.Series) int { return cmp.Compare(second(a, k), second(b, k)) })
		p := newPlot(text.Short(title), doseLabel(t), text.Short(t.Columns[k]))
		p.Y.Tick.Marker = namedTicks(slice.Map(rows, func(s *assay.Series) string { return text.Short(s.Values[k]) }))
		top := paintBoard(p, t, rows)
		all = append(all, render(fmt.Sprint("checkerboard_", board+1), fmt.Sprintf("The mean %s, as a percentage of the highest, %.3g. Red rings mark each row's MIC.", response, top), 400, p.Draw))
	}
	return all
}

// paintBoard returns the highest mean.
func paintBoard(p *plot.Plot, t *assay.Titration, rows []*assay.Series) (top float64) {
	doses := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slice.Map(rows, func(s *assay.Series) []float64 { return slice.Pick(t.Doses, s.Wells) })...))))
	var cells tiles
	for y, s := range rows {
		own, means := t.Levels(s)
		for i, dose := range own {
			x := float64(slices.Index(doses, dose))
			cells, top = append(cells, tile{x - 0.5, float64(y) - 0.5, x + 0.5, float64(y) + 0.5, max(0, means[i])}), max(top, means[i], math.SmallestNonzeroFloat32)
		}
	}
	labels := &plotter.Labels{}
	for i := range cells {
		cells[i].shade /= top
		style := draw.TextStyle{Color: ink, Font: sans(9), XAlign: draw.XCenter, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
		if cells[i].shade < 0.6 {
			style.Color = pale
		}
		labels.XYs, labels.TextStyle = append(labels.XYs, plotter.XY{X: cells[i].left + 0.5, Y: cells[i].bottom + 0.5}), append(labels.TextStyle, style)
		labels.Labels = append(labels.Labels, fmt.Sprintf("%.0f", 100*cells[i].shade))
	}
	if len(cells) > 0 {
		addTiles(p, cells, slice.Map(cells, func(t tile) float64 { return 100 * t.shade }))
		p.Add(labels)
	}
	for y, s := range rows {
		if s.MIC.Dose > 0 && s.MIC.Bound != assay.Above {
			addMark(p, float64(slices.Index(doses, s.MIC.Dose))-0.32, float64(y))
		}
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = -0.5, float64(len(doses))-0.5, -0.5, float64(len(rows))-0.5
	p.X.Tick.Marker = namedTicks(slice.Map(doses, func(dose float64) string { return table.Format(dose, 3) }))
	return top
}
