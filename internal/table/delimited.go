package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNotText = errors.New("this is not a table of text or an xlsx workbook; export it as CSV, text or xlsx")

func readDelimited(name string, data []byte) ([]*Sheet, error) {
	data, err := decode(data)
	if err != nil || binary(data) {
		return nil, errNotText
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	sep := separator(data)
	r := newCSVReader(data, sep)
	b := newBuilder(name, "")
	b.text.Grow(len(data))
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		line, _ := r.FieldPos(0)
		for _, cell := range cells {
			if swallowsRows(cell, sep) {
				return nil, fmt.Errorf("row %d: a quotation mark opens here and swallows the rows below; close it or remove it", line)
			}
		}
		if b.add(line, cells); b.size() > 2*MaxBytes {
			return nil, errTooLarge
		}
	}
	sheet := b.done()
	if sheet.commaSeparated = sep == ','; sheet.Rows() == 0 {
		return nil, nil
	}
	// Between spaces, an empty cell or a name of two words would shift every column after it.
	for row := 1; sep == ' ' && row < sheet.Rows(); row++ {
		if before, now := sheet.Width(row-1), sheet.Width(row); before > 1 && now != before {
			return nil, fmt.Errorf("row %d: only spaces separate the cells, and this row has %d where the one above has %d; save the table with commas or tabs", sheet.lines[row], now, before)
		}
	}
	return []*Sheet{sheet}, nil
}

// decode returns UTF-8 from UTF-8, UTF-16 with its mark, or Windows-1252. The library judges by 1,024
// bytes, less a last character, so it is shown the first that are not ASCII, and a line end.
func decode(data []byte) ([]byte, error) {
	telling := bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	encoding, _, _ := charset.DetermineEncoding(append(telling, '\n'), "text/plain")
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	return data, err
}

// binary reports whether control characters are too many for text.
func binary(data []byte) bool {
	head := data[:min(len(data), 4096)]
	controls := 0
	for _, c := range head {
		if c < '\t' || c > '\r' && c < ' ' {
			controls++
		}
	}
	return controls > 4+len(head)/50
}

func newCSVReader(data []byte, sep rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord = sep, -1, true, true
	r.TrimLeadingSpace = sep != '\t'
	return r
}

// separator returns the character that splits the most of the first rows into one same number of
// fields. Decimal commas lose to the true separator, since the header has none. A space is the last
// resort.
func separator(data []byte) rune {
	best, bestRows := ' ', 0
	for _, sep := range "\t;,|" {
		r := newCSVReader(data[:min(len(data), 4<<20)], sep)
		rows := map[int]int{}
		for range 500 {
			cells, err := r.Read()
			if err != nil {
				break
			}
			if rows[len(cells)]++; len(cells) > 1 && rows[len(cells)] > bestRows {
				best, bestRows = sep, rows[len(cells)]
			}
		}
	}
	return best
}

// swallowsRows tells a cell with an unclosed quote from one that merely has line breaks.
func swallowsRows(cell string, sep rune) bool {
	_, rest, found := strings.Cut(cell, "\n")
	if !found || sep == ' ' {
		return false
	}
	rows := 0
	for line := range strings.Lines(rest) {
		if strings.ContainsRune(line, sep) {
			rows++
		}
	}
	return rows >= 2 || rows == 1 && strings.HasSuffix(rest, "\n")
}
