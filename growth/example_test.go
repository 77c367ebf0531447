package growth_test

import (
	"context"
	"fmt"
	"log"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
)

func Example() {
	readings := curve.Series{Time: []float64{0, 1, 2, 3, 4, 5}, Value: []float64{0.12, 0.14, 0.18, 0.26, 0.42, 0.74}}
	sample := curve.Sample{ID: "A1", Series: map[string]curve.Series{"OD": readings}}
	set := &curve.Set{Channels: []string{"OD"}, Samples: []curve.Sample{sample}}
	od, err := growth.Correct(context.Background(), set, "OD", growth.Correction{Background: growth.Fixed, Level: 0.1})
	if err != nil {
		log.Fatal(err)
	}
	traits, err := growth.Measure(context.Background(), od.Cultures, growth.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("doubles in %.2f h\n", traits[0].DoublingTime())
	// Output: doubles in 1.00 h
}
