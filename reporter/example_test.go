package reporter_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/reporter"
)

func ExampleMeasure() {
	ctx := context.Background()
	set := synth.Reporters(rand.New(rand.NewPCG(1, 1))) // a plate as plate.Read and a layout give it
	cells, err := growth.Correct(ctx, set, "OD600", growth.Correction{})
	if err != nil {
		log.Fatal(err)
	}
	traits, err := growth.Measure(ctx, cells.Cultures, growth.Options{})
	if err != nil {
		log.Fatal(err)
	}
	green, err := growth.SubtractMedium(ctx, set, "GFP", growth.Correction{Background: growth.BlanksOnly})
	if err != nil {
		log.Fatal(err)
	}
	density := reporter.Density{Channel: cells, Traits: traits, Columns: set.Columns}
	unlabelled := []curve.Condition{{Column: "strain", Value: "unlabelled"}}
	signal, err := reporter.Measure(ctx, density, green, reporter.Options{Negative: unlabelled})
	if err != nil {
		log.Fatal(err)
	}
	induced := signal.Wells[11]
	fmt.Printf("%s has %.0e GFP per OD\n", induced.Sample.ID, induced.Level.Best)
	// Output: A12 has 4e+04 GFP per OD
}
