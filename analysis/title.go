package analysis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// mostInTitle is how many strains, media or columns a title names. More are counted.
	mostInTitle = 3
	// longestInTitle keeps a list of names within half a line, in characters.
	longestInTitle = 45
)

// mediumColumn matches the text.Key of a column whose values read well after "in".
var mediumColumn = regexp.MustCompile(`^(growth)?(medium|media|broth|substrate|carbon|carbonsource|sugar)(name)?$`)

func namesMedia(column string) bool { return mediumColumn.MatchString(text.Key(column)) }

// describeExperiment says what was grown and how, such as "5 strains in LB and M9, by temperature".
// It leaves out the given columns, which the title names in some other way.
func (c *loadedCurves) describeExperiment(omitted ...string) string {
	cultures := slice.Keep(c.selected.Samples, func(s curve.Sample) bool { return !s.Blank })
	var strains, media string
	var factors []string
	for _, column := range c.selected.Columns {
		values := curve.Levels(slice.Map(cultures, func(s curve.Sample) string { return s.Meta[column] }))
		values = slices.DeleteFunc(values, growth.SaysEmpty)
		switch {
		case len(values) == 0 || slices.Contains(omitted, column):
		case role.Of(column) == role.Unit && strains == "":
			strains = nameOrCount(values, "strain", "strains")
		case namesMedia(column) && media == "":
			media = " in " + nameOrCount(values, "medium", "media")
		case role.Of(column) == role.Treatment && !role.IsIdentifier(column) && len(values) > 1:
			factors = append(factors, text.Short(column))
		}
	}
	description := cmp.Or(strains, text.Count(len(cultures), "sample")) + media
	if len(factors) > 0 {
		description += ", by " + text.And(factors, mostInTitle)
	}
	return description
}

// nameOrCount names a few short values, and counts any others.
func nameOrCount(values []string, singular, plural string) string {
	names := text.And(values, mostInTitle)
	if len(values) > mostInTitle || utf8.RuneCountInString(names) > longestInTitle {
		return fmt.Sprintf("%d %s", len(values), text.Agree(len(values), singular, plural))
	}
	return names
}
