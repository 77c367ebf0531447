package table

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// charsetBytes is how much of a text charset.DetermineEncoding looks at.
const charsetBytes = 1024

// decoded returns text as UTF-8, with a line feed at the end of each line.
func decoded(source *bufio.Reader) io.Reader {
	return lineFeeder{source: bufio.NewReader(&decoder{source: source})}
}

// decoder gives UTF-8 from UTF-8, from UTF-16 with its byte-order mark, or from Windows-1252. It passes ASCII
// through, and chooses the encoding at the first other byte, however far into the file that is.
type decoder struct {
	source *bufio.Reader
	// rest is nil until the encoding has been chosen.
	rest io.Reader
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.rest == nil {
		next, _ := d.source.Peek(min(len(p), charsetBytes)) // reading meets any error again
		if len(next) == 0 {
			return d.source.Read(p[:min(1, len(p))])
		}
		if ascii := leadingASCII(next); ascii > 0 {
			return d.source.Read(p[:ascii])
		}
		d.chooseEncoding()
	}
	return d.rest.Read(p)
}

func (d *decoder) chooseEncoding() {
	sample, _ := d.source.Peek(charsetBytes) // reading meets any error again
	// The library ignores a last character that is not ASCII, in case it is cut short. Here it may be the only one.
	sample = append(bytes.Clone(sample), '\n')
	encoding, _, _ := charset.DetermineEncoding(sample, "text/plain")
	d.rest = transform.NewReader(d.source, unicode.BOMOverride(encoding.NewDecoder()))
}

// leadingASCII returns the number of bytes before the first that is not ASCII.
func leadingASCII(data []byte) int {
	n := 0
	for n < len(data) && data[n] < utf8.RuneSelf {
		n++
	}
	return n
}

// lineFeeder turns each carriage return that ends a line by itself into a line feed.
type lineFeeder struct {
	source *bufio.Reader
}

func (l lineFeeder) Read(p []byte) (int, error) {
	count, err := l.source.Read(p)
	rest := p[:count]
	for {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return count, err
		}
		next := rest[i+1:]
		if len(next) == 0 {
			next, _ = l.source.Peek(1) // if nothing follows, then no line feed does
		}
		if len(next) == 0 || next[0] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}

// isBinary reports whether the data starts with too many control characters for text.
func isBinary(data []byte) bool {
	const (
		sampleBytes = 4096
		// An export may have a few stray control characters. In compressed data they are about one byte in ten.
		strayControls   = 4
		bytesPerControl = 50
	)
	sample := data[:min(len(data), sampleBytes)]
	controls := 0
	for _, c := range sample {
		isWhiteSpace := c >= '\t' && c <= '\r'
		if c < ' ' && !isWhiteSpace {
			controls++
		}
	}
	return controls > strayControls+len(sample)/bytesPerControl
}
