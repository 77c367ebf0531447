package figure_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// dosedCultures returns twelve logistic curves that a drug slows, in order of falling dose. A second channel, named
// with userText, has what they leave of their food. The last has no strain.
func dosedCultures() *curve.Set {
	set := &curve.Set{Channels: []string{"OD", userText}, Columns: []string{"dose", "strain"}}
	for i := range 12 {
		dose := 11 - i
		var od, food []float64
		for hour := range 13 {
			density := 1 / (1 + 99*math.Exp(-12*float64(hour)/float64(10+dose)))
			od = append(od, density)
			food = append(food, 2-density*density)
		}
		set.Samples = append(set.Samples, curve.Sample{
			ID:     userText + strconv.Itoa(i),
			Meta:   map[string]string{"dose": strconv.Itoa(dose), "strain": []string{"wt", userText}[i%2]},
			Series: map[string]curve.Series{"OD": hourly(od...), userText: hourly(food...)},
		})
	}
	delete(set.Samples[11].Meta, "strain")
	return set
}

// tinyNetwork trains in an instant. The figures need its results, but not that they be good.
var tinyNetwork = learn.Network{Dims: []int{2}, Channels: 4, Depth: 1, Epochs: 2}

var autoencoder = sync.OnceValue(func() *latent.Model {
	options := latent.Options{Network: tinyNetwork, Workers: 1}
	return must(latent.Fit(context.Background(), dosedCultures(), options))
})

// embedded returns the embedding of the first of the dosedCultures.
func embedded(samples int) *latent.Embedding {
	set := dosedCultures()
	set.Samples = set.Samples[:samples]
	return must(autoencoder().Embed(context.Background(), set, learn.Selection{}, 1))
}

func TestReconstructions(t *testing.T) {
	e := embedded(12)
	build := func() figure.Figure { return figure.Reconstructions("some", "Two samples", e, []int{7, 2}) }
	d := drawOne(t, build, "some")
	d.wantTexts("OD per hour", userText+" per hour", "OD", fmt.Sprintf("%s7 (%.2f)", userText, e.Residual(7)))
	d.wantCaption("Two samples, in grey")
	d.wantCaption("The last row is the readings")

	// The fourth panel has the second channel of the second case, and the fifth the readings of the first.
	given, restored := e.Reconstruction(2, 1)
	d.data(4, "readings", "line").wantXY(given.Time, given.Value)
	d.data(4, "reconstruction", "line").wantXY(restored.Time, restored.Value)
	readings := e.Cases[7].Sample.Series["OD"]
	d.data(5, "readings", "line").wantXY(readings.Time, readings.Value)
	d.data(5, "reconstruction", "line").want("y", e.Denoised(7, 0).Value...)
	d.wantPlaced(d.lines(grey)[4:5], readings.Time, readings.Value)
	d.wantPlaced(d.lines(orange)[3:4], restored.Time, restored.Value)
}

func TestDimensions(t *testing.T) {
	e := embedded(12)
	scores := []latent.Score{
		{Dim: 1, Method: latent.Autoencoder, R2: about(0.7)},
		{Dim: 1, Method: latent.PCA, R2: about(0.5)},
		{Dim: 2, Method: latent.Autoencoder, R2: learn.Estimate{Value: 0.99, Low: 0.2, High: 1}},
		{Dim: 2, Method: latent.PCA, R2: about(0.8)},
	}
	d := drawOne(t, func() figure.Figure { return figure.Dimensions(e, scores) }, "dimensions")
	d.wantTexts("Latent component", "Held-out error, 1 - R²", "autoencoder", "PCA")

	variances := e.Variances()
	first := 100 * variances[0] / (variances[0] + variances[1])
	d.data(1, "", "bar").wantXY([]float64{1, 2}, []float64{first, 100 - first})
	d.wantPlaced(
		d.areas(blue),
		[]float64{0.6, 0.6, 1.4, 1.4, 1.6, 1.6, 2.4, 2.4},
		[]float64{0, first, first, 0, 0, 100 - first, 100 - first, 0},
	)
	d.data(2, "PCA", "point").wantXY([]float64{1, 2}, []float64{0.5, 0.2})
	d.data(2, "autoencoder", "point").want("y", 0.3, 0.01)
	// The second interval is cut at ten times its value.
	d.data(2, "autoencoder", "interval").want("y", 0.25, 0.35, 0, 0.1)

	read(t, figure.Dimensions(e, nil)).wantNoText("PCA")
}

// components returns the first two components of some cases.
func components(e *latent.Embedding, cases ...int) (x, y []float64) {
	for _, i := range cases {
		x = append(x, e.Vector(i)[0])
		y = append(y, e.Vector(i)[1])
	}
	return x, y
}

func TestLatentMapOfGroups(t *testing.T) {
	e := embedded(12)
	d := drawOne(t, func() figure.Figure { return figure.LatentMap(e, "strain") }, "latent_map")
	d.wantTexts("z1", "z2", "strain", "wt", userText)
	d.data(1, "wt", "point").wantXY(components(e, 0, 2, 4, 6, 8, 10))
	d.data(1, "", "point").wantXY(components(e, 11))

	// The last dot of each colour is the legend's.
	x, y := components(e, 0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11)
	d.wantPlaced(slices.Concat(d.dots(blue)[:6], d.dots(amber)[:5], d.dots(grey)), x, y)
}

func TestLatentMapOfNumbers(t *testing.T) {
	e := embedded(12)
	d := read(t, figure.LatentMap(e, "dose"))
	for dose, row := range d.rows {
		if row["series"] != strconv.Itoa(dose) {
			t.Errorf("dose %s is drawn in the place of %d", row["series"], dose)
		}
	}
	d.data(1, "0", "point").wantXY(components(e, 11))
	d.wantCount(d.dots(purple), 2)
	d.wantCount(d.dots(blue), 0)
}

func TestNumberScale(t *testing.T) {
	six := []string{"1", "2", "3", "4", "5", "6"}
	for _, c := range []struct {
		more    []string
		last    float64
		isScale bool
	}{
		{more: []string{"6"}, last: 6},
		{more: []string{"1e-3"}, last: 0.001, isScale: true},
		{more: []string{"7", ""}, last: nan, isScale: true},
		{more: []string{"7", "high"}, last: nan},
		{more: []string{"NaN"}, last: nan},
		{more: []string{"Inf"}, last: nan},
	} {
		numbers, isScale := figure.NumberScale(slices.Concat(six, c.more))
		last := numbers[len(numbers)-1]
		if isScale != c.isScale || numbers[2] != 3 || fmt.Sprint(last) != fmt.Sprint(c.last) {
			t.Errorf("with %q: got %v, %t", c.more, numbers, isScale)
		}
	}
}

func TestSparseEmbeddings(t *testing.T) {
	sparseCases{
		"no cases": func() []figure.Figure { return list(figure.Reconstructions("none", "None", embedded(1), nil)) },
		"one case": func() []figure.Figure {
			e := embedded(1)
			return list(figure.LatentMap(e, ""), figure.Dimensions(e, nil))
		},
		"one NaN score": func() []figure.Figure {
			return list(figure.Dimensions(embedded(2), []latent.Score{{Dim: 2, R2: about(nan)}}))
		},
	}.check(t)
}
