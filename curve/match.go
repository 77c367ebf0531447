package curve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

// Condition asks for a value in a column. Letter case does not count, and numbers and wells are
// compared by what they mean: 1.0 is 1, and B03 is B3.
type Condition struct {
	Column, Value string
	// Not asks for any other value.
	Not bool
}

// Match reports which samples meet the conditions. Conditions on one column are alternatives;
// conditions on different columns, and those with Not, must all hold. A condition that no sample meets is an error.
func (s *Set) Match(conditions []Condition) ([]bool, error) {
	byColumn := map[string][]bool{}
	for k, c := range conditions {
		column, values, err := s.Column(c.Column)
		if err != nil {
			return nil, err
		}
		key := column
		if c.Not {
			key = fmt.Sprint("\n", k)
		}
		if byColumn[key] == nil {
			byColumn[key] = slices.Repeat([]bool{c.Not}, len(values))
		}
		want := c.Value
		if well, ok := ParseWell(want); ok && column == "well" {
			want = well.String()
		}
		// Where both "aa" and "AA" exist, or "007" and "7", the spelling given picks one.
		same := sameValue
		if slices.Contains(values, want) && !numeric(want) {
			same = func(a, b string) bool { return a == b }
		}
		found := false
		for i, v := range values {
			if same(v, want) {
				byColumn[key][i], found = !c.Not, true
			}
		}
		if !found {
			levels := Levels(values)
			err := Errorf(code.NoSuchValue, "no sample has %s=%s; the values are: %s", column, c.Value, text.List(levels))
			return nil, withChoices(err, levels)
		}
	}
	match := slices.Repeat([]bool{true}, len(s.Samples))
	for _, met := range byColumn {
		for i := range match {
			match[i] = match[i] && met[i]
		}
	}
	return match, nil
}

// numeric reports whether s is a quantity, as opposed to a name made of digits such as 007.
func numeric(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	return err == nil && (len(s) == 1 || s[0] != '0' || s[1] == '.')
}

func sameValue(a, b string) bool {
	if numeric(a) && numeric(b) {
		x, _ := strconv.ParseFloat(a, 64)
		y, _ := strconv.ParseFloat(b, 64)
		return x == y
	}
	return strings.EqualFold(a, b)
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
