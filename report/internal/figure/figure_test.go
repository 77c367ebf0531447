package figure_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// oneLine returns a figure of one series, under which is one line of a note.
func oneLine(channel string, s curve.Series) figure.Figure {
	run := curve.Sample{Series: map[string]curve.Series{channel: s}}
	return figure.Simulation(&curve.Set{Channels: []string{channel}, Samples: []curve.Sample{run}}, []string{channel},
		false)[0]
}

func TestFormats(t *testing.T) {
	if got := fmt.Sprint(figure.Formats()); got != "[svg pdf png csv]" {
		t.Errorf("the formats are %s", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteReportsAFailure(t *testing.T) {
	f := oneLine("OD", hourly(0, 1))
	for _, format := range figure.Formats() {
		if err := f.Write(fullDisk{}, format, usual()); !f.Has(format) || !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%v: got %v", format, err)
		}
	}
}

func TestData(t *testing.T) {
	got := written(t, oneLine("OD", hourly(0.5, 1.0/3)), figure.CSV)
	want := "panel,title,x_axis,y_axis,series,element,shape,x,y,value\n" +
		"1,,Time (h),OD,,1,line,0,0.5,\n" +
		"1,,Time (h),OD,,1,line,1,0.3333333,\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMarksLineUpWithTheAxes(t *testing.T) {
	d := read(t, oneLine("OD", hourly(0, 30, 10, 60, 20, 50, 40)))
	// Tick marks are black, and 8 points long.
	var across, up []float64
	for _, m := range d.lines("#000000") {
		from, to := m.points[0], m.points[1]
		switch {
		case from.x == to.x && to.y-from.y < 9:
			across = append(across, from.x)
		case from.y == to.y && to.x-from.x < 9:
			up = append(up, from.y)
		}
	}
	d.wantTexts("0", "1", "6", "10", "60")
	x, y := coordinates(d.lines(blue)...)
	if !onScale(append(across, x...), []float64{0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6}) {
		t.Errorf("the ticks are at x = %v, and the points at %v", across, x)
	}
	if !onScale(append(up, y...), []float64{0, 10, 20, 30, 40, 50, 60, 0, 30, 10, 60, 20, 50, 40}) {
		t.Errorf("the ticks are at y = %v, and the points at %v", up, y)
	}
}

func TestPNG(t *testing.T) {
	const pixelsPerPoint = 3
	f := oneLine("OD", hourly(0, 1))
	file := written(t, f, figure.PNG)
	if file != written(t, f, figure.PNG) {
		t.Error("the PNG differs between two runs")
	}
	picture := must(png.Decode(strings.NewReader(file)))
	size := picture.Bounds().Size()
	if size.X != 720*pixelsPerPoint || size.Y != 325*pixelsPerPoint {
		t.Fatalf("the size is %v", size)
	}
	if corner := color.GrayModel.Convert(picture.At(0, 0)); corner != (color.Gray{Y: 255}) {
		t.Errorf("the background is %v", corner)
	}
	middle := read(t, f).lines(blue)[0].centre()
	r, _, b, _ := picture.At(int(middle.x*pixelsPerPoint), size.Y-1-int(middle.y*pixelsPerPoint)).RGBA()
	if b <= r {
		t.Error("the PNG is not blue where the SVG has its line")
	}
}

// pageOf returns the drawing commands of a PDF, which are its first stream.
func pageOf(pdf string) string {
	_, stream, _ := strings.Cut(pdf, "\nstream\n")
	return string(must(io.ReadAll(must(zlib.NewReader(bytes.NewBufferString(stream))))))
}

func TestPDF(t *testing.T) {
	f := oneLine("Δ", hourly(0, 3, 1))
	pdf := written(t, f, figure.PDF)
	page := pageOf(pdf)
	if page != pageOf(written(t, f, figure.PDF)) {
		t.Error("the page differs between two runs")
	}
	if !strings.Contains(pdf, "/MediaBox [0 0 720.00 325.00]") {
		t.Error("the page is not the size of the figure")
	}
	if !strings.Contains(page, "(\x03\x94)") { // This is UTF-16.
		t.Error("the label is not Δ")
	}
	if !strings.Contains(pdf, "/CA 0.498") {
		t.Error("the line is not translucent")
	}

	// The line is drawn last, and lies where the SVG has it.
	steps := regexp.MustCompile(`(\S+) (\S+) [ml]\n`).FindAllStringSubmatch(page, -1)
	for i, want := range read(t, f).lines(blue)[0].points {
		step := steps[len(steps)-3+i]
		near := mark{points: []point{{x: want.x - 0.02, y: want.y - 0.02}, {x: want.x + 0.02, y: want.y + 0.02}}}
		if !near.holds(point{x: number(step[1]), y: number(step[2])}) {
			t.Errorf("point %d is at %q, want %v", i, step[0], want)
		}
	}
}

func TestScaleLabel(t *testing.T) {
	labels := map[curve.Transform]string{curve.Log: "OD, natural logarithm",
		curve.Raw: "OD", curve.Derivative: "OD, change per hour"}
	for transform, want := range labels {
		if got := figure.ScaleLabel("OD", transform); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALetterThatTheFontLacksIsDrawnInEveryFormat(t *testing.T) {
	for _, pair := range [][2]string{{"recA", "recA⁻"}, {"枯草菌", "大肠菌"}} {
		first, second := oneLine(pair[0], hourly(0, 1)), oneLine(pair[1], hourly(0, 1))
		if written(t, first, figure.PNG) == written(t, second, figure.PNG) {
			t.Errorf("%q look alike in a PNG", pair)
		}
		if pageOf(written(t, first, figure.PDF)) == pageOf(written(t, second, figure.PDF)) {
			t.Errorf("%q look alike in a PDF", pair)
		}
		read(t, second).wantTexts(pair[1])
	}
}

func TestAFigureHasTheSizeThatWasAskedFor(t *testing.T) {
	// These are 3 and 2 inches.
	theme := figure.NewTheme(figure.Style{Width: 76.2, Height: 50.8})
	design := emptyDesign()
	for medium := range 12 {
		addCondition(design, "wt", fmt.Sprint("medium ", medium), hourly(0, 1))
	}
	for _, f := range list(oneLine("OD", hourly(0, 1)), theme.Bands(conditionsOf(theme, design))) {
		if svg := writtenIn(t, f, figure.SVG, theme); !strings.Contains(svg, `<svg width="216pt" height="144pt"`) {
			t.Errorf("%s as SVG starts %.200s", f.Name, svg)
		}
		if !strings.Contains(writtenIn(t, f, figure.PDF, theme), "/MediaBox [0 0 216.00 144.00]") {
			t.Errorf("%s as PDF has another size", f.Name)
		}
		file := writtenIn(t, f, figure.PNG, theme)
		size := must(png.Decode(strings.NewReader(file))).Bounds().Size()
		_, resolution, _ := strings.Cut(file, "pHYs")
		millimetres := 1000 * float64(size.X) / float64(binary.BigEndian.Uint32([]byte(resolution)))
		if size.X < 1790 || math.Abs(millimetres-76.2) > 0.1 {
			t.Errorf("%s as PNG has %v pixels, and is %g mm wide", f.Name, size, millimetres)
		}
	}
}
