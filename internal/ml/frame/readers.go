package frame

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A new plate may come from another reader, or another inoculum. One curve cannot show that, since a lower curve may
// as well be another strain, but a plate often can. This file finds the differences that would explain a plate.

const (
	// The scales that are tried run from a half to twice, in so many steps each way.
	scaleSteps = 6
	// The delays that are tried are so many steps each way, each of this share of the run.
	delaySteps = 5
	delayStep  = 0.02
	// outlinePoints is the number of points at which curves are matched. It is few enough to average the noise away.
	outlinePoints = 24
	// mostMatched is the number of a plate's curves that are matched, which is enough to show its reader.
	mostMatched = 48
	// mostAlternatives bounds the differences that are kept for each scale, since each costs a prediction.
	mostAlternatives = 16
	// Fewer curves than fewestToCorrect are as likely to be an unusual culture as to show another reader.
	fewestToCorrect = 12
)

func (d Difference) isOnlyOfBackground() bool { return d.Scale == 1 && d.Delay == 0 }

// isAtLimit reports whether a difference is the largest that is tried, so that the true one may be larger still.
func (d Difference) isAtLimit() bool {
	const halfStep = 0.5
	scale := scaleSteps * math.Abs(math.Log2(d.Scale))
	delay := math.Abs(d.Delay) / delayStep
	return scale > scaleSteps-halfStep || delay > delaySteps-halfStep
}

// Explanation is the differences from training that a plate's curves would allow.
type Explanation struct {
	// Likeliest is the best difference of the first signal.
	Likeliest Difference
	// Correctable is set if the plate is clearly not as in training, and its curves show by how much. They may still
	// be those of an unknown strain.
	Correctable bool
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
		explanations[i] = d.explain(matchers, x.Take(slice.Spaced(plates[i], mostMatched)))
	})
	return explanations, err
}

// explain starts from the likeliest difference of every scale, and varies one scale at a time.
func (d *Domain) explain(matchers []matcher, plate matrix.Matrix) Explanation {
	likeliest := slices.Repeat([]Difference{noDifference}, d.scales())
	others := make([][]Difference, d.scales())
	differs := false
	for _, m := range matchers {
		scale := d.scaleOf(m.channels[0])
		best, allowed := m.allowedDifferences(plate)
		likeliest[scale] = best
		others[scale] = slice.Spaced(allowed, mostAlternatives)
		differs = differs || !slices.ContainsFunc(allowed, Difference.isOnlyOfBackground)
	}
	var e Explanation
	e.Correctable = differs && plate.Rows >= fewestToCorrect && !slices.ContainsFunc(likeliest, Difference.isAtLimit)
	e.Likeliest = likeliest[d.scaleOf(0)]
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

// matcher compares new curves with those of training, in the channels that share a scale.
type matcher struct {
	*Frame
	channels []int
	// outlines has a column for each training curve, and squares their sums of squares.
	outlines matrix.Matrix
	squares  []float64
	// start is the usual level of their first readings.
	start float64
	// faintest is the sum of squares under which a curve has hardly grown, and so shows nothing of its reader.
	faintest float64
}

func newMatcher(f *Frame, channels []int, training matrix.Matrix) matcher {
	const faintShare = 0.02 // of the mean sum of squares
	m := matcher{Frame: f, channels: channels}
	curves := m.curvesOf(training)
	outlines := slice.Map(curves, func(readings [][]float64) []float64 { return m.outline(readings, noDifference) })
	rows := matrix.Convert[float32](slices.Concat(outlines...))
	m.outlines = matrix.Matrix{Rows: len(outlines), Width: len(outlines[0]), Data: rows}.Transposed()
	m.squares = slice.Map(outlines, func(outline []float64) float64 { return floats.Dot(outline, outline) })
	m.start = usualStart(curves)
	m.faintest = max(faintShare*stats.Mean(m.squares), math.SmallestNonzeroFloat32)
	return m
}

// curvesOf returns the readings of some rows, by row and then by channel.
func (m matcher) curvesOf(x matrix.Matrix) [][][]float64 {
	return slice.Map(slice.Indices(x.Rows), func(row int) [][]float64 {
		return slice.Map(m.channels, func(c int) []float64 { return m.Readings(x.Row(row), c) })
	})
}

func usualStart(curves [][][]float64) float64 {
	return stats.Median(slice.Map(slices.Concat(curves...), startOf))
}

// outline returns a few points of a sample's rise in each channel, with a difference made to it.
func (m matcher) outline(readings [][]float64, d Difference) []float64 {
	var points []float64
	for i, c := range m.channels {
		rise := NewRise(m.differing(readings[i], c, d).Value)
		points = append(points, Coarse(rise.Values, outlinePoints)...)
	}
	return points
}

// allowedDifferences returns the difference that explains a plate best, and all those that do nearly as well.
func (m matcher) allowedDifferences(plate matrix.Matrix) (best Difference, allowed []Difference) {
	// A difference is allowed if its misfit is within a margin of the least. Few curves can fit well by luck, so
	// their margin is wider.
	const (
		marginOfMany = 0.1
		marginOfOne  = 1.5
	)
	curves := m.curvesOf(plate)
	background := usualStart(curves) - m.start
	var tried []Difference
	var misfits []float64
	for delay := -delaySteps; delay <= delaySteps; delay++ {
		moved := Difference{Scale: 1, Delay: delayStep * float64(delay)}
		outlines := slice.Map(curves, func(readings [][]float64) []float64 { return m.outline(readings, moved.undone()) })
		for step := -scaleSteps; step <= scaleSteps; step++ {
			scale := math.Exp2(float64(step) / scaleSteps)
			tried = append(tried, Difference{Scale: scale, Delay: moved.Delay, Background: background})
			misfits = append(misfits, m.misfit(outlines, scale))
		}
	}
	margin := marginOfMany + marginOfOne/math.Sqrt(float64(plate.Rows))
	least := floats.MinIdx(misfits)
	nearlyBest := slice.Keep(slice.Indices(len(tried)), func(i int) bool { return misfits[i] <= misfits[least]+margin })
	return tried[least], slice.Pick(tried, nearlyBest)
}

// misfit is the mean logarithm of the squared gap from each outline, divided by a scale, to the nearest of training.
// The gaps are relative to the curves' sizes, so that no scale gains by making them small.
func (m matcher) misfit(outlines [][]float64, scale float64) float64 {
	// leastGap is that of curves which differ by about 4%. The steps of the search leave as much.
	const leastGap = 0.001
	distances := make([]float32, m.outlines.Width)
	sum := 0.0
	for _, outline := range outlines {
		scaled := floats.ScaleTo(make([]float64, len(outline)), 1/scale, outline)
		matrix.Squared.Distances(distances, matrix.Convert[float32](scaled), m.outlines)
		square := floats.Dot(scaled, scaled)
		nearest := 1.0
		for i, distance := range distances {
			if gap := float64(distance) / (square + m.squares[i] + m.faintest); gap < nearest {
				nearest = gap
			}
		}
		sum += math.Log(nearest + leastGap)
	}
	return sum / float64(len(outlines))
}
