package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
)

// Flaw is something that goes wrong on ordinary plates.
type Flaw int

// The flaws.
const (
	// Offsets gives each well a background of its own, with a standard deviation of 0.005.
	Offsets Flaw = iota
	// Bubbles puts a step of 0.02 to 0.1 into a third of the wells. Half of the steps end again.
	Bubbles
	// Hump makes every well rise by about 0.03 to 0.2 and fall again, in the first hours.
	Hump
	// Condensation starts half of the wells up to 0.08 too high.
	Condensation
	// Precipitate clouds a third of the wells by 0.02 to 0.15 in the first hours.
	Precipitate
	// Drift raises every well by about 0.001 to 0.003 an hour.
	Drift
	// EdgeDrift does so in the outermost wells only.
	EdgeDrift
	// NoBlanks leaves the blanks out.
	NoBlanks
	// HighBlanks makes the blanks read 0.005 to 0.02 above where the cultures start.
	HighBlanks
	// DyedMedium puts half of the cultures in a medium that reads 0.01 to 0.05 higher, and has no blank.
	DyedMedium
)

// Flaws returns them all.
func Flaws() []Flaw {
	return []Flaw{
		Offsets, Bubbles, Hump, Condensation, Precipitate, Drift, EdgeDrift, NoBlanks, HighBlanks, DyedMedium,
	}
}

func (f Flaw) String() string {
	return [...]string{
		"offsets", "bubbles", "hump", "condensation", "precipitate", "drift", "edge drift",
		"no blanks", "high blanks", "dyed medium",
	}[f]
}

// SpoilsBlanks reports whether the flaw leaves some cultures without a sound blank.
func (f Flaw) SpoilsBlanks() bool { return f >= NoBlanks }

// FlawedPlate is a 96-well plate, and the truth about it.
type FlawedPlate struct {
	Set *curve.Set
	// Truth has an entry for each sample. Its rate is 0 for a sterile well.
	Truth []Growth
}

// plateRecipe is what the wells of one flawed plate have in common.
type plateRecipe struct {
	flaws  []Flaw
	reader Reader
	// inoculum is the typical starting density.
	inoculum float64
	// replicates is the number of wells of each strain.
	replicates int
	// blankColumn holds the blanks. It is at the edge, or not.
	blankColumn int
	// drift is per hour.
	drift float64
	// dye is what the second medium adds.
	dye float64
	// blankExcess is how far high blanks read above the typical start.
	blankExcess float64
	// humpHeight is a typical well's. The hump peaks at humpTime, and humpWidth is its standard deviation, in hours.
	humpHeight float64
	humpTime   float64
	humpWidth  float64
}

// Flawed draws a plate of cultures of one family, with the given flaws. One column holds blanks. Four further wells are
// sterile, though the layout gives them a strain. Inocula, noise, clocks and replicates differ from plate to plate.
func Flawed(rng *rand.Rand, family Family, flaws ...Flaw) FlawedPlate {
	// Of the wells that are not blanks, this many come before the sterile ones.
	const cultures = 84
	recipe := drawRecipe(rng, flaws)
	plate := FlawedPlate{Set: &curve.Set{Channels: []string{Channel}, Columns: []string{"strain", "medium"}}}
	var strain Culture
	filled := 0
	for _, sample := range Plate(make([]curve.Series, plateWells)).Samples {
		sample.Blank = sample.Well.Column == recipe.blankColumn
		if sample.Blank && recipe.has(NoBlanks) {
			continue
		}
		sample.Meta["medium"] = "plain"
		growth := Growth{Density: curve.Series{Time: []float64{0}, Value: []float64{0}}}
		if !sample.Blank {
			if filled%recipe.replicates == 0 {
				strain = recipe.drawStrain(rng)
			}
			sample.Meta["strain"] = "s" + strconv.Itoa(filled/recipe.replicates)
			if recipe.has(DyedMedium) && filled >= cultures/2 {
				sample.Meta["medium"] = "dyed"
			}
			if filled < cultures {
				growth = family.Grow(pipetted(rng, strain), recipe.reader.Hours)
			}
			filled++
		}
		sample.Series[Channel] = recipe.read(rng, sample, growth)
		plate.Set.Samples = append(plate.Set.Samples, sample)
		plate.Truth = append(plate.Truth, growth)
	}
	return plate
}

func drawRecipe(rng *rand.Rand, flaws []Flaw) plateRecipe {
	recipe := plateRecipe{
		flaws: flaws,
		reader: Reader{
			Hours:      24,
			Interval:   either(rng, 1.0/6, 1.0/4),
			Background: Between(rng, 0.06, 0.12),
			Noise:      Between(rng, 0.0005, 0.002),
			Offset:     0.001,
		},
		inoculum:    math.Exp(Between(rng, math.Log(0.003), math.Log(0.03))),
		replicates:  either(rng, 1, 3),
		blankColumn: either(rng, plateColumns, plateColumns/2),
		drift:       Between(rng, 0.001, 0.003),
		dye:         Between(rng, 0.01, 0.05),
		blankExcess: Between(rng, 0.005, 0.02),
		humpHeight:  Between(rng, 0.03, 0.2),
		humpTime:    Between(rng, 1.5, 3),
		humpWidth:   Between(rng, 0.4, 0.8),
	}
	if recipe.has(Offsets) {
		recipe.reader.Offset = 0.005
	}
	return recipe
}

func either[T any](rng *rand.Rand, a, b T) T { return []T{a, b}[rng.IntN(2)] }

func (r plateRecipe) has(flaw Flaw) bool { return slices.Contains(r.flaws, flaw) }

func (r plateRecipe) drawStrain(rng *rand.Rand) Culture {
	return Culture{
		Rate:     Between(rng, 0.35, 1.2),
		Lag:      Between(rng, 0.5, 5),
		Inoculum: r.inoculum * Between(rng, 0.75, 1.25),
		Capacity: Between(rng, 0.5, 1.3),
	}
}

// pipetted returns one well of a strain, whose inoculum is a little off.
func pipetted(rng *rand.Rand, strain Culture) Culture {
	const pipetteError = 0.05
	strain.Inoculum *= math.Exp(pipetteError * rng.NormFloat64())
	return strain
}

// read returns a well's readings, with its flaws.
func (r plateRecipe) read(rng *rand.Rand, sample curve.Sample, g Growth) curve.Series {
	// clumping is the part of a reading's error that is a share of the density.
	const clumping = 0.004
	var added []func(t float64) float64
	for _, flaw := range r.flaws {
		added = append(added, r.drawFlaw(rng, flaw, sample))
	}
	return r.reader.Read(rng, func(t float64) float64 {
		reading := g.Density.At(t) * (1 + clumping*rng.NormFloat64())
		for _, flaw := range added {
			reading += flaw(t)
		}
		return reading
	})
}

// drawFlaw returns what a flaw adds to one well's readings.
func (r plateRecipe) drawFlaw(rng *rand.Rand, flaw Flaw, sample curve.Sample) func(t float64) float64 {
	const plateRows = plateWells / plateColumns
	well := sample.Well
	atEdge := well.Row == 1 || well.Row == plateRows || well.Column == 1 || well.Column == plateColumns
	switch {
	case flaw == Bubbles && rng.IntN(3) == 0:
		return drawBubble(rng)
	case flaw == Hump:
		height := r.humpHeight * Between(rng, 0.75, 1.25)
		return func(t float64) float64 {
			widths := (t - r.humpTime) / r.humpWidth
			return height * math.Exp(-widths*widths/2)
		}
	case flaw == Condensation && rng.IntN(2) == 0:
		height := Between(rng, 0.01, 0.08)
		hours := Between(rng, 0.2, 0.8)
		return func(t float64) float64 { return height * math.Exp(-t/hours) }
	case flaw == Precipitate && !sample.Blank && rng.IntN(3) == 0:
		height := Between(rng, 0.02, 0.15)
		hours := Between(rng, 0.3, 0.7)
		return func(t float64) float64 { return -height * math.Expm1(-t/hours) }
	case flaw == Drift, flaw == EdgeDrift && atEdge:
		slope := r.drift * Between(rng, 0.8, 1.2)
		return func(t float64) float64 { return slope * t }
	case flaw == HighBlanks && sample.Blank:
		return func(float64) float64 { return r.inoculum + r.blankExcess }
	case flaw == DyedMedium && sample.Meta["medium"] == "dyed":
		return func(float64) float64 { return r.dye }
	default:
		return func(float64) float64 { return 0 }
	}
}

func drawBubble(rng *rand.Rand) func(t float64) float64 {
	height := Between(rng, 0.02, 0.1)
	from := Between(rng, 0.5, 14)
	until := either(rng, from+Between(rng, 0.5, 6), math.Inf(1))
	return func(t float64) float64 {
		if t < from || t > until {
			return 0
		}
		return height
	}
}
