package report

import (
	"cmp"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The least and the greatest width or height of a figure, in millimetres: from half a journal's column to a poster.
const (
	MinFigureSize = 40
	MaxFigureSize = 400
)

// Style is what can be asked of every figure. The zero value is the usual look.
type Style struct {
	// Width and Height are in millimetres. Without a height, each figure takes what its panels need.
	Width  float64
	Height float64
	// Labels has the text to show in place of a label, or of a part of one between commas.
	Labels map[string]string
	// Order lists values of the layout that come first, in their order.
	Order []string
	// Log puts mean curves and dot plots on logarithmic axes.
	Log bool
}

// Check reports a size that is out of its range.
func (s Style) Check() error {
	check := func(o option.Option, size float64) error {
		if size == 0 || size >= MinFigureSize && size <= MaxFigureSize {
			return nil
		}
		return curve.Errorf(code.BadOption, "%v must be from %d to %d mm", o, MinFigureSize, MaxFigureSize)
	}
	return cmp.Or(check(option.FigureWidth, s.Width), check(option.FigureHeight, s.Height))
}

// warnOfUnusedStyle tells of labels and values that no figure has had, which are most likely mistyped.
func (p *page) warnOfUnusedStyle() {
	labels, order := p.theme.Unused()
	if len(labels) > 0 {
		p.notes.Warnf(code.StyleUnused, "No figure has the label %s. Spell it in %v just as a figure does.",
			text.List(slice.Map(labels, strconv.Quote)), option.FigureLabel)
	}
	if len(order) > 0 {
		p.notes.Warnf(code.StyleUnused, "No figure has the value %s. Spell it in %v as the layout does.",
			text.List(slice.Map(order, strconv.Quote)), option.FigureOrder)
	}
}
