package assay

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The usual limits of the FIC index. An MIC may be one dilution off, so nothing nearer to 1 counts.
const (
	// MostSynergistic is the highest index that shows synergy.
	MostSynergistic = 0.5
	// MostIndifferent is the highest that shows no antagonism.
	MostIndifferent = 4
)

// Verdict says how two drugs act together.
type Verdict int

// The verdicts.
const (
	// Undetermined is for an index whose limits allow more than one of the others.
	Undetermined Verdict = iota
	Synergy
	NoInteraction
	Antagonism
	// Mixed is for synergy at some doses and antagonism at others.
	Mixed
)

func (v Verdict) String() string {
	return [...]string{"undetermined", "synergy", "no interaction", "antagonism", "mixed"}[v]
}

// FICI is the fractional inhibitory concentration index of a pair of doses: the sum of each as a share of its own MIC.
type FICI struct {
	DoseA float64
	DoseB float64
	// Low and High are what the index can be. They differ if an MIC is only a bound, or if the doses rise more than
	// twofold. High may be +Inf. Both are NaN if no pair of doses gives an index.
	Low  float64
	High float64
}

func unknownFICI() FICI {
	return FICI{DoseA: math.NaN(), DoseB: math.NaN(), Low: math.NaN(), High: math.NaN()}
}

// String returns a text such as 0.375, <=0.25 or >=8, or nothing if the index is unknown. Of two limits, it gives the
// one that settles a verdict.
func (f FICI) String() string {
	const digits = 3
	switch {
	case f.Low == f.High:
		return table.Format(f.Low, digits)
	case f.Low > MostIndifferent || f.Low > 0 && math.IsInf(f.High, 1):
		return ">=" + table.Format(f.Low, digits)
	case f.High < math.Inf(1):
		return "<=" + table.Format(f.High, digits)
	default:
		return ""
	}
}

// WasTested reports whether both doses were on the plate.
func (f FICI) WasTested() bool { return f.DoseA+f.DoseB < math.Inf(1) }

func (f FICI) swapped() FICI {
	f.DoseA, f.DoseB = f.DoseB, f.DoseA
	return f
}

// indexOf returns the FICI of a pair of doses, by their indices.
func (b board) indexOf(a, k int) FICI {
	leastA, mostA := b.micLimits()
	leastB, mostB := b.swapped().micLimits()
	f := FICI{DoseA: b.dosesA[a], DoseB: b.dosesB[k]}
	f.Low = fractionOf(onTwofoldScale(f.DoseA, b.dosesA), mostA, b.dosesA) +
		fractionOf(onTwofoldScale(f.DoseB, b.dosesB), mostB, b.dosesB)
	f.High = fractionOf(f.DoseA, leastA, b.dosesA) + fractionOf(f.DoseB, leastB, b.dosesB)
	return f
}

// stopping returns a function that reports whether a combination, by its indices, stops growth beyond doubt.
func (b board) stopping() func(a, k int) bool {
	// Two drugs that only add up allow as much growth together as their last doses do alone. So near the threshold, a
	// combination shows synergy only if it has less than this share of that growth.
	const clearlyLess = 0.5
	mostShare := clearlyLess * min(b.lastShareAlone(), b.swapped().lastShareAlone())
	return func(a, k int) bool {
		if a == 0 || k == 0 || !b.inhibits(a, k) {
			return false
		}
		return b.cells[a][k].share() <= mostShare || b.indexOf(a, k).High > MostSynergistic
	}
}

// edgeInRows returns the lowest dose of A that stops growth beside each dose of B that does not by itself. Where none
// does, the index is that of the next dilution, and has no upper limit.
func (b board) edgeInRows() []FICI {
	stops := b.stopping()
	micB := b.swapped().micAlone()
	last := len(b.dosesA) - 1
	var edge []FICI
	for k := 1; k < len(b.dosesB) && (micB.Bound == Above || b.dosesB[k] < micB.Dose); k++ {
		if a := slices.IndexFunc(slice.Indices(len(b.dosesA)), func(a int) bool { return stops(a, k) }); a > 0 {
			edge = append(edge, b.indexOf(a, k))
		} else if b.grewForReal(last, k) {
			_, mostA := b.micLimits()
			beyond := b.indexOf(last, k)
			beyond.Low += fractionOf(nextDose(b.dosesA), mostA, b.dosesA)
			beyond.Low -= fractionOf(onTwofoldScale(b.dosesA[last], b.dosesA), mostA, b.dosesA)
			beyond.DoseA, beyond.High = math.Inf(1), math.Inf(1)
			edge = append(edge, beyond)
		}
	}
	return edge
}

// edge returns the combinations at which growth just stops, along both the rows and the columns.
func (b board) edge() []FICI {
	if b.micAlone().Dose == 0 || b.swapped().micAlone().Dose == 0 {
		return nil
	}
	edge := b.edgeInRows()
	for _, f := range slice.Map(b.swapped().edgeInRows(), FICI.swapped) {
		if !slices.Contains(edge, f) {
			edge = append(edge, f)
		}
	}
	return edge
}

// judge takes the board's edge. It returns the verdict, and the index that it rests on: the highest for antagonism, and
// else the lowest.
func (b board) judge(edge []FICI) (Verdict, FICI) {
	lowest, isAntagonism := lowestOf(edge), false
	var highest FICI
	if len(edge) > 0 {
		highest = slices.MaxFunc(edge, func(a, b FICI) int { return cmp.Compare(a.Low, b.Low) })
		isAntagonism = highest.Low > MostIndifferent
	}
	isSynergy := lowest.High <= MostSynergistic
	switch {
	case isSynergy && isAntagonism:
		return Mixed, lowest
	case isSynergy:
		return Synergy, lowest
	case isAntagonism:
		return Antagonism, highest
	}
	if least, allowsSynergy := b.leastUntested(edge); allowsSynergy {
		lowest.Low = min(lowest.Low, least)
		return Undetermined, lowest
	}
	if lowest.High < math.Inf(1) {
		return NoInteraction, lowest
	}
	return Undetermined, lowest
}

// leastUntested reports whether doses that were not tested, below those of an edge, could show synergy. If so, it
// returns the least that their index could be.
func (b board) leastUntested(edge []FICI) (least float64, allowsSynergy bool) {
	swapped := b.swapped()
	least = MostSynergistic
	for _, f := range slice.Keep(edge, FICI.WasTested) {
		a, k := slices.Index(b.dosesA, f.DoseA), slices.Index(b.dosesB, f.DoseB)
		ofA, ofB := b.leastFraction(a, k), swapped.leastFraction(k, a)
		// A fraction of 0 stands for a very small one, which still lifts the sum above the limit.
		if ofA+ofB < MostSynergistic || ofA+ofB == MostSynergistic && min(ofA, ofB) > 0 {
			least, allowsSynergy = min(least, ofA+ofB), true
		}
	}
	return least, allowsSynergy
}

// leastFraction returns the least share of its MIC at which A may stop growth, where a combination does. That is a
// dilution above the highest dose that was seen not to, or 0.
func (b board) leastFraction(a, k int) float64 {
	stops := b.stopping()
	_, mostMIC := b.micLimits()
	for lower := a - 1; lower > 0; lower-- {
		if len(b.cells[lower][k]) > 0 && !stops(lower, k) {
			return fractionOf(min(b.dosesA[a], dilution*b.dosesA[lower]), mostMIC, b.dosesA)
		}
	}
	return 0
}

// lowestOf returns the lowest index of the combinations that stopped growth, with the limits that hold for any of them.
func lowestOf(edge []FICI) FICI {
	edge = slice.Keep(edge, FICI.WasTested)
	if len(edge) == 0 {
		return unknownFICI()
	}
	lowest := slices.MinFunc(edge, func(a, b FICI) int { return cmp.Compare(a.High, b.High) })
	lowest.Low = slices.Min(slice.Map(edge, func(f FICI) float64 { return f.Low }))
	return lowest
}
