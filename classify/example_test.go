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

func culture(id string, rate float64, meta map[string]string) curve.Sample {
	var od curve.Series
	for hour := range 13 {
		od.Time, od.Value = append(od.Time, float64(hour)), append(od.Value, 1/(1+99*math.Exp(-rate*float64(hour))))
	}
	return curve.Sample{ID: id, Meta: meta, Series: map[string]curve.Series{"OD": od}}
}

// Score a classifier on isolates that it has not seen, and apply it to a new curve.
func Example() {
	ctx := context.Background()
	set := &curve.Set{Channels: []string{"OD"}, Columns: []string{"isolate", "call"}}
	for i := range 40 {
		isolate := i / 2
		meta := map[string]string{"isolate": fmt.Sprint(isolate), "call": []string{"R", "S"}[isolate%2]}
		set.Samples = append(set.Samples, culture(fmt.Sprint(i), 1-0.5*float64(isolate%2)+0.002*float64(i), meta))
	}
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
