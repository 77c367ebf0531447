package growth

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A culture starts above its medium by its inoculum plus its well's offset. The blanks show how far offsets scatter,
// and cultures that were inoculated alike show how far the sum does. That tells what share of a well's departure from
// its fellows is its offset.

// strayInSpreads is how many standard deviations from its fellows a value must lie to be of another kind.
const strayInSpreads = 4

// deviations is a sum of squared deviations, with its degrees of freedom.
type deviations struct {
	sumSquares float64
	freedom    float64
}

func (s deviations) sd() float64 { return math.Sqrt(s.sumSquares / s.freedom) }

// sdOr returns the standard deviation or, if nothing measures it, a usual one.
func (s deviations) sdOr(usual float64) float64 {
	if s.freedom == 0 {
		return usual
	}
	return s.sd()
}

// logLikelihood returns that of a true variance, less a constant.
func (s deviations) logLikelihood(variance float64) float64 {
	return -(s.freedom*math.Log(variance) + s.sumSquares/variance) / 2
}

// pooledScatter returns the scatter of values about the means of their groups, without strays.
func pooledScatter(groups [][]float64) deviations {
	limit := strayLimit(groups)
	var s deviations
	for _, group := range groups {
		kept := withoutStrays(group, limit)
		mean := stats.Mean(kept)
		for _, v := range kept {
			s.sumSquares += (v - mean) * (v - mean)
		}
		s.freedom += float64(max(0, len(kept)-1))
	}
	return s
}

// strayLimit returns how far from the median of its group a value may lie. Too few values show no strays.
func strayLimit(groups [][]float64) float64 {
	const leastDifferences = 4
	var differences []float64
	for _, group := range groups {
		for i := 1; i < len(group); i++ {
			differences = append(differences, (group[i]-group[i-1])/math.Sqrt2)
		}
	}
	if len(differences) < leastDifferences {
		return math.Inf(1)
	}
	spread := smoothing.RobustSD(differences)
	if len(groups) == 1 { // its order may follow the plate, so that neighbours are alike
		spread = max(spread, stats.Spread(groups[0]))
	}
	return strayInSpreads * max(spread, usualError/2)
}

// withoutStrays returns the values that lie within a limit of their median, or all if that would leave none.
func withoutStrays(values []float64, limit float64) []float64 {
	median := stats.Median(values)
	kept := slice.Keep(values, func(v float64) bool { return math.Abs(v-median) <= limit })
	if len(kept) == 0 {
		return values
	}
	return kept
}

// fellows is cultures that were inoculated alike.
type fellows struct {
	name  string
	wells []*well
	// start is where they start, on average.
	start estimate
}

// offsetModel is what the starts of one medium's wells say of their offsets.
type offsetModel struct {
	groups []fellows
	// areReplicates is set if the groups come from the layout. Otherwise all the cultures are one group.
	areReplicates bool
	// strayLimit is how far from its group's start a well may lie.
	strayLimit float64
	// usualOffset is the standard deviation that offsets are expected to have, before the wells are seen.
	usualOffset float64
	// variance is that of the offsets.
	variance float64
	// share is the part of a well's departure from its fellows that is offset.
	share estimate
	// startVariance is that of a usual start within its group.
	startVariance float64
	// inoculumVariance is that of the inocula within a group.
	inoculumVariance float64
}

// modelOffsets weighs the starts of some cultures, and of the sterile wells whose mean start is the given level.
func (m *medium) modelOffsets(cultures []*well, level float64) offsetModel {
	model := offsetModel{usualOffset: usualError}
	if m.witness == byOption { // a user who gives one level expects it to suit the wells
		model.usualOffset /= 2
	}
	model.groups, model.areReplicates = findFellows(cultures, m.columns)
	startsOf := slice.Map(model.groups, func(f fellows) []float64 { return starts(surestAmong(f.wells)) })
	model.strayLimit = strayLimit(startsOf)
	within := pooledScatter(startsOf)
	inoculum := max(usualError, medianStart(cultures)-level)
	startError := stats.Median(slice.Map(cultures, (*well).startError))

	model.divide(pooledScatter([][]float64{starts(m.sterile)}), within, inoculum, startError)
	model.poolGroups(inoculum)
	return model
}

// surestAmong returns the wells whose start no precipitate has put in doubt, or all if there are none.
func surestAmong(wells []*well) []*well {
	if sure := slice.Keep(wells, func(w *well) bool { return w.offsetDoubt == 0 }); len(sure) > 0 {
		return sure
	}
	return wells
}

// findFellows groups the cultures by their conditions or, if those lack replicates, by their precultures. If the layout
// shows neither, they are all one group.
func findFellows(cultures []*well, columns []string) (groups []fellows, byLayout bool) {
	// It takes this many degrees of freedom within the groups to show their scatter.
	const leastFreedom = 4
	design := slice.Keep(columns, func(column string) bool {
		return role.Of(column) != role.Aside && !role.IsIdentifier(column) && !isTechnicalReplicate(column)
	})
	preculture := slice.Keep(design, func(column string) bool {
		return role.Of(column) != role.Treatment || role.IsInoculum(column)
	})
	for _, by := range [][]string{design, preculture} {
		groups = groupByValues(cultures, by)
		isDescribed := len(groups) > 1 || groups[0].name != ""
		if isDescribed && len(cultures)-len(groups) >= leastFreedom {
			return groups, true
		}
	}
	return []fellows{{wells: cultures}}, false
}

// groupByValues groups the wells that are equal in each of some columns.
func groupByValues(wells []*well, columns []string) []fellows {
	nameOf := func(w *well) string { return w.valuesIn(columns) }
	return slice.Map(slice.Group(wells, nameOf), func(group []*well) fellows {
		return fellows{name: nameOf(group[0]), wells: group}
	})
}

// isTechnicalReplicate reports whether a column numbers wells that may be of one preculture.
func isTechnicalReplicate(column string) bool {
	return role.Of(column) == role.Replicate && !strings.HasPrefix(strings.ToLower(column), "bio")
}

// valuesIn returns a key of the well's values in some layout columns. It is empty if they all are.
func (w *well) valuesIn(columns []string) string {
	values := slice.Map(columns, func(column string) string { return w.Sample.Meta[column] })
	return strings.TrimRight(strings.Join(values, "\n"), "\n")
}

// divide shares the scatter of the cultures' starts between offsets and inocula. It averages over all the ways to do
// so, each weighted by how usual it is, and by how well it explains the blanks and the cultures.
func (m *offsetModel) divide(ofSterile, ofCultures deviations, inoculum, startError float64) {
	const (
		// Inocula usually differ by these shares: between replicates, and between all the cultures of a plate.
		replicateShare = 0.08
		plateShare     = 0.25
		// Either scatter may well be e times its usual size, or an eth. The grid spans this many such factors each way.
		reach = 4
		step  = 0.25
	)
	usualInoculumSD := plateShare * inoculum
	if m.areReplicates {
		usualInoculumSD = replicateShare * inoculum
	}
	type division struct{ offsets, inocula, logWeight float64 }
	var divisions []division
	best := math.Inf(-1)
	noise := startError * startError
	for x := -float64(reach); x <= reach; x += step {
		offsets := m.usualOffset * m.usualOffset * math.Exp(2*x)
		for y := -float64(reach); y <= reach; y += step {
			inocula := usualInoculumSD * usualInoculumSD * math.Exp(2*y)
			fit := ofSterile.logLikelihood(offsets+noise/4) + ofCultures.logLikelihood(offsets+inocula+noise)
			divisions = append(divisions, division{offsets: offsets, inocula: inocula, logWeight: fit - (x*x+y*y)/2})
			best = max(best, fit-(x*x+y*y)/2)
		}
	}
	var total, squaredShare float64
	for _, d := range divisions {
		weight := math.Exp(d.logWeight - best)
		share := d.offsets / (d.offsets + d.inocula + noise)
		total += weight
		squaredShare += weight * share * share
		m.share.value += weight * share
		m.variance += weight * d.offsets
		m.inoculumVariance += weight * d.inocula
	}
	m.share.value /= total
	m.variance /= total
	m.inoculumVariance /= total
	m.startVariance = m.variance + m.inoculumVariance + noise
	m.share.se = math.Sqrt(max(0, squaredShare/total-m.share.value*m.share.value))
}

// poolGroups sets each group's start, drawn toward the mean of all by as much as their differences are owed to chance.
// It takes the typical inoculum.
func (m *offsetModel) poolGroups(inoculum float64) {
	// Conditions differ in their inocula by this share at least.
	const leastShare = 0.1
	means := make([]float64, len(m.groups))
	variances := make([]float64, len(m.groups))
	for g, group := range m.groups {
		kept := withoutStrays(starts(surestAmong(group.wells)), m.strayLimit)
		means[g] = stats.Mean(kept)
		variances[g] = m.startVariance / float64(len(kept))
	}
	n := float64(len(means))
	overall := stat.Mean(means, slice.Map(variances, func(variance float64) float64 { return 1 / variance }))
	between := leastShare * leastShare * inoculum * inoculum
	if n > 1 {
		// Few groups can look alike by luck, so their variance is taken at a standard error above what it seems.
		seen := stat.Variance(means, nil) * (1 + math.Sqrt(2/(n-1)))
		between = max(between, seen-stats.Mean(variances))
	}
	for g := range m.groups {
		own := between / (between + variances[g])
		m.groups[g].start = estimate{
			value: overall + own*(means[g]-overall),
			se:    math.Sqrt(variances[g] * (own + (1-own)/n)),
		}
	}
}
