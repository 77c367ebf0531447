package analysis

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// ComparisonNames says in words what one comparison sets against what.
type ComparisonNames struct {
	// Control is such as "wild type" or "dose 0".
	Control string
	// strain is the condition's, or is empty if the layout names none.
	strain string
	// treatment is how else it differs from its controls, such as "in M9", and controlTreatment how they do.
	treatment        string
	controlTreatment string
	// controlStrain is empty if the controls are of the condition's own strain.
	controlStrain string
	// setting is what both share, such as "with temperature 30".
	setting string
}

// Whole names the condition within a sentence, such as "Δfis in LB".
func (n ComparisonNames) Whole() string { return joinWords(n.subject(), n.treatment, n.setting) }

// anyCulture stands for a strain that the layout does not name.
const anyCulture = "the culture"

func (n ComparisonNames) subject() string { return cmp.Or(n.strain, anyCulture) }

// asSentence gives a capital to words that start with anyCulture. A name such as recA must keep its case.
func asSentence(words string) string {
	if rest, found := strings.CutPrefix(words, anyCulture); found {
		return "The culture" + rest
	}
	return words
}

// sentence sets a change such as "grows 18% slower" between the condition and its control.
func (n ComparisonNames) sentence(change string) string {
	control := cmp.Or(joinWords(n.controlStrain, n.controlTreatment), n.Control)
	if n.controlStrain == "" {
		return joinWords(n.subject(), n.setting, change, n.treatment, "than", control)
	}
	return joinWords(n.subject(), n.treatment, change, "than", control, n.setting)
}

func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// ComparisonNames returns the names for each of a contrast's Comparisons in the first channel.
func (s *Replicates) ComparisonNames() []ComparisonNames {
	shortOf := make([]map[string]string, len(s.Design.Columns))
	for k := range shortOf {
		values := curve.Levels(slice.Map(s.Design.Conditions, func(c assay.Condition) string { return c.Values[k] }))
		shortOf[k] = map[string]string{}
		for i, short := range text.Abbreviate(values, longestLabel) {
			shortOf[k][values[i]] = short
		}
	}
	return slice.Map(s.Contrasts[0].Comparisons, func(c assay.Comparison) ComparisonNames { return s.nameComparison(c, shortOf) })
}

// nameComparison takes the short name of each value, by its column.
func (s *Replicates) nameComparison(c assay.Comparison, shortOf []map[string]string) ComparisonNames {
	var n ComparisonNames
	var controlParts []string
	for k, column := range s.Design.Columns {
		own := shortOf[k][c.Values[k]]
		controls := curve.Levels(slice.Map(c.Controls, func(well int) string {
			return shortOf[k][s.Design.Set.Samples[well].Meta[column]]
		}))
		control := text.And(controls, mostInTitle)
		switch {
		case role.Of(column) == role.Unit && n.strain == "":
			n.strain = nameValue(column, own)
			if control != own {
				n.controlStrain = nameValue(column, control)
				controlParts = append(controlParts, n.controlStrain)
			}
		case control != own:
			n.treatment = joinWords(n.treatment, describeTreatment(column, own))
			n.controlTreatment = joinWords(n.controlTreatment, describeTreatment(column, control))
			controlParts = append(controlParts, nameValue(column, control))
		case len(shortOf[k]) > 1 && own != "":
			n.setting = joinWords(n.setting, describeTreatment(column, own))
		}
	}
	n.Control = cmp.Or(strings.Join(curve.Levels(controlParts), ", "), "the controls")
	return n
}

// nameValue puts a column's name before a value that would say little alone, such as a number.
func nameValue(column, value string) string {
	if value == "" || !unicode.IsDigit([]rune(value)[0]) && !role.IsUntreated(value) {
		return value
	}
	return column + " " + value
}

// describeTreatment words a layout's value as a phrase such as "in LB" or "with dose 4".
func describeTreatment(column, value string) string {
	switch {
	case value == "":
		return "with no " + column
	case namesMedia(column):
		return "in " + value
	default:
		return "with " + column + " " + value
	}
}
