// Package mic reads the results of dilution tests as labs write them, and tells a column of them from other numbers.
package mic

import (
	"errors"
	"regexp"
	"strings"
)

// Sign is what stands before a result's number.
type Sign int

// The signs.
const (
	Equal Sign = iota
	Below
	AtMost
	AtLeast
	Above
)

var signs = map[string]Sign{
	"": Equal, "=": Equal, "==": Equal,
	"<": Below, "<=": AtMost, "=<": AtMost, "≤": AtMost, "⩽": AtMost, "≦": AtMost, "</=": AtMost,
	">": Above, ">=": AtLeast, "=>": AtLeast, "≥": AtLeast, "⩾": AtLeast, "≧": AtLeast, ">/=": AtLeast,
}

// IsSign reports whether a cell holds a sign and nothing else.
func IsSign(cell string) bool {
	_, isSign := signs[cell]
	return isSign && cell != ""
}

// Result is one cell, such as "<=0.25", "8/4" or ">32 R".
type Result struct {
	Sign Sign
	// Value is the first drug's, if the cell gives two.
	Value float64
	// Label is the S, I or R beside the number, or is empty.
	Label string
	// IsPair is set for a combination of drugs.
	IsPair bool
	// isMarked is set if the cell is more than a number.
	isMarked bool
}

const (
	number = `(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:e[-+]?\d+)?`
	label  = `(s|i|r|sdd|ns)`
)

var cellPattern = regexp.MustCompile(`(?i)^(?:` + label + `[\s(:]+)?([<>=/≤≥⩽⩾≦≧ ]*)(-?` + number + `)` +
	`(\s*/\s*[<>=≤≥]*` + number + `)?\s*(?:(?:mg/l|(?:[uµμ]|mc)g/ml)\b)?(?:[\s(\[,;/]*` + label + `)?[)\]*]*$`)

// ErrNotResult is the error for a cell that has no such shape.
var ErrNotResult = errors.New("this is not the result of a dilution test")

// Parse reads a cell. It takes the function that reads a number as the cell's table writes it.
func Parse(cell string, parseNumber func(string) (float64, error)) (Result, error) {
	parts := cellPattern.FindStringSubmatch(cell)
	if parts == nil {
		return Result{}, ErrNotResult
	}
	labelBefore, written, digits, partner, labelAfter := parts[1], parts[2], parts[3], parts[4], parts[5]
	sign, isSign := signs[strings.ReplaceAll(written, " ", "")]
	if !isSign || labelBefore != "" && labelAfter != "" {
		return Result{}, ErrNotResult
	}
	value, err := parseNumber(digits)
	return Result{
		Sign:     sign,
		Value:    value,
		Label:    labelBefore + labelAfter,
		IsPair:   partner != "",
		isMarked: digits != cell,
	}, err
}
