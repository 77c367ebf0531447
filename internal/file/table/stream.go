package table

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The limits of a Stream.
const (
	MaxStreamBytes = 64 << 30
	maxLineBytes   = 256 << 20
	maxEmptyLines  = 1 << 20
)

// Stream gives a file that is too large to keep as cells, a line at a time. A workbook's first sheet comes
// as lines of tab-separated cells.
type Stream struct {
	Name string
	// Line is the number of the last that was read.
	Line int

	scanner *bufio.Scanner
	head    []byte
	sep     rune
	sheet   *Sheet
	rows    int
	bytes   int64
	err     error
}

// NewStream opens text or an xlsx workbook, gzipped or not.
func NewStream(name string, r io.Reader) (*Stream, error) {
	s := &Stream{Name: name}
	if err := s.open(bufio.NewReaderSize(r, 1<<16)); err != nil {
		return nil, curve.Wrapf("%s: %w", name, err)
	}
	return s, nil
}

func (s *Stream) open(source *bufio.Reader) error {
	if opens(source, gzipMark) {
		unpacked, err := gzip.NewReader(source)
		if err != nil {
			return damaged(err)
		}
		source = bufio.NewReaderSize(unpacked, 1<<16)
	}
	if opens(source, zipMark) || opens(source, xlsMark) {
		sheets, err := read(s.Name, source)
		if err == nil && len(sheets) > 0 {
			s.sheet, s.sep = sheets[0], '\t'
		}
		s.scanner = bufio.NewScanner(strings.NewReader(""))
		return err
	}
	text := decoded(source)
	var err error
	if s.head, err = io.ReadAll(io.LimitReader(text, headBytes)); err != nil {
		return damaged(err)
	} else if binary(s.head) {
		return curve.Errorf(code.WrongFileType, "this is not text, gzipped text or an xlsx workbook; unpack it, or convert it to one of those")
	}
	s.scanner = bufio.NewScanner(io.MultiReader(bytes.NewReader(s.head), text))
	s.scanner.Buffer(make([]byte, 1<<16), maxLineBytes)
	return nil
}

// Next returns the next line that is not blank, which lasts until the next call. It returns nil at the end
// or on failure, which Err tells apart.
func (s *Stream) Next() []byte {
	if s.sheet != nil && s.rows < s.sheet.Rows() {
		s.Line, s.rows = s.sheet.Line(s.rows), s.rows+1
		cells := slice.Map(slice.Indices(s.sheet.width), func(c int) string { return quoted(s.sheet.Cell(s.rows-1, c)) })
		return []byte(strings.Join(cells, "\t"))
	}
	for empty := 0; s.err == nil && s.scanner.Scan() && s.scanner.Err() == nil; empty++ {
		line := s.scanner.Bytes()
		if s.Line, s.bytes = s.Line+1, s.bytes+int64(len(line))+1; s.bytes > MaxStreamBytes || empty > maxEmptyLines {
			s.err = s.Errorf(code.PastLimit, "the file holds over %d GiB once unpacked, or a million empty lines; keep only what varies", MaxStreamBytes>>30)
		} else if len(bytes.TrimSpace(line)) > 0 {
			return line
		}
	}
	return nil
}

func quoted(cell string) string {
	if !strings.Contains(cell, `"`) {
		return cell
	}
	return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
}

// Err returns what ended the stream early, if anything did.
func (s *Stream) Err() error {
	switch err := s.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return curve.Errorf(code.PastLimit, "%s, row %d: the line is over %d MiB; keep only what varies", s.Name, s.Line+1, maxLineBytes>>20)
	case err != nil:
		return curve.Wrapf("%s: %w", s.Name, damaged(err))
	}
	return s.err
}

// Separator returns the character between cells.
func (s *Stream) Separator() rune {
	if s.sep == 0 {
		s.sep = separator(s.head)
	}
	return s.sep
}

// Cells splits a line into clean cells, empty ones included.
func (s *Stream) Cells(line []byte) []string {
	cells, _ := newCSVReader(bytes.NewReader(line), s.Separator()).Read() // with lazy quotes, only a blank line fails
	for c := range cells {
		cells[c] = clean(cells[c])
	}
	return cells
}

// Errorf returns an error that starts with the position of the last line.
func (s *Stream) Errorf(c code.Code, format string, args ...any) error {
	return curve.Wrapf("%s, row %d: %w", s.Name, s.Line, curve.Errorf(c, format, args...))
}
