// Command boost times 100 trees of depth 3, from a matrix of bits in memory, so with its index. It takes a
// file of genotypes, and JSON on standard input: a list of traits, each with a value for every strain. It
// prints the best seconds for each, as JSON.
package main

import (
	"context"
	"encoding/json"
	"log"
	"math"
	"os"
	"time"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	file, err := os.Open(os.Args[1])
	check(err)
	g, err := genome.ReadGenotypes(os.Args[1], file)
	check(err)
	var traits [][]float64
	check(json.NewDecoder(os.Stdin).Decode(&traits))
	strains := slice.Indices(len(g.Strains))
	x := bitmat.Matrix{Width: len(strains)}
	for f := range g.Features {
		x.Rows = append(x.Rows, bitmat.Of(len(strains), slice.Keep(strains, func(i int) bool { return g.Has(i, f) })))
	}
	seconds := slice.Map(traits, func(y []float64) float64 { return bestSeconds(x, strains, y) })
	check(json.NewEncoder(os.Stdout).Encode(seconds))
}

func bestSeconds(x bitmat.Matrix, strains []int, y []float64) float64 {
	const repeats = 5
	options := boost.Options{Trees: 100, Depth: 3, Rate: 0.1}
	seconds := math.Inf(1)
	for range repeats {
		start := time.Now()
		_, err := boost.Fit(context.Background(), bitmat.NewIndex(x, 1, 0), strains, y, options)
		check(err)
		seconds = min(seconds, time.Since(start).Seconds())
	}
	return seconds
}
