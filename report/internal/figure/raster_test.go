package figure

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

func TestAPNGDecodesToItsPicture(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	picture := borrowPicture(75, 20)
	newRaster(picture, 72)
	for range 60 {
		colour := color.RGBA{R: uint8(rng.IntN(256)), G: uint8(rng.IntN(256)), B: uint8(rng.IntN(256)), A: 255}
		picture.SetRGBA(rng.IntN(75), rng.IntN(20), colour)
	}
	var file bytes.Buffer
	if err := encodePNG(&file, picture, 300); err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(decoded, picture) {
		t.Error("the decoded picture differs")
	}
}

func TestTheShortCutsDrawWhatGonumDoes(t *testing.T) {
	const dpi, side = 216, 300
	paint := func(c vg.Canvas) {
		c.SetColor(color.NRGBA{B: 200, A: 128})
		c.Fill(vg.Rectangle{Min: vg.Point{X: 10, Y: 60}, Max: vg.Point{X: 50, Y: 90}}.Path())
		c.SetColor(color.Black)
		face := font.DefaultCache.Lookup(textStyle(largeText).Font, largeText)
		c.FillString(face, vg.Point{X: 5, Y: 20}, "ΔrpoS, AVG 0.25")
		c.Push()
		c.Translate(vg.Point{X: 50, Y: -20})
		c.Fill(vg.Rectangle{Min: vg.Point{X: 10, Y: 60}, Max: vg.Point{X: 30, Y: 70}}.Path())
		c.Pop()
	}
	quick, slow := newRaster(borrowPicture(side, side), dpi), newRaster(borrowPicture(side, side), dpi)
	paint(quick)
	paint(slow.Canvas)
	var ink, gap float64
	for i, want := range slow.picture.Pix {
		ink += float64(255 - want)
		gap += math.Abs(float64(quick.picture.Pix[i]) - float64(want))
	}
	if !(gap < 0.03*ink) {
		t.Errorf("the pictures differ by %.1f%% of their ink", 100*gap/ink)
	}
}
