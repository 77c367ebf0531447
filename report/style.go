package report

import (
	"cmp"
	"image/color"
	"maps"
	"slices"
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
	// Hide lists values of the layout whose conditions are left out of the figures of conditions and of doses.
	// One such as "iptg=no" holds for that column alone.
	Hide []string
	// Colours has the colour of some values of the layout.
	Colours map[string]color.NRGBA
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
	theme := p.theme
	if labels := theme.Unused(slices.Sorted(maps.Keys(theme.Labels))); len(labels) > 0 {
		p.notes.Warnf(code.StyleUnused, "No figure has the label %s. Spell it in %v just as a figure does.",
			text.List(slice.Map(labels, strconv.Quote)), option.FigureLabel)
	}
	warnOfValues := func(o option.Option, values []string) {
		if unused := theme.Unused(values); len(unused) > 0 {
			p.notes.Warnf(code.StyleUnused, "No figure has the value %s. Spell it in %v as the layout does.",
				text.List(slice.Map(unused, strconv.Quote)), o)
		}
	}
	warnOfValues(option.FigureOrder, theme.Order)
	warnOfValues(option.FigureHide, theme.Hide)
	warnOfValues(option.FigureColour, slices.Sorted(maps.Keys(theme.Colours)))
}
