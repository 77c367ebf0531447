package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

// measure is one score of the sweep.
type measure struct {
	name, title string
	// of returns the score on the scale that is coloured, and plain turns that back.
	of    func(cluster.Score) float64
	plain func(float64) float64
}

func same(v float64) float64 { return v }

var measures = []measure{
	{"errors", "Curves misplaced", func(s cluster.Score) float64 { return -math.Log1p(float64(s.Agreement.Errors)) },
		func(v float64) float64 { return math.Round(math.Expm1(-v)) }},
	{"ari", "Adjusted Rand index", func(s cluster.Score) float64 { return s.Agreement.ARI }, same},
	{"ami", "Adjusted mutual information", func(s cluster.Score) float64 { return s.Agreement.AMI }, same},
	{"v_measure", "V-measure", func(s cluster.Score) float64 { return s.Agreement.VMeasure }, same},
	{"silhouette", "Silhouette", func(s cluster.Score) float64 { return s.Silhouette }, same},
}

// Sweep draws a heat map of α by N for each score, the one that matters most first. There are none
// when α was given.
func Sweep(r *cluster.Result) []Figure {
	if r.AcrossAlpha == nil {
		return nil
	}
	shown := measures
	if r.Agreement == nil {
		shown = measures[len(measures)-1:]
	}
	return slice.Map(shown, func(m measure) Figure { return heatMap(r, m) })
}

func heatMap(r *cluster.Result, m measure) Figure {
	const largestK = cluster.MaxSweptK // a given K may lie far above it
	scores := slices.DeleteFunc(slices.Clone(r.Sweep), func(s cluster.Score) bool { return s.K > largestK })
	values := slice.Map(scores, m.of)
	lo, hi := slices.Min(values), slices.Max(values)
	p := newPlot(m.title, "α (weight of DDTW)", "Number of clusters, N")
	p.Y.Tick.Marker = roundTicks{least: 1}
	var cells tiles
	for i, s := range scores {
		cells = append(cells, tile{s.Alpha - 0.005, float64(s.K) - 0.5, s.Alpha + 0.005, float64(s.K) + 0.5, (values[i] - lo) / max(hi-lo, 1e-12)})
	}
	addTiles(p, cells, slice.Map(values, m.plain))
	addMark(p, r.Alpha, float64(min(r.K, largestK+1)))

	const shades = 64
	bar := newPlot(" ", " ", "")
	var scale tiles
	for i := range shades {
		scale = append(scale, tile{0, float64(i), 1, float64(i + 1), float64(i) / (shades - 1)})
	}
	bar.Add(scale)
	bar.Y.Tick.Marker = plot.ConstantTicks(slice.Map([]float64{0, 0.25, 0.5, 0.75, 1}, func(share float64) plot.Tick {
		return plot.Tick{Value: share * shades, Label: table.Format(math.Round(100*m.plain(lo+share*(hi-lo)))/100, 6)}
	}))
	bar.X.Tick.Marker, bar.X.Tick.Length, bar.X.Width, bar.Y.Padding = plot.ConstantTicks{{Value: 0, Label: " "}}, 0, 0, 0
	return render("sweep_"+m.name, m.title+" at each α and N. Yellow is better, and the ring marks the choice.", 300, func(c draw.Canvas) {
		p.Draw(draw.Crop(c, 0, -60, 0, 0))
		bar.Draw(draw.Crop(c, c.Size().X-42, 0, 0, 0))
	})
}

// Choice draws the evidence for N and for α, and reports false when both were given.
func Choice(r *cluster.Result) (Figure, bool) {
	var plots []*plot.Plot
	caption := ""
	panel := func(x, y string, s curve.Series, chosen float64) *plot.Plot {
		p := newPlot("", x, y)
		addDots(p, addLine(p, s, groupColour(0, 1), 1.2).XYs, groupColour(0, 1), 1.3)
		if chosen <= s.End() {
			addMark(p, chosen, s.At(chosen))
		}
		p.Y.Min, p.Y.Max = min(p.Y.Min, 0), max(p.Y.Max, 1)
		plots = append(plots, p)
		return p
	}
	if r.Tuned {
		var fewest curve.Series
		for _, s := range r.Sweep {
			if i := slices.Index(fewest.Time, float64(s.K)); i < 0 {
				fewest.Time, fewest.Value = append(fewest.Time, float64(s.K)), append(fewest.Value, float64(s.Agreement.Errors))
			} else {
				fewest.Value[i] = min(fewest.Value[i], float64(s.Agreement.Errors))
			}
		}
		panel("Number of clusters, N", "Fewest curves misplaced", fewest, float64(r.K)).X.Tick.Marker = roundTicks{least: 1}
		caption += "The fewest errors at each N. "
	}
	if len(r.Stability) > 0 {
		weakest := curve.Series{
			Time:  slice.Map(r.Stability, func(s cluster.Stability) float64 { return float64(s.K) }),
			Value: slice.Map(r.Stability, func(s cluster.Stability) float64 { return s.Weakest }),
		}
		panel("Number of clusters, N", "Stability of the weakest cluster", weakest, float64(r.K)).X.Tick.Marker = roundTicks{least: 1}
		caption += "How well the least stable cluster recurs when 70% of the curves are clustered afresh (1 is always). "
	}
	if a := r.AcrossAlpha; a != nil {
		panel("α (weight of DDTW)", "Likeness to the chosen clusters (ARI)", curve.Series{Time: a.Alphas, Value: a.ARI}, r.Alpha)
		caption += fmt.Sprintf("How like the chosen %d clusters are those at every other α. ", r.K)
	}
	if len(plots) == 0 {
		return Figure{}, false
	}
	return render("choice", caption+"Rings mark the choice.", 240, panels(plots, max(2, len(plots)))), true
}
