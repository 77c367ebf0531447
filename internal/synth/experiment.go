package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
)

const (
	// blank is the strain of a sterile well.
	blank = "blank"
	// auxotroph is the strain that cannot grow in minimalMedium.
	auxotroph     = "ΔleuB"
	minimalMedium = "M9"
	// inoculum is the density at which the wells of the demo's plates start.
	inoculum = 0.008
)

type medium struct {
	name       string
	background float64
	// wildType is how the wild type grows in the medium.
	wildType Culture
}

var media = []medium{
	{name: "LB", background: 0.10, wildType: Culture{Rate: 1.35, Lag: 0.8, Capacity: 1.25}},
	{name: "M9 casamino", background: 0.09, wildType: Culture{Rate: 0.8, Lag: 1.8, Capacity: 0.9, Decline: 0.025}},
	{name: minimalMedium, background: 0.08, wildType: Culture{Rate: 0.45, Lag: 3, Capacity: 0.55}},
}

var strainOfRow = []string{"wild type", "wild type", "wild type", "ΔrpoS", "ΔlacZ", "Δfis", auxotroph, blank}

// fitness is each strain's growth rate, as a multiple of the wild type's.
var fitness = map[string]float64{"wild type": 1, "ΔrpoS": 1.04, "ΔlacZ": 0.99, "Δfis": 0.93, auxotroph: 0.97}

// Experiment returns a plate of five strains in three media. Each medium
// takes four columns. One strain cannot grow in the minimal medium, and the last row is blanks.
func Experiment(rng *rand.Rand) *curve.Set {
	reader := Typical
	reader.Noise = 0.001
	reader.Offset = 0.0005
	columnsPerMedium := plateColumns / len(media)

	set := Plate(make([]curve.Series, plateWells))
	set.Columns = []string{"strain", "medium"}
	for i := range set.Samples {
		row, column := i/plateColumns, i%plateColumns
		strain := strainOfRow[row]
		m := media[column/columnsPerMedium]
		culture := m.inoculate(rng, strain)
		reader.Background = m.background

		sample := &set.Samples[i]
		sample.Meta["strain"] = strain
		sample.Meta["medium"] = m.name
		sample.Blank = strain == blank
		sample.Series[Channel] = reader.Read(rng, culture.At)
	}
	return set
}

// inoculate returns one well's culture of a strain, which differs a little from its replicates.
func (m medium) inoculate(rng *rand.Rand, strain string) Culture {
	jitter := func(sd float64) float64 { return math.Exp(sd * rng.NormFloat64()) }
	c := Culture{
		Rate:     m.wildType.Rate * fitness[strain] * jitter(0.025),
		Lag:      m.wildType.Lag * jitter(0.15),
		Capacity: m.wildType.Capacity * jitter(0.04),
		Inoculum: inoculum * jitter(0.1),
		Decline:  m.wildType.Decline,
	}
	if strain == blank {
		return Culture{}
	}
	if strain == auxotroph && m.name == minimalMedium {
		c.Rate = 0
	}
	return c
}

// Isolates returns replicate cultures of each isolate, with the columns isolate, replicate and speed.
// Every second isolate is "fast" and the others "slow", and each has a lag and a capacity of its own.
func Isolates(rng *rand.Rand, reader Reader, isolates, replicates int) *curve.Set {
	// The slow isolates lose more of their rate, per hour, than the range within either kind.
	const slowing = 0.35
	speeds := []string{"fast", "slow"}

	set := Plate(make([]curve.Series, isolates*replicates))
	set.Columns = []string{"isolate", "replicate", "speed"}
	for isolate := range isolates {
		speed := isolate % len(speeds)
		typical := Culture{
			Rate:     Between(rng, 0.9, 1.1) - slowing*float64(speed),
			Lag:      Between(rng, 0, 3),
			Inoculum: 0.01,
			Capacity: Between(rng, 0.6, 1.2),
		}
		for replicate := range replicates {
			culture := typical
			culture.Rate *= Between(rng, 0.995, 1.005)

			sample := &set.Samples[isolate*replicates+replicate]
			sample.Meta["isolate"] = "i" + strconv.Itoa(isolate)
			sample.Meta["replicate"] = strconv.Itoa(1 + replicate)
			sample.Meta["speed"] = speeds[speed]
			sample.Series[Channel] = reader.Read(rng, culture.At)
		}
	}
	return set
}

// Checkerboard returns a plate with doses of amoxicillin across it and of an inhibitor down it, and blanks in the
// last column.
func Checkerboard(rng *rand.Rand) *curve.Set {
	set := Plate(make([]curve.Series, plateWells))
	set.Columns = []string{"strain", "amoxicillin", "inhibitor"}
	for i := range set.Samples {
		row, column := i/plateColumns, i%plateColumns
		drug, inhibitor := twofoldDose(column), twofoldDose(row)
		culture := treated(rng, drug, inhibitor)

		sample := &set.Samples[i]
		sample.Blank = column == plateColumns-1
		if sample.Blank {
			culture = Culture{}
			sample.Meta["strain"] = blank
		} else {
			sample.Meta["strain"] = "isolate 1"
			sample.Meta["amoxicillin"] = fmt.Sprint(drug)
			sample.Meta["inhibitor"] = fmt.Sprint(inhibitor)
		}
		sample.Series[Channel] = Typical.Read(rng, culture.At)
	}
	return set
}

// twofoldDose returns a dose of the series 0, 0.5, 1, 2, 4 and so on.
func twofoldDose(step int) float64 {
	if step == 0 {
		return 0
	}
	return math.Ldexp(0.5, step-1)
}

// treated returns a culture whose growth follows a Hill curve of slope 3. The inhibitor multiplies the drug's dose.
func treated(rng *rand.Rand, drug, inhibitor float64) Culture {
	const halfEffectDose = 64 // without the inhibitor
	strength := drug * (1 + inhibitor) / halfEffectDose
	spared := 1 / (1 + strength*strength*strength)
	return Culture{
		Rate:     1.1 * spared,
		Lag:      1,
		Inoculum: inoculum,
		Capacity: Between(rng, 0.95, 1.05) * (0.3 + 0.7*spared),
	}
}
