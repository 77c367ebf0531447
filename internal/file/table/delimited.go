package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

var errNotText = curve.Errorf(code.WrongFileType, "this is not a table of text or an xlsx workbook; export it as CSV, text or xlsx")

// headBytes is how much of a file tells its separator.
const headBytes = 4 << 20

func readDelimited(name string, source *bufio.Reader) ([]*Sheet, error) {
	text := bufio.NewReaderSize(decoded(source), headBytes)
	head, _ := text.Peek(headBytes) // reading meets any error again
	if binary(head) {
		return nil, errNotText
	}
	sep := separator(head)
	var end lastByte
	r := newCSVReader(io.TeeReader(text, &end), sep)
	b, widths := newBuilder(name, ""), [2]int{}
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		line, _ := r.FieldPos(0)
		widths = [2]int{widths[1], len(cells)}
		for _, cell := range cells {
			if swallowsRows(cell, sep) {
				return nil, curve.Errorf(code.BrokenRow, "row %d: a quotation mark opens here and swallows the rows below; close it or remove it", line)
			}
		}
		if b.add(line, cells); b.size() > 2*MaxBytes {
			return nil, ErrTooLarge
		}
	}
	sheet := b.done()
	sheet.CutShort = end != '\n' && widths[1] < widths[0]
	if sheet.commaSeparated = sep == ','; sheet.Rows() == 0 {
		return nil, nil
	}
	// Between spaces, an empty cell or a name of two words would shift every column after it.
	for row := 1; sep == ' ' && row < sheet.Rows(); row++ {
		if before, now := sheet.Width(row-1), sheet.Width(row); before > 1 && now != before {
			return nil, curve.Errorf(code.BrokenRow, "row %d: only spaces separate the cells, and this row has %d where the one above has %d; save the table with commas or tabs", sheet.Line(row), now, before)
		}
	}
	return []*Sheet{sheet}, nil
}

// lastByte keeps the last of what is written to it.
type lastByte byte

func (b *lastByte) Write(p []byte) (int, error) {
	if len(p) > 0 {
		*b = lastByte(p[len(p)-1])
	}
	return len(p), nil
}

// decoded returns text as UTF-8, with a line feed at the end of each line.
func decoded(source *bufio.Reader) io.Reader {
	return newlines{bufio.NewReader(&decoder{source: source})}
}

// decoder gives UTF-8 from UTF-8, UTF-16 with its mark, or Windows-1252. The library judges by 1,024
// bytes, less a last character, so it is shown the first that are not ASCII, and a line end.
type decoder struct {
	source  *bufio.Reader
	decoded io.Reader
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.decoded == nil {
		next, _ := d.source.Peek(min(len(p), 1024)) // reading meets any error again
		ascii := 0
		for ascii < len(next) && next[ascii] < utf8.RuneSelf {
			ascii++
		}
		if ascii > 0 || len(next) == 0 {
			return d.source.Read(p[:max(ascii, min(1, len(p)))])
		}
		telling, _ := d.source.Peek(1024)
		encoding, _, _ := charset.DetermineEncoding(append(bytes.Clone(telling), '\n'), "text/plain")
		d.decoded = transform.NewReader(d.source, unicode.BOMOverride(encoding.NewDecoder()))
	}
	return d.decoded.Read(p)
}

// newlines turns each carriage return that ends a line by itself into a line feed.
type newlines struct{ *bufio.Reader }

func (n newlines) Read(p []byte) (int, error) {
	count, err := n.Reader.Read(p)
	for rest := p[:count]; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return count, err
		}
		next := rest[i+1:]
		if len(next) == 0 {
			next, _ = n.Peek(1)
		}
		if len(next) == 0 || next[0] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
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

func newCSVReader(text io.Reader, sep rune) *csv.Reader {
	r := csv.NewReader(text)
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
		r := newCSVReader(bytes.NewReader(data), sep)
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
