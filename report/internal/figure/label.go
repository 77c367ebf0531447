package figure

import (
	"fmt"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The sizes of text.
const (
	largeText  = 11
	legendText = 10
	smallText  = 9
)

// timeLabel names an axis of time.
const timeLabel = "Time (h)"

// longestName is the most characters of a name that fit above a panel a third of a figure wide, or beside a row.
const longestName = 32

// sans returns the one typeface of the figures, at a size.
func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// clip returns the first characters of a label, so that it fits the room that it has.
func clip(label string, characters int) string {
	return fmt.Sprintf("%.*s", characters, label)
}

// ScaleLabel names a channel's values under a transform.
func ScaleLabel(channel string, t curve.Transform) string {
	name := text.Short(channel)
	switch t {
	case curve.Log:
		return "ln(" + name + ")"
	case curve.Derivative:
		return name + " per hour"
	default:
		return name
	}
}

// scaleLabels returns the ScaleLabel of each of the channels that a figure has room for.
func scaleLabels(channels []string, t curve.Transform) []string {
	const mostChannels = 4 // Each takes a row of panels, and more rows would not fit on a page.
	var labels []string
	for _, channel := range slice.First(channels, mostChannels) {
		labels = append(labels, ScaleLabel(channel, t))
	}
	return labels
}

// correctedLabel names a channel's readings once the background has been subtracted.
func correctedLabel(channel string) string {
	return text.Short(channel) + ", less background"
}
