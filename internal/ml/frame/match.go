package frame

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// The scales that are tried run from a half to twice, in so many steps each way.
	scaleSteps = 6
	// The delays are so many steps each way, each of this share of the run.
	delaySteps = 5
	delayStep  = 0.02
	// The speeds are so many steps each way, each of so many doublings. They run from 0.7 to 1.4 times the usual.
	speedSteps = 4
	speedStep  = 0.125
	// outlinePoints is the number of points at which curves are matched. It is few enough to average the noise away.
	outlinePoints = 24
)

// isAtLimit reports whether a difference is the largest that is tried, so that the true one may be larger still.
func (d Difference) isAtLimit() bool {
	isLast := func(size, step float64, steps int) bool { return int(math.Round(math.Abs(size)/step)) == steps }
	return isLast(math.Log2(d.Scale), 1.0/scaleSteps, scaleSteps) ||
		isLast(d.Delay, delayStep, delaySteps) || isLast(d.Speed, speedStep, speedSteps)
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
	// leastBackground is the least change of background that matters beside the curves' rise.
	leastBackground float64
}

func newMatcher(f *Frame, channels []int, training matrix.Matrix) matcher {
	const (
		faintShare      = 0.02 // of the mean sum of squares
		backgroundShare = 0.05 // of the usual rise
	)
	m := matcher{Frame: f, channels: channels}
	curves := m.curvesOf(training)
	outlines := slice.Map(curves, func(readings [][]float64) []float64 { return m.outline(readings, noDifference) })
	rows := matrix.Convert[float32](slices.Concat(outlines...))
	m.outlines = matrix.Matrix{Rows: len(outlines), Width: len(outlines[0]), Data: rows}.Transposed()
	m.squares = slice.Map(outlines, func(outline []float64) float64 { return floats.Dot(outline, outline) })
	m.start = usualStart(curves)
	m.faintest = max(faintShare*stats.Mean(m.squares), math.SmallestNonzeroFloat32)
	m.leastBackground = backgroundShare * math.Sqrt(stats.Mean(m.squares)/float64(m.outlines.Rows))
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

// matching is what one scale's curves show of their plate.
type matching struct {
	// best is the difference that explains them best, and allowed has all those that do nearly as well.
	best    Difference
	allowed []Difference
	// differs is set if they are clearly not as in training.
	differs bool
	// grown lists the rows that grew enough to show anything.
	grown []int
}

// match tries every difference on a plate.
func (m matcher) match(plate matrix.Matrix) matching {
	// A difference is allowed if its misfit is within a margin of the least. Few curves can fit well by luck, so
	// their margin is wider.
	const (
		marginOfMany = 0.1
		marginOfOne  = 1.5
	)
	all := m.curvesOf(plate)
	asInTraining := Difference{Scale: 1, Background: usualStart(all) - m.start}
	grown := slice.Keep(slice.Indices(len(all)), func(row int) bool {
		outline := m.outline(all[row], noDifference)
		return floats.Dot(outline, outline) > m.faintest
	})
	if len(grown) == 0 {
		return matching{best: asInTraining}
	}
	matched := slice.Pick(all, someOf(grown))
	tried, misfits := m.tryAll(matched, asInTraining.Background)
	margin := marginOfMany + marginOfOne/math.Sqrt(float64(len(matched)))
	least := floats.MinIdx(misfits)
	nearlyBest := slice.Keep(slice.Indices(len(tried)), func(i int) bool { return misfits[i] <= misfits[least]+margin })

	found := matching{best: tried[least], allowed: slice.Pick(tried, nearlyBest), grown: grown, differs: true}
	if slices.Contains(found.allowed, asInTraining) {
		found.best = asInTraining
		found.differs = math.Abs(asInTraining.Background) > m.leastBackground
	}
	return found
}

// someOf draws enough of a plate's rows to show its reader, and the same ones each time. Evenly spaced rows would
// all lie in a few columns, which may hold one class.
func someOf(rows []int) []int {
	const mostMatched = 96 // so that the commonest plate is matched whole
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(rows))
	return slice.Pick(rows, slice.First(order, mostMatched))
}

// tryAll returns every difference that has the given background, and the misfit that each leaves in some curves.
func (m matcher) tryAll(curves [][][]float64, background float64) (tried []Difference, misfits []float64) {
	// Speed is what most often tells classes apart, and incubators seldom differ. So a change of it must earn its place.
	const speedCost = 0.3
	for speed := -speedSteps; speed <= speedSteps; speed++ {
		for delay := -delaySteps; delay <= delaySteps; delay++ {
			d := Difference{Scale: 1, Delay: delayStep * float64(delay), Speed: speedStep * float64(speed)}
			outlines := slice.Map(curves, func(readings [][]float64) []float64 { return m.outline(readings, d.undone()) })
			d.Background = background
			for scale := -scaleSteps; scale <= scaleSteps; scale++ {
				d.Scale = math.Exp2(float64(scale) / scaleSteps)
				tried = append(tried, d)
				misfits = append(misfits, m.misfit(outlines, d.Scale)+speedCost*min(1, math.Abs(float64(speed))))
			}
		}
	}
	return tried, misfits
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
