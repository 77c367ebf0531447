package assay

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Combination is an experiment that crosses the doses of two drugs, A and B.
type Combination struct {
	// A has a series of the first drug at each dose of the second, and B the reverse.
	A *Titration
	B *Titration
	// Columns tell the Checkerboards apart.
	Columns       []string
	Checkerboards []*Checkerboard
}

// Checkerboard is one culture at every pair of doses. Its Label is empty if there is no other.
type Checkerboard struct {
	Condition
	// MICA and MICB are those of each drug alone.
	MICA MIC
	MICB MIC
	// LeastMICA and LeastMICB are the least that the FIC index takes those to be. For an MIC above the doses, that is the
	// next dose of the series.
	LeastMICA float64
	LeastMICB float64
	// Edge has the combinations at which growth just stops, which trace the isobole. A dose is +Inf where even the
	// highest allowed growth.
	Edge    []FICI
	Verdict Verdict
	// FICI is the highest index of the Edge if that shows antagonism, and otherwise the lowest.
	FICI FICI
	// ReplicateFICIs has the same for the first well of each combination, then for the second, and so on.
	ReplicateFICIs []FICI
	// Bliss is the mean of the combinations' excess over Bliss, as a share of the untreated response. Above 0, the
	// drugs inhibit more than independent ones would.
	Bliss learn.Estimate
	// DosesA and DosesB rise from 0.
	DosesA []float64
	DosesB []float64
	// Pairs has each pair of doses that was tested.
	Pairs []DosePair
}

// DosePair is one cell of a checkerboard.
type DosePair struct {
	DoseA float64
	DoseB float64
	Wells []int
	// Grew is what most of the wells did.
	Grew bool
	// Response is their mean, as a share of the untreated wells'.
	Response float64
	// Excess is that over Bliss. It is NaN for a single drug.
	Excess float64
}

// Combine titrates two drugs against each other. The options have the column of the first, and partner is the second's.
func (d *Design) Combine(ctx context.Context, o DoseOptions, partner string) (*Combination, error) {
	if o.Kind != AutoKind && o.Kind != Drug || !o.Response.isGrowth() {
		return nil, curve.Errorf(code.ConflictingOptions,
			"two columns of doses are taken for two drugs that inhibit growth; leave out %v, %v and %v, or one %v",
			option.Agent, option.Response, option.Signal, option.Dose)
	}
	o.Kind = Drug
	a, err := d.Doses(ctx, o)
	if err != nil {
		return nil, err
	}
	o.Column = partner
	b, err := d.Doses(ctx, o)
	if err != nil {
		return nil, err
	}
	columnOfB := slices.Index(a.Columns, b.Column)
	if columnOfB < 0 {
		return nil, curve.Errorf(code.NoDoseSeries,
			"the doses of %s are not crossed with those of %s; name two different columns, and list both in any %v",
			a.Column, b.Column, option.By)
	}
	withoutB := func(values []string) []string { return slices.Delete(slices.Clone(values), columnOfB, columnOfB+1) }
	c := &Combination{A: a, B: b, Columns: withoutB(a.Columns)}
	boards := slice.Group(a.Series, func(s *Series) string { return strings.Join(withoutB(s.Values), "\x00") })
	for _, rows := range boards {
		wells := c.scoredWells(rows)
		condition := Condition{Values: withoutB(rows[0].Values), Wells: cell(wells).wells()}
		if len(boards) > 1 {
			condition.Label = Describe(c.Columns, condition.Values)
		}
		c.Checkerboards = append(c.Checkerboards, d.readBoard(condition, newBoard(wells, a.Doses, b.Doses), a.Responses))
	}
	return c, nil
}

// scoredWells returns the wells of some series of A, and of B alone beside them, with whether each grew.
func (c *Combination) scoredWells(rows []*Series) []boardWell {
	var wells []boardWell
	isListed := map[int]bool{}
	add := func(s *Series, isWanted func(well int) bool) {
		for k, grew := range s.Grew {
			if i := s.Wells[k]; isWanted(i) && !isListed[i] && !math.IsNaN(c.A.Doses[i]+c.B.Doses[i]) {
				isListed[i] = true
				wells = append(wells, boardWell{index: i, grew: grew, share: s.shares[k]})
			}
		}
	}
	// A series of A leaves out the wells of B alone that did not grow beside others, so those come from B's own series.
	isOfBoard := slice.SetOf(slices.Concat(slice.Map(rows, func(s *Series) []int { return s.Wells })...))
	hasOnlyB := func(i int) bool { return c.A.Doses[i] == 0 && c.B.Doses[i] > 0 }
	isAloneOnBoard := func(i int) bool { return isOfBoard[i] && hasOnlyB(i) }
	for _, s := range c.B.Series {
		if slices.ContainsFunc(s.Wells, isAloneOnBoard) {
			add(s, hasOnlyB)
		}
	}
	for _, s := range rows {
		add(s, func(int) bool { return true })
	}
	return wells
}

// readBoard takes each of the design's wells' responses.
func (d *Design) readBoard(condition Condition, b board, responses []float64) *Checkerboard {
	c := &Checkerboard{
		Condition: condition,
		MICA:      b.micAlone(),
		MICB:      b.swapped().micAlone(),
		Edge:      b.edge(),
		Bliss:     d.blissOf(b, responses),
		DosesA:    b.dosesA,
		DosesB:    b.dosesB,
	}
	c.LeastMICA, _ = b.micLimits()
	c.LeastMICB, _ = b.swapped().micLimits()
	c.Verdict, c.FICI = b.judge(c.Edge)

	shares := newBlissBoard(b, responses)
	var sizes []float64
	for a, column := range b.cells {
		for k, own := range column {
			if len(own) == 0 {
				continue
			}
			pair := DosePair{DoseA: b.dosesA[a], DoseB: b.dosesB[k], Wells: own.wells(), Grew: own.grew(), Excess: math.NaN()}
			pair.Response = stats.Mean(shares[a][k])
			if a > 0 && k > 0 {
				pair.Excess = shares.excessAt(a, k)
			}
			c.Pairs = append(c.Pairs, pair)
			sizes = append(sizes, float64(len(own)))
		}
	}
	if replicates := stats.Median(sizes); replicates >= 2 {
		c.ReplicateFICIs = slice.Map(slice.Indices(int(replicates)), b.ficiOfReplicate)
	}
	return c
}

// ficiOfReplicate reads the board that has one well of each cell, by its turn.
func (b board) ficiOfReplicate(turn int) FICI {
	own := b.keeping(func(c cell) cell { return slice.First(c[min(turn, len(c)):], 1) })
	_, fici := own.judge(own.edge())
	return fici
}
