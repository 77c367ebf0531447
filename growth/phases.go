package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// PhaseKind says what a culture does during a phase.
type PhaseKind int

// The kinds of phase.
const (
	// LagPhase comes before the first growth.
	LagPhase PhaseKind = iota
	// GrowthPhase is a rise. A diauxic culture has two.
	GrowthPhase
	// PausePhase is a standstill that growth or regrowth ends.
	PausePhase
	// StationaryPhase is one that lasts until a decline, or until the end of the run.
	StationaryPhase
	// DeclinePhase is a fall, by lysis or death.
	DeclinePhase
	// RegrowthPhase is a rise after a decline.
	RegrowthPhase
)

func (k PhaseKind) String() string {
	return [...]string{"lag", "growth", "pause", "stationary", "decline", "regrowth"}[k]
}

// Rises reports whether the density grows in such a phase.
func (k PhaseKind) Rises() bool { return k == GrowthPhase || k == RegrowthPhase }

// Phase is one part of a curve. A culture's phases follow one another without gaps.
type Phase struct {
	Kind PhaseKind
	// Start and End are in hours. The end of the lag is only the likeliest if Traits.Lag is NaN.
	Start float64
	End   float64
	// StartDensity and EndDensity are the levels at those times.
	StartDensity float64
	EndDensity   float64
	// Rate is the steepest slope of the log density, per hour, and is below 0 for a decline. For a pause or a
	// stationary phase it is the mean slope. It is NaN for the lag, and where RateRange is too wide.
	Rate      float64
	RateRange Range
}

// phaseSearch divides one culture's curve into phases.
type phaseSearch struct {
	profile
	culture *Culture
	// scatter is the standard deviation of a reading once the culture is dense.
	scatter float64
}

// move is a rise or a fall between two readings, with what was measured of it.
type move struct {
	kind  PhaseKind
	first int
	last  int
	// line is nil if no run of readings shows a rate.
	line *Tangent
	rate Range
	// start and end are when the density began and ceased to change, in hours.
	start estimate
	end   estimate
}

// measurePhases sets the phases, and the traits and flags that follow from them. Any rate and lag must be known.
func (t *Traits) measurePhases(c *Culture) {
	s := phaseSearch{profile: c.cells, culture: c, scatter: c.cells.scatterWhenDense(c.noise)}
	moves := s.findMoves()
	if len(moves) == 0 {
		return
	}
	for k := range moves {
		s.measure(&moves[k], t)
	}
	if moves[0].kind == GrowthPhase && !math.IsNaN(t.LagRange.Best) {
		moves[0].start.value = t.LagRange.Best
	}
	s.joinAtPeaks(moves)
	t.Phases = s.phasesOf(moves)
	t.measureDecline(s, moves)
	t.measureDiauxicLag(moves)

	firstRise := slices.IndexFunc(moves, func(m move) bool { return m.kind.Rises() })
	risesAgain := slices.ContainsFunc(moves[firstRise+1:], func(m move) bool { return m.kind.Rises() })
	isDiauxic := !math.IsNaN(t.DiauxicLag.Best)
	t.flagIf(isDiauxic || risesAgain && !t.Flags.has(Lysis), SecondPhase)
}

// measure sets a move's rate and times. The rise that gave the culture's growth rate keeps that rate.
func (s phaseSearch) measure(m *move, t *Traits) {
	if line := t.Tangent; m.kind.Rises() && line != nil && s.holds(*m, *line) {
		m.line, m.rate = line, t.RateRange
	} else {
		m.line, m.rate = s.steepestOf(*m)
	}
	m.start = s.edgeOf(*m, 0)
	m.end = s.edgeOf(s.withoutTail(*m), 1)
	if m.kind.Rises() && m.line != nil {
		m.start = s.takeOffOf(*m)
	}
}

// holds reports whether the middle of a line lies within a move.
func (s phaseSearch) holds(m move, line Tangent) bool {
	middle := (line.From + line.To) / 2
	return s.Time[m.first] <= middle && middle < s.Time[m.last]
}

// edgeOf returns when a move began, for a side of 0, or when it ended, for a side of 1. Noise hides the very edge, so
// this goes on from two points near it, at the pace between them.
func (s phaseSearch) edgeOf(m move, side float64) estimate {
	// The points lie this share of the move from the edge, and twice as far.
	const nearShare = 0.05
	inward := 1 - 2*side
	near := s.timeToCover(m, side+inward*nearShare)
	far := s.timeToCover(m, side+2*inward*nearShare)
	hours := min(max(2*near-far, s.Time[m.first]), s.Time[m.last])
	return estimate{value: hours, se: math.Hypot(near-far, s.Interval()/2) / RangeInErrors}
}

// timeToCover returns when the curve first covers a share of a move.
func (s phaseSearch) timeToCover(m move, share float64) float64 {
	covered := func(i int) float64 { return (s.smooth[i] - s.smooth[m.first]) / (s.smooth[m.last] - s.smooth[m.first]) }
	for i := m.first + 1; i <= m.last; i++ {
		if covered(i) >= share {
			part := (share - covered(i-1)) / (covered(i) - covered(i-1))
			return s.Time[i-1] + part*(s.Time[i]-s.Time[i-1])
		}
	}
	return s.Time[m.last]
}

// takeOffOf returns when the steepest line of a rise leaves the level before it, as the lag is defined.
func (s phaseSearch) takeOffOf(m move) estimate {
	noise := s.culture.noise
	level := max(s.levelAround(m.first)-m.line.Zero, significantErrors*noise)
	hours := max(m.line.crossing(level), s.Time[m.first])
	lever := max(0, (m.line.From+m.line.To)/2-hours)
	ofLine := lever * m.rate.standardError() / m.line.Rate
	ofLevel := noise / level / m.line.Rate
	return estimate{value: hours, se: math.Hypot(ofLine, ofLevel)}
}

// levelAround returns the mean of the readings about a turning point that lie within the noise of it.
func (s phaseSearch) levelAround(turn int) float64 {
	first, last := s.flatAround(turn)
	return stats.Mean(s.smooth[first : last+1])
}

// flatAround returns the first and the last of those readings.
func (s phaseSearch) flatAround(turn int) (first, last int) {
	isFlat := func(i int) bool { return math.Abs(s.smooth[i]-s.smooth[turn]) <= significantErrors*s.scatter }
	first, last = turn, turn
	for first > 0 && isFlat(first-1) {
		first--
	}
	for last < s.Len()-1 && isFlat(last+1) {
		last++
	}
	return first, last
}

// joinAtPeaks lets a rise and the decline after it meet, if only the rounded top of a peak lies between them.
func (s phaseSearch) joinAtPeaks(moves []move) {
	// Such a top lasts less than this share of the rise.
	const mostShare = 0.4
	for k := 1; k < len(moves); k++ {
		rise, decline := &moves[k-1], &moves[k]
		top := decline.start.value - rise.end.value
		if decline.kind == DeclinePhase && top < mostShare*(rise.end.value-rise.start.value) {
			peak, _ := s.peakAround(decline.first)
			rise.end.value = min(max(peak.Best, rise.end.value), decline.start.value)
			decline.start.value = rise.end.value
		}
	}
}

// phasesOf returns a phase for each move, and for each standstill before, between and after them.
func (s phaseSearch) phasesOf(moves []move) []Phase {
	// A standstill that holds less than this many intervals between readings is only the turn from one move to the next.
	const leastIntervals = 1.5
	shortest := leastIntervals * s.Interval()
	var phases []Phase
	now := min(s.culture.firstTime, moves[0].start.value)
	for k, m := range moves {
		if kind := standstillBefore(m, k); m.start.value-now > shortest || kind == LagPhase && m.start.value > now {
			phases = append(phases, s.standstill(kind, now, m.start.value))
			now = m.start.value
		}
		end := max(now, m.end.value)
		if k == len(moves)-1 && s.endsOnTheMove(m, shortest) {
			end = s.End()
		}
		phases = append(phases, s.phase(m.kind, now, end, m.rate))
		now = end
	}
	if now < s.End() {
		phases = append(phases, s.standstill(StationaryPhase, now, s.End()))
	}
	return slices.Clone(phases) // without the spare room, which counts in a whole screen
}

// endsOnTheMove reports whether the run ended before its last move did. It takes the hours of the shortest standstill.
func (s phaseSearch) endsOnTheMove(m move, shortest float64) bool {
	// The end of a move is known to about this share of its length.
	const uncertainShare = 0.1
	return s.End()-m.end.value < max(shortest, uncertainShare*(m.end.value-m.start.value))
}

// standstillBefore returns the kind of the phase that precedes a move. It takes the number of earlier moves.
func standstillBefore(m move, earlier int) PhaseKind {
	switch {
	case earlier == 0:
		return LagPhase
	case m.kind.Rises():
		return PausePhase
	default:
		return StationaryPhase
	}
}

func (s phaseSearch) standstill(kind PhaseKind, start, end float64) Phase {
	if kind == LagPhase {
		return s.phase(kind, start, end, UnknownRange())
	}
	return s.phase(kind, start, end, s.meanRate(start, end))
}

// phase takes the range of a decline's rate as a loss, which is above 0.
func (s phaseSearch) phase(kind PhaseKind, start, end float64, rate Range) Phase {
	smooth := s.smoothSeries()
	p := Phase{
		Kind:         kind,
		Start:        start,
		End:          end,
		StartDensity: smooth.At(start),
		EndDensity:   smooth.At(end),
		Rate:         rate.Settled(),
		RateRange:    rate,
	}
	if kind == DeclinePhase {
		p.Rate, p.RateRange = -p.Rate, rate.negated()
	}
	return p
}

// measureDiauxicLag sets the length of the first pause between two phases of growth, if there is one.
func (t *Traits) measureDiauxicLag(moves []move) {
	if len(moves) < 2 || moves[0].kind != GrowthPhase || moves[1].kind != GrowthPhase {
		return
	}
	stop, restart := moves[0].end, moves[1].start
	t.DiauxicLag = timeRange(estimate{value: max(0, restart.value-stop.value), se: math.Hypot(stop.se, restart.se)})
}

// timeRange returns the range of a time that the background does not sway.
func timeRange(hours estimate) Range {
	margin := RangeInErrors * hours.se
	return spanning(hours.value, hours.value, hours.value, margin, margin)
}
