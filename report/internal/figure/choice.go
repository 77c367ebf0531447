package figure

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
)

// Choice draws the evidence for the number of clusters and for α. It reports false when both were given.
func Choice(r *cluster.Result) (Figure, bool) {
	const height = 240
	var plots []*plot.Plot
	caption := ""
	if r.Tuned {
		plots = append(plots, errorsByCount(r))
		caption += "The fewest errors at each N. "
	}
	if len(r.Stability) > 0 {
		plots = append(plots, stabilityByCount(r))
		caption += "How well the least stable cluster recurs when 70% of the curves are clustered afresh " +
			"(1 is always). "
	}
	if across := r.AcrossAlpha; across != nil {
		p := newPlot("", alphaLabel, "Likeness to the chosen clusters (ARI)")
		addEvidence(p, across.Alphas, across.ARI, r.Alpha)
		plots = append(plots, p)
		caption += fmt.Sprintf("How like the chosen %d clusters are those at every other α. ", r.K)
	}
	if len(plots) == 0 {
		return Figure{}, false
	}
	marks := new(legend).add("the choice", ringMark())
	return newFigure("choice", strings.TrimSpace(caption), max(2, len(plots)), height, plots...).withKeys(marks), true
}

// errorsByCount draws the fewest curves that any α misplaces, at each number of clusters.
func errorsByCount(r *cluster.Result) *plot.Plot {
	var counts, fewest []float64
	for _, s := range r.Sweep {
		misplaced := float64(s.Agreement.Errors)
		if i := slices.Index(counts, float64(s.K)); i >= 0 {
			fewest[i] = min(fewest[i], misplaced)
			continue
		}
		counts = append(counts, float64(s.K))
		fewest = append(fewest, misplaced)
	}
	p := newPlot("", clusterCountLabel, "Fewest curves misplaced")
	p.X.Tick.Marker = wholeTicks
	addEvidence(p, counts, fewest, float64(r.K))
	return p
}

// stabilityByCount draws the stability of the weakest cluster, at each number of clusters.
func stabilityByCount(r *cluster.Result) *plot.Plot {
	var counts, weakest []float64
	for _, s := range r.Stability {
		counts = append(counts, float64(s.K))
		weakest = append(weakest, s.Weakest)
	}
	p := newPlot("", clusterCountLabel, "Stability of the weakest cluster")
	p.X.Tick.Marker = wholeTicks
	addEvidence(p, counts, weakest, float64(r.K))
	return p
}

// addEvidence draws the score of each of some rising candidates, on an axis that spans at least 0 to 1. It rings the
// chosen one, unless that lies beyond them.
func addEvidence(p *plot.Plot, candidates, scores []float64, chosen float64) {
	line := addLine(p, candidates, scores, groupColour(blue, 1), 1.2)
	addDots(p, line.XYs, groupColour(blue, 1), 1.3)
	evidence := curve.Series{Time: candidates, Value: scores}
	if evidence.Len() > 0 && chosen <= evidence.End() {
		addRing(p, chosen, evidence.At(chosen))
	}
	p.Y.Min, p.Y.Max = min(p.Y.Min, 0), max(p.Y.Max, 1)
}
