package table

import "strings"

// convention is what a sheet's points and commas mean.
type convention byte

const (
	// unknownMarks leaves both 1,234 and 1.234 in doubt.
	unknownMarks convention = 0
	// With decimalPoint and decimalComma, the other mark is known to group thousands.
	decimalPoint convention = '.'
	decimalComma convention = ','
	// With likelyPoint, points are decimal marks, and 1,234 is in doubt.
	likelyPoint convention = 'p'
	// With likelyComma, commas are decimal marks, and 1.234 is in doubt.
	likelyComma convention = 'c'
	// With eitherMark, points and commas are both decimal marks.
	eitherMark convention = 'e'
)

// isDecimalMark reports whether a mark, which is '.' or ',', is taken to come before the decimals.
func (c convention) isDecimalMark(mark byte) bool {
	if mark == '.' {
		return c == decimalPoint || c == likelyPoint || c == eitherMark
	}
	return c == decimalComma || c == likelyComma || c == eitherMark
}

// isThousandsMark reports whether a mark, which is '.' or ',', is known to group thousands.
func (c convention) isThousandsMark(mark byte) bool {
	if mark == '.' {
		return c == decimalComma
	}
	return c == decimalPoint
}

// evidence is what a sheet's numbers show of its convention.
type evidence struct {
	commaDecimal   bool // as in 0,5
	pointDecimal   bool // as in 0.5
	commaThousands bool // as in 1,234.5 or 1,234,567
	pointThousands bool // as in 1.234,5 or 1.234.567
	doubtfulComma  bool // as in 1,234
}

func (e *evidence) add(cell string) {
	commas, points := strings.Count(cell, ","), strings.Count(cell, ".")
	nothingNew := commas == 0 && (points == 0 || points == 1 && e.pointDecimal)
	if nothingNew || !Numeric(cell) {
		return
	}
	switch {
	case commas+points > 1:
		e.commaThousands = e.commaThousands || commaGroups.MatchString(cell)
		e.pointThousands = e.pointThousands || pointGroups.MatchString(cell)
	case commas == 0:
		e.pointDecimal = !pointGroups.MatchString(cell)
	case commaGroups.MatchString(cell):
		e.doubtfulComma = true
	default:
		e.commaDecimal = true
	}
}

// findConvention judges by the cells at and below row first.
func findConvention(s *Sheet, first int) convention {
	var e evidence
	for row := first; row < s.Rows(); row++ {
		for column := range s.Width(row) {
			e.add(s.Cell(row, column))
		}
	}
	isWorkbook := s.book != nil
	switch {
	case e.commaThousands && !e.commaDecimal && !e.pointThousands:
		return decimalPoint
	case isWorkbook && e.commaDecimal: // a workbook's true numbers have points, beside text with commas
		return eitherMark
	case e.commaDecimal && e.pointDecimal && !e.commaThousands && !e.pointThousands:
		return eitherMark
	case e.pointThousands && !e.commaThousands && !e.pointDecimal:
		return decimalComma
	case e.commaDecimal && !e.commaThousands:
		return likelyComma
	case e.pointDecimal:
		return likelyPoint
	case e.doubtfulComma:
		return unknownMarks
	case !isWorkbook && !s.commaSeparated && crossesAThousand(s, first):
		return unknownMarks
	}
	return likelyPoint
}

// crossesAThousand reports whether some column steps between numbers such as 987 and 1.234.
func crossesAThousand(s *Sheet, first int) bool {
	crosses := func(smaller, larger string) bool {
		isHundreds := len(smaller) == 3 && strings.Trim(smaller, "0123456789") == ""
		return isHundreds && possibleThousandsMark(larger) == '.'
	}
	for row := first + 1; row < s.Rows(); row++ {
		for column := range s.Width(row) {
			above, here := s.Cell(row-1, column), s.Cell(row, column)
			if crosses(above, here) || crosses(here, above) {
				return true
			}
		}
	}
	return false
}
