package figure

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

const mostChannels = 4

// grid draws a row of panels for each label, on one scale, and a column for each title.
func grid(name, caption string, labels, titles []string, paint func(p *plot.Plot, row, column int)) Figure {
	var plots []*plot.Plot
	for row, label := range labels {
		for column, title := range titles {
			p := newPlot("", "Time (h)", "")
			if row == 0 {
				p.Title.Text = fmt.Sprintf("%.30s", title)
			}
			paint(p, row, column)
			plots = append(plots, p)
		}
		own := plots[row*len(titles):]
		shareAxes(own)
		own[0].Y.Label.Text, own[0].Y.Label.TextStyle.Font = label, sans(9)
	}
	return render(name, caption, vg.Length(15+135*len(labels)), panels(plots, len(titles)))
}

func scaleLabels(channels []string, t curve.Transform) []string {
	return slice.Map(channels[:min(len(channels), mostChannels)], func(name string) string { return ScaleLabel(name, t) })
}

// shareAxes gives the plots the ranges that hold them all.
func shareAxes(plots []*plot.Plot) {
	whole := plot.New()
	for _, p := range plots {
		whole.X.Min, whole.X.Max = min(whole.X.Min, p.X.Min), max(whole.X.Max, p.X.Max)
		whole.Y.Min, whole.Y.Max = min(whole.Y.Min, p.Y.Min), max(whole.Y.Max, p.Y.Max)
	}
	for _, p := range plots {
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = whole.X.Min, whole.X.Max, whole.Y.Min, whole.Y.Max
	}
}
