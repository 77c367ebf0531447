package figure

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/internal/slice"
)

// fitLabels wraps, turns, shrinks and abbreviates the labels of some panels to suit the size that each gets.
func fitLabels(panels []*plot.Plot, size vg.Point) {
	const (
		// Panels narrower than this get small text throughout.
		narrowPanel = 200
		// The other axis takes about this much of a panel, so that a label has the rest.
		axisRoom = 45
	)
	if size.X < narrowPanel {
		for _, p := range panels {
			p.Title.TextStyle.Font.Size = smallText
			p.X.Label.TextStyle.Font.Size = smallText
			p.Y.Label.TextStyle.Font.Size = smallText
		}
	}
	fitTexts(panels, size.X, func(p *plot.Plot) (*string, draw.TextStyle) { return &p.Title.Text, p.Title.TextStyle })
	fitTexts(panels, size.X-axisRoom, func(p *plot.Plot) (*string, draw.TextStyle) {
		return &p.X.Label.Text, p.X.Label.TextStyle
	})
	fitTexts(panels, size.Y-axisRoom, func(p *plot.Plot) (*string, draw.TextStyle) {
		return &p.Y.Label.Text, p.Y.Label.TextStyle
	})
	// The names of all the panels are cut together, so that none looks like one in another panel.
	fitNames(slice.Map(panels, func(p *plot.Plot) *plot.Axis { return &p.Y }), size.Y-axisRoom, size.X)
	for _, p := range panels {
		length := size.X - axisRoom
		for _, name := range tickNames(&p.Y) {
			length = min(length, size.X-p.Y.Tick.Label.Width(name)-axisRoom/2)
		}
		fitNamesAcross(&p.X, length, size.Y)
		fitNumbersAcross(&p.X, length-axisRoom/2)
	}
}

// fitTexts wraps one text of each panel to a few lines of a length. All get as many lines, so that panels line up.
func fitTexts(panels []*plot.Plot, length vg.Length, textOf func(*plot.Plot) (*string, draw.TextStyle)) {
	const linesOfRoom = 2.5 // Wrapping leaves gaps, so this much text takes three lines.
	if len(panels) == 0 {
		return
	}
	_, own := textOf(panels[0])
	style := textStyle(own.Font.Size)
	whole := slice.Map(panels, func(p *plot.Plot) string {
		label, _ := textOf(p)
		return *label
	})
	lines := slice.Map(abbreviated(whole, style, linesOfRoom*length), func(label string) []string {
		return wrapped(label, style, length)
	})
	mostLines := slices.Max(slice.Map(lines, func(of []string) int { return len(of) }))
	for i, p := range panels {
		if label, _ := textOf(p); *label != "" {
			*label = strings.Repeat(" \n", mostLines-len(lines[i])) + strings.Join(lines[i], "\n")
		}
	}
}

// fitNumbersAcross leaves out any number under a panel that would touch the one before it. Its tick stays.
func fitNumbersAcross(axis *plot.Axis, length vg.Length) {
	const gap = 2
	if tickNames(axis) != nil {
		return
	}
	marker := axis.Tick.Marker
	axis.Tick.Marker = plot.TickerFunc(func(lo, hi float64) []plot.Tick {
		ticks := slices.Clone(marker.Ticks(lo, hi))
		free := vg.Length(math.Inf(-1))
		for i, tick := range ticks {
			middle := length * vg.Length(axis.Scale.Normalize(lo, hi, tick.Value))
			halfWidth := axis.Tick.Label.Width(tick.Label) / 2
			if middle-halfWidth < free {
				ticks[i].Label = ""
			} else if tick.Label != "" {
				free = middle + halfWidth + gap
			}
		}
		return ticks
	})
}

// fitNamesAcross stands the names under a panel on end, if they would touch side by side.
func fitNamesAcross(axis *plot.Axis, length, depth vg.Length) {
	const gap = 3
	room := length * tickSpacing(axis)
	isTooWide := func(name string) bool { return axis.Tick.Label.Width(name)+gap > room }
	if !slices.ContainsFunc(tickNames(axis), isTooWide) {
		return
	}
	axis.Tick.Label.Rotation = math.Pi / 2
	axis.Tick.Label.XAlign = draw.XRight
	axis.Tick.Label.YAlign = draw.YCenter
	fitNames([]*plot.Axis{axis}, length, depth)
}

// fitNames suits names that stand at right angles to some axes to their length, and to the panels' other side.
func fitNames(axes []*plot.Axis, length, depth vg.Length) {
	const (
		mostOfPanel = 0.5
		leastSize   = 4
	)
	axes = slice.Keep(axes, func(axis *plot.Axis) bool { return tickNames(axis) != nil })
	size := vg.Length(smallText)
	for _, axis := range axes {
		size = max(leastSize, min(size, length*tickSpacing(axis)))
	}
	fitted := abbreviated(slices.Concat(slice.Map(axes, tickNames)...), textStyle(size), mostOfPanel*depth)
	for _, axis := range axes {
		axis.Tick.Label.Font.Size = size
		setTickNames(axis, fitted)
		fitted = fitted[len(ticksOf(axis)):]
	}
}

// tickSpacing returns the least distance between an axis's names, as a share of its length.
func tickSpacing(axis *plot.Axis) vg.Length {
	ticks := ticksOf(axis)
	spacing := 1.0
	for i := 1; i < len(ticks); i++ {
		spacing = min(spacing, math.Abs(ticks[i].Value-ticks[i-1].Value)/(axis.Max-axis.Min))
	}
	return vg.Length(spacing)
}

// ticksOf returns the ticks of an axis of names, or nil for one of numbers.
func ticksOf(axis *plot.Axis) plot.ConstantTicks {
	ticks, _ := axis.Tick.Marker.(plot.ConstantTicks)
	return ticks
}

// tickNames returns the labels of an axis of names, or nil for one of numbers.
func tickNames(axis *plot.Axis) []string {
	ticks := ticksOf(axis)
	if len(ticks) == 0 {
		return nil
	}
	return slice.Map(ticks, func(tick plot.Tick) string { return tick.Label })
}

// setTickNames gives an axis of names its own copy of the ticks, with other labels.
func setTickNames(axis *plot.Axis, names []string) {
	ticks := slices.Clone(ticksOf(axis))
	for i := range ticks {
		ticks[i].Label = names[i]
	}
	axis.Tick.Marker = ticks
}
