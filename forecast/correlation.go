package forecast

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// resamplings of the groups give a correlation's interval. Its ends then vary by under 0.01 with the seed.
const resamplings = 500

// sums are what a correlation needs of some readings and their forecasts.
type sums struct {
	count     float64
	readings  float64
	forecasts float64
	// These are of the squares of each, and of their products.
	readingSquares  float64
	forecastSquares float64
	products        float64
}

// add takes in other sums, so many times.
func (s *sums) add(other sums, times float64) {
	s.count += times * other.count
	s.readings += times * other.readings
	s.forecasts += times * other.forecasts
	s.readingSquares += times * other.readingSquares
	s.forecastSquares += times * other.forecastSquares
	s.products += times * other.products
}

// correlation is NaN if either side is constant, or if there are under three readings.
func (s sums) correlation() float64 {
	const fewest = 3
	ofReadings := s.readingSquares - s.readings*s.readings/s.count
	ofForecasts := s.forecastSquares - s.forecasts*s.forecasts/s.count
	const rounding = 1e-12
	if s.count < fewest || ofReadings <= rounding*s.readingSquares || ofForecasts <= rounding*s.forecastSquares {
		return math.NaN()
	}
	return (s.products - s.readings*s.forecasts/s.count) / math.Sqrt(ofReadings*ofForecasts)
}

// pairings has one channel's sums for each held-out sample.
type pairings struct {
	// centre is taken from every value, so that the sums lose no digits.
	centre    float64
	forecast  []sums
	meanCurve []sums
	byMethod  ByMethod[[]sums]
}

func newPairings(samples int, centre float64) pairings {
	p := pairings{centre: centre, forecast: make([]sums, samples), meanCurve: make([]sums, samples)}
	for method := range p.byMethod {
		p.byMethod[method] = make([]sums, samples)
	}
	return p
}

// put sets one sample's sums.
func (p pairings) put(sample int, readings, forecast, meanCurve []float64, byMethod ByMethod[[]float64]) {
	sumsWith := func(other []float64) (all sums) {
		for _, point := range stats.Known(readings) {
			x, y := readings[point]-p.centre, other[point]-p.centre
			all.add(sums{count: 1, readings: x, forecasts: y, readingSquares: x * x, forecastSquares: y * y, products: x * y}, 1)
		}
		return all
	}
	p.forecast[sample] = sumsWith(forecast)
	p.meanCurve[sample] = sumsWith(meanCurve)
	for method, own := range byMethod {
		p.byMethod[method][sample] = sumsWith(own)
	}
}

// correlate fills in the correlations, each of which is the median of some channels'.
func (s *Score) correlate(channels []pairings, groups validate.Partition, seed uint64) {
	median := func(of func(pairings) []sums, timesByGroup []float64) float64 {
		return stats.Median(stats.WithoutNaN(slice.Map(channels, func(p pairings) float64 {
			var all sums
			for sample, own := range of(p) {
				all.add(own, timesByGroup[groups.Of[sample]])
			}
			return all.correlation()
		})))
	}
	once := slices.Repeat([]float64{1}, groups.Count)
	s.MeanCurveR = median(func(p pairings) []sums { return p.meanCurve }, once)
	for method := range s.MethodR {
		s.MethodR[method] = median(func(p pairings) []sums { return p.byMethod[method] }, once)
	}

	ofForecast := func(p pairings) []sums { return p.forecast }
	rng := rand.New(rand.NewPCG(seed, 0))
	resampled := make([]float64, resamplings)
	for i := range resampled {
		times := make([]float64, groups.Count)
		for range groups.Count {
			times[rng.IntN(groups.Count)]++
		}
		resampled[i] = median(ofForecast, times)
	}
	const tail = 0.025
	resampled = stats.WithoutNaN(resampled)
	s.R = learn.Estimate{
		Value: median(ofForecast, once),
		Low:   stats.Quantile(resampled, tail),
		High:  stats.Quantile(resampled, 1-tail),
	}
}
