// Command train times an epoch of the causal autoencoder: 976 curves of 98 points, 32 channels, depth
// 5 and batches of 32. It prints, as JSON, the best seconds, the operations in an epoch, and the most
// that the cores could do in a second.
package main

import (
	"context"
	"encoding/json"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	curves  = 976
	points  = 98
	epochs  = 4
	repeats = 5
)

func best(work func()) float64 {
	seconds := math.Inf(1)
	for range repeats {
		start := time.Now()
		work()
		seconds = min(seconds, time.Since(start).Seconds())
	}
	return seconds
}

// clock returns the cycles per second, from a chain of multiplications that take three each on x86.
func clock() float64 {
	const links = 1 << 26
	x := rand.Uint64() | 1
	seconds := best(func() {
		y := x
		for range links {
			y *= y
		}
		x = y
	})
	return 3 * links / seconds
}

func main() {
	net := autoenc.Shape{Points: points, Inputs: 1, Dim: 10, Channels: 32, Depth: 5}.Build()
	rng := rand.New(rand.NewPCG(1, 0))
	weights := kernel.Aligned(net.Size())
	net.Randomise(weights, rng)
	data := slice.Map(slice.Indices(curves*points), func(int) float32 { return float32(rng.NormFloat64()) })
	feed := nn.Feed{Value: net.Curves, Fill: func(dst []float32, row int, _ *rand.Rand) { copy(dst, data[row*points:]) }}
	training := nn.Training{Feeds: []nn.Feed{feed}, Samples: slice.Indices(curves), Epochs: epochs, Batch: 32, Rate: 1e-3}
	seconds := best(func() {
		if _, err := net.Train(context.Background(), weights, training); err != nil {
			log.Fatal(err)
		}
	})

	// A core does two fused multiply-adds of a vector in each cycle.
	perCycle := [...]float64{kernel.Go: 32, kernel.AVX2: 32, kernel.AVX512: 64}[kernel.Best()]
	result := map[string]float64{
		"seconds":    seconds / epochs,
		"operations": float64(2 * curves * net.Work()),
		"peak":       perCycle * clock() * float64(runtime.GOMAXPROCS(0)),
	}
	if err := json.NewEncoder(os.Stdout).Encode(result); err != nil {
		log.Fatal(err)
	}
}
