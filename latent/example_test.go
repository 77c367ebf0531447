package latent_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
)

// logistic returns a curve for each growth rate, named after it.
func logistic(rates ...float64) *curve.Set {
	set := &curve.Set{Channels: []string{"OD"}}
	for _, rate := range rates {
		var od curve.Series
		for hour := range 13 {
			od.Time = append(od.Time, float64(hour))
			od.Value = append(od.Value, 1/(1+99*math.Exp(-rate*float64(hour))))
		}
		set.Samples = append(set.Samples, curve.Sample{ID: fmt.Sprint(rate), Series: map[string]curve.Series{"OD": od}})
	}
	return set
}

// Train a model, and embed new curves with it.
func Example() {
	ctx := context.Background()
	training := logistic(0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
	model, err := latent.Fit(ctx, training, latent.Options{Network: learn.Network{Dims: []int{2}}})
	if err != nil {
		log.Fatal(err)
	}
	e, err := model.Embed(ctx, logistic(0.72, 3), learn.Selection{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	for _, i := range e.Embedded() {
		fmt.Println(e.Cases[i].Sample.ID, len(e.Vector(i)), e.Cases[i].Flags)
	}
	// Output:
	// 0.72 2 []
	// 3 2 [unlike_training]
}
