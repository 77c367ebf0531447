// Package breakpoint reads a user's table of clinical breakpoints, in the manner of EUCAST or of CLSI.
package breakpoint

import (
	"cmp"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Row is one drug's breakpoints, in the unit of its MICs.
type Row struct {
	Drug string
	// Susceptible is the highest MIC that is S, or NaN if all that are not R are S.
	Susceptible float64
	// Resistant is the lowest MIC that is R or, if IsAbove, the highest that is not.
	Resistant float64
	IsAbove   bool
}

// These match a header once normalised has spelt out its signs.
var (
	drugHeader        = regexp.MustCompile(`^(drug|antibiotic|antimicrobial|antifungal|agent|compound|trait|name|abx?$)`)
	susceptibleHeader = classHeader(`s|sus|susceptible|sensitive`)
	resistantHeader   = classHeader(`r|res|resistant`)
	zoneHeader        = classHeader(`zone|disk|disc|mm`)
	// saysFrom and saysAbove tell the two ways to give the resistant breakpoint.
	saysFrom  = regexp.MustCompile(`\b(ge|gte|from|min|least|clsi)\b`)
	saysAbove = regexp.MustCompile(`\b(gt|above|over|eucast)\b`)

	signsInWords = strings.NewReplacer(">=", " ge ", "≥", " ge ", ">", " gt ")
	notLetters   = regexp.MustCompile(`\PL+`)
)

func classHeader(words string) *regexp.Regexp { return regexp.MustCompile(`\b(` + words + `)\b`) }

func normalised(header string) string {
	return strings.TrimSpace(notLetters.ReplaceAllString(signsInWords.Replace(strings.ToLower(header)), " "))
}

// reader has the place of the table in its sheet. One of the two columns of breakpoints may be -1.
type reader struct {
	*table.Sheet
	numbers     table.Numbers
	headerRow   int
	drugs       int
	susceptible int
	resistant   int
}

// Read reads delimited text or a workbook. The name is for messages, and the decimal mark may be 0.
func Read(name string, r io.Reader, decimal byte) ([]Row, error) {
	const searchedRows = 50 // This leaves room for a title.
	sheets, err := table.Read(name, r)
	if err != nil {
		return nil, err
	}
	for _, sheet := range table.Visible(sheets) {
		for row := range min(sheet.Rows(), searchedRows) {
			header := slice.Map(sheet.Row(row), normalised)
			for column, name := range header {
				header[column] = text.If(!zoneHeader.MatchString(name), name)
			}
			found := reader{
				Sheet:       sheet,
				headerRow:   row,
				drugs:       slices.IndexFunc(header, drugHeader.MatchString),
				susceptible: slices.IndexFunc(header, susceptibleHeader.MatchString),
				resistant:   slices.IndexFunc(header, resistantHeader.MatchString),
			}
			if found.drugs >= 0 && max(found.susceptible, found.resistant) > found.drugs {
				found.numbers = table.NewNumbers(sheet, row+1, decimal)
				return found.read()
			}
		}
	}
	return nil, curve.Errorf(code.BadBreakpoints, "%s: no header names a drug and then its breakpoints; "+
		"write drug,S<=,R> as EUCAST does, or drug,S<=,R>= as CLSI does", name)
}

func (r reader) read() ([]Row, error) {
	var rows []Row
	var unsigned []int
	header := normalised(r.Cell(r.headerRow, r.resistant))
	isAbove, isFrom := saysAbove.MatchString(header), saysFrom.MatchString(header)
	for line := r.headerRow + 1; line < r.Rows(); line++ {
		susceptible, errS := r.result(line, r.susceptible)
		resistant, errR := r.result(line, r.resistant)
		row := Row{Drug: r.Cell(line, r.drugs), Susceptible: susceptible.Value, Resistant: resistant.Value}
		switch err := cmp.Or(errS, errR); {
		case err != nil:
			return nil, err
		case math.IsNaN(row.Susceptible) && math.IsNaN(row.Resistant):
			continue
		case row.Drug == "" || row.Susceptible > row.Resistant:
			return nil, r.Errorf(code.BadBreakpoints, line, r.drugs,
				"a row needs a drug, and an S breakpoint that is not above its R breakpoint; correct this one")
		case math.IsNaN(row.Resistant):
			row.Resistant, row.IsAbove = row.Susceptible, true
		case resistant.Sign == mic.Above, resistant.Sign == mic.AtLeast:
			row.IsAbove = resistant.Sign == mic.Above
		default:
			// No MIC can be both S and R, so equal breakpoints show what the whole table means.
			isAbove = isAbove || !isFrom && row.Susceptible == row.Resistant
			unsigned = append(unsigned, len(rows))
		}
		rows = append(rows, row)
	}
	if len(unsigned) > 0 && isAbove == isFrom {
		return nil, r.Errorf(code.BadBreakpoints, r.headerRow, r.resistant,
			"it is not clear whether an MIC equal to this breakpoint is resistant; "+
				"head the column R>= if it is, as for CLSI, or R> if it is not, as for EUCAST")
	}
	for _, i := range unsigned {
		rows[i].IsAbove = isAbove
	}
	return rows, nil
}

// result returns a cell's breakpoint, whose value is NaN if there is none.
func (r reader) result(row, column int) (mic.Result, error) {
	cell := r.Cell(row, column)
	// EUCAST writes IE where the evidence is insufficient, and brackets where a drug is not to be used alone.
	if table.Missing(cell) || cell == "IE" {
		return mic.Result{Value: math.NaN()}, nil
	}
	result, err := mic.Parse(strings.Trim(cell, "()"), r.numbers.Parse)
	if err != nil && !errors.Is(err, mic.ErrNotResult) {
		return result, r.Wrap(row, column, err)
	}
	if err != nil || r.HoldsTime(row, column) {
		return result, r.Errorf(code.BadBreakpoints, row, column,
			"%q is not a breakpoint; write a number such as 8, or leave the cell empty", text.Short(cell))
	}
	return result, nil
}
