package figure

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg/vgimg"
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
	canvas := vgimg.NewWith(vgimg.UseWH(s.width, s.height), vgimg.UseDPI(dpi))
	s.drawOnWhite(lettering{canvas})
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, canvas.Image()); err != nil {
		return err
	}
	_, err := w.Write(withResolution(file.Bytes(), float64(dpi)/s.scale))
	return err
}

// withResolution adds the pHYs chunk to a PNG, from which a program knows how large to print it.
func withResolution(file []byte, dpi float64) []byte {
	const (
		// headerEnd is past the signature and the IHDR chunk, which every PNG starts with.
		headerEnd     = 33
		metresPerInch = 0.0254
		unitIsMetre   = 1
	)
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/metresPerInch)))
	content := slices.Concat(perMetre, perMetre, []byte{unitIsMetre})
	named := append([]byte("pHYs"), content...)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(content)))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(named))
	return slices.Concat(file[:headerEnd], length, named, checksum, file[headerEnd:])
}
