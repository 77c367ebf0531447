package latent

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// BandLevel is the share of readings that a band is meant to hold.
const BandLevel = 0.9

// band gives one channel's half-width: a profile over time, times a factor for the predicted value.
// Saved models hold it as JSON.
type band struct {
	Profile []float64 `json:"profile"`
	Values  []float64 `json:"values"`
	Factors []float64 `json:"factors"`
	// Least is the lowest that a forecast or its band may go.
	Least float64 `json:"least"`
}

func (b band) halfWidth(point int, predicted float64) float64 {
	i, _ := slices.BinarySearch(b.Values, predicted)
	if i == 0 || i == len(b.Values) {
		return b.Profile[point] * b.Factors[min(i, len(b.Values)-1)]
	}
	share := (predicted - b.Values[i-1]) / (b.Values[i] - b.Values[i-1])
	return b.Profile[point] * (b.Factors[i-1] + share*(b.Factors[i]-b.Factors[i-1]))
}

// newBands is conformal prediction, from the errors on curves of some groups that were not learnt from.
// No reading is forecast below zero, or below the lowest of those curves' if that is lower.
func newBands(f *frame.Frame, observed, predicted matrix.Matrix, groups int) []band {
	level := min(1, BandLevel*(1+1/float64(groups)))
	return slice.Map(slice.Indices(len(f.Channels)), func(c int) band {
		var values, errors []float64
		b := band{Profile: make([]float64, f.Points)}
		for i := range observed.Rows {
			seen := f.Values(observed.Row(i), c)
			if b.Least = min(b.Least, slices.Min(seen)); f.Transform != curve.Raw {
				b.Least = -math.MaxFloat32
			}
			for t, v := range f.Values(predicted.Row(i), c) {
				values, errors = append(values, v), append(errors, math.Abs(v-seen[t]))
				b.Profile[t] += math.Abs(v-seen[t]) / float64(observed.Rows)
			}
		}
		floor := stats.Mean(b.Profile)/10 + math.SmallestNonzeroFloat32
		b.Profile = slice.Map(b.Profile, func(v float64) float64 { return v + floor })
		order := slice.Indices(len(values))
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
		bins := min(8, 1+groups/15)
		for bin := range slices.Chunk(order, (len(order)+bins-1)/bins) {
			b.Values = append(b.Values, stats.Median(slice.Pick(values, bin)))
			b.Factors = append(b.Factors, 0.1+stats.Mean(slice.Map(bin, func(i int) float64 { return errors[i] / b.Profile[i%f.Points] })))
		}
		scale := stats.Quantile(slice.Map(order, func(i int) float64 { return errors[i] / b.halfWidth(i%f.Points, values[i]) }), level)
		b.Factors = slice.Map(b.Factors, func(v float64) float64 { return v * scale })
		return b
	})
}

// Trajectory is one channel of a forecast, on the transform's scale.
type Trajectory struct {
	// Observed is nil for a new condition. Low and High bound the band.
	Time, Observed, Predicted, Low, High []float64
}

func trajectory(f *frame.Frame, b band, predicted []float32, channel int) Trajectory {
	t := Trajectory{Time: f.Times(channel)[:f.Points], Predicted: f.Values(predicted, channel)}
	for point, v := range t.Predicted {
		half := b.halfWidth(point, v)
		t.Predicted[point], t.Low, t.High = max(b.Least, v), append(t.Low, max(b.Least, v-half)), append(t.High, max(b.Least, v)+half)
	}
	return t
}
