package classify_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/learn"
)

// culture returns a sample that grows logistically at a rate per hour.
func culture(id string, rate float64, meta map[string]string) curve.Sample {
	var od curve.Series
	for hour := range 13 {
		od.Time = append(od.Time, float64(hour))
		od.Value = append(od.Value, 1/(1+99*math.Exp(-rate*float64(hour))))
	}
	return curve.Sample{ID: id, Meta: meta, Series: map[string]curve.Series{"OD": od}}
}

// isolatesUnderDrug returns 20 isolates in duplicate. The resistant ones grow twice as fast as the susceptible.
func isolatesUnderDrug() *curve.Set {
	set := &curve.Set{Channels: []string{"OD"}, Columns: []string{"isolate", "call"}}
	rates := map[string]float64{"R": 1, "S": 0.5}
	for well := range 40 {
		isolate := well / 2
		call := []string{"R", "S"}[isolate%2]
		meta := map[string]string{"isolate": fmt.Sprint(isolate), "call": call}
		set.Samples = append(set.Samples, culture(fmt.Sprint(well), rates[call]+0.002*float64(well), meta))
	}
	return set
}

// Score a classifier on isolates that it has not seen, and apply it to a new curve.
func Example() {
	ctx := context.Background()
	set := isolatesUnderDrug()
	e, err := classify.Evaluate(ctx, set, classify.Options{Label: "call", Network: learn.Network{Epochs: 3}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("accuracy %.2f for %s\n", e.Score.Accuracy.Value, e.Split.Question)

	fresh := &curve.Set{Channels: set.Channels, Samples: []curve.Sample{culture("new", 0.55, nil)}}
	p, err := e.Model.Predict(ctx, fresh, learn.Selection{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Classes[p.Of[0].Class])
	// Output:
	// accuracy 1.00 for new isolates
	// S
}
