package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
)

// Experiment returns a plate of five strains in three media. Each medium
// takes four columns. One strain cannot grow in the minimal medium, and the last row is blanks.
func Experiment(rng *rand.Rand) *curve.Set {
	media := []struct {
		name       string
		background float64
		Culture
	}{
		{"LB", 0.10, Culture{Rate: 1.35, Lag: 0.8, Capacity: 1.25}},
		{"M9 casamino", 0.09, Culture{Rate: 0.8, Lag: 1.8, Capacity: 0.9, Decline: 0.025}},
		{"M9", 0.08, Culture{Rate: 0.45, Lag: 3, Capacity: 0.55}},
	}
	strainOfRow := []string{"wild type", "wild type", "wild type", "ΔrpoS", "ΔlacZ", "Δfis", "ΔleuB", "blank"}
	fitness := map[string]float64{"wild type": 1, "ΔrpoS": 1.04, "ΔlacZ": 0.99, "Δfis": 0.93, "ΔleuB": 0.97}
	jitter := func(sd float64) float64 { return math.Exp(sd * rng.NormFloat64()) }

	series := make([]curve.Series, 96)
	for i := range series {
		strain, medium := strainOfRow[i/12], media[i%12/4]
		c := medium.Culture
		c.Rate, c.Lag, c.Capacity, c.Inoculum = c.Rate*fitness[strain]*jitter(0.025), c.Lag*jitter(0.15), c.Capacity*jitter(0.04), 0.008*jitter(0.1)
		if strain == "blank" {
			c = Culture{}
		} else if strain == "ΔleuB" && medium.name == "M9" {
			c.Rate = 0
		}
		reader := Typical
		reader.Background, reader.Noise, reader.Offset = medium.background, 0.001, 0.0005
		series[i] = reader.Read(rng, c.At)
	}
	set := Plate(series)
	set.Columns = []string{"strain", "medium"}
	for i, sample := range set.Samples {
		sample.Meta["strain"], sample.Meta["medium"] = strainOfRow[i/12], media[i%12/4].name
		set.Samples[i].Blank = strainOfRow[i/12] == "blank"
	}
	return set
}

// Isolates returns replicate cultures of each isolate, with the columns isolate, replicate and speed.
// Every second isolate is "fast" and the others "slow", and each has a lag and a capacity of its own.
func Isolates(rng *rand.Rand, reader Reader, isolates, replicates int) *curve.Set {
	var series []curve.Series
	for i := range isolates {
		own := Culture{Rate: Between(rng, 0.9, 1.1) - 0.35*float64(i%2), Lag: Between(rng, 0, 3), Inoculum: 0.01, Capacity: Between(rng, 0.6, 1.2)}
		for range replicates {
			c := own
			c.Rate *= Between(rng, 0.995, 1.005)
			series = append(series, reader.Read(rng, c.At))
		}
	}
	set := Plate(series)
	set.Columns = []string{"isolate", "replicate", "speed"}
	for i, sample := range set.Samples {
		sample.Meta["isolate"], sample.Meta["replicate"] = "i"+strconv.Itoa(i/replicates), strconv.Itoa(1+i%replicates)
		sample.Meta["speed"] = []string{"fast", "slow"}[i/replicates%2]
	}
	return set
}

// Checkerboard returns a plate with doses of amoxicillin across it and of an inhibitor down it, and blanks in the last column.
func Checkerboard(rng *rand.Rand) *curve.Set {
	set := Plate(make([]curve.Series, 96))
	set.Columns = []string{"strain", "amoxicillin", "inhibitor"}
	doubled := func(steps int) float64 { return float64(int(1)<<steps/2) / 2 }
	for i := range set.Samples {
		s, drug, inhibitor := &set.Samples[i], doubled(i%12), doubled(i/12)
		strength := drug * (1 + inhibitor) / 64
		spared := 1 / (1 + strength*strength*strength)
		c := Culture{Rate: 1.1 * spared, Lag: 1, Inoculum: 0.008, Capacity: Between(rng, 0.95, 1.05) * (0.3 + 0.7*spared)}
		s.Meta = map[string]string{"strain": "isolate 1", "amoxicillin": fmt.Sprint(drug), "inhibitor": fmt.Sprint(inhibitor)}
		if s.Blank = i%12 == 11; s.Blank {
			c, s.Meta = Culture{}, map[string]string{"strain": "blank"}
		}
		s.Series[Channel] = Typical.Read(rng, c.At)
	}
	return set
}
