package figure

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mostPanels is how many traits, parameters or series get a panel each. More would make a figure pages long.
const mostPanels = 40

// columnCount returns how many panels go in a row: all of them, within some limits.
func columnCount(panels, least, most int) int {
	return max(least, min(panels, most))
}

// rowCount returns how many rows some panels fill. A figure with no panels has one empty row.
func rowCount(panels, columns int) int {
	return max(1, (panels+columns-1)/columns)
}

// stackHeight returns the height of some panels in rows.
func stackHeight(panels, columns, rowHeight int) vg.Length {
	return vg.Length(rowCount(panels, columns) * rowHeight)
}

// panels lays plots out in rows of the given length.
func panels(plots []*plot.Plot, columns int) painter {
	painters := make([]painter, len(plots))
	for i, p := range plots {
		painters[i] = p.Draw
	}
	return inRows(painters, columns)
}

// inRows gives each painter an equal part of the canvas, in rows of the given length.
func inRows(painters []painter, columns int) painter {
	return func(c draw.Canvas) {
		for i, paint := range painters {
			parts := draw.Tiles{Cols: columns, Rows: rowCount(len(painters), columns), PadX: 12, PadY: 10}
			paint(parts.At(c, i%columns, i/columns))
		}
	}
}

// withLegend puts a legend to the right of a picture, where it covers no data. It takes at most a third of the width.
func withLegend(paint painter, legend plot.Legend) painter {
	const (
		gap      = 14
		headroom = 16
	)
	legend.Top = true
	legend.Left = true
	legend.TextStyle.Font = sans(legendText)
	legend.Padding = 2
	return func(c draw.Canvas) {
		legendWidth := min(c.Size().X/3, legend.Rectangle(c).Size().X)
		paint(draw.Crop(c, 0, -legendWidth-gap, 0, 0))
		legend.Draw(draw.Crop(c, c.Size().X-legendWidth, 0, 0, -headroom))
	}
}

// gridColumns is how many samples a timeGrid has room for, where it must choose among them.
const gridColumns = 4

// timeGrid is a table of panels that have time across. The panels of a row share one scale.
type timeGrid struct {
	rowLabels    []string
	columnTitles []string
	// fill adds the data to one panel.
	fill func(p *plot.Plot, row, column int)
}

func (g timeGrid) render(name, caption string) Figure {
	const (
		titleHeight = 15
		rowHeight   = 135
	)
	var plots []*plot.Plot
	for row := range g.rowLabels {
		plots = append(plots, g.row(row)...)
	}
	height := vg.Length(titleHeight + rowHeight*len(g.rowLabels))
	return render(name, caption, height, panels(plots, len(g.columnTitles)))
}

// row returns the panels of a row. Only the top row has titles, and only the first column has labels.
func (g timeGrid) row(row int) []*plot.Plot {
	const longestTitle = 30
	var plots []*plot.Plot
	for column, title := range g.columnTitles {
		p := newPlot("", timeLabel, "")
		if row == 0 {
			p.Title.Text = clip(title, longestTitle)
		}
		if column == 0 {
			p.Y.Label.Text = g.rowLabels[row]
			p.Y.Label.TextStyle.Font = sans(smallText)
		}
		g.fill(p, row, column)
		plots = append(plots, p)
	}
	shareAxes(plots)
	return plots
}
