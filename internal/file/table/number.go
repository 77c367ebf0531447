package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
)

// Missing reports whether a cell says that it has no value.
func Missing(cell string) bool {
	if cell == "" {
		return true
	}
	if cell[0] >= '0' && cell[0] <= '9' {
		return false
	}
	switch strings.ToLower(cell) {
	case "na", "n/a", "n.a.", "nan", "null", "nd", "n.d.", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!":
		return true
	}
	return strings.Trim(cell, "?-–—.") == ""
}

// plainNumber reads a finite number with a decimal point, and none of Go's other spellings.
func plainNumber(cell string) (float64, bool) {
	if cell == "" || cell[len(cell)-1] > '9' {
		return 0, false
	}
	v, err := strconv.ParseFloat(cell, 64)
	for _, c := range []byte(cell) {
		if c == 'x' || c == 'X' || c == '_' {
			return 0, false
		}
	}
	return v, err == nil && !math.IsInf(v, 0)
}

var (
	numberShape = regexp.MustCompile(`^[-+]?[.,]?\d[\d.,' ]*([eE][-+]?\d+)?$`)
	// Thousands, before the decimal mark is known.
	commaGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	pointGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	spaceGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([ ']\d{3})+([.,]\d*)?$`)
)

// Numeric reports whether a cell has the shape of a number under some convention.
func Numeric(cell string) bool {
	_, ok := plainNumber(cell)
	return ok || numberShape.MatchString(cell)
}

// Numbers reads the numbers of one sheet. Only a cell such as 1,234 can be read two ways, and the
// sheet's other cells usually settle which.
type Numbers struct {
	mark byte // the decimal mark, or 0 when the sheet leaves it open
}

// evidence is what a sheet's numbers show of its convention.
type evidence struct {
	commaDecimal, pointDecimal bool // as in 0,5
	commaGroup, pointGroup     bool // as in 1,234.5 or 1,234,567
	commaOpen                  bool // as in 1,234
}

func (e *evidence) see(cell string) {
	commas, points := strings.Count(cell, ","), strings.Count(cell, ".")
	switch {
	case commas == 0 && (points == 0 || points == 1 && e.pointDecimal), !Numeric(cell):
	case commas+points > 1:
		e.commaGroup = e.commaGroup || commaGroups.MatchString(cell)
		e.pointGroup = e.pointGroup || pointGroups.MatchString(cell)
	case commas == 0:
		e.pointDecimal = !pointGroups.MatchString(cell)
	case commaGroups.MatchString(cell):
		e.commaOpen = true
	default:
		e.commaDecimal = true
	}
}

// NewNumbers works out the decimal mark from the cells at and below row first. A mark of '.' or ','
// settles it instead.
func NewNumbers(s *Sheet, first int, mark byte) Numbers {
	if mark != 0 {
		return Numbers{mark}
	}
	var e evidence
	for r := first; r < s.Rows(); r++ {
		for c := range s.Width(r) {
			e.see(s.Cell(r, c))
		}
	}
	switch {
	case e.commaGroup && !e.commaDecimal && !e.pointGroup:
		return Numbers{'.'}
	case s.book != nil && e.commaDecimal:
		return Numbers{either} // a workbook's true numbers have points, beside text with commas
	case e.commaDecimal && e.pointDecimal && !e.commaGroup && !e.pointGroup:
		return Numbers{either}
	case e.pointGroup && !e.commaGroup && !e.pointDecimal:
		return Numbers{','}
	case e.commaDecimal && !e.commaGroup:
		return Numbers{likelyComma}
	case !e.pointDecimal && (e.commaOpen || s.book == nil && !s.commaSeparated && crossesAThousand(s, first)):
		return Numbers{}
	}
	return Numbers{likelyPoint}
}

// crossesAThousand reports whether some column steps between numbers such as 987 and 1.234.
func crossesAThousand(s *Sheet, first int) bool {
	hundreds := func(cell string) bool { return len(cell) == 3 && strings.Trim(cell, "0123456789") == "" }
	for r := first + 1; r < s.Rows(); r++ {
		for c := range s.Width(r) {
			if above, here := s.Cell(r-1, c), s.Cell(r, c); hundreds(above) && grouping(here) == '.' || hundreds(here) && grouping(above) == '.' {
				return true
			}
		}
	}
	return false
}

// Marks for sheets in which no number is known to have its thousands grouped.
const (
	either      = 'e' // points and commas are both decimal marks
	likelyComma = 'c' // commas are, so 1.234 is in doubt
	likelyPoint = 'p' // points are, so 1,234 is in doubt
)

// Parse reads a cell.
func (n Numbers) Parse(cell string) (float64, error) {
	if n.mark == likelyPoint || n.mark == '.' || n.mark == either {
		if v, ok := plainNumber(cell); ok {
			return v, nil
		}
	}
	digits := cell
	if strings.ContainsAny(digits, " '") && spaceGroups.MatchString(digits) {
		digits = strings.NewReplacer(" ", "", "'", "").Replace(digits)
	} else if group := grouping(digits); group != 0 {
		switch {
		case strings.Contains(cell, ".") && strings.Contains(cell, ","):
			digits = strings.ReplaceAll(digits, string(group), "")
		case n.mark == either, n.mark == group, n.mark == likelyComma && group == ',':
		case n.mark == '.' || n.mark == ',':
			digits = strings.ReplaceAll(digits, string(group), "")
		default:
			return 0, curve.Errorf(code.AmbiguousDecimal, "%q could be a decimal or a number of thousands; give the file's decimal mark with %v or %v",
				cell, option.Decimal.Set("point").Among("point", "comma"), option.Decimal.Set("comma").Among("point", "comma"))
		}
	}
	v, ok := plainNumber(strings.Replace(digits, ",", ".", 1))
	if !ok {
		return 0, curve.Errorf(code.NotANumber, "%q is not a number; correct the cell, or leave it empty if the reading is missing", text.Short(cell))
	}
	return v, nil
}

// grouping returns the mark that could be grouping thousands in cell, or 0.
func grouping(cell string) byte {
	switch {
	case strings.HasPrefix(cell, "0"):
	case strings.Contains(cell, ",") && commaGroups.MatchString(cell):
		return ','
	case strings.Contains(cell, ".") && pointGroups.MatchString(cell):
		return '.'
	}
	return 0
}
