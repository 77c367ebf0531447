package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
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
	// controlStrain is empty if the controls are of that same strain.
	controlStrain string
	// treatment is how else it differs from its controls, such as "in M9", and controlTreatment how they do.
	treatment        []string
	controlTreatment []string
	// setting is what both share, such as "with temperature 30".
	setting []string
}

// whole names the condition at the start of a sentence, such as "Δfis in LB".
func (n ComparisonNames) whole() string {
	return joinWords(n.subject(), joinPhrases(n.treatment, n.setting))
}

// brief names the condition in a list.
func (n ComparisonNames) brief() string {
	phrases := joinPhrases(n.treatment, n.setting)
	if n.strain == "" {
		return strings.TrimPrefix(strings.TrimPrefix(phrases, "in "), "with ")
	}
	return joinWords(n.strain, phrases)
}

func (n ComparisonNames) subject() string { return cmp.Or(n.strain, "The culture") }

// sentence sets a change such as "grows 18% slower" between the condition and its control.
func (n ComparisonNames) sentence(change string) string {
	control := cmp.Or(joinWords(n.controlStrain, joinPhrases(n.controlTreatment)), n.Control)
	if n.controlStrain == "" {
		return joinWords(n.subject(), joinPhrases(n.setting), change, joinPhrases(n.treatment), "than", control)
	}
	return joinWords(n.subject(), joinPhrases(n.treatment), change, "than", control, joinPhrases(n.setting))
}

// controlInSentence names the controls after "from" or "against".
func (n ComparisonNames) controlInSentence() string {
	return joinWords(cmp.Or(n.controlStrain, "the controls"), joinPhrases(n.controlTreatment))
}

func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// joinPhrases joins the likes of "with dose 4" and "with phage" as "with dose 4 and phage".
func joinPhrases(lists ...[]string) string {
	phrases := slices.Concat(lists...)
	words := slices.Clone(phrases)
	for i := 1; i < len(phrases); i++ {
		if rest, isWith := strings.CutPrefix(phrases[i], "with "); isWith && strings.HasPrefix(phrases[i-1], "with ") {
			words[i] = "and " + rest
		}
	}
	return strings.Join(words, " ")
}

// comparedColumn is a column of the design, as the names of comparisons need it.
type comparedColumn struct {
	name string
	// shortOf has each value's name in a sentence.
	shortOf map[string]string
	// followsStrain is set for one that only describes the strain, such as its genotype.
	followsStrain bool
	// ofControls has the values of each set of controls, by the first of its wells.
	ofControls map[int]string
}

// ComparisonNames returns the names for each of a contrast's Comparisons in the first channel.
func (s *Replicates) ComparisonNames() []ComparisonNames {
	strain := slices.IndexFunc(s.Design.Columns, func(name string) bool { return role.Of(name) == role.Unit })
	columnAt := func(k int) comparedColumn { return s.comparedColumn(k, strain) }
	columns := slice.Map(slice.Indices(len(s.Design.Columns)), columnAt)
	return slice.Map(s.Contrasts[0].Comparisons, func(c assay.Comparison) ComparisonNames {
		return nameComparison(c, columns, strain)
	})
}

// comparedColumn takes the index of the column, and that of the strains' or -1.
func (s *Replicates) comparedColumn(k, strain int) comparedColumn {
	conditions := s.Design.Conditions
	column := comparedColumn{name: s.Design.Columns[k], shortOf: map[string]string{}, ofControls: map[int]string{}}
	values := curve.Levels(slice.Map(conditions, func(c assay.Condition) string { return c.Values[k] }))
	for i, short := range text.Abbreviate(values, longestLabel) {
		column.shortOf[values[i]] = short
	}
	if strain >= 0 && k != strain {
		strains := slice.SetOf(slice.Map(conditions, func(c assay.Condition) string { return c.Values[strain] }))
		withStrain := func(c assay.Condition) [2]string { return [2]string{c.Values[strain], c.Values[k]} }
		pairs := slice.SetOf(slice.Map(conditions, withStrain))
		column.followsStrain = len(pairs) == len(strains)
	}
	for _, c := range s.Contrasts[0].Comparisons {
		if _, isNamed := column.ofControls[c.Controls[0]]; !isNamed {
			valueOf := func(well int) string { return column.shortOf[s.Design.Set.Samples[well].Meta[column.name]] }
			column.ofControls[c.Controls[0]] = text.And(curve.Levels(slice.Map(c.Controls, valueOf)), mostInTitle)
		}
	}
	return column
}

func nameComparison(c assay.Comparison, columns []comparedColumn, strain int) ComparisonNames {
	var n ComparisonNames
	var controlParts []string
	for k, column := range columns {
		own, control := column.shortOf[c.Values[k]], column.ofControls[c.Controls[0]]
		switch {
		case k == strain:
			n.strain = nameStrain(own)
			if control != own {
				n.controlStrain = nameStrain(control)
				controlParts = append(controlParts, n.controlStrain)
			}
		case control != own:
			n.treatment = append(n.treatment, describeTreatment(column.name, own))
			n.controlTreatment = append(n.controlTreatment, describeTreatment(column.name, control))
			controlParts = append(controlParts, assay.NameValue(column.name, control))
		case len(column.shortOf) > 1 && own != "" && !column.followsStrain:
			n.setting = append(n.setting, describeTreatment(column.name, own))
		}
	}
	n.Control = cmp.Or(strings.Join(curve.Levels(controlParts), ", "), "the controls")
	return n
}

// nameStrain says that a number is a strain, since a sentence would take it for a count.
func nameStrain(name string) string { return text.If(table.Numeric(name), "Strain ") + name }

// describeTreatment words a layout's value as a phrase such as "in LB", "with dose 4" or "without phage".
func describeTreatment(column, value string) string {
	switch word := strings.ToLower(value); {
	case slices.Contains([]string{"", "no", "false", "none", "without", "-"}, word):
		return "without " + column
	case slices.Contains([]string{"yes", "true", "with", "+"}, word):
		return "with " + column
	case namesMedia(column):
		return "in " + value
	default:
		return "with " + column + " " + value
	}
}
