package synth

import (
	"math"

	"github.com/auxo-bio/auxo/curve"
)

// Family is a shape of growth curve: how the lag ends, and how growth stops.
type Family int

// The families. Only Gradual and Sigmoid are models that Auxo can fit.
const (
	// Sudden has a lag that ends at once, and then slows in proportion to the density.
	Sudden Family = iota
	// Gradual is Baranyi's curve: the cells wake a few at a time, and then slow as Sudden does.
	Gradual
	// Sigmoid is Gompertz's curve of the log density, which has no exponential phase.
	Sigmoid
	// Starved speeds up evenly over its lag, and keeps its rate until the nutrient runs out.
	Starved
	// Cornered starts and stops at once.
	Cornered
	// Airless wakes as Gradual does, and turns from exponential to linear growth as oxygen runs short.
	Airless
)

// Families returns them all.
func Families() []Family { return []Family{Sudden, Gradual, Sigmoid, Starved, Cornered, Airless} }

func (f Family) String() string {
	return [...]string{"sudden", "gradual", "sigmoid", "starved", "cornered", "airless"}[f]
}

// Growth is a curve with its true traits.
type Growth struct {
	// Density is that of the cells, at close intervals.
	Density curve.Series
	// Rate is the steepest slope of the log density, per hour.
	Rate float64
	// Lag is the time at which the tangent of that slope crosses the inoculum, in hours.
	Lag float64
}

// Grow returns a culture's curve in this family, over so many hours. It ignores the culture's Decline.
func (f Family) Grow(c Culture, hours float64) Growth {
	const step = 0.02 // hours; far shorter than any doubling
	var g Growth
	density := c.Inoculum
	for i := 0; float64(i)*step <= hours+step; i++ {
		t := float64(i) * step
		g.Density.Time = append(g.Density.Time, t)
		g.Density.Value = append(g.Density.Value, density)
		rate := f.specificRate(c, t+step/2, density)
		if rate > g.Rate {
			g.Rate = rate
			g.Lag = max(0, t-math.Log(density/c.Inoculum)/rate)
		}
		density = min(density*math.Exp(rate*step), c.Capacity)
	}
	return g
}

// specificRate returns the slope of the log density at a time and a density.
func (f Family) specificRate(c Culture, t, density float64) float64 {
	const (
		// Starved cells grow at half their rate when this share of the nutrient is left.
		halfSaturation = 0.02
		// Airless cultures run short of oxygen at this share of their capacity.
		aeratedShare = 0.25
	)
	room := 1 - density/c.Capacity
	lagOver := 0.0
	if t >= c.Lag {
		lagOver = 1
	}
	awake := 1 / (1 + math.Expm1(c.Rate*c.Lag)*math.Exp(-c.Rate*t))
	switch f {
	case Sudden:
		return c.Rate * lagOver * room
	case Gradual:
		return c.Rate * awake * room
	case Sigmoid:
		inner := math.Exp(c.Rate*math.E/math.Log(c.Capacity/c.Inoculum)*(c.Lag-t) + 1)
		return c.Rate * math.E * inner * math.Exp(-inner)
	case Starved:
		return c.Rate * min(1, t/(2*c.Lag)) * room / (room + halfSaturation)
	case Cornered:
		return c.Rate * lagOver * math.Ceil(room)
	default:
		oxygen := min(1, aeratedShare*c.Capacity/density)
		return c.Rate * awake * oxygen * (1 - math.Pow(1-room, 4))
	}
}
