package figure

import (
	"image"
	"io"
	"math"
	"sync"
)

const (
	// fullWidthDPI gives 300 dots to the inch when a figure of the full width is printed across a page.
	fullWidthDPI = 216
	// finalDPI is for a figure that was given its final size. Journals ask this much of one with lines and text.
	finalDPI = 600
	// A figure wider than a page, in millimetres, is for a poster. Half of that resolution is plenty there.
	pageWidth = 210
)

func (s sheet) writePNG(w io.Writer) error {
	dpi := fullWidthDPI
	if s.theme.Width > pageWidth {
		dpi = int(math.Round(finalDPI / 2 * s.scale))
	} else if s.theme.Width > 0 || s.theme.Height > 0 {
		dpi = int(math.Round(finalDPI * s.scale))
	}
	picture := borrowPicture(int(math.Round(s.width.Dots(float64(dpi)))), int(math.Round(s.height.Dots(float64(dpi)))))
	defer pictures.Put(picture)
	s.drawOnWhite(lettering{newRaster(picture, dpi)})
	return encodePNG(w, picture, float64(dpi)/s.scale)
}

// pictures keeps the memory of pictures for the next. To get fresh memory takes as long as to draw a figure in it.
var pictures = sync.Pool{New: func() any { return new(image.RGBA) }}

// borrowPicture returns a picture of so many pixels, which may hold an earlier one's.
func borrowPicture(width, height int) *image.RGBA {
	const roomForMost = 24 << 20 // bytes, which a figure of the full width and a page's height takes
	picture, _ := pictures.Get().(*image.RGBA)
	picture.Rect = image.Rect(0, 0, width, height)
	picture.Stride = bytesPerPixel * width
	size := picture.Stride * height
	if cap(picture.Pix) < size {
		picture.Pix = make([]byte, max(size, roomForMost))
	}
	picture.Pix = picture.Pix[:size]
	return picture
}
