package table

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// The characters that spreadsheets and word processors leave in a cell unseen, or that pass for another.
const (
	minusSign      = '\u2212'
	byteOrderMark  = '\ufeff'
	zeroWidthSpace = '\u200b'
	softHyphen     = '\u00ad'
)

// clean gives one spelling to text that looks the same, and undoes Writer's guard against formulas.
func clean(cell string) string {
	if strings.ContainsFunc(cell, isSpaceOrNotASCII) {
		cell = width.Fold.String(cell)
		cell = norm.NFC.String(cell)
		cell = strings.Map(plainRune, cell)
		cell = strings.Join(strings.Fields(cell), " ")
	}
	if rest, guarded := strings.CutPrefix(cell, formulaGuard); guarded && looksLikeFormula(rest) {
		return rest
	}
	return cell
}

// isSpaceOrNotASCII reports whether r is anything but a visible ASCII character. Most cells have none such.
func isSpaceOrNotASCII(r rune) bool { return r <= ' ' || r > '~' }

// plainRune returns the character to put in place of r, or -1 for none.
func plainRune(r rune) rune {
	switch {
	case r == minusSign:
		return '-'
	case unicode.IsControl(r):
		return ' '
	case r == byteOrderMark, r == zeroWidthSpace, r == softHyphen:
		return -1
	}
	return r
}
