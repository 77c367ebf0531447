package figure

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// GenomeScores draws the scores by trait and model, predictions against observations, and any learning curve.
// There are no figures if nothing was held out.
func GenomeScores(s *genome.Study, e *genome.Evaluation) []Figure {
	if len(e.Comparisons) == 0 {
		return nil
	}
	figures := []Figure{skillByTrait(s, e)}
	others := slice.Keep(slice.Indices(len(s.Traits)), func(t int) bool { return !s.Traits[t].IsMIC() })
	if len(others) > 0 {
		figures = append(figures, heldStrains(s, e, others))
	}
	if e.Find(genome.Smaller, genome.Random) != nil {
		figures = append(figures, learningCurve(s, e))
	}
	return figures
}

// skillByTrait has a panel for each kind of validation, a row for each trait, and a colour for each model.
func skillByTrait(s *genome.Study, e *genome.Evaluation) Figure {
	const (
		mostTraits = 60 // More rows would not fit on a page.
		caption    = "Held-out scores by trait and model."
	)
	traits := slice.First(s.Traits, mostTraits)
	_, measures := slice.Codes(slice.Map(traits, scoreLabel))
	shown := slice.Keep(e.Comparisons, func(c *genome.Comparison) bool {
		return c.Role != genome.Smaller && c.Role != genome.Commonest // A constant has no rank correlation.
	})
	modelOf, models := slice.Codes(slice.Map(shown, (*genome.Comparison).Label))

	var plots []*plot.Plot
	marks := &legend{heading: "Score and 95% interval"}
	for i, c := range shown {
		if c.Role == genome.Chosen { // It comes first among the comparisons of its validation.
			plots = append(plots, newPlot(validationTitle(c.Validation), strings.Join(measures, " or "), ""))
		}
		p := plots[c.Validation]
		nameSeries(p, c.Label())
		dots := addSkills(p, c.Scores[:len(traits)], modelOf[i], len(models))
		if c.Validation == genome.Random {
			marks.add(c.Label(), dots)
		}
	}
	for _, p := range plots {
		addChance(p, traits)
		nameRows(&p.Y, slice.Map(traits, func(t genome.Trait) string { return t.Name }))
	}
	shareAxes(plots)

	// Each model widens every row.
	rowHeight := 6 + 3*len(models)
	height := vg.Length(110 + len(traits)*rowHeight)
	return newFigure("scores", caption, len(plots), height, plots...).
		withKeys(marks.add("chance", lineMark(grey))).withNote(onlySome(len(traits), len(s.Traits), "traits"))
}

// scoreLabel names an axis of a trait's scores.
func scoreLabel(t genome.Trait) string {
	if t.Classes != nil {
		return t.Measure()
	}
	return "Rank correlation, " + t.Measure()
}

func validationTitle(v genome.Validation) string {
	if v == genome.Random {
		return "New strains"
	}
	return "New lineages"
}

// addSkills draws one of several models' score for each trait, with its interval, in the rows of nameRows.
func addSkills(p *plot.Plot, scores []genome.Score, model, models int) *plotter.Scatter {
	const rowShare = 0.7 // The models spread over this much of a row, which leaves a gap between traits.
	offset := rowShare * (0.5 - (float64(model)+0.5)/float64(models))
	colour := groupColour(model, 1)
	var dots plotter.XYs
	for row, score := range scores {
		skill := score.Skill()
		if math.IsNaN(skill.Value) {
			continue
		}
		y := offset - float64(row)
		addLine(p, []float64{skill.Low, skill.High}, []float64{y, y}, colour, 0.7)
		dots = append(dots, plotter.XY{X: skill.Value, Y: y})
	}
	return addDots(p, dots, colour, 2)
}

// addChance marks the score of guessing in each trait's row: a ρ of 0 or, for classes, an AUC of 0.5.
func addChance(p *plot.Plot, traits []genome.Trait) {
	nameSeries(p, "chance")
	for row, trait := range traits {
		chance := 0.0
		if trait.Classes != nil {
			chance = 0.5
		}
		addLine(p, []float64{chance, chance}, []float64{-0.5 - float64(row), 0.5 - float64(row)}, grey, 0.8)
	}
}

// inTraitUnits ends the label of an axis of a trait's values.
const inTraitUnits = " (input units)"

// figureByTrait lays out a panel for each of the first traits. The function is given a trait's index.
func figureByTrait(name, caption string, traits []genome.Trait, panel func(trait int) *plot.Plot) Figure {
	var plots []*plot.Plot
	for i, trait := range slice.First(traits, mostPanels) {
		p := panel(i)
		p.Title.Text = trait.Name
		plots = append(plots, p)
	}
	return inGrid(name, caption, plots).withNote(onlySome(len(plots), len(traits), "traits"))
}

// heldStrains draws the chosen model's predictions of some traits against the observations.
func heldStrains(s *genome.Study, e *genome.Evaluation, traits []int) Figure {
	const (
		// The panels share mostDots, which bounds the size of the file, but each may have leastDots.
		mostDots  = 3000
		leastDots = 300
		caption   = "Strains that were held out at random, against their predictions."
	)
	perPanel := max(leastDots, mostDots/len(traits))
	thinning := ""
	if len(s.Strains) > perPanel {
		thinning = fmt.Sprintf("A panel shows up to %d of the %d strains.", perPanel, len(s.Strains))
	}
	return figureByTrait("predicted_observed", caption, slice.Pick(s.Traits, traits), func(i int) *plot.Plot {
		held := e.Comparisons[0]
		trait, predicted := s.Traits[traits[i]], held.Predicted[traits[i]]
		strains := slice.Spaced(stats.Known(predicted), perPanel)
		points := pairs(slice.Pick(trait.Values, strains), slice.Pick(predicted, strains))
		if trait.Classes == nil && len(points) > 0 {
			observed := "Observed"
			if len(s.Covariates) > 0 && held.Offsets[traits[i]] != nil {
				observed = "Observed, less its batch"
				for k, strain := range strains {
					points[k].X -= held.Offsets[traits[i]][strain]
				}
			}
			return agreementPlot("", observed+inTraitUnits, "Predicted"+inTraitUnits, points)
		}
		return probabilityByClass(trait.Classes, points)
	}).withKeys(agreementLegend("a held-out strain")).withNote(thinning)
}

// probabilityByClass draws points whose x is a class, 0 or 1, as two clouds.
func probabilityByClass(classes []string, points plotter.XYs) *plot.Plot {
	p := newPlot("", "Observed class", "Predicted probability")
	for i := range points {
		points[i].X += jitter(i)
	}
	addCloud(p, points)
	if classes != nil {
		p.X.Tick.Marker = namedTicks(classes)
		p.Y.Label.Text += " of " + classes[1]
	}
	return p
}

// learningCurve draws the scores from the smaller training sets, and last from the whole.
func learningCurve(s *genome.Study, e *genome.Evaluation) Figure {
	const caption = "The score for new strains by the number of training strains, with 95% intervals."
	bySize := slice.Keep(e.Comparisons, func(c *genome.Comparison) bool { return c.Role == genome.Smaller })
	bySize = append(bySize, e.Comparisons[0])
	return figureByTrait("learning_curve", caption, s.Traits, func(t int) *plot.Plot {
		var sizes []float64
		var skills []learn.Estimate
		for _, c := range bySize {
			if score := c.Scores[t]; !math.IsNaN(score.Rho.Value) {
				sizes = append(sizes, float64(score.Trained))
				skills = append(skills, score.Skill())
			}
		}
		p := newPlot("", "Number of training strains", scoreLabel(s.Traits[t]))
		addEstimates(p, sizes, skills, groupColour(blue, 1))
		return p
	}).withKeys(intervalLegend("score for new strains"))
}

// PredictedTraits draws how many new strains have each prediction.
func PredictedTraits(traits []genome.Trait) Figure {
	const bins = 25
	return figureByTrait("predictions", "The predictions for the new strains.", traits, func(t int) *plot.Plot {
		p := newPlot("", "Predicted"+inTraitUnits, "Number of strains")
		if classes := traits[t].Classes; classes != nil {
			p.X.Label.Text = "Predicted probability of " + classes[1]
		}
		p.Y.Tick.Marker = wholeTicks
		if traits[t].IsMIC() {
			addDilutionCounts(p, traits[t])
		} else {
			addHistogram(p, traits[t].Values, bins)
		}
		return p
	})
}
