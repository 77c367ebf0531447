package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	imagefont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// raster is gonum's canvas of pixels, with short cuts for what takes most of its time: upright rectangles and level
// text.
type raster struct {
	*vgimg.Canvas
	picture *image.RGBA
	brush   brush
	// saved has a brush for each Push that has yet to be popped.
	saved  []brush
	stamps map[stampKey]stamp
}

// brush is the state that the short cuts need.
type brush struct {
	colour color.Color
	// isMoved is set once the canvas has been turned, shifted or scaled, which rules the short cuts out.
	isMoved bool
}

// newRaster paints a picture white, and returns its canvas.
func newRaster(picture *image.RGBA, dpi int) *raster {
	painter := gg.NewContextForRGBA(picture)
	painter.SetLineCapButt()
	painter.InvertY()
	return &raster{
		Canvas:  vgimg.NewWith(vgimg.UseImageWithContext(picture, painter), vgimg.UseDPI(dpi)),
		picture: picture,
		brush:   brush{colour: color.Black},
		stamps:  map[stampKey]stamp{},
	}
}

func (r *raster) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	r.brush.colour = colour
	r.Canvas.SetColor(colour)
}

func (r *raster) Rotate(radians float64) {
	r.brush.isMoved = true
	r.Canvas.Rotate(radians)
}

func (r *raster) Translate(by vg.Point) {
	r.brush.isMoved = true
	r.Canvas.Translate(by)
}

func (r *raster) Scale(x, y float64) {
	r.brush.isMoved = true
	r.Canvas.Scale(x, y)
}

func (r *raster) Push() {
	r.saved = append(r.saved, r.brush)
	r.Canvas.Push()
}

func (r *raster) Pop() {
	last := len(r.saved) - 1
	r.brush = r.saved[last]
	r.saved = r.saved[:last]
	r.Canvas.Pop()
}

// inPixels returns a point in the picture's coordinates, which run down from its top.
func (r *raster) inPixels(at vg.Point) (x, y float64) {
	return at.X.Dots(r.DPI()), float64(r.picture.Rect.Dy()) - at.Y.Dots(r.DPI())
}

func (r *raster) nearestPixel(at vg.Point) image.Point {
	x, y := r.inPixels(at)
	return image.Pt(int(math.Round(x)), int(math.Round(y)))
}

// Fill gives an upright rectangle whole pixels, unless it is so thin that this would change its look.
func (r *raster) Fill(path vg.Path) {
	const thinnest = 4 // pixels
	corner, opposite, isRectangle := uprightRectangle(path)
	area := image.Rectangle{Min: r.nearestPixel(corner), Max: r.nearestPixel(opposite)}.Canon()
	if !isRectangle || r.brush.isMoved || min(area.Dx(), area.Dy()) < thinnest {
		r.Canvas.Fill(path)
		return
	}
	operation := draw.Over
	if _, _, _, opacity := r.brush.colour.RGBA(); opacity == math.MaxUint16 {
		operation = draw.Src // which is the same, but quicker
	}
	draw.Draw(r.picture, area, image.NewUniform(r.brush.colour), image.Point{}, operation)
}

// uprightRectangle returns two opposite corners of a path, if it is a closed rectangle whose sides are level and plumb.
func uprightRectangle(path vg.Path) (corner, opposite vg.Point, isRectangle bool) {
	hasType := func(part vg.PathComp, kind int) bool { return part.Type == kind }
	if !slices.EqualFunc(path, []int{vg.MoveComp, vg.LineComp, vg.LineComp, vg.LineComp, vg.CloseComp}, hasType) {
		return corner, opposite, false
	}
	corner, opposite = path[0].Pos, path[2].Pos
	across, down := vg.Point{X: opposite.X, Y: corner.Y}, vg.Point{X: corner.X, Y: opposite.Y}
	second, fourth := path[1].Pos, path[3].Pos
	return corner, opposite, second == across && fourth == down || second == down && fourth == across
}

// stampPlaces is the number of places within a pixel at which a letter may start.
const stampPlaces = 4

type stampKey struct {
	letter rune
	size   vg.Length
	place  int
}

// stamp is a letter's pixels, which are worked out once for each picture.
type stamp struct {
	// mask has its origin where the letter starts, on its baseline.
	mask    *image.Alpha
	advance float64
}

// FillString takes the figures' one typeface.
func (r *raster) FillString(face font.Face, at vg.Point, line string) {
	if r.brush.isMoved {
		r.Canvas.FillString(face, at, line)
		return
	}
	sized := face.FontFace(r.DPI())
	colour := image.NewUniform(r.brush.colour)
	x, y := r.inPixels(at)
	previous := rune(-1)
	for _, letter := range line {
		if previous >= 0 {
			x += fromFixed(sized.Kern(previous, letter))
		}
		origin := image.Pt(int(math.Floor(x)), int(math.Round(y)))
		s := r.stampOf(sized, stampKey{letter: letter, size: face.Font.Size, place: int(stampPlaces * (x - math.Floor(x)))})
		draw.DrawMask(r.picture, s.mask.Rect.Add(origin), colour, image.Point{}, s.mask, s.mask.Rect.Min, draw.Over)
		x += s.advance
		previous = letter
	}
}

func (r *raster) stampOf(face imagefont.Face, key stampKey) stamp {
	if known, isKnown := r.stamps[key]; isKnown {
		return known
	}
	start := fixed.Point26_6{X: fixed.I(key.place) / stampPlaces}
	bounds, mask, corner, advance, _ := face.Glyph(start, key.letter) // a letter that fails has empty bounds
	s := stamp{mask: image.NewAlpha(bounds), advance: fromFixed(advance)}
	if !bounds.Empty() {
		draw.Draw(s.mask, bounds, mask, corner, draw.Src) // the face uses its own mask again
	}
	r.stamps[key] = s
	return s
}

func fromFixed(length fixed.Int26_6) float64 { return float64(length) / float64(fixed.I(1)) }
