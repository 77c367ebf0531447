package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/auxo-bio/auxo/sim"
)

func Example() {
	model, err := sim.New("glv", sim.Setting{Members: 3})
	if err != nil {
		log.Fatal(err)
	}
	set, err := model.Run(context.Background(), sim.Options{Runs: 8})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(set.Samples), set.Channels)
	// Output: 8 [p1 p2 p3]
}
