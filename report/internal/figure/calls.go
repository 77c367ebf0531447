package figure

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Callings draws the predictions of each trait whose calls rest on two fitted distributions, under those. It
// returns no figure if none do.
func Callings(s *genome.Study, e *genome.Evaluation) []Figure {
	const caption = "The held-out predictions, and the two distributions that were fitted to them."
	var called []int
	for trait, c := range e.Callings {
		if c.Declined == "" && c.Basis == genome.TwoModes {
			called = append(called, trait)
		}
	}
	if len(called) == 0 {
		return nil
	}
	panel := func(i int) *plot.Plot {
		trait := called[i]
		return callingPanel(e.Callings[trait], stats.WithoutNaN(e.Comparisons[0].Predicted[trait]))
	}
	marks := new(legend).add("held-out strains", areaMark(pale)).
		add("susceptible", lineMark(groupColour(blue, 1))).add("resistant", lineMark(groupColour(orange, 1)))
	return []Figure{figureByTrait("calls", caption, slice.Pick(s.Traits, called), panel).withKeys(marks)}
}

func callingPanel(c *genome.Calling, predicted []float64) *plot.Plot {
	const bins = 30
	p := newPlot("", "Predicted"+inTraitUnits, "Number of strains")
	binWidth := addHistogram(p, predicted, bins)
	area := float64(len(predicted)) * binWidth
	addPopulation(p, c.Susceptible, area, blue)
	addPopulation(p, c.Resistant, area, orange)
	return p
}

// addPopulation draws a normal curve that covers its share of a histogram's area, and stays within the axis.
func addPopulation(p *plot.Plot, population genome.Population, area float64, colour int) {
	const (
		points = 60  // These are enough to look smooth.
		reach  = 3.5 // Beyond this many standard deviations, the curve lies on the axis.
	)
	from := max(p.X.Min, population.Mean-reach*population.SD)
	to := min(p.X.Max, population.Mean+reach*population.SD)
	x := floats.Span(make([]float64, points), from, to)
	normal := distuv.Normal{Mu: population.Mean, Sigma: population.SD}
	y := slice.Map(x, func(v float64) float64 { return area * population.Share * normal.Prob(v) })
	addLine(p, x, y, groupColour(colour, 1), 1.3)
}
