package assay

import (
	"math"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Kind is what the doses of a series are of. It decides what is measured.
type Kind int

// The kinds.
const (
	// AutoKind goes by the name of the column of doses, and then by how growth changes with them.
	AutoKind Kind = iota
	// Drug has an MIC and an IC50.
	Drug
	// Nutrient has an EC50, and Monod's constants.
	Nutrient
	// Inducer has an EC50 and a fold change, or an IC50 if it represses.
	Inducer
	// Phage has multiplicities of infection for its doses, and a virulence index.
	Phage
)

// Kinds returns every Kind.
func Kinds() []Kind { return []Kind{AutoKind, Drug, Nutrient, Inducer, Phage} }

func (k Kind) String() string { return [...]string{"auto", "drug", "nutrient", "inducer", "phage"}[k] }

// These match the name of an agent, or a word in it.
var (
	inducerWord  = wordPattern(`inducer|iptg|atc|ahl`)
	phageWord    = wordPattern(`moi|multiplicity|pfu|phage`)
	nutrientWord = wordPattern(`nutrient|substrate|glucose|sugar|carbon|nitrogen`)
	// drugStem has the stems that the common antimicrobials' names share.
	drugStem = regexp.MustCompile(
		`(?i)drug|antibiotic|cillin|m[iy]cin|oxacin|cycline|penem|^ce(f|ph)|conazole|phenicol|fungin`)
	// chemicalUnit matches a unit of mass or of moles, which no phage is counted in.
	chemicalUnit = regexp.MustCompile(`(?i)^[mnuµ]?(g|m|mol)(/|$)`)
)

func wordPattern(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(` + words + `)s?([^a-z]|$)`)
}

// chooseKinds gives each series its kind: the one that was asked for, or else the likeliest.
func (r *doseRun) chooseKinds(asked Kind) {
	for _, s := range r.Series {
		s.Kind = asked
		if s.Kind == AutoKind {
			s.Kind = r.likeliestKind(s)
		}
	}
	// A strain that cannot use a nutrient has no MIC of it either.
	isOf := func(kind Kind) func(*Series) bool { return func(s *Series) bool { return s.Kind == kind } }
	for _, ofAgent := range slice.Group(r.Series, func(s *Series) string { return r.AgentOf(s).Name }) {
		seemsNutrient := slices.ContainsFunc(ofAgent, isOf(Nutrient)) || nutrientWord.MatchString(r.AgentOf(ofAgent[0]).Name)
		kind := Drug
		if seemsNutrient && !slices.ContainsFunc(ofAgent, isOf(Drug)) {
			kind = Nutrient
		}
		for _, s := range slice.Keep(ofAgent, isOf(AutoKind)) {
			s.Kind = kind
		}
	}
}

// likeliestKind returns AutoKind if growth neither rises nor falls with the dose, and nothing else tells. A nutrient's
// word within a longer name tells less than growth does, since deoxyglucose and nitrogen mustard are poisons.
func (r *doseRun) likeliestKind(s *Series) Kind {
	agent := r.AgentOf(s)
	switch {
	case r.response.IsOfReporter() || inducerWord.MatchString(agent.Name):
		return Inducer
	case phageWord.MatchString(r.Agent().Name) && !chemicalUnit.MatchString(agent.Unit):
		return Phage
	case agent.Name != "" && nutrientWord.FindString(agent.Name) == agent.Name:
		return Nutrient
	case drugStem.MatchString(agent.Name) || r.growthFalls(s):
		return Drug
	case len(s.untreated) == 0 && r.growthRises(s): // with a second drug, the first may only be undoing its effect
		return Nutrient
	default:
		return AutoKind
	}
}

// growthFalls reports whether a culture grows well without the agent, and far less at its highest dose.
func (r *doseRun) growthFalls(s *Series) bool {
	const (
		// The highest dose leaves less than this share of the controls' growth.
		mostKept = 0.5
		// The controls have this share of the best dose's growth, which is more than an inoculum carries over.
		leastOfBest = 1.0 / 3
	)
	amounts := r.meansOf(s, amountOfGrowth)
	if !r.anyGrew(slice.Keep(s.Wells, r.isControl)) || len(amounts) < 2 {
		return false
	}
	return amounts[len(amounts)-1] < mostKept*amounts[0] && amounts[0] >= leastOfBest*slices.Max(amounts)
}

// amountOfGrowth returns a well's area or, if it has none, its rise.
func amountOfGrowth(t growth.Traits) float64 {
	if t.Flags&growth.Endpoint != 0 {
		return t.Rise
	}
	return t.NetArea
}

func (r *doseRun) anyGrew(wells []int) bool { return slices.ContainsFunc(wells, r.design.showsGrowth) }

// showsGrowth reports whether a well rose beyond its noise.
func (d *Design) showsGrowth(well int) bool {
	t := d.Traits[well]
	return t.Flags&(growth.NoGrowth|growth.Clear|growth.MediumUnknown) == 0 && !lacksReadings(t)
}

// meansOf returns the mean of a value at each of a series' doses that has one, from the lowest.
func (r *doseRun) meansOf(s *Series, of func(growth.Traits) float64) []float64 {
	valueOf := func(i int) float64 { return of(r.design.Traits[i]) }
	wells := slice.Keep(s.Wells, func(i int) bool { return !math.IsNaN(valueOf(i)) })
	_, means := doseResponses{doses: slice.Pick(r.Doses, wells), responses: slice.Map(wells, valueOf)}.levels()
	return means
}

// growthRises reports whether a series grows clearly more at some dose than at its lowest ones. One low level is not
// enough, since that may be a control that failed.
func (r *doseRun) growthRises(s *Series) bool {
	const (
		// A low level has less than this share of the best one's growth.
		lowShare = 2.0 / 3
		leastLow = 2
		// Where the highest dose leaves less than this share, a drug's skipped well is as likely, so it takes one more.
		stoppedShare = 0.2
	)
	if !r.anyGrew(slice.Keep(s.Wells, r.isDosed)) {
		return false
	}
	rises := func(means []float64) bool {
		if len(means) <= leastLow {
			return false
		}
		best, needed := slices.Max(means), leastLow
		if means[len(means)-1] < stoppedShare*best {
			needed++
		}
		return best > 0 && slices.IndexFunc(means, func(mean float64) bool { return mean >= lowShare*best }) >= needed
	}
	return rises(r.meansOf(s, amountOfGrowth)) || rises(r.meansOf(s, func(t growth.Traits) float64 { return t.Rise }))
}

// analyseByKind measures a series that is not of a drug.
func (r *doseRun) analyseByKind(s *Series) {
	s.Grew = slice.Map(s.Wells, r.design.showsGrowth)
	switch {
	case s.Kind == Phage:
		r.findVirulence(s)
	case !r.anyGrew(s.Wells) && !r.response.IsOfReporter(): // resting cells can still be induced
		s.Flags = append(s.Flags, NothingGrew)
	case s.Kind == Inducer && !r.responseRises(s) && slices.ContainsFunc(s.Wells, r.isControl):
		r.findIC50(s)
	default:
		r.findEC50(s)
	}
	if s.Kind == Nutrient && r.needsTheAgent(s) {
		r.findMonod(s)
	}
}

// needsTheAgent reports whether a culture has curves, and grows little without the agent, as Monod's curve assumes.
func (r *doseRun) needsTheAgent(s *Series) bool {
	// What the inoculum brings with it gives less than this share of the best growth.
	const mostCarriedOver = 0.25
	if r.design.IsEndpoint() || !r.anyGrew(s.Wells) {
		return false
	}
	best := r.yardstickOf(r.bestAmong(s.Wells)).rise
	return r.yardstickOf(slice.Keep(s.Wells, r.isControl)).rise <= mostCarriedOver*best
}
