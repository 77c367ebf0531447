package figure

import (
	"image/color"
	"math"
	"strconv"
)

// Palette holds the colours of groups, as CSS. It opens with Okabe and Ito's, which readers with any common colour
// blindness can tell apart.
var Palette = []string{
	"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933", "#882255", "#44aa99",
}

// These are the places in the Palette of the colours that captions name. Captions call amber orange too.
const (
	blue   = 0
	amber  = 1
	orange = 5
)

// The colours that stand for no group.
var (
	ink  = color.Gray{Y: 40}
	grey = color.Gray{Y: 150}
	pale = color.Gray{Y: 215}
	red  = color.NRGBA{R: 213, G: 40, A: 255}
)

// groupColour returns the colour of a group, counted from 0. The colours repeat once the Palette runs out.
func groupColour(group int, opacity float64) color.Color {
	hex := Palette[group%len(Palette)][1:]
	rgb, _ := strconv.ParseUint(hex, 16, 32)
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: uint8(255 * opacity)}
}

// Ramp holds five stops of the viridis colour scale, each as red, green and blue.
var Ramp = [][3]float64{{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}

// darkShade is the shade of viridis below which text must be light to be read.
const darkShade = 0.6

// viridis returns the colour of a shade, from purple at 0 to yellow at 1. NaN is grey, which is not on the scale.
func viridis(shade float64) color.Color {
	if math.IsNaN(shade) {
		return grey
	}
	position := shade * float64(len(Ramp)-1)
	stop := min(int(position), len(Ramp)-2)
	share := position - float64(stop)
	from, to := Ramp[stop], Ramp[stop+1]
	mix := func(primary int) uint8 {
		return uint8(from[primary] + share*(to[primary]-from[primary]))
	}
	return color.RGBA{R: mix(0), G: mix(1), B: mix(2), A: 255}
}
