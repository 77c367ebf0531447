package forecast_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/learn"
)

// dosedCultures returns logistic curves whose growth a drug slows, at doses from 0 to 11.
func dosedCultures() *curve.Set {
	set := &curve.Set{Channels: []string{"OD"}, Columns: []string{"dose"}}
	for dose := range 12 {
		rate := 1.2 / (1 + float64(dose)/10)
		var od curve.Series
		for hour := range 13 {
			od.Time = append(od.Time, float64(hour))
			od.Value = append(od.Value, 1/(1+99*math.Exp(-rate*float64(hour))))
		}
		set.Samples = append(set.Samples, curve.Sample{
			ID:     fmt.Sprint("well", dose),
			Meta:   map[string]string{"dose": fmt.Sprint(dose)},
			Series: map[string]curve.Series{"OD": od},
		})
	}
	return set
}

// Train a model, and forecast the curves of two new doses with it.
func Example() {
	ctx := context.Background()
	model, err := forecast.Fit(ctx, dosedCultures(), forecast.Options{
		From:    []string{"dose"},
		Network: learn.Network{Dims: []int{2}, Depth: 2, Epochs: 100},
	})
	if err != nil {
		log.Fatal(err)
	}
	p, err := model.Predict(ctx, "doses.csv", strings.NewReader("id,dose\nlow,2.5\nhuge,500\n"), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: OD %.1f after 12 h\n", p.IDs[0], p.Trajectory(0, 0).Predicted[12])
	fmt.Printf("%s: %s\n", p.IDs[1], p.Beyond[1])
	// Output:
	// low: OD 1.0 after 12 h
	// huge: dose is 500, and was 0 to 11 in training
}
