package infer_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/infer"
)

// Estimate the growth rate of a logistic curve, whose true rate is 0.8 per hour.
func Example() {
	var od curve.Series
	for hour := range 13 {
		od.Time = append(od.Time, float64(hour))
		od.Value = append(od.Value, 1/(1+19*math.Exp(-0.8*float64(hour))))
	}
	set := &curve.Set{
		Channels: []string{"OD"},
		Samples:  []curve.Sample{{ID: "A1", Series: map[string]curve.Series{"OD": od}}},
	}

	result, err := infer.Evaluate(context.Background(), set, infer.Options{
		Model:       "logistic",
		Scale:       1, // without it, the capacity cannot be told from the scale of the readings
		Simulations: infer.MinSimulations,
		Epochs:      3,
	})
	if err != nil {
		log.Fatal(err)
	}
	fit := result.Fits[0]
	for k, parameter := range result.Parameters {
		fmt.Printf("%s is %.2f (%s)\n", parameter.Name, fit.Values[k], fit.Statuses[k])
	}
	// Output:
	// p_0 is 0.05 (determined)
	// mu is 0.80 (determined)
	// capacity is 1.00 (determined)
}
