package table

import (
	"bytes"
	"compress/gzip"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func sheetOf(t *testing.T, content string) *Sheet {
	t.Helper()
	sheets, err := Read("f", strings.NewReader(content))
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return sheets[0]
}

func gzipped(t *testing.T, content string) string {
	t.Helper()
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	if _, err := z.Write([]byte(content)); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestWaysOfSavingGiveTheSameCells(t *testing.T) {
	clean := "well,dose\n" + strings.Repeat("A1,none\n", 300) + "B1,5 µM\n"
	latin, _ := charmap.Windows1252.NewEncoder().String(clean)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, content := range map[string]string{
		"UTF-8": clean, "with a mark": "\ufeff" + clean, "Windows-1252": latin, "UTF-16": wide, "gzip": gzipped(t, clean),
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"tabs": strings.ReplaceAll(clean, ",", "\t"), "semicolons": strings.ReplaceAll(clean, ",", " ; "),
		"no last line end": clean[:len(clean)-1], "empty rows": strings.ReplaceAll(clean, "\n", ",\n,,\n\n"), "no-break space": strings.ReplaceAll(clean, " ", "\u00a0"),
	} {
		if s := sheetOf(t, content); s.Rows() != 302 || !slices.Equal(s.Row(0), []string{"well", "dose"}) || !slices.Equal(s.Row(301), []string{"B1", "5 µM"}) {
			t.Errorf("%s: %d rows, ending %q", name, s.Rows(), s.Row(s.Rows()-1))
		}
	}
}

func TestReadingDoesNotDependOnHowTheBytesArrive(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var content strings.Builder
		var rows [][]string
		var lines []int
		for line := 1; line < 400; line++ {
			row := make([]string, 2+rng.IntN(4)/3)
			for c := range row {
				row[c] = []string{"a", "ab", "µ", strconv.Itoa(rng.IntN(9000))}[rng.IntN(4)]
			}
			if rng.IntN(9) > 0 {
				rows, lines = append(rows, row), append(lines, line)
				content.WriteString(strings.Join(row, ","))
			}
			content.WriteString([]string{"\n", "\r\n", "\r"}[seed%3])
		}
		sheets, err := Read("f", iotest.OneByteReader(strings.NewReader(content.String())))
		if err != nil || sheets[0].Rows() != len(rows) {
			t.Fatal(seed, err)
		}
		for i, row := range rows {
			if s := sheets[0]; !slices.Equal(s.Row(i), row) || s.Line(i) != lines[i] {
				t.Fatalf("seed %d: got %q on line %d, want %q on %d", seed, s.Row(i), s.Line(i), row, lines[i])
			}
		}
	}
}

func TestPositionsCountEmptyRowsAndSurviveTransposing(t *testing.T) {
	s := sheetOf(t, "title\n\na,b,c\n,,\nd,e,f\n")
	const want = "f, row 5, column 2 (cell B5)"
	if turned := s.Transposed(1); s.Position(2, 1) != want || turned.Position(1, 1) != want || !slices.Equal(turned.Row(2), []string{"c", "f"}) {
		t.Errorf("got %q, %q and %q", s.Position(2, 1), turned.Position(1, 1), turned.Row(2))
	}
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	whole := gzipped(t, strings.Repeat("a,b\n", 99))
	for content, want := range map[string]string{
		"":                              "empty",
		" ,\n,\n":                       "empty",
		whole[:len(whole)-9]:            "cut short",
		"PK\x03\x04 and no more":        "save it again",
		"\xd0\xcf\x11\xe0":              ".xlsx",
		strings.Repeat("\x00\x01a", 50): "not a table",
		"a,b\n1,\"x\n2,y\n3,z\n":        "row 2: a quotation mark",
	} {
		if _, err := Read("f", strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestFormulasAreWrittenAsTextAndReadBack(t *testing.T) {
	cells := []string{"=1+1", "+IPTG", "@x", "-lac", "-0.5", "-"}
	var out strings.Builder
	if err := NewWriter(&out, slices.Clone(cells)...).Close(); err != nil {
		t.Fatal(err)
	}
	if out.String() != "'=1+1,'+IPTG,'@x,'-lac,-0.5,-\n" || !slices.Equal(sheetOf(t, out.String()).Row(0), cells) {
		t.Errorf("got %q", out.String())
	}
}

func TestFormat(t *testing.T) {
	for v, want := range map[float64]string{math.Inf(1): "", math.NaN(): "", 1.0 / 3: "0.3333", 1234567: "1235000", 2e-7: "2e-07"} {
		if got := Format(v, 4); got != want {
			t.Errorf("%v: got %q, want %q", v, got, want)
		}
	}
}
