package figure_test

import (
	"context"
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

func TestDimensions(t *testing.T) {
	e := embedded(12)
	scores := []latent.Score{
		{Dim: 1, Method: latent.Autoencoder, R2: about(0.7)},
		{Dim: 1, Method: latent.PCA, R2: about(0.5)},
		{Dim: 2, Method: latent.Autoencoder, R2: learn.Estimate{Value: 0.99, Low: 0.2, High: 1}},
		{Dim: 2, Method: latent.PCA, R2: about(0.8)},
	}
	d := drawOne(t, func() figure.Figure { return figure.Dimensions(e, scores) }, "dimensions")
	d.wantTexts("Component of the embedding", "Held-out error, 1 - R²", "autoencoder", "PCA")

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

func mapBy(e *latent.Embedding, column string) figure.Figure {
	colouring := usual().ColouringOf(column, dosedCultures().Samples)
	return figure.LatentMap("latent_map", e, colouring, func(s curve.Sample) string { return s.Meta[column] })
}

func TestLatentMapOfGroups(t *testing.T) {
	e := embedded(12)
	d := drawOne(t, func() figure.Figure { return mapBy(e, "strain") }, "latent_map")
	d.wantTexts("Component 1 (no unit)", "Component 2 (no unit)", "strain:", "wt", userText)
	d.data(1, "wt", "point").wantXY(components(e, 0, 2, 4, 6, 8, 10))
	d.data(1, "", "point").wantXY(components(e, 11))

	x, y := components(e, 0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11)
	d.wantPlaced(slices.Concat(d.dots(blue), d.dots(amber), d.dots(grey)), x, y)
}

func TestLatentMapOfNumbers(t *testing.T) {
	e := embedded(12)
	d := read(t, mapBy(e, "dose"))
	d.wantTexts("dose: 0 1 2 3 4 5 6 7 8 9 10 11")
	d.data(1, "0", "point").wantXY(components(e, 11))
	d.wantCount(d.dots(purple), 1)
	d.wantCount(d.dots(blue), 0)
}

func TestSparseEmbeddings(t *testing.T) {
	sparseCases{
		"one case": func() []figure.Figure {
			e := embedded(1)
			return list(mapBy(e, ""), figure.Dimensions(e, nil))
		},
		"one NaN score": func() []figure.Figure {
			return list(figure.Dimensions(embedded(2), []latent.Score{{Dim: 2, R2: about(nan)}}))
		},
	}.check(t)
}
