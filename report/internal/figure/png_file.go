package figure

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// Package image/png tries five filters on every row, which takes longer than drawing the figure. A figure is mostly
// like the row above, so this file always takes that filter. It also writes the resolution, which image/png cannot.

// bytesPerPixel is those of an image.RGBA. The file has one fewer, since a figure is opaque.
const bytesPerPixel = 4

// encodePNG writes an opaque picture, with the dots to the inch at which a program is to print it.
func encodePNG(w io.Writer, picture *image.RGBA, dpi float64) error {
	const (
		signature       = "\x89PNG\r\n\x1a\n"
		bitsPerColour   = 8
		colourTypeIsRGB = 2
		metresPerInch   = 0.0254
		unitIsMetre     = 1
	)
	number := func(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
	chunk := func(name string, parts ...[]byte) []byte {
		named := slices.Concat([]byte(name), slices.Concat(parts...))
		checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(named))
		return slices.Concat(number(len(named)-len(name)), named, checksum)
	}
	size := picture.Rect.Size()
	perMetre := number(int(math.Round(dpi / metresPerInch)))
	_, err := w.Write(slices.Concat(
		[]byte(signature),
		chunk("IHDR", number(size.X), number(size.Y), []byte{bitsPerColour, colourTypeIsRGB, 0, 0, 0}),
		chunk("pHYs", perMetre, perMetre, []byte{unitIsMetre}),
		chunk("IDAT", packRows(picture)),
		chunk("IEND"),
	))
	return err
}

// packRows returns each row's difference from the one above, compressed.
func packRows(picture *image.RGBA) []byte {
	const filterIsUp = 2
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed) // the level is valid, and a buffer does not fail
	above := make([]byte, picture.Stride)
	filtered := make([]byte, 1+(bytesPerPixel-1)*picture.Rect.Dx())
	filtered[0] = filterIsUp
	for row := range slices.Chunk(picture.Pix, picture.Stride) {
		subtractRow(filtered[1:], row, above)
		_, _ = packer.Write(filtered)
		above = row
	}
	_ = packer.Close()
	return packed.Bytes()
}

// subtractRow sets dst to the red, green and blue of each pixel of a row, less those of the pixel above.
func subtractRow(dst, row, above []byte) {
	// Stretches of so many bytes are compared at once, and most are equal.
	const stretch = 32 * bytesPerPixel
	clear(dst)
	for start := 0; start < len(row); start += stretch {
		end := min(start+stretch, len(row))
		if bytes.Equal(row[start:end], above[start:end]) {
			continue
		}
		for i := start; i < end; i += bytesPerPixel {
			colours := dst[i-i/bytesPerPixel:][:3]
			colours[0] = row[i] - above[i]
			colours[1] = row[i+1] - above[i+1]
			colours[2] = row[i+2] - above[i+2]
		}
	}
}
