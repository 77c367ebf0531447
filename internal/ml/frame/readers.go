package frame

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A new plate may come from another reader, inoculum or incubator. One curve cannot show that, since a lower curve may
// as well be another strain, but a plate often can. This file finds the differences that would explain a plate.

const (
	// mostAlternatives bounds the differences that are kept for each scale, since each costs a prediction.
	mostAlternatives = 24
	// Fewer curves than fewestToCorrect are as likely to be an unusual culture as to show another reader.
	fewestToCorrect = 12
)

// Explanation is the differences from training that a plate's curves would allow.
type Explanation struct {
	// Likeliest is the best difference of the Signal, which is the first that clearly differs.
	Likeliest Difference
	Signal    string
	// Correctable is set if the plate is clearly not as in training, and its curves show by how much. They may still
	// be those of an unknown strain.
	Correctable bool
	// Grown lists the rows of such a plate that grew in the Signal. The others would fit any reader.
	Grown []int
	// alternatives each have a difference for every scale. The first is the likeliest.
	alternatives [][]Difference
}

// Alternatives returns how many sets of differences are allowed.
func (e Explanation) Alternatives() int { return len(e.alternatives) }

// Restore returns some rows without one alternative's differences. The likeliest alternative is number 0.
func (d *Domain) Restore(x matrix.Matrix, e Explanation, alternative int) matrix.Matrix {
	undoing := slice.Map(e.alternatives[alternative], Difference.undone)
	restored := matrix.New(x.Rows, x.Width)
	for row := range x.Rows {
		d.putDiffering(restored.Row(row), x.Row(row), undoing)
	}
	return restored
}

// Explain returns the explanation of each of some plates, given the rows of x that each has.
func (d *Domain) Explain(ctx context.Context, x matrix.Matrix, plates [][]int, workers int) ([]Explanation, error) {
	training := d.landmarks.Rows()
	d.scaling.Undo(training.Data)
	var matchers []matcher
	for _, channels := range slice.Group(slice.Indices(len(d.Channels)), d.scaleOf) {
		matchers = append(matchers, newMatcher(&d.Frame, channels, training))
	}
	explanations := make([]Explanation, len(plates))
	err := parallel.Do(ctx, workers, len(plates), func(i int) {
		explanations[i] = d.explain(matchers, x.Take(plates[i]))
	})
	return explanations, err
}

// explain starts from the likeliest difference of every scale, and varies one scale at a time.
func (d *Domain) explain(matchers []matcher, plate matrix.Matrix) Explanation {
	var e Explanation
	likeliest := slices.Repeat([]Difference{noDifference}, d.scales())
	others := make([][]Difference, d.scales())
	for _, m := range matchers {
		channel := m.channels[0]
		found := m.match(plate)
		likeliest[d.scaleOf(channel)] = found.best
		others[d.scaleOf(channel)] = slice.Spaced(found.allowed, mostAlternatives)
		if found.differs && len(found.grown) >= fewestToCorrect && !e.Correctable {
			signal := d.Signals[channel%len(d.Signals)].Name
			e = Explanation{Likeliest: found.best, Signal: signal, Correctable: true, Grown: found.grown}
		}
	}
	e.Correctable = e.Correctable && !slices.ContainsFunc(likeliest, Difference.isAtLimit)
	e.alternatives = [][]Difference{likeliest}
	for scale, differences := range others {
		for _, difference := range differences {
			if difference != likeliest[scale] {
				alternative := slices.Clone(likeliest)
				alternative[scale] = difference
				e.alternatives = append(e.alternatives, alternative)
			}
		}
	}
	return e
}
