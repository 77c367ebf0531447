package figure

import (
	"image/color"
	"slices"
	"strings"
	"sync"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Style is what a user can ask of every figure. Package report's type of the same name explains the fields.
type Style struct {
	Width   float64
	Height  float64
	Labels  map[string]string
	Order   []string
	Hide    []string
	Colours map[string]color.NRGBA
	Log     bool
}

// Theme keeps the figures of one report alike: it has their Style, and the colour of each value in the layout.
type Theme struct {
	Style
	colourings map[string]*Colouring
	// applied has each label and value of the Style that some figure has had a use for.
	applied sync.Map
}

// NewTheme returns a theme in which no column has colours yet.
func NewTheme(style Style) *Theme { return &Theme{Style: style, colourings: map[string]*Colouring{}} }

// labelJoiner stands between the parts of a label, such as a strain and its medium.
const labelJoiner = ", "

// rename applies the Labels to a label.
func (t *Theme) rename(label string) string {
	if len(t.Labels) == 0 {
		return label
	}
	if renamed, found := t.Labels[label]; found {
		t.applied.Store(label, true)
		return renamed
	}
	parts := strings.Split(label, labelJoiner)
	if len(parts) == 1 {
		return label
	}
	return strings.Join(slice.Map(parts, t.rename), labelJoiner)
}

// rank returns a value's place in the Order. Values that it lacks share the last place.
func (t *Theme) rank(value string) int {
	place := text.FindValue(t.Order, value)
	if place < 0 {
		return len(t.Order)
	}
	t.applied.Store(t.Order[place], true)
	return place
}

// hides reports whether the Style leaves out the conditions that have a value in a column.
func (t *Theme) hides(column, value string) bool {
	isHidden := false
	for _, name := range []string{value, column + "=" + value} {
		if slices.Contains(t.Hide, name) {
			t.applied.Store(name, true)
			isHidden = true
		}
	}
	return isHidden
}

// inOrder returns the indices of the conditions to show, sorted by the Order within each of their columns.
// A Style that would hide them all hides none.
func (t *Theme) inOrder(columns []string, conditions []assay.Condition) []int {
	ranks := slice.Map(conditions, func(c assay.Condition) []int { return slice.Map(c.Values, t.rank) })
	order := slice.Indices(len(conditions))
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(ranks[a], ranks[b]) })
	shown := slice.Keep(order, func(k int) bool {
		isShown := true
		for i, value := range slice.First(conditions[k].Values, len(columns)) {
			isShown = !t.hides(columns[i], value) && isShown
		}
		return isShown
	})
	if len(shown) == 0 {
		return order
	}
	return shown
}

// sayHidden returns the note for a figure of some conditions, if the Style hides any of them.
func (t *Theme) sayHidden(d Conditions) string {
	return onlySome(len(t.inOrder(d.Columns, d.Conditions)), len(d.Conditions), "conditions")
}

// shownColours returns the conditions' colouring, less the levels that only hidden conditions have.
func (t *Theme) shownColours(d Conditions) *Colouring {
	if d.Colouring == nil || t.sayHidden(d) == "" {
		return d.Colouring
	}
	shown := *d.Colouring
	shown.Levels = slice.Keep(shown.Levels, func(level string) bool { return !t.hides(shown.Column, level) })
	return &shown
}

// Unused returns those of some labels or values of the Style that no figure has had so far.
func (t *Theme) Unused(names []string) []string {
	return slice.Keep(names, func(name string) bool {
		_, isApplied := t.applied.Load(name)
		return !isApplied
	})
}
