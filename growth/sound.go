package growth

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Cultures start above their medium, and by enough cells for their early growth. Blanks that leave less room than that
// are not of the same medium.

// checkSterileLevel returns the level of the sterile wells, lowered as far as the cultures' need of room suggests.
// It reports whether the room that they have is within chance of that need.
func (m *medium) checkSterileLevel() (level float64, isSound bool) {
	// A long lag hides what a culture needs, so the neediest of this many parts of them are asked apart.
	const needyParts = 4
	level = m.sterileLevel()
	grown := slice.Keep(culturesAmong(m.wells), func(w *well) bool { return w.grew() && !w.lostStart(Hump) })
	if len(grown) == 0 {
		return level, true
	}
	spread := max(pooledScatter([][]float64{starts(m.sterile)}).sdOr(usualError), usualError/2)
	if !m.isDensity {
		spread = max(grown[0].Uncertainty, grown[0].noise)
	}
	roomOf := func(wells []*well) estimate {
		ofStart := math.Hypot(spread, wells[0].startError())
		se := math.Hypot(spread/math.Sqrt(float64(len(m.sterile))), ofStart/math.Sqrt(float64(len(wells))))
		return estimate{value: medianStart(wells) - level, se: se}
	}
	needs := map[*well]float64{}
	for _, w := range grown {
		needs[w] = w.clean.fewestCells(w.noise)
	}
	needOf := func(wells []*well) float64 {
		return stats.Median(slice.Map(wells, func(w *well) float64 { return needs[w] }))
	}
	slices.SortStableFunc(grown, func(a, b *well) int { return cmp.Compare(needs[b], needs[a]) })
	needy := grown[:1+len(grown)/needyParts]
	room, need := roomOf(grown), needOf(grown)
	roomOfNeedy := roomOf(needy)
	// A tiny inoculum leaves no room to see, so sound blanks may well read a little above it.
	leeway := 2 * room.se
	if m.isDensity {
		leeway = usualError + room.se/2
	}
	isSound = room.value+leeway > need && roomOfNeedy.value+roomOfNeedy.se+leeway > needOf(needy)
	if !isSound {
		return level, false
	}
	// Room that is within an error of too little was likelier measured short, so it is taken half way to enough.
	shortfall := max(0, need/2+room.se-room.value)
	return level - shortfall/2, true
}

// leastInoculum returns the fewest cells from which the well's early growth could come. Its inoculum must have been
// implied.
func (w *well) leastInoculum() float64 {
	// Growth that slows sooner than a logistic curve implies too many cells: by up to this factor where it is linear from
	// the start, as under some drugs, and by this share of the rise where the inoculum is tiny.
	const (
		mostExcess = 4
		mostMisfit = 0.006
	)
	implied := min(w.implied.value/mostExcess, w.implied.value-w.implied.se-mostMisfit*w.clean.rise)
	return max(implied, w.clean.fewestCells(w.noise))
}

// fewestCells returns the inoculum that would bring the curve's first clear gain in time, if it grew from the first
// reading at the pace at which that gain then trebles. Any lag calls for more.
func (p profile) fewestCells(noise float64) float64 {
	const (
		trebled = 3
		// A clear gain is this share of the rise, at least.
		leastShare = 0.01
	)
	gain := max(beyondNoise*noise, leastShare*p.rise)
	if !p.grew || 2*trebled*gain > p.rise {
		return 0
	}
	seen, seenTrebled := p.timeToRise(gain/p.rise), p.timeToRise(trebled*gain/p.rise)
	rate := math.Log(trebled) / (seenTrebled - seen)
	fewest := gain / math.Expm1(rate*(seen-p.Time[0]))
	if !(rate > 0 && fewest < trebled*gain) { // the gain came at once, and not by growth
		return 0
	}
	return fewest
}
