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
func (r *run) describeExperiment(omitted ...string) string {
	subject, factors := r.describeDesign(omitted...)
	return subject + text.If(len(factors) > 0, ", by "+text.And(factors, mostInTitle))
}

// describeDesign returns the strains and the media in words, and the names of the other columns that vary.
func (r *run) describeDesign(omitted ...string) (subject string, factors []string) {
	var isEmpty map[string]bool
	if r.Growth != nil {
		isEmpty = r.Growth.emptyWells()
	}
	cultures := slice.Keep(r.curves.selected.Samples, func(s curve.Sample) bool { return !s.Blank && !isEmpty[s.ID] })
	var strains, media string
	for _, column := range r.curves.selected.Columns {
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
	return cmp.Or(strains, text.Count(len(cultures), "sample")) + media, factors
}

// nameOrCount names a few short values, and counts any others.
func nameOrCount(values []string, singular, plural string) string {
	names := text.And(values, mostInTitle)
	if len(values) > mostInTitle || utf8.RuneCountInString(names) > longestInTitle {
		return fmt.Sprintf("%d %s", len(values), text.Agree(len(values), singular, plural))
	}
	return names
}
