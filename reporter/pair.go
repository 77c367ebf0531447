package reporter

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/slice"
)

// pairedWell is a well whose two channels are on the signal's clock.
type pairedWell struct {
	culture    *growth.Culture
	traits     growth.Traits
	isNegative bool
	// signal is less the medium's. It has only the readings at which the density is known, or none for a blank.
	signal curve.Series
	// densities has the density at each of those.
	densities []float64
	// mediumError is the standard error of what was subtracted for the medium.
	mediumError float64
	// isBlanked is set if blanks gave that.
	isBlanked bool
	// own is the signal of unlabelled cells, or nil.
	own *ownSignal
}

func (w *pairedWell) isMeasurable() bool { return w.signal.Len() >= smoothing.LeastValues }

// pairChannels returns a well for each of the density's cultures.
func pairChannels(density Density, signal *growth.Channel, negative []curve.Condition) ([]*pairedWell, error) {
	isNegative, err := findNegatives(density, negative)
	if err != nil {
		return nil, err
	}
	signalOf := map[string]growth.Culture{}
	for _, c := range signal.Cultures {
		signalOf[c.Sample.ID] = c
	}
	wells := make([]*pairedWell, len(density.Cultures))
	for i := range wells {
		w := &pairedWell{culture: &density.Cultures[i], traits: density.Traits[i]}
		if own, has := signalOf[w.culture.Sample.ID]; has && w.traits.Flags&growth.NoCulture == 0 {
			w.isNegative = isNegative[i]
			w.align(own.Series)
			w.isBlanked = signal.Blanked || own.Background != 0
			w.mediumError = own.Uncertainty
		}
		wells[i] = w
	}
	if !slices.ContainsFunc(wells, (*pairedWell).isMeasurable) {
		return nil, curve.Errorf(code.NeedsCurves, "no culture has %d readings of both %s and %s; check %v and %v",
			smoothing.LeastValues, density.Name, signal.Name, option.Signal, option.Channel)
	}
	return wells, nil
}

// align finds the density at each reading of a signal. A reader takes the channels in turn, so their times differ.
func (w *pairedWell) align(signal curve.Series) {
	w.signal = curve.Series{Overflow: signal.Overflow}
	cells := w.culture.Cells
	if cells.Len() < growth.MinReadings {
		return
	}
	interval := cells.Interval()
	for i, hours := range signal.Time {
		if density := densityAt(cells, hours, interval); !math.IsNaN(density) {
			w.signal.Time = append(w.signal.Time, hours)
			w.signal.Value = append(w.signal.Value, signal.Value[i])
			w.densities = append(w.densities, density)
		}
	}
}

// densityAt goes on in a straight line for up to one interval past the ends. It is NaN beyond that, and where a reading
// was past the detector's range.
func densityAt(cells curve.Series, hours, interval float64) float64 {
	next, isExact := slices.BinarySearch(cells.Time, hours)
	if isExact {
		return cells.Value[next]
	}
	next = min(max(next, 1), cells.Len()-1)
	from, to := cells.Time[next-1], cells.Time[next]
	overflow, _ := slices.BinarySearch(cells.Overflow, min(from, hours-interval/2))
	overflowed := overflow < len(cells.Overflow) && cells.Overflow[overflow] < max(to, hours+interval)
	if overflowed || hours < from-interval || hours > to+interval {
		return math.NaN()
	}
	share := (hours - from) / (to - from)
	return cells.Value[next-1] + share*(cells.Value[next]-cells.Value[next-1])
}

// onPlates returns the measurable wells of each plate.
func onPlates(wells []*pairedWell) [][]*pairedWell {
	measurable := slice.Keep(wells, (*pairedWell).isMeasurable)
	return slice.Group(measurable, func(w *pairedWell) string { return w.culture.Sample.Plate })
}

func idsOf(wells []*pairedWell) curve.IDs {
	return slice.Map(wells, func(w *pairedWell) string { return w.culture.Sample.ID })
}
