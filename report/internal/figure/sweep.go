package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The names of the axes of a sweep.
const (
	alphaLabel        = "α (weight of DDTW)"
	clusterCountLabel = "Number of clusters, N"
)

// sweepMeasure is one of the scores that a sweep gives.
type sweepMeasure struct {
	// name ends the name of the figure.
	name  string
	title string
	// merit returns the score on the scale that is coloured, on which higher is better.
	merit func(cluster.Score) float64
	// score turns a merit back into the score.
	score func(merit float64) float64
}

func identity(v float64) float64 { return v }

// agreementMeasures compare the clusters with a label.
var agreementMeasures = []sweepMeasure{
	{
		name:  "errors",
		title: "Curves misplaced",
		// The logarithm spreads the colours over the small counts, among which the choice is made.
		merit: func(s cluster.Score) float64 { return -math.Log1p(float64(s.Agreement.Errors)) },
		score: func(merit float64) float64 { return math.Round(math.Expm1(-merit)) },
	},
	{
		name:  "ari",
		title: "Adjusted Rand index",
		merit: func(s cluster.Score) float64 { return s.Agreement.ARI },
		score: identity,
	},
	{
		name:  "ami",
		title: "Adjusted mutual information",
		merit: func(s cluster.Score) float64 { return s.Agreement.AMI },
		score: identity,
	},
	{
		name:  "v_measure",
		title: "V-measure",
		merit: func(s cluster.Score) float64 { return s.Agreement.VMeasure },
		score: identity,
	},
}

// silhouetteMeasure is the one measure that needs no label.
var silhouetteMeasure = sweepMeasure{
	name:  "silhouette",
	title: "Silhouette",
	merit: func(s cluster.Score) float64 { return s.Silhouette },
	score: identity,
}

// Sweep draws a heat map of α by N for each score, the one that matters most first. There are none when α was given.
func Sweep(r *cluster.Result) []Figure {
	if r.AcrossAlpha == nil {
		return nil
	}
	var figures []Figure
	if r.Agreement != nil {
		for _, m := range agreementMeasures {
			figures = append(figures, sweepMap(r, m))
		}
	}
	return append(figures, sweepMap(r, silhouetteMeasure))
}

// sweepMap draws one measure at each α and N, with a colour bar.
func sweepMap(r *cluster.Result, m sweepMeasure) Figure {
	const (
		// halfStep is half the distance between the αs of a sweep.
		halfStep = 0.005
		// leastSpan avoids a division by 0 when all the scores are equal.
		leastSpan = 1e-12
		// barRoom is what the map leaves for the colour bar, which takes barWidth of it.
		barRoom  = 60
		barWidth = 42
		height   = 300
	)
	// A given K may lie far above the swept ones. It gets no tiles, and its ring goes just above the top row.
	scores := slice.Keep(r.Sweep, func(s cluster.Score) bool { return s.K <= cluster.MaxSweptK })
	merits := slice.Map(scores, m.merit)
	worst, best := knownRange(merits)
	cells := make(tiles, len(scores))
	for i, s := range scores {
		cells[i] = tile{
			left:   s.Alpha - halfStep,
			bottom: float64(s.K) - 0.5,
			right:  s.Alpha + halfStep,
			top:    float64(s.K) + 0.5,
			shade:  (merits[i] - worst) / max(best-worst, leastSpan),
		}
	}
	p := newPlot(m.title, alphaLabel, clusterCountLabel)
	p.Y.Tick.Marker = wholeTicks
	addTiles(p, cells, slice.Map(merits, m.score))
	addRing(p, r.Alpha, float64(min(r.K, cluster.MaxSweptK+1)))

	bar := colourBar(func(shade float64) float64 { return m.score(worst + shade*(best-worst)) })
	caption := m.title + " at each α and N. Yellow is better, and the ring marks the choice."
	return render("sweep_"+m.name, caption, height, func(c draw.Canvas) {
		p.Draw(draw.Crop(c, 0, -barRoom, 0, 0))
		bar.Draw(draw.Crop(c, c.Size().X-barWidth, 0, 0, 0))
	})
}

// knownRange returns the least and the greatest of the values that are not NaN, or NaN if there are none.
func knownRange(values []float64) (least, greatest float64) {
	known := withoutNaN(values)
	if len(known) == 0 {
		return math.NaN(), math.NaN()
	}
	return slices.Min(known), slices.Max(known)
}

// colourBar draws the viridis scale upright, labelled to two decimals with the values that its shades stand for.
func colourBar(valueAt func(shade float64) float64) *plot.Plot {
	const (
		steps  = 64 // These are enough to look smooth.
		digits = 6
	)
	scale := make(tiles, steps)
	for i := range scale {
		scale[i] = tile{bottom: float64(i), right: 1, top: float64(i + 1), shade: float64(i) / (steps - 1)}
	}
	var ticks plot.ConstantTicks
	for _, shade := range []float64{0, 0.25, 0.5, 0.75, 1} {
		rounded := math.Round(100*valueAt(shade)) / 100
		ticks = append(ticks, plot.Tick{Value: shade * steps, Label: table.Format(rounded, digits)})
	}

	// The spaces take as much room as the map's title and labels, so that the bar lines up with it.
	bar := newPlot(" ", " ", "")
	labelOnly(&bar.X, plot.ConstantTicks{{Value: 0, Label: " "}})
	bar.Add(scale)
	bar.Y.Tick.Marker = ticks
	bar.Y.Padding = 0
	return bar
}
