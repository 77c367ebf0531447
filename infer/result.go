package infer

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// Result is a mechanistic model's parameters for each of some samples.
type Result struct {
	Model *Model
	// Parameters are those that were inferred.
	Parameters []sim.Parameter
	// Channels has the set's name for each of the model's conditions or species.
	Channels []string
	// Cases has every selected sample that is not a blank, less any background. Columns are their layout's.
	Cases   []learn.Case
	Columns []string
	// Fits has each case's fit, or nil if it was left out.
	Fits []*SampleFit
	// Recovery has one for each of the Parameters. Only Evaluate measures it.
	Recovery []Recovery
	// Shared has each value that several samples share.
	Shared []SharedValue
	// Contenders has the scores of all the models that Compare chose this one from.
	Contenders []Contender
	Notes      curve.Notes
}

// Readout is how a signal's readings follow from the mechanistic model's: Scale times those, plus Background.
type Readout struct {
	Scale      Measurement
	Background Measurement
}

// Measurement is a number of the best fit.
type Measurement struct {
	Best float64
	// Error is its standard error, which is NaN unless the curves determine it.
	Error float64
}

// Value returns the number if the curves determine it, and otherwise NaN.
func (m Measurement) Value() float64 {
	if math.IsNaN(m.Error) {
		return math.NaN()
	}
	return m.Best
}

// SampleFit is the model's fit to one sample.
type SampleFit struct {
	// Values and their standard Errors are in the order of the result's Parameters. They are NaN where the status
	// is not Determined.
	Values   []float64
	Errors   []float64
	Statuses []Status
	// Best is the whole of the best fit, and Network the network's estimate. Neither is a measurement.
	Best    []float64
	Network []float64
	// Readouts has one for each of the model's Signals, or one for all its channels.
	Readouts []Readout
	// Observed has each channel's readings. Fitted and NetworkFitted have the model's values at their times, for
	// Best and for Network.
	Observed      []curve.Series
	Fitted        [][]float64
	NetworkFitted [][]float64
}

// R2 returns the R² of the refined fit, over all the sample's readings.
func (f *SampleFit) R2() float64 { return r2(readingsOf(f.Observed), slices.Concat(f.Fitted...)) }

// Poor reports whether the model fails to follow the sample's readings, so that every status is PoorFit.
func (f *SampleFit) Poor() bool { return f.Statuses[0] == PoorFit }

// Fitted lists the cases that have a fit.
func (r *Result) Fitted() []int {
	return slice.Keep(slice.Indices(len(r.Fits)), func(i int) bool { return r.Fits[i] != nil })
}

// notePoorFits warns of the samples that the model does not follow.
func (r *Result) notePoorFits() {
	var poor curve.IDs
	for _, i := range r.Fitted() {
		if r.Fits[i].Poor() {
			poor = append(poor, r.Cases[i].Sample.ID)
		}
	}
	if len(poor) > 0 {
		r.Notes.Warnf(code.ModelFitsPoorly, "poor_fit in %s (%s): the model does not follow the readings, "+
			"so no parameter is given. Check the units, the background and which channel is which.",
			text.Count(len(poor), "sample"), poor)
	}
}

// Summary is what the samples together say of one parameter.
type Summary struct {
	// Fitted is the number of samples that have a fit, and Determined the number that determine the parameter.
	Fitted     int
	Determined int
	// Median is of the values that are determined, which need not be typical. It is NaN if there are none.
	Median float64
}

// MostlyDetermined reports whether over half of the fitted samples determine the parameter.
func (s Summary) MostlyDetermined() bool { return 2*s.Determined > s.Fitted }

// Summaries returns a summary of each of the Parameters.
func (r *Result) Summaries() []Summary {
	fits := slice.Pick(r.Fits, r.Fitted())
	summaries := make([]Summary, len(r.Parameters))
	for k := range summaries {
		var values []float64
		for _, fit := range fits {
			if fit.Statuses[k] == Determined {
				values = append(values, fit.Values[k])
			}
		}
		summaries[k] = Summary{Fitted: len(fits), Determined: len(values), Median: stats.Median(values)}
	}
	return summaries
}

// AllChannels asks Misfits for the misfit over every channel.
const AllChannels = -1

// relativeFloorDivisor keeps readings under a hundredth of the highest out of the relative error, since a ratio to
// so small a reading is mostly noise.
const relativeFloorDivisor = 100

// Misfit is how far some fits lie from their readings.
type Misfit struct {
	// R2 is over all the readings.
	R2 float64
	// Relative is the mean of |predicted/observed - 1|, over the readings above a hundredth of the highest.
	Relative float64
}

// Misfits returns the misfit of the network's estimates and that of the refined fits, in one of the Channels or
// in AllChannels.
func (r *Result) Misfits(channel int) (network, refined Misfit) {
	var observed, byNetwork, byRefinement []float64
	for _, fit := range slice.Pick(r.Fits, r.Fitted()) {
		for c := range r.Channels {
			if channel == c || channel == AllChannels {
				observed = append(observed, fit.Observed[c].Value...)
				byNetwork = append(byNetwork, fit.NetworkFitted[c]...)
				byRefinement = append(byRefinement, fit.Fitted[c]...)
			}
		}
	}
	return misfitOf(observed, byNetwork), misfitOf(observed, byRefinement)
}

func misfitOf(observed, predicted []float64) Misfit {
	floor := max(0, slices.Max(observed)/relativeFloorDivisor)
	var relative []float64
	for i, v := range observed {
		if v > floor {
			relative = append(relative, math.Abs(predicted[i]/v-1))
		}
	}
	return Misfit{R2: r2(observed, predicted), Relative: stats.Mean(relative)}
}
