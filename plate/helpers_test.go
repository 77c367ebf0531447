package plate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
)

// dump writes a set's curves on one line, as id/channel and then time=value.
func dump(set *curve.Set) string {
	var curves []string
	for _, sample := range set.Samples {
		for _, channel := range set.Channels {
			series, has := sample.Series[channel]
			if !has {
				continue
			}
			line := sample.ID + "/" + channel
			for i := range series.Time {
				line += fmt.Sprintf(" %.9g=%.9g", series.Time[i], series.Value[i])
			}
			for _, hours := range series.Overflow {
				line += fmt.Sprintf(" %g=over", hours)
			}
			curves = append(curves, line)
		}
	}
	return strings.Join(curves, "; ")
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func mustRead(tb testing.TB, path, content string, o Options) *File {
	tb.Helper()
	file, err := Read(path, strings.NewReader(content), o)
	if err != nil {
		tb.Fatalf("%q: %v", content, err)
	}
	return file
}

// checkError checks the code of the error that some content gave, and that the command line shows the given words.
func checkError(t *testing.T, content string, err error, want code.Code, words ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("%q: got no error, want %s", content, want)
		return
	}
	got := curve.AsError(err)
	if got.Code != want {
		t.Errorf("%q: got %s (%v), want %s", content, got.Code, err, want)
	}
	message := got.Word(option.AsFlag)
	for _, word := range words {
		if !strings.Contains(message, word) {
			t.Errorf("%q: got %s, want %q in it", content, message, word)
		}
	}
}

// workbook makes an xlsx file from sheets of comma-separated rows. A cell of @ and a number is that many days,
// formatted as a duration, and a cell of < is merged with the one to its left.
func workbook(t *testing.T, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	for i, content := range sheets {
		sheet := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(sheet)
		must(t, err)
		for row, line := range strings.Split(content, "\n") {
			for column, cell := range strings.Split(line, ",") {
				setCell(t, book, sheet, row+1, column+1, cell)
			}
		}
	}
	packed, err := book.WriteToBuffer()
	must(t, err)
	return packed.String()
}

// setCell fills in one cell for workbook. The row and the column count from 1.
func setCell(t *testing.T, book *excelize.File, sheet string, row, column int, cell string) {
	t.Helper()
	const durationFormat = 46 // This is Excel's number for [h]:mm:ss.
	name, err := excelize.CoordinatesToCellName(column, row)
	must(t, err)
	if cell == "<" {
		left, err := excelize.CoordinatesToCellName(column-1, row)
		must(t, err)
		must(t, book.MergeCell(sheet, left, name))
		return
	}
	value, isDuration := strings.CutPrefix(cell, "@")
	must(t, book.SetCellDefault(sheet, name, value))
	if isDuration {
		style, err := book.NewStyle(&excelize.Style{NumFmt: durationFormat})
		must(t, err)
		must(t, book.SetCellStyle(sheet, name, name, style))
	}
}
