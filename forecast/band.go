package forecast

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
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
// Saved models hold it as JSON.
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
	i, _ := slices.BinarySearch(b.Values, predicted)
	if i == 0 || i == len(b.Values) {
		return b.Profile[point] * b.Factors[min(i, len(b.Values)-1)]
	}
	share := (predicted - b.Values[i-1]) / (b.Values[i] - b.Values[i-1])
	return b.Profile[point] * (b.Factors[i-1] + share*(b.Factors[i]-b.Factors[i-1]))
}

// fits reports whether a band that was read from a file can serve curves of so many points.
func (b band) fits(points int) bool {
	return len(b.Profile) == points && len(b.Values) > 0 && len(b.Values) == len(b.Factors)
}

// miss is the error of the forecast of one reading.
type miss struct {
	point     int
	predicted float64
	// size is the distance between the forecast and the reading.
	size float64
}

// newBands returns each channel's band by conformal prediction. The rows are the readings and the forecasts of
// curves that were not learnt from, and that make up the given number of groups.
func newBands(f *frame.Frame, observed, predicted matrix.Matrix, groups int) []band {
	level := min(1, BandLevel*(1+1/float64(groups))) // this allows for the few groups that the quantile is of
	bins := min(maxBins, 1+groups/groupsPerBin)
	bands := make([]band, len(f.Channels))
	for c := range bands {
		misses := missesOf(f, observed, predicted, c)
		bands[c] = band{Profile: errorProfile(misses, f.Points), Least: lowestForecast(f, observed, c)}
		slices.SortStableFunc(misses, func(a, b miss) int { return cmp.Compare(a.predicted, b.predicted) })
		bands[c].fitFactors(misses, bins)
		bands[c].scaleToHold(misses, level)
	}
	return bands
}

// missesOf returns the error of every reading of a channel, curve by curve.
func missesOf(f *frame.Frame, observed, predicted matrix.Matrix, channel int) []miss {
	misses := make([]miss, 0, observed.Rows*f.Points)
	for row := range observed.Rows {
		readings := f.Values(observed.Row(row), channel)
		for point, v := range f.Values(predicted.Row(row), channel) {
			misses = append(misses, miss{point: point, predicted: v, size: math.Abs(v - readings[point])})
		}
	}
	return misses
}

// errorProfile returns the mean error at each time point, plus a floor.
func errorProfile(misses []miss, points int) []float64 {
	curves := len(misses) / points
	profile := make([]float64, points)
	for _, m := range misses {
		profile[m.point] += m.size / float64(curves)
	}
	floor := stats.Mean(profile)/profileFloorDivisor + math.SmallestNonzeroFloat32
	floats.AddConst(floor, profile)
	return profile
}

// lowestForecast returns zero, or the channel's lowest reading if that is lower. Only the raw scale has a limit.
func lowestForecast(f *frame.Frame, observed matrix.Matrix, channel int) float64 {
	lowest := 0.0
	for row := range observed.Rows {
		if f.Transform != curve.Raw {
			return -math.MaxFloat32
		}
		lowest = min(lowest, slices.Min(f.Values(observed.Row(row), channel)))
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
	// Observed is nil for a new condition.
	Observed  []float64
	Predicted []float64
	// Low and High bound the band.
	Low  []float64
	High []float64
}

// newTrajectory returns one channel of a forecast row, with that channel's band.
func newTrajectory(f *frame.Frame, b band, predicted []float32, channel int) Trajectory {
	t := Trajectory{
		Time:      f.Times(channel)[:f.Points],
		Predicted: f.Values(predicted, channel),
		Low:       make([]float64, f.Points),
		High:      make([]float64, f.Points),
	}
	for point, v := range t.Predicted {
		half := b.halfWidth(point, v)
		t.Predicted[point] = max(b.Least, v)
		t.Low[point] = max(b.Least, v-half)
		t.High[point] = t.Predicted[point] + half
	}
	return t
}

// coverage returns the share of the readings that lie within the band.
func (t Trajectory) coverage() float64 {
	inside := len(t.Observed)
	for point, v := range t.Observed {
		if v < t.Low[point] || v > t.High[point] {
			inside--
		}
	}
	return float64(inside) / float64(len(t.Observed))
}
