package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
)

// well is what goes into one well of a made plate.
type well struct {
	// values has one for each of the layout's columns.
	values  []string
	density func(t float64) float64
}

// plateOf reads some rows of wells, and a row of blanks under them. The first column of its layout names the blanks.
func plateOf(rng *rand.Rand, reader Reader, columns []string, rows int, fill func(row, column int) well) *curve.Set {
	set := Plate(make([]curve.Series, (rows+1)*plateColumns))
	set.Columns = columns
	for i := range set.Samples {
		sample := &set.Samples[i]
		sample.Blank = i >= rows*plateColumns
		w := well{values: []string{blank}, density: Culture{}.At}
		if !sample.Blank {
			w = fill(i/plateColumns, i%plateColumns)
		}
		for k, value := range w.values {
			sample.Meta[columns[k]] = value
		}
		sample.Series[Channel] = reader.Read(rng, w.density)
	}
	return set
}

// varied returns a value as it is in one well, which differs from its replicates by some share.
func varied(rng *rand.Rand, value, share float64) float64 {
	return value * math.Exp(share*rng.NormFloat64())
}

// Diauxie returns a plate of two strains on glucose, and on glucose with a second sugar. They grow at 0.9 per hour,
// then pause, and grow on lactose at 0.45 or on xylose at 0.25 per hour. The mutant pauses for less time.
func Diauxie(rng *rand.Rand) *curve.Set {
	strains := []string{"wild type", "ΔptsG"}
	sugars := []struct {
		name  string
		pause float64
		rate  float64
	}{{name: "glucose"}, {"glucose and lactose", 2, 0.45}, {"glucose and xylose", 4, 0.25}}
	const mutantsPause = 0.5
	return plateOf(rng, Typical, []string{"strain", "sugar"}, len(strains), func(row, column int) well {
		sugar := sugars[column*len(sugars)/plateColumns]
		course := Course{Inoculum: varied(rng, 0.015, 0.05), Stages: []Stage{Wait(1.5), Fold(20, varied(rng, 0.9, 0.02))}}
		if sugar.rate > 0 {
			pause := sugar.pause * math.Pow(mutantsPause, float64(row))
			course.Stages = append(course.Stages, Wait(varied(rng, pause, 0.05)), Fold(2.4, varied(rng, sugar.rate, 0.02)))
		}
		return well{values: []string{strains[row], sugar.name}, density: course.At}
	})
}

// Infected is a culture that a phage lyses. Its debris still scatters some light, and a few resistant cells grow on.
type Infected struct {
	Culture
	// LysisTime is in hours, and LysisRate per hour.
	LysisTime float64
	LysisRate float64
}

// At returns the density after t hours.
func (c Infected) At(t float64) float64 {
	const (
		debrisShare    = 0.08
		resistantShare = 1e-5
	)
	if t < c.LysisTime {
		return c.Culture.At(t)
	}
	resistant := Culture{Rate: 0.7 * c.Rate, Lag: c.Lag, Inoculum: resistantShare * c.Inoculum, Capacity: 0.8 * c.Capacity}
	surviving := max(debrisShare, math.Exp(-c.LysisRate*(t-c.LysisTime)))
	return c.Culture.At(c.LysisTime)*surviving + resistant.At(t)
}

// Phage returns a plate with a fast and a slow phage, each at five multiplicities of infection and without any.
func Phage(rng *rand.Rand) *curve.Set {
	phages := []struct {
		name string
		// delay is how many hours later lysis comes for each tenfold dilution.
		delay float64
	}{{"T7", 0.7}, {"T4", 1.3}}
	const (
		levels = plateColumns / 2
		rows   = 3
	)
	return plateOf(rng, Typical, []string{"phage", "MOI"}, rows, func(_, column int) well {
		phage, level := phages[column/levels], column%levels
		culture := Culture{Rate: varied(rng, 1, 0.02), Lag: 0.5, Inoculum: 0.03, Capacity: varied(rng, 1.1, 0.03)}
		if level == 0 {
			return well{values: []string{phage.name, "0"}, density: culture.At}
		}
		dilutions := levels - 1 - level
		infected := Infected{Culture: culture, LysisTime: varied(rng, 2+phage.delay*float64(dilutions), 0.03), LysisRate: 1.2}
		return well{values: []string{phage.name, fmt.Sprint(math.Pow10(-dilutions))}, density: infected.At}
	})
}

// Limited is a culture whose growth rate follows Monod's curve as it uses up a nutrient, or Haldane's if it has a Ki.
type Limited struct {
	MuMax float64
	Ks    float64
	Ki    float64
	// Dose is the nutrient at the start, and Yield the density that a unit of it gives.
	Dose     float64
	Yield    float64
	Inoculum float64
	// Capacity is the density at which something else runs out.
	Capacity float64
}

// Course integrates the culture for so many hours, and returns its density at any time within them.
func (c Limited) Course(hours float64) func(t float64) float64 {
	const step = 0.005
	course := curve.Series{Time: []float64{0}, Value: []float64{c.Inoculum}}
	for density := c.Inoculum; course.End() < hours; {
		left := max(0, c.Dose-(density-c.Inoculum)/c.Yield)
		inhibition := 0.0
		if c.Ki > 0 {
			inhibition = left * left / c.Ki
		}
		density = min(c.Capacity, density*math.Exp(step*c.MuMax*left/(c.Ks+left+inhibition)))
		course.Time = append(course.Time, course.End()+step)
		course.Value = append(course.Value, density)
	}
	return course.At
}

// Nutrient returns a plate with two strains on doses of a nutrient. Both have a μmax of 0.8 per hour and a Ks of 1.5
// mM, and the second is inhibited with a Ki of 60 mM.
func Nutrient(rng *rand.Rand) *curve.Set {
	strains := []struct {
		name string
		ki   float64
	}{{name: "tolerant"}, {"sensitive", 60}}
	const replicates = 3
	return plateOf(rng, Typical, []string{"strain", "acetate (mM)"}, replicates*len(strains), func(row, column int) well {
		strain, dose := strains[row/replicates], twofoldDose(column)/4
		c := Limited{
			MuMax:    varied(rng, 0.8, 0.02),
			Ks:       1.5,
			Ki:       strain.ki,
			Dose:     dose,
			Yield:    0.2,
			Inoculum: 0.01,
			Capacity: 1.2,
		}
		return well{values: []string{strain.name, fmt.Sprint(dose)}, density: c.Course(Typical.Hours)}
	})
}

// Substrates returns a plate with one well each of 83 substrates, and a negative control. Every seventh is used, the
// first of them best, and the last one is toxic.
func Substrates(rng *rand.Rand) *curve.Set {
	const (
		rows      = 7
		usedEvery = 7
	)
	return plateOf(rng, Typical, []string{"substrate"}, rows, func(row, column int) well {
		number := row*plateColumns + column
		name, capacity := "substrate "+strconv.Itoa(number), 0.15
		switch {
		case number == 0:
			name = "negative control"
		case number%usedEvery == 0:
			capacity += 0.9 * usedEvery / float64(number)
		case number == rows*plateColumns-1:
			capacity = 0.04
		}
		culture := Culture{Rate: varied(rng, 0.7, 0.03), Lag: 1, Inoculum: 0.01, Capacity: varied(rng, capacity, 0.04)}
		return well{values: []string{name}, density: culture.At}
	})
}

// Saturated returns what a reader that saturates shows of a density.
func Saturated(density float64) float64 {
	const halfGainAt = 3
	return density / (1 + density/halfGainAt)
}

// Dense returns a plate that such a reader has read, of three strains whose yields are 0.5, 1 and 1.5.
func Dense(rng *rand.Rand) *curve.Set {
	strains := []string{"thin", "middling", "dense"}
	return plateOf(rng, Typical, []string{"strain"}, 1, func(_, column int) well {
		strain := column * len(strains) / plateColumns
		const start = 0.01
		capacity := start + varied(rng, 0.5*float64(1+strain), 0.01)
		culture := Culture{Rate: varied(rng, 0.9, 0.02), Lag: 1, Inoculum: start, Capacity: capacity}
		return well{values: []string{strains[strain]}, density: func(t float64) float64 { return Saturated(culture.At(t)) }}
	})
}

// DilutionSeries returns some factors by which a dense culture was diluted, and what that reader shows of each.
// A factor of 0 stands for the medium alone.
func DilutionSeries(rng *rand.Rand) (factors, readings []float64) {
	const stock = 2.4
	factors = []float64{1, 1.5, 2, 3, 4, 8, 16, 32, 64, 0}
	for _, factor := range factors {
		reading := Typical.Background + Typical.Noise/2*rng.NormFloat64()
		if factor > 0 {
			reading += Saturated(varied(rng, stock/factor, 0.005))
		}
		readings = append(readings, toThreeDecimals(reading))
	}
	return factors, readings
}
