package forecast

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// BandLevel is the share of readings that a band is meant to hold.
const BandLevel = 0.9

const (
	// profileFloorDivisor gives every time point at least a tenth of the mean error, so that a band never closes.
	profileFloorDivisor = 10
	// minFactor does the same for every predicted value.
	minFactor = 0.1
	// The predicted values are cut into bins, each with a factor of its own. A further bin takes groupsPerBin
	// held-out groups, so that no factor rests on a few curves.
	groupsPerBin = 15
	maxBins      = 8
)

// band gives one channel's half-width: a profile over time, times a factor for the predicted value.
// One without Values is unknown. Saved models hold it as JSON.
type band struct {
	Profile []float64 `json:"profile"`
	// Values are rising predicted values, and Factors has the factor at each.
	Values  []float64 `json:"values"`
	Factors []float64 `json:"factors"`
	// Least is the lowest that a forecast or its band may go.
	Least float64 `json:"least"`
}

// halfWidth returns how far the band reaches to each side of a predicted value at a time point.
func (b band) halfWidth(point int, predicted float64) float64 {
	if len(b.Values) == 0 {
		return math.NaN()
	}
	i, _ := slices.BinarySearch(b.Values, predicted)
	if i == 0 || i == len(b.Values) {
		return b.Profile[point] * b.Factors[min(i, len(b.Values)-1)]
	}
	share := (predicted - b.Values[i-1]) / (b.Values[i] - b.Values[i-1])
	return b.Profile[point] * (b.Factors[i-1] + share*(b.Factors[i]-b.Factors[i-1]))
}

// fits reports whether a band that was read from a file can serve curves of so many points.
func (b band) fits(points int) bool {
	return len(b.Values) == len(b.Factors) && (len(b.Values) == 0 || len(b.Profile) == points)
}

// miss is the error of the forecast of one reading.
type miss struct {
	point     int
	predicted float64
	// size is the distance between the forecast and the reading.
	size float64
}

// newBands returns each channel's band, given the forecasts of samples that were not learnt from.
func (s *study) newBands(held []Held) []band {
	return slice.Map(slice.Indices(len(s.Roles)), func(c int) band {
		readings := func(h Held) []float64 { return s.scoredReadings(h.row, c) }
		b := s.newBand(held, readings, func(h Held) []float64 { return s.Frame.Values(h.predicted, c) })
		b.Least = s.lowestForecast(c)
		return b
	})
}

// newBand returns a band by conformal prediction, given the readings and the forecast of each of some samples.
// It is unknown if none of them has a reading to score.
func (s *study) newBand(held []Held, readings, forecast func(Held) []float64) band {
	var misses []miss
	var rows []int
	for _, h := range held {
		before := len(misses)
		own := readings(h)
		for point, v := range forecast(h) {
			if size := math.Abs(v - own[point]); !math.IsNaN(size) {
				misses = append(misses, miss{point: point, predicted: v, size: size})
			}
		}
		if len(misses) > before {
			rows = append(rows, h.row)
		}
	}
	if len(misses) == 0 {
		return band{}
	}

	groups := s.Design.Groups.Among(rows).Count
	b := band{Profile: errorProfile(misses, s.Frame.Points)}
	slices.SortStableFunc(misses, func(a, b miss) int { return cmp.Compare(a.predicted, b.predicted) })
	b.fitFactors(misses, min(maxBins, 1+groups/groupsPerBin))
	b.scaleToHold(misses, min(1, BandLevel*(1+1/float64(groups)))) // this allows for the few groups that it is of
	return b
}

// errorProfile returns the mean error at each time point, plus a floor. A point that has none gets that of them all.
func errorProfile(misses []miss, points int) []float64 {
	overall := stats.Mean(slice.Map(misses, func(m miss) float64 { return m.size }))
	profile := slices.Repeat([]float64{overall}, points)
	for _, own := range slice.Group(misses, func(m miss) int { return m.point }) {
		profile[own[0].point] = stats.Mean(slice.Map(own, func(m miss) float64 { return m.size }))
	}
	floats.AddConst(overall/profileFloorDivisor+math.SmallestNonzeroFloat32, profile)
	return profile
}

// lowestForecast returns zero, unless a channel is no density and its readings go lower.
// Only the raw scale has a limit.
func (s *study) lowestForecast(channel int) float64 {
	// mostlyPositive is how many times further above zero than below a channel must reach to be a noisy density.
	const mostlyPositive = 2
	if s.Frame.Transform != curve.Raw {
		return -math.MaxFloat32
	}
	var lowest, highest float64
	for row := range s.Table.X.Rows {
		readings := s.Frame.Values(s.Table.X.Row(row), channel)
		lowest = min(lowest, slices.Min(readings))
		highest = max(highest, slices.Max(readings))
	}
	if s.Roles[channel].IsSpecies || s.Frame.IsDensity(channel) && highest > -mostlyPositive*lowest {
		return 0
	}
	return lowest
}

// fitFactors gives each bin of the predicted values a factor. The misses must be in order of those values.
func (b *band) fitFactors(misses []miss, bins int) {
	perBin := (len(misses) + bins - 1) / bins
	for bin := range slices.Chunk(misses, perBin) {
		values := slice.Map(bin, func(m miss) float64 { return m.predicted })
		ratios := slice.Map(bin, func(m miss) float64 { return m.size / b.Profile[m.point] })
		b.Values = append(b.Values, stats.Median(values))
		b.Factors = append(b.Factors, minFactor+stats.Mean(ratios))
	}
}

// scaleToHold widens or narrows the band until it holds the given share of the misses.
func (b *band) scaleToHold(misses []miss, share float64) {
	ratios := slice.Map(misses, func(m miss) float64 { return m.size / b.halfWidth(m.point, m.predicted) })
	floats.Scale(stats.Quantile(ratios, share), b.Factors)
}

// Trajectory is one channel of a forecast, on the transform's scale.
type Trajectory struct {
	// Time is in hours.
	Time []float64
	// Observed is nil for a new condition, and NaN at a time that has no reading.
	Observed  []float64
	Predicted []float64
	// Low and High bound the band. They are NaN for a species that no held-out sample had.
	Low  []float64
	High []float64
	// Given counts the first points that the condition itself settles: a first reading, or all of an absent species.
	Given int
}

// trajectory returns one channel of the forecast of a condition, with that channel's band.
func (s setting) trajectory(b band, condition []float64, predicted []float32, channel int) Trajectory {
	t := Trajectory{
		Time:      s.Frame.Times(channel)[:s.Frame.Points],
		Predicted: s.Frame.Values(predicted, channel),
		Given:     s.roleOf(channel).given(s.Frame, condition),
	}
	t.putBand(b)
	return t
}

// putBand gives a forecast its band, and raises it to the lowest that it may be.
func (t *Trajectory) putBand(b band) {
	t.Low = make([]float64, len(t.Predicted))
	t.High = make([]float64, len(t.Predicted))
	for point, v := range t.Predicted {
		half := 0.0
		if point >= t.Given {
			half = b.halfWidth(point, v)
		}
		t.Predicted[point] = max(b.Least, v)
		t.Low[point] = max(b.Least, v-half)
		t.High[point] = t.Predicted[point] + half
	}
}
