package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// mostTraits is how many a figure lists, and mostPanels how many it gives a panel each.
const (
	mostTraits = 60
	mostPanels = 40
)

// GenomeScores draws the scores by trait and model, predictions against observations, and any learning curve.
func GenomeScores(s *genome.Study, e *genome.Evaluation) []Figure {
	figures := []Figure{skillByTrait(s, e), heldStrains(s, e)}
	if e.Find(genome.Smaller, genome.Random) != nil {
		figures = append(figures, learningCurve(s, e))
	}
	return figures
}

// nameRows labels an axis with a name at each whole number, the first at the top.
func nameRows(axis *plot.Axis, names []string) {
	axis.Min, axis.Max = 0.4-float64(len(names)), 0.6
	axis.Tick.Marker = plot.ConstantTicks(slice.Map(slice.Indices(len(names)), func(i int) plot.Tick {
		return plot.Tick{Value: -float64(i), Label: fmt.Sprintf("%.32s", names[i])}
	}))
}

func traitName(t genome.Trait) string { return fmt.Sprintf("%.32s", t.Name) }

func skillByTrait(s *genome.Study, e *genome.Evaluation) Figure {
	traits, legend := s.Traits[:min(len(s.Traits), mostTraits)], plot.NewLegend()
	_, measures := slice.Codes(slice.Map(traits, genome.Trait.Measure))
	shown := slice.Keep(e.Comparisons, func(c *genome.Comparison) bool { return c.Role != genome.Smaller })
	series, labels := slice.Codes(slice.Map(shown, (*genome.Comparison).Label))
	var plots []*plot.Plot
	for k, c := range shown {
		if c.Role == genome.Chosen {
			plots = append(plots, newPlot([]string{"New strains", "New lineages"}[c.Validation], strings.Join(measures, " or "), ""))
		}
		p, colour := plots[c.Validation], groupColour(series[k], 1)
		nameNext(p, c.Label())
		var dots plotter.XYs
		for t := range traits {
			y := -float64(t) + 0.7*(0.5-(float64(series[k])+0.5)/float64(len(labels)))
			if skill := c.Scores[t].Skill(); !math.IsNaN(skill.Value) {
				addSegments(p, []float64{skill.Low, skill.High}, []float64{y, y}, colour, 0.7)
				dots = append(dots, plotter.XY{X: skill.Value, Y: y})
			}
		}
		if drawn := addDots(p, dots, colour, 2); c.Validation == genome.Random {
			legend.Add(fmt.Sprintf("%.28s", c.Label()), drawn)
		}
	}
	for _, p := range plots {
		nameNext(p, "chance")
		for t, trait := range traits {
			chance := float64(len(trait.Classes)) / 4
			addSegments(p, []float64{chance, chance}, []float64{-0.5 - float64(t), 0.5 - float64(t)}, grey, 0.8)
		}
		nameRows(&p.Y, slice.Map(traits, traitName))
	}
	shareAxes(plots)
	return render("scores", "Held-out scores by trait and model, with 95% intervals. The grey line is chance: a ρ of 0, or an AUC of 0.5.",
		vg.Length(90+len(traits)*(6+3*len(labels))+12*len(labels)), beside(panels(plots, len(plots)), legend))
}

// byTrait lays out a panel for each of the first traits.
func byTrait(name, caption string, traits []genome.Trait, panel func(t int) *plot.Plot) Figure {
	plots := slice.Map(slice.Indices(min(len(traits), mostPanels)), func(t int) *plot.Plot {
		p := panel(t)
		p.Title.Text, p.Title.TextStyle.Font, p.X.Label.TextStyle.Font, p.Y.Label.TextStyle.Font = traitName(traits[t]), sans(9), sans(9), sans(9)
		return p
	})
	columns := max(3, min(len(plots), 4))
	return render(name, caption, vg.Length(620/columns*((len(plots)+columns-1)/columns)), panels(plots, columns))
}

func heldStrains(s *genome.Study, e *genome.Evaluation) Figure {
	c := e.Comparisons[0]
	return byTrait("predicted_observed", "Strains that were held out at random, against their predictions.", s.Traits, func(t int) *plot.Plot {
		dots := slice.Map(slice.Spaced(stats.Known(c.Predicted[t]), max(300, 3000/len(s.Traits))), func(i int) plotter.XY {
			return plotter.XY{X: s.Traits[t].Values[i], Y: c.Predicted[t][i]}
		})
		if s.Traits[t].Classes == nil && len(dots) > 0 {
			return agreement("", "Observed", "Predicted", dots)
		}
		p := newPlot("", "Observed", "Probability")
		for i := range dots {
			dots[i].X += jitter(i)
		}
		addDots(p, dots, groupColour(0, 0.35), 1.1)
		if classes := s.Traits[t].Classes; classes != nil {
			p.X.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: fmt.Sprintf("%.12s", classes[0])}, {Value: 1, Label: fmt.Sprintf("%.12s", classes[1])}}
		}
		return p
	})
}

// jitter spreads points evenly, up to 0.3 either way.
func jitter(i int) float64 { return 0.6*math.Mod(float64(i)*math.Phi, 1) - 0.3 }

func learningCurve(s *genome.Study, e *genome.Evaluation) Figure {
	sizes := append(slice.Keep(e.Comparisons, func(c *genome.Comparison) bool { return c.Role == genome.Smaller }), e.Comparisons[0])
	return byTrait("learning_curve", "The score for new strains by the number of training strains, with 95% intervals.", s.Traits, func(t int) *plot.Plot {
		p := newPlot("", "Training strains", s.Traits[t].Measure())
		scores := slices.DeleteFunc(slice.Map(sizes, func(c *genome.Comparison) genome.Score { return c.Scores[t] }), func(s genome.Score) bool { return math.IsNaN(s.Rho.Value) })
		addEstimates(p, slice.Map(scores, func(s genome.Score) float64 { return float64(s.Trained) }), slice.Map(scores, genome.Score.Skill), groupColour(0, 1))
		return p
	})
}
