package reporter

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// ownSignal is that of unlabelled cells, against their density.
type ownSignal struct {
	// signal and doubt have densities in place of times. The doubt is how far single wells lie from the signal.
	signal curve.Series
	doubt  curve.Series
	wells  int
}

// at returns the signal at a density, with its standard error. Past the densities that were seen, it goes on at the
// mean slope, and is less sure.
func (o *ownSignal) at(density float64) (signal, doubt float64) {
	// What is added past the densities that were seen has an error of this share.
	const doubtBeyond = 0.25
	if o == nil {
		return 0, 0
	}
	lowest, highest := o.signal.Time[0], o.signal.End()
	slope := (o.signal.At(highest) - o.signal.At(lowest)) / max(highest-lowest, math.SmallestNonzeroFloat32)
	beyond := slope * (density - min(max(density, lowest), highest))
	// A labelled well differs from the mean of the unlabelled ones as they do, and that mean has its own error.
	between := o.doubt.At(density) * math.Sqrt(1+1/float64(o.wells))
	return o.signal.At(density) + beyond, math.Hypot(between, doubtBeyond*beyond)
}

func (w *pairedWell) isUsableNegative() bool {
	return w.isNegative && w.isMeasurable() && w.traits.Flags&growth.NoGrowth == 0
}

// findOwnSignals gives each well the signal of the unlabelled cells that are most like it: those of its plate and its
// medium, as far as there are any.
func findOwnSignals(wells []*pairedWell, columns []string, result *Signal) {
	negatives := slice.Keep(wells, (*pairedWell).isUsableNegative)
	if len(negatives) == 0 {
		return
	}
	media := slice.Keep(columns, role.IsMedium)
	var borrowing []*pairedWell
	for _, plate := range onPlates(wells) {
		if !slices.ContainsFunc(plate, (*pairedWell).isUsableNegative) {
			borrowing = append(borrowing, plate...)
		}
		fitted := map[string]*ownSignal{}
		for _, w := range plate {
			alike := mostAlike(w.culture.Sample, negatives, media, func(n *pairedWell) curve.Sample { return n.culture.Sample })
			key := strings.Join(idsOf(alike), "\x00")
			if fitted[key] == nil {
				fitted[key] = fitOwnSignal(alike)
			}
			w.own = fitted[key]
		}
	}
	result.warnOfBorrowing(borrowing)
}

// warnOfBorrowing takes the wells whose unlabelled cells are on other plates.
func (s *Signal) warnOfBorrowing(borrowing []*pairedWell) {
	if len(borrowing) > 0 {
		s.Notes.Warnf(code.NoNegative, "%d wells (%s) are on a plate without unlabelled cells, so they took the "+
			"autofluorescence of other plates. That holds only if the reader's gain was the same.",
			len(borrowing), idsOf(borrowing))
	}
}

// mostAlike narrows some wells to those on a sample's plate, and then to those that share its value in each column in
// turn, where any do.
func mostAlike[W any](sample curve.Sample, wells []W, columns []string, sampleOf func(W) curve.Sample) []W {
	narrow := func(isAlike func(other curve.Sample) bool) {
		if alike := slice.Keep(wells, func(w W) bool { return isAlike(sampleOf(w)) }); len(alike) > 0 {
			wells = alike
		}
	}
	narrow(func(other curve.Sample) bool { return other.Plate == sample.Plate })
	for _, column := range columns {
		narrow(func(other curve.Sample) bool { return other.Meta[column] == sample.Meta[column] })
	}
	return wells
}

// findNegatives reports which of the density's cultures are unlabelled.
func findNegatives(density Density, negative []curve.Condition) ([]bool, error) {
	if len(negative) == 0 {
		return make([]bool, len(density.Cultures)), nil
	}
	isNegative, err := density.Set(density.Columns).Match(negative)
	if err != nil {
		return nil, curve.Blame(option.Negative, err)
	}
	return isNegative, nil
}

// checkNegatives takes the number of unlabelled wells that can be used. It warns if none were named.
func (s *Signal) checkNegatives(usable int) error {
	if !s.HasNegatives {
		s.Notes.Warnf(code.NoNegative, "The cells' own signal (autofluorescence) is still in %s, so dim wells "+
			"read too high. To subtract it, name wells of cells without the reporter with %v.", s.Name, option.Negative)
	} else if usable == 0 {
		return curve.Errorf(code.ControlMissing, "no well that %v marks holds cells that grew, "+
			"with readings of both channels; mark cells without the reporter, and not blanks", option.Negative)
	}
	return nil
}

// usualShare is the error that a single well's signal is taken to have, since nothing shows it.
const usualShare = 0.05

// fitOwnSignal joins the mean signals within some bands of density. It assumes no shape, since a cell's own signal
// changes as it starves.
func fitOwnSignal(negatives []*pairedWell) *ownSignal {
	var readings []reading
	for _, w := range negatives {
		noise := smoothing.LocalNoise(w.signal.Time, w.signal.Value)
		for i, density := range w.densities {
			readings = append(readings, reading{noise: noise[i], density: density, signal: w.signal.Value[i]})
		}
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(a.density, b.density) })
	inBands := bandsOf(readings)

	own := &ownSignal{wells: len(negatives)}
	for _, band := range inBands {
		own.signal.Time = append(own.signal.Time, stats.Mean(slice.Map(band, func(r reading) float64 { return r.density })))
		own.signal.Value = append(own.signal.Value, stats.Mean(slice.Map(band, func(r reading) float64 { return r.signal })))
	}
	own.doubt.Time = own.signal.Time
	for k, band := range inBands {
		// What the curve misses beyond the noise is the difference between wells, and any change at a steady density.
		unexplained := stats.Mean(slice.Map(band, func(r reading) float64 {
			offCurve := r.signal - own.signal.At(r.density)
			return offCurve*offCurve - r.noise*r.noise
		}))
		least := usualShare * math.Abs(own.signal.Value[k]) / math.Sqrt(float64(len(negatives)))
		own.doubt.Value = append(own.doubt.Value, max(least, math.Sqrt(max(0, unexplained))))
	}
	return own
}

// reading is one of an unlabelled well's.
type reading struct {
	density float64
	signal  float64
	noise   float64
}

// bandsOf divides some readings, which are in order of density. The bands are narrow where the readings are many, since
// that is where a culture stands still and its signal goes on rising.
func bandsOf(readings []reading) [][]reading {
	// A band spans one of this many parts of the densities, or holds one of this many parts of the readings.
	const parts = 20
	widest := (readings[len(readings)-1].density - readings[0].density) / parts
	most := max(smoothing.LeastValues, len(readings)/parts)
	var bands [][]reading
	first := 0
	for i, r := range readings {
		isFull := i-first >= most || r.density-readings[first].density > widest
		if isFull && r.density > readings[i-1].density {
			bands = append(bands, readings[first:i])
			first = i
		}
	}
	return append(bands, readings[first:])
}
