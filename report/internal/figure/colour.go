package figure

import (
	"fmt"
	"image/color"
	"math"

	"github.com/auxo-bio/auxo/internal/slice"
)

// palette holds the first colours of groups. It opens with Okabe and Ito's, which readers with any common colour
// blindness can tell apart.
var palette = []color.NRGBA{
	rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0x56b4e9),
	rgb(0xd55e00), rgb(0x332288), rgb(0x999933), rgb(0x882255), rgb(0x7f4f24),
}

// Palette returns as many colours of groups as a legend can tell apart.
func Palette() []color.NRGBA {
	const mostGroups = 16
	return slice.Map(slice.Indices(mostGroups), func(group int) color.NRGBA { return groupColour(group, 1) })
}

// These are the places in the palette of the colours that have a fixed meaning.
const (
	blue   = 0
	amber  = 1
	orange = 5
)

// The colours that stand for no group.
var (
	ink   = rgb(0x282828)
	grey  = rgb(0x969696)
	pale  = rgb(0xd7d7d7)
	white = rgb(0xffffff)
	red   = rgb(0xd52800)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// CSS returns a colour as a page spells it, without its opacity.
func CSS(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// groupColour returns the colour of a group, counted from 0. Past the palette, each hue lies a golden angle from the
// last, so that no colour repeats and neighbours differ most.
func groupColour(group int, opacity float64) color.NRGBA {
	const (
		goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)
		saturation  = 70
	)
	if group < len(palette) {
		return faded(palette[group], opacity)
	}
	brightness := [...]uint8{90, 150, 120}[group%3]
	sin, cos := math.Sincos(float64(group) * goldenAngle)
	r, g, b := color.YCbCrToRGB(brightness, uint8(128+saturation*cos), uint8(128+saturation*sin))
	return faded(color.NRGBA{R: r, G: g, B: b}, opacity)
}

// textOn returns the colour in which text can be read on another.
func textOn(background color.NRGBA) color.NRGBA {
	const darkestUnderInk = 130 // on a scale of brightness from 0 to 255
	if brightness, _, _ := color.RGBToYCbCr(background.R, background.G, background.B); brightness < darkestUnderInk {
		return white
	}
	return ink
}

// Ramp is a colour scale, by its evenly spaced stops.
type Ramp []color.NRGBA

// Viridis is the scale of amounts, from purple to yellow.
var Viridis = Ramp{rgb(0x440154), rgb(0x3b528b), rgb(0x21918c), rgb(0x5ec962), rgb(0xfde725)}

// diverging is the scale of differences: blue below, white at none, and red above.
var diverging = Ramp{rgb(0x1d5a9e), rgb(0x8dbbdc), rgb(0xf7f7f7), rgb(0xf0a07f), rgb(0xb01c2e)}

// LightestLine is the last shade of Viridis in which a thin line can be seen on white.
const LightestLine = 0.88

// at returns the colour of a shade from 0 to 1, or that of the nearer end. NaN is grey, which is on no scale.
func (r Ramp) at(shade float64) color.NRGBA {
	if math.IsNaN(shade) {
		return grey
	}
	position := min(1, max(0, shade)) * float64(len(r)-1)
	stop := min(int(position), len(r)-2)
	share := position - float64(stop)
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + share*(float64(to)-float64(from))) }
	from, to := r[stop], r[stop+1]
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}
