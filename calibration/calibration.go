// Package calibration corrects a plate reader's saturation. Light that is scattered twice can reach the detector after
// all, so a dense culture reads less than its cells would one by one.
package calibration

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Point is one reading of a sample whose density is known.
type Point struct {
	Reading float64
	Density float64
}

// Source says how the densities of some points are known.
type Source int

// The sources.
const (
	// Paired densities were read by another instrument, such as a spectrophotometer. The results are in its units.
	Paired Source = iota
	// Dilutions are in any unit. The results are what the reader would show if it did not saturate.
	Dilutions
)

// Curve turns a reading, less the medium's, into a density.
type Curve struct {
	Source Source
	// Points are those that were given, less the Background, and in the units of the results.
	Points []Point
	// Background is what the medium added to their readings.
	Background float64
	// LeftOut has the mean reading, as it was given, of each density that lies too far from the curve of the others.
	LeftOut []float64

	// densities has readings in place of times. It starts at 0.
	densities curve.Series
}

// Highest returns the highest reading that the curve covers.
func (c *Curve) Highest() float64 { return c.densities.End() }

// Density returns that of a reading, and reports whether the curve covers it.
func (c *Curve) Density(reading float64) (density float64, isCovered bool) {
	// Noise may take a reading this share past the highest.
	const allowance = 0.02
	table, last := c.densities, c.densities.Len()-1
	slope := func(i int) float64 { return (table.Value[i] - table.Value[i-1]) / (table.Time[i] - table.Time[i-1]) }
	switch {
	case reading < 0:
		return reading * slope(1), true
	case reading > c.Highest():
		return table.Value[last] + (reading-c.Highest())*slope(last), reading <= (1+allowance)*c.Highest()
	default:
		return table.At(reading), true
	}
}

// Apply corrects a well's readings. It takes what the medium adds to each, and leaves that part as it was.
// A reading that the curve does not cover counts as past the detector's range.
func (c *Curve) Apply(readings curve.Series, medium float64) curve.Series {
	corrected := curve.Series{Overflow: slices.Clone(readings.Overflow)}
	for i, hours := range readings.Time {
		density, isCovered := c.Density(readings.Value[i] - medium)
		if !isCovered {
			corrected.Overflow = append(corrected.Overflow, hours)
			continue
		}
		corrected.Time = append(corrected.Time, hours)
		corrected.Value = append(corrected.Value, medium+density)
	}
	slices.Sort(corrected.Overflow)
	return corrected
}

const (
	// leastLevels is how many different densities above 0 it takes to show a bend.
	leastLevels = 4
	// nearlyLinear is the reading up to which a reader bends so little that a parabola describes the bend.
	nearlyLinear = 0.3
)

// Fit makes the curve of some points. Those of density 0 are blanks.
func Fit(points []Point, source Source) (*Curve, error) {
	points = slices.SortedStableFunc(slices.Values(points), func(a, b Point) int {
		return cmp.Compare(a.Density, b.Density)
	})
	blanks := slice.Keep(points, func(p Point) bool { return p.Density <= 0 })
	points = points[len(blanks):]
	levels := meansOfLevels(points)
	if len(levels) < leastLevels {
		return nil, curve.Errorf(code.BadCalibration,
			"a calibration needs %d or more different densities above 0, and this has %d; add more", leastLevels, len(levels))
	}
	c := &Curve{Source: source, Background: backgroundOf(blanks, levels)}
	for i := range levels {
		levels[i].Reading -= c.Background
	}
	levels = slice.Keep(levels, func(p Point) bool { return p.Reading > 0 })
	if len(levels) < leastLevels || levels[0].Reading > nearlyLinear {
		return nil, curve.Errorf(code.BadCalibration, "a calibration needs %d or more readings above the blank's, "+
			"one of them under %g; add thinner samples, and check that the readings rise with the density",
			leastLevels, nearlyLinear)
	}
	levels, strays := withoutStrays(levels)
	c.LeftOut = slice.Map(strays, func(p Point) float64 { return p.Reading + c.Background })
	if gainsWithDensity(levels) {
		return nil, curve.Errorf(code.BadCalibration, "the readings rise faster than the densities, as no reader's do; "+
			"if the table counts steps of dilution, write their factors instead, such as 1, 2, 4 and 8")
	}
	if err := c.tabulate(knotsOf(levels)); err != nil {
		return nil, err
	}
	scale := 1.0
	if source == Dilutions {
		scale = c.densities.Time[1] / c.densities.Value[1]
	}
	c.densities.Value = slice.Map(c.densities.Value, func(density float64) float64 { return scale * density })
	for _, p := range points {
		c.Points = append(c.Points, Point{Reading: p.Reading - c.Background, Density: scale * p.Density})
	}
	return c, nil
}

func meanOf(points []Point) Point {
	return Point{
		Reading: stats.Mean(slice.Map(points, func(p Point) float64 { return p.Reading })),
		Density: stats.Mean(slice.Map(points, func(p Point) float64 { return p.Density })),
	}
}

// meansOfLevels averages the points whose densities are nearly alike, so that their errors make no wiggles. The points
// must be in order of density.
func meansOfLevels(points []Point) []Point {
	// A level takes in the densities up to this many times its lowest.
	const widest = 1.15
	var levels []Point
	for first := 0; first < len(points); {
		end := first + 1
		for end < len(points) && points[end].Density <= widest*points[first].Density {
			end++
		}
		levels = append(levels, meanOf(points[first:end]))
		first = end
	}
	return levels
}

// backgroundOf returns the blanks' mean or, without any, the reading to which the thinnest samples tend.
func backgroundOf(blanks, levels []Point) float64 {
	if len(blanks) > 0 {
		return meanOf(blanks).Reading
	}
	// A line through this many of the thinnest is close enough to straight.
	const thinnest = 3
	low := levels[:thinnest]
	intercept, _ := stat.LinearRegression(
		slice.Map(low, func(p Point) float64 { return p.Density }),
		slice.Map(low, func(p Point) float64 { return p.Reading }), nil, false)
	// No filled well reads less than this, so a smaller intercept is that of readings which are already blanked.
	const leastMedium = 0.025
	if intercept < leastMedium {
		return 0
	}
	return intercept
}

// tabulate sets the density of each reading, as far as the readings still tell densities apart.
func (c *Curve) tabulate(knots curve.Series) error {
	const (
		// So many straight pieces follow the curve more closely than any reader can show.
		pieces = 2000
		// A reader that gains under this share of what it does for thin samples is saturated.
		leastGain = 0.05
	)
	var ratio interp.FritschButland
	if err := ratio.Fit(knots.Time, knots.Value); err != nil {
		return err
	}
	step := knots.End() / pieces
	c.densities = curve.Series{Time: []float64{0}, Value: []float64{0}}
	for k := 1; k <= pieces; k++ {
		density := float64(k) * step
		reading := density / ratio.Predict(density)
		if gain := (reading - c.densities.End()) / step * knots.Value[0]; !(gain > leastGain && knots.Value[0] > 0) {
			break
		}
		c.densities.Time = append(c.densities.Time, reading)
		c.densities.Value = append(c.densities.Value, density)
	}
	if c.densities.Len() < leastLevels || c.Highest() < nearlyLinear {
		return curve.Errorf(code.BadCalibration, "the readings do not rise steadily with the density up to %g or more; "+
			"check the table for a slip, or add denser samples", nearlyLinear)
	}
	return nil
}
