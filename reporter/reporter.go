// Package reporter measures gene expression from a fluorescence or a luminescence. It takes a reading to be a sum:
//
//	reading = reporter + the cells' own signal + medium + noise
//
// Blanks give the medium's part. Unlabelled cells give the cells' own, at the same density.
//
// A value that cannot be determined is NaN.
package reporter

import (
	"cmp"
	"context"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Options are those of Measure.
type Options struct {
	// Negative marks the wells of cells without the reporter. Without any, their own signal is not subtracted.
	Negative []curve.Condition
	// Maturation is the hours in which half of the new protein starts to shine. Zero means at once.
	Maturation float64
	// HalfLife is the hours in which half of the protein is degraded. Zero means never.
	HalfLife float64
	// Workers is the number of goroutines; zero means one per core.
	Workers int
}

// Density is the channel that measures the cells, as package growth has corrected and measured it.
type Density struct {
	*growth.Channel
	// Traits has an entry for each of the Cultures.
	Traits []growth.Traits
	// Columns are the layout's.
	Columns []string
}

// Signal is one reporter's channel.
type Signal struct {
	Name string
	// Wells has an entry for each of the Density's cultures.
	Wells []Well
	// HasNegatives is set if the signal of unlabelled cells was subtracted.
	HasNegatives bool
	Notes        curve.Notes
}

// Well is one culture's expression. A blank has none.
type Well struct {
	Sample curve.Sample
	// IsNegative is set for unlabelled cells.
	IsNegative bool
	// Points has one for each reading of the signal.
	Points []Point
	// Level and Activity are those of mid-exponential phase, which is the span Middle. FinalLevel is that at the end.
	Level      growth.Range
	FinalLevel growth.Range
	Activity   growth.Range
	Middle     growth.Span
}

// Point is one reading of a signal. Its ranges are unknown where the density is within its noise.
type Point struct {
	Hours float64
	// Density is that of the cells at this very time.
	Density float64
	// Signal is the reporter's own part of the reading.
	Signal float64
	// PerDensity is the one over the other.
	PerDensity growth.Range
	// Activity is the signal that is made per density and hour.
	Activity growth.Range
}

func unmeasured(sample curve.Sample) Well {
	unknown := growth.UnknownRange()
	return Well{Sample: sample, Level: unknown, FinalLevel: unknown, Activity: unknown}
}

// Measure gives each culture's expression of one reporter. It takes the signal less its blanks, as
// growth.SubtractMedium gives it with growth.BlanksOnly.
func Measure(ctx context.Context, density Density, signal *growth.Channel, o Options) (*Signal, error) {
	if err := cmp.Or(
		allowed.Positive(option.Maturation, o.Maturation),
		allowed.Positive(option.HalfLife, o.HalfLife),
	); err != nil {
		return nil, err
	}
	result := &Signal{Name: signal.Name, HasNegatives: len(o.Negative) > 0}
	wells, err := pairChannels(density, signal, o.Negative)
	if err != nil {
		return nil, err
	}
	if err := result.checkNegatives(slice.Count(wells, (*pairedWell).isUsableNegative)); err != nil {
		return nil, err
	}
	subtractUnblankedMedia(wells, result)
	findOwnSignals(wells, density.Columns, result)

	result.Wells = make([]Well, len(wells))
	err = parallel.Do(ctx, o.Workers, len(wells), func(i int) { result.Wells[i] = wells[i].measure(o.kinetics()) })
	return result, err
}

// kinetics has the rates, per hour, at which the protein is lost, and the hours that it takes to mature on average.
type kinetics struct {
	decayRate     float64
	maturingHours float64
}

func (o Options) kinetics() kinetics {
	k := kinetics{maturingHours: o.Maturation / math.Ln2}
	if o.HalfLife > 0 {
		k.decayRate = math.Ln2 / o.HalfLife
	}
	return k
}
