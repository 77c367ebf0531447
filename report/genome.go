package report

import (
	"strconv"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

func brief(v float64) string { return table.Format(v, 3) }

// column is a heading, and the cell for each row.
type column struct {
	heading string
	cell    func(row int) string
}

// tabulate leaves out the columns that are empty throughout. The first so many hold names.
func tabulate(rows, names int, note string, columns ...column) Table {
	t := Table{Note: note, Rows: make([][]string, rows)}
	for k, c := range columns {
		cells := slice.Map(slice.Indices(rows), c.cell)
		if len(slice.Keep(cells, func(cell string) bool { return cell != "" })) == 0 {
			continue
		}
		if t.Header = append(t.Header, c.heading); k < names {
			t.Names++
		}
		for row, cell := range cells {
			t.Rows[row] = append(t.Rows[row], cell)
		}
	}
	return t
}

// GenomeScores returns the model's scores by trait, and those of what it was compared with.
func GenomeScores(s *genome.Study, e *genome.Evaluation) []Table {
	names := []column{traitColumn(s), {"Score", func(t int) string { return s.Traits[t].Measure() }}}
	own, others, random := names, names[:2:2], e.Comparisons[0].Scores
	for _, c := range e.Comparisons {
		skill := func(t int) string { return Estimate(c.Scores[t].Skill()) }
		if c.Role == genome.Chosen {
			own = append(own, column{c.Model + " " + c.Validation.Question(), skill})
		} else if c.Role != genome.Smaller {
			others = append(others, column{c.Label() + ", " + c.Validation.Question(), skill})
		}
	}
	own = append(own,
		column{"Strains", func(t int) string { return strconv.Itoa(random[t].Strains) }},
		column{"Test MAE", func(t int) string { return brief(random[t].MAE.Value) }},
		column{"Training MAE", func(t int) string { return brief(random[t].TrainingMAE) }},
		column{"Permutation P", func(t int) string { return brief(random[t].P) }},
		column{"Noise ceiling", func(t int) string { return brief(e.Ceilings[t]) }},
		column{"ρ ÷ ceiling", func(t int) string { return brief(random[t].Rho.Value / e.Ceilings[t]) }},
		column{"Setting", func(t int) string { return random[t].Setting }})
	return []Table{
		tabulate(len(s.Traits), 2, "Scores are for held-out strains, uncorrected, with 95% intervals. ρ is Spearman's, averaged over the folds. New strains have relatives in training, and new lineages have none. "+
			"The other columns are for new strains. P cannot be below 0.001.", own...),
		tabulate(len(s.Traits), 2, "The same folds, for comparison. Lineage alone says nothing of a new lineage. scores.csv holds every figure.", others...),
	}
}

// NewStrains returns the first strains' predictions, as many as keep the page quick.
func NewStrains(p *genome.Predictions) Table {
	const mostCells = 20_000
	columns := []column{{"Strain", func(i int) string { return p.Strains[i] }}, {"Novelty", func(i int) string { return brief(p.Novelty[i]) }}}
	for _, t := range p.Traits {
		heading := text.Short(t.Name)
		if t.Classes != nil {
			heading += ": probability of " + text.Short(t.Classes[1])
		}
		columns = append(columns, column{heading, func(i int) string { return brief(t.Values[i]) }})
	}
	return tabulate(min(len(p.Strains), mostCells/len(columns)), 1, "Novelty is the distance to the nearest training strain, and above 1 a strain is unlike them all. predictions.csv holds every strain.", columns...)
}
