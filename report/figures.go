package report

import (
	"bytes"
	"context"
	"encoding/base64"
	"html/template"
	"io"
	"path"
	"slices"
	"strconv"

	"github.com/klauspost/compress/gzip"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// figuresFolder holds the figures, within the folder of results.
const figuresFolder = "figures"

func isFigure(name string) bool { return path.Dir(name) == figuresFolder }

// Format is a kind of file for a figure.
type Format int

// The formats. CSV holds the data that is drawn.
const (
	SVG = Format(figure.SVG)
	PDF = Format(figure.PDF)
	PNG = Format(figure.PNG)
	CSV = Format(figure.CSV)
)

// Formats lists them all.
func Formats() []Format {
	return slice.Map(figure.Formats(), func(f figure.Format) Format { return Format(f) })
}

// String returns the format's extension, without the dot.
func (f Format) String() string { return figure.Format(f).String() }

// pageFigure is a figure, with what the page needs to show and to save it.
type pageFigure struct {
	figure.Figure
	Title string
	// Image is its SVG, in which a browser runs no script. Data is its CSV, gzipped and in base 64.
	Image template.URL
	Data  string
	// PDF is the path of that file from the page, if it is written.
	PDF string
}

// Terms explains the words of the figure's caption and axes.
func (f *pageFigure) Terms() []term { return termsIn(append(f.AxisLabels(), f.Caption)...) }

// exportFigures draws the page's figures side by side, and returns their files.
func (p *page) exportFigures(ctx context.Context, o Options) ([]analysis.File, error) {
	wanted := Formats()
	if len(o.Formats) > 0 {
		wanted = o.Formats
	}
	workers := o.Workers
	// A screen's largest figures each take about 200 MB to draw, just when its results take the most.
	if p.isWholeScreen {
		workers = 1
	}
	files, err := parallel.Each(ctx, workers, p.figures, func(f *pageFigure, _ int) ([]analysis.File, error) {
		return f.export(wanted, p.theme)
	})
	p.warnOfUnusedStyle()
	return slices.Concat(files...), err
}

// export draws the figure in the formats that are wanted as files, and in those that the page holds.
func (f *pageFigure) export(wanted []Format, theme *figure.Theme) ([]analysis.File, error) {
	var files []analysis.File
	for _, format := range Formats() {
		isWanted, isInPage := slices.Contains(wanted, format), format == SVG || format == CSV
		if !f.Has(figure.Format(format)) || !isWanted && !isInPage {
			continue
		}
		name := figuresFolder + "/" + f.Name + "." + format.String()
		var content bytes.Buffer
		if err := f.Write(&content, figure.Format(format), theme); err != nil {
			return nil, curve.Wrapf("%s: %w", name, err)
		}
		f.keepForPage(format, name, content.Bytes())
		if isWanted {
			files = append(files, fileOf(name, bytes.Clone(content.Bytes()))) // without the buffer's spare room
		}
	}
	return files, nil
}

func (f *pageFigure) keepForPage(format Format, name string, content []byte) {
	switch format {
	case SVG:
		f.Image = dataURL("image/svg+xml", content)
	case CSV:
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer does not fail
		_, _ = packer.Write(content)
		_ = packer.Close()
		f.Data = base64.RawURLEncoding.EncodeToString(packed.Bytes())
	case PDF:
		f.PDF = name
	case PNG: // the page makes its own from the SVG
	}
}

func fileOf(name string, content []byte) analysis.File {
	write := func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
	return analysis.File{Name: name, Write: write}
}

// numbered returns the name for the first of several figures, and name_2 and so on for the rest.
func numbered(name string, index int) string {
	if index == 0 {
		return name
	}
	return name + "_" + strconv.Itoa(index+1)
}
