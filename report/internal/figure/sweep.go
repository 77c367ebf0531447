package figure

import (
	"math"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The names of the axes of a sweep.
const (
	alphaLabel        = "α, the weight of the slopes in the distance"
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
		height    = 300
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
			colour: Viridis.at((merits[i] - worst) / max(best-worst, leastSpan)),
		}
	}
	p := newPlot("", alphaLabel, clusterCountLabel)
	p.Y.Tick.Marker = wholeTicks
	addTiles(p, cells, slice.Map(merits, m.score))
	addRing(p, r.Alpha, float64(min(r.K, cluster.MaxSweptK+1)))

	scoreAt := func(shade float64) float64 { return m.score(worst + shade*(best-worst)) }
	scale := newScale(m.title+" (yellow is better)", Viridis, scoreAt)
	return newFigure("sweep_"+m.name, m.title+" at each α and N.", 1, height, p).
		withKeys(scale, new(legend).add("the choice", ringMark()))
}
