package assay

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	// unitInName matches a unit of dose at the end of a column's name, as in "amp (µg/ml)" or "conc_ug_ml".
	unitInName = regexp.MustCompile(`(?:^|[\s_(\[])((?i:[nuµμm]?g ?(?:/|_per_|_) ?m?l)|[pnuµμm]M|%)[)\]]?$`)
	// doseWords matches the words of a column's name that only say that it holds doses.
	doseWords = regexp.MustCompile(`(?i)(^|[\s_]+)(doses?|conc|concentrations?|dilutions?|amount|level)\.?($|[\s_]+)`)
	// drugColumn matches the text.Key of a column that names drugs.
	drugColumn = regexp.MustCompile(`^(drug|antibiotic|antimicrobial|antifungal|compound|agent|extract)s?(name)?$`)
)

// Agent is what a series was treated with, as far as the layout says.
type Agent struct {
	// Name is empty if neither the column of doses nor another says what they are of.
	Name string
	// Unit is empty if neither the doses nor their column's name states one.
	Unit string
	// Culture is the series' label, less the Name. It is empty if nothing else tells the series apart.
	Culture string
}

// Agent returns the agent that all the series share: what the name of their column of doses says.
func (t *Titration) Agent() Agent {
	agent := Agent{Name: t.Column, Unit: t.Unit}
	if found := unitInName.FindStringSubmatchIndex(t.Column); found != nil {
		agent.Name = t.Column[:found[0]]
		unit := strings.NewReplacer("_per_", "/", "_", "/").Replace(t.Column[found[2]:found[3]])
		agent.Unit = cmp.Or(t.Unit, unitSpelling.Replace(unit))
	}
	agent.Name = strings.Trim(doseWords.ReplaceAllString(agent.Name, " "), " _")
	return agent
}

// AgentOf returns the agent of one series, which a column such as drug may name.
func (t *Titration) AgentOf(s *Series) Agent {
	agent := t.Agent()
	if s.Unit != "" {
		agent.Unit = s.Unit
	}
	column := slices.IndexFunc(t.Columns, func(name string) bool { return drugColumn.MatchString(text.Key(name)) })
	if agent.Name == "" && column >= 0 {
		agent.Name = s.Values[column]
	}
	isSaid := func(part string) bool { return part == agent.Name || part == wholeSetLabel }
	agent.Culture = strings.Join(slices.DeleteFunc(strings.Split(s.Label, ", "), isSaid), ", ")
	return agent
}

// SecondDoseColumn returns the index of the first of the Columns that holds three or more doses from 0 up, or -1.
func (t *Titration) SecondDoseColumn() int {
	const leastDoses = 3 // With two, a column only says whether something was added.
	for column := range t.Columns {
		doses := slice.SortedDistinct(slice.Map(t.Series, func(s *Series) float64 { return s.DoseIn(column) }))
		if len(doses) >= leastDoses && doses[0] == 0 { // NaN would sort before 0.
			return column
		}
	}
	return -1
}

// DoseIn returns a series' value in a column as a dose, or NaN if it is not one.
func (s *Series) DoseIn(column int) float64 {
	if dose, _, ok := ParseDose(s.Values[column]); ok {
		return dose
	}
	return math.NaN()
}
