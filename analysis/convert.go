package analysis

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// Convert gives an experiment's readings, with nothing subtracted, as one tidy table: the Result's only file.
func Convert(ctx context.Context, in Experiment, reading Reading) (*Result, error) {
	r, err := begin(ctx, in, Execution{}, reading)
	if err != nil {
		return nil, err
	}
	r.thin(reading.Interval)
	set := r.curves.selected
	if overflowed := overflowedSamples(set); len(overflowed) > 0 {
		r.warnAbout(overflowed, code.OverflowsEmptied,
			"Readings past the detector's range are written as empty values. "+
				"Measure traits from the original file, where they are known to be too high.")
	}
	r.addTable("tidy.csv", func(out *csvWriter) { writeTidy(out, set) })
	return r.finish(), nil
}

// overflowedSamples returns the ids of the samples that have a reading past the detector's range.
func overflowedSamples(set *curve.Set) []string {
	var ids []string
	for _, sample := range set.Samples {
		overflows := func(channel string) bool { return len(sample.Series[channel].Overflow) > 0 }
		if slices.ContainsFunc(set.Channels, overflows) {
			ids = append(ids, sample.ID)
		}
	}
	return ids
}

func writeTidy(out *csvWriter, set *curve.Set) {
	out.header("id", "plate", "well", "channel", "time_h", "value")
	out.layoutHeader(set.Columns)
	out.endRow()

	for _, sample := range set.Samples {
		if out.failed() {
			return
		}
		well := sample.Well.String()
		for _, channel := range set.Channels {
			for hours, value := range readingsOf(sample.Series[channel]) {
				out.text(sample.ID, sample.Plate, well, channel)
				out.numbersTo(sourceDigits, hours, value)
				out.layout(sample, set.Columns)
				out.endRow()
			}
		}
	}
}

// readingsOf yields each time and value in order of time. A reading past the detector's range has the value NaN.
func readingsOf(s curve.Series) iter.Seq2[float64, float64] {
	return func(yield func(hours, value float64) bool) {
		overflows := s.Overflow
		for i := 0; i < s.Len() || len(overflows) > 0; {
			var hours, value float64
			if i == s.Len() || len(overflows) > 0 && overflows[0] < s.Time[i] {
				hours, value = overflows[0], math.NaN()
				overflows = overflows[1:]
			} else {
				hours, value = s.Time[i], s.Value[i]
				i++
			}
			if !yield(hours, value) {
				return
			}
		}
	}
}
