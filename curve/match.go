package curve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

// Condition asks for a value in a column. Letter case does not count, and numbers and wells are
// compared by what they mean: 1.0 is 1, and B03 is B3.
type Condition struct {
	Column string
	Value  string
	// Not asks for any other value.
	Not bool
}

// Match reports which samples meet the conditions. Conditions on one column are alternatives;
// conditions on different columns, and those with Not, must all hold. A condition that no sample meets is an error.
func (s *Set) Match(conditions []Condition) ([]bool, error) {
	match := slices.Repeat([]bool{true}, len(s.Samples))
	meetsAnyOn := map[string][]bool{} // by column
	for _, c := range conditions {
		column, hasValue, err := s.findValue(c)
		if err != nil {
			return nil, err
		}
		if c.Not {
			for i, has := range hasValue {
				match[i] = match[i] && !has
			}
			continue
		}
		for i, met := range meetsAnyOn[column] {
			hasValue[i] = hasValue[i] || met
		}
		meetsAnyOn[column] = hasValue
	}
	for _, meetsAny := range meetsAnyOn {
		for i, met := range meetsAny {
			match[i] = match[i] && met
		}
	}
	return match, nil
}

// findValue returns the set's spelling of a condition's column, and whether each sample has the condition's value.
// It is an error if none has.
func (s *Set) findValue(c Condition) (column string, hasValue []bool, err error) {
	column, values, err := s.Column(c.Column)
	if err != nil {
		return "", nil, err
	}
	want := c.Value
	if well, ok := ParseWell(want); ok && column == wellColumn {
		want = well.String()
	}
	// Where both "aa" and "AA" exist, the spelling given picks one.
	exactOnly := slices.Contains(values, want) && !isQuantity(want)
	hasValue = make([]bool, len(values))
	for i, value := range values {
		if exactOnly {
			hasValue[i] = value == want
		} else {
			hasValue[i] = meanTheSame(value, want)
		}
	}
	if !slices.Contains(hasValue, true) {
		levels := Levels(values)
		err := Errorf(code.NoSuchValue, "no sample has %s=%s; the values are: %s", column, c.Value, text.List(levels))
		return "", nil, withChoices(err, levels)
	}
	return column, hasValue, nil
}

// isQuantity reports whether s is a number, as opposed to a name made of digits such as 007.
func isQuantity(s string) bool {
	if _, err := strconv.ParseFloat(s, 64); err != nil {
		return false
	}
	isPadded := len(s) > 1 && s[0] == '0' && s[1] != '.'
	return !isPadded
}

// meanTheSame reports whether two values are the same quantity, or else differ only in letter case.
func meanTheSame(a, b string) bool {
	if !isQuantity(a) || !isQuantity(b) {
		return strings.EqualFold(a, b)
	}
	x, _ := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return x == y
}

// Levels returns the distinct values that are not empty, in order of first appearance.
func Levels(values []string) []string {
	var levels []string
	seen := map[string]bool{"": true}
	for _, v := range values {
		if !seen[v] {
			seen[v] = true
			levels = append(levels, v)
		}
	}
	return levels
}
