// Command kernel times all-pairs DTW with each instruction set that this CPU runs. It reads the
// curves as a JSON array of arrays on standard input, and prints the best seconds for each as JSON.
package main

import (
	"context"
	"encoding/json"
	"log"
	"math"
	"os"
	"time"

	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

const repeats = 5

func main() {
	var curves [][]float64
	if err := json.NewDecoder(os.Stdin).Decode(&curves); err != nil {
		log.Fatal(err)
	}
	seconds := map[string]float64{}
	for _, isa := range kernel.Available() {
		best := math.Inf(1)
		for range repeats {
			start := time.Now()
			if _, err := dtw.Pairs(context.Background(), curves, dtw.Options{ISA: isa, Window: kernel.NoWindow}); err != nil {
				log.Fatal(err)
			}
			best = min(best, time.Since(start).Seconds())
		}
		seconds[isa.String()] = best
	}
	if err := json.NewEncoder(os.Stdout).Encode(seconds); err != nil {
		log.Fatal(err)
	}
}
