package growth

import (
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Flags is a set of remarks on one culture's traits.
type Flags uint64

// The flags. Each one's Meaning explains it.
const (
	Blank Flags = 1 << iota
	BlankGrew
	NoData
	TooFewReadings
	NotDensity
	NoGrowth
	Drift
	NoWindow
	Imprecise
	BackgroundEstimated
	BackgroundSensitive
	BelowBlank
	InoculumUnseen
	StillGrowing
	Overflow
	Spike
	FitFailed
	FitUncertain
	SecondPhase
	EdgeEffect
	OddReplicate
	Jump
	Hump
	Condensation
	Precipitate
	NoOwnBlank
	LagImprecise
	Empty
	Endpoint
	Clear
	BlankStandIn
	MediumUnknown
	Lysis
)

// NoCulture holds the flags of the wells that are not counted as cultures.
const NoCulture = Blank | Empty

// Artefacts are the flags of what was removed from a well's readings.
const Artefacts = Spike | Jump | Hump | Condensation | Precipitate

// UnsureBackground holds the reasons why only limits are known of a well's background.
const UnsureBackground = BackgroundEstimated | BelowBlank | NoOwnBlank

// Faults are the flags that question a well, as opposed to those that describe it.
const Faults = BlankGrew | Drift | BackgroundSensitive | Overflow | SecondPhase | EdgeEffect | OddReplicate | Artefacts

// flagTexts has each flag's name in tables and its meaning, in the order of the flags.
var flagTexts = [...]struct {
	flag    Flags
	name    string
	meaning curve.Message
}{
	{
		flag:    Blank,
		name:    "blank",
		meaning: curve.Messagef("A blank: it has no rate or lag."),
	},
	{
		flag:    BlankGrew,
		name:    "blank_grew",
		meaning: curve.Messagef("This blank grew, and was left out of the background."),
	},
	{
		flag:    NoData,
		name:    "no_data",
		meaning: curve.Messagef("The curve has no readings."),
	},
	{
		flag:    TooFewReadings,
		name:    "too_few_readings",
		meaning: curve.Messagef("The curve has fewer than four readings, too few for any trait."),
	},
	{
		flag: NotDensity,
		name: "not_density",
		meaning: curve.Messagef("The channel is not an optical density, so it has no rate or lag. "+
			"If it does measure the cells, name it with %v and give %v.",
			option.Channel, option.AsGrowth),
	},
	{
		flag:    NoGrowth,
		name:    "no_growth",
		meaning: curve.Messagef("The curve shows no rise that counts as growth, so it has no rate or lag."),
	},
	{
		flag: Drift,
		name: "drift",
		meaning: curve.Messagef("The curve rose slowly in a straight line, as evaporation makes it. "+
			"To count that as growth, give %v.",
			option.MinRise),
	},
	{
		flag: NoWindow,
		name: "no_window",
		meaning: curve.Messagef("The curve rose, but no run of readings above the noise floor follows an " +
			"exponential, so it has no rate or lag."),
	},
	{
		flag:    Imprecise,
		name:    "rate_imprecise",
		meaning: curve.Messagef("The readings are too noisy or too few for one rate, so only its range is given."),
	},
	{
		flag: BackgroundEstimated,
		name: "background_estimated",
		meaning: curve.Messagef("With no blank, the readings show only limits for how much of the start is cells. "+
			"Name a well of sterile medium with %v, or give %v. If the data is already blanked, give %v.",
			option.Blank, option.Inoculum, option.Background.Set("none")),
	},
	{
		flag: BackgroundSensitive,
		name: "background_sensitive",
		meaning: curve.Messagef("The background is too uncertain for one rate, so only its range is given. " +
			"The steepest slope, max_slope, needs no background."),
	},
	{
		flag: BelowBlank,
		name: "below_blank",
		meaning: curve.Messagef("The cultures start below the blanks, or too close to them for how soon they grow. "+
			"So the blanks were not used for the rate. "+
			"Give %v, or blanks of the same medium and volume.",
			option.Inoculum),
	},
	{
		flag: InoculumUnseen,
		name: "inoculum_unseen",
		meaning: curve.Messagef("The starting density is too uncertain for one lag, so only its range is given. "+
			"Give %v, or compare half_rise_h.",
			option.Inoculum),
	},
	{
		flag: StillGrowing,
		name: "still_growing",
		meaning: curve.Messagef("The curve was still rising when the run ended, so yield and maximum are lower " +
			"bounds."),
	},
	{
		flag: Overflow,
		name: "overflow",
		meaning: curve.Messagef("Some readings were past the detector's range, so yield, maximum and area are " +
			"unknown."),
	},
	{
		flag:    Spike,
		name:    "spike",
		meaning: curve.Messagef("Isolated readings far from their neighbours were left out."),
	},
	{
		flag:    FitFailed,
		name:    "fit_failed",
		meaning: curve.Messagef("The model could not be fitted."),
	},
	{
		flag: FitUncertain,
		name: "fit_uncertain",
		meaning: curve.Messagef("The data do not settle the model's rate: its standard error is over half of it, " +
			"or unknown."),
	},
	{
		flag: SecondPhase,
		name: "second_phase",
		meaning: curve.Messagef("Growth paused and resumed. The rate is the faster phase's, and the lag the first one's. " +
			"Yield and area span both, and phases.csv has each."),
	},
	{
		flag: EdgeEffect,
		name: "edge_effect",
		meaning: curve.Messagef("The plate's outermost wells differ from the inner ones, as evaporation or " +
			"uneven warmth makes them."),
	},
	{
		flag: OddReplicate,
		name: "odd_replicate",
		meaning: curve.Messagef("The curve is far from its replicates on this plate. " +
			"It stays in all results unless the layout excludes it."),
	},
	{
		flag: Jump,
		name: "jump",
		meaning: curve.Messagef("The readings stepped up or down at once, as with a bubble or a restart. "+
			"The step was subtracted. If it is real, give %v.",
			option.KeepArtefacts),
	},
	{
		flag: Hump,
		name: "hump",
		meaning: curve.Messagef("The whole plate rose and fell again, as it can while it warms up. "+
			"That hump was subtracted, or else its readings were left out. If it is growth, give %v.",
			option.KeepArtefacts),
	},
	{
		flag: Condensation,
		name: "condensation",
		meaning: curve.Messagef("The first readings were high and soon fell, as when condensation clears. "+
			"That was subtracted, or else those readings were left out. If cells died, give %v.",
			option.KeepArtefacts),
	},
	{
		flag: Precipitate,
		name: "precipitate",
		meaning: curve.Messagef("The readings rose fastest at the very start and soon levelled off, "+
			"as when a precipitate forms. That rise was subtracted. If it is growth, give %v.",
			option.KeepArtefacts),
	},
	{
		flag: NoOwnBlank,
		name: "no_own_blank",
		meaning: curve.Messagef("The well's medium has no blank, and reads higher or lower than those that have. "+
			"Add a blank of that medium, or give %v.",
			option.Inoculum),
	},
	{
		flag:    LagImprecise,
		name:    "lag_imprecise",
		meaning: curve.Messagef("The start of growth was not seen well enough for one lag, so only its range is given."),
	},
	{
		flag: Empty,
		name: "empty",
		meaning: curve.Messagef("The layout leaves this well empty, and nothing grew in it. " +
			"It is not counted as a culture."),
	},
	{
		flag:    Endpoint,
		name:    "endpoint",
		meaning: curve.Messagef("The plate was read too seldom for curves, so it has no rate, lag, yield or area."),
	},
	{
		flag:    Clear,
		name:    "clear",
		meaning: curve.Messagef("The well reads no higher than its background, within the noise."),
	},
	{
		flag: BlankStandIn,
		name: "blank_stand_in",
		meaning: curve.Messagef("There is no clean blank, so the clearest wells gave the medium's reading. "+
			"If those are turbid, give %v.",
			option.Background),
	},
	{
		flag: MediumUnknown,
		name: "medium_unknown",
		meaning: curve.Messagef("Nothing shows how much of the reading is medium, so there is no final density. "+
			"Name a well of sterile medium with %v, or give %v.",
			option.Blank, option.Background),
	},
	{
		flag: Lysis,
		name: "lysis",
		meaning: curve.Messagef("The culture lysed: it lost half of its density, or a fifth of it quickly. " +
			"The yield is that of its highest point."),
	},
}

// OfPlate returns the flags that most of a plate's cultures have. Those describe the plate, and single out no well.
func OfPlate(traits []Traits) Flags {
	all := slice.Map(traits, func(t Traits) Flags { return t.Flags })
	cultures := slice.Keep(all, func(flags Flags) bool { return !flags.has(NoCulture) })
	var shared Flags
	for _, about := range flagTexts {
		having := 0
		for _, flags := range cultures {
			if flags.has(about.flag) {
				having++
			}
		}
		if IsMostOfPlate(having, len(cultures)) {
			shared |= about.flag
		}
	}
	return shared
}

// IsMostOfPlate reports whether some of a plate's cultures are so many that they stand for the plate.
func IsMostOfPlate(some, cultures int) bool {
	const (
		// Fewer cultures than this are quickly named.
		leastCultures = 12
		leastShare    = 2.0 / 3
	)
	return cultures >= leastCultures && float64(some) >= leastShare*float64(cultures)
}

// has reports whether the set holds any of the given flags.
func (f Flags) has(flags Flags) bool { return f&flags != 0 }

// Each returns the set's flags one by one.
func (f Flags) Each() []Flags {
	var each []Flags
	for _, about := range flagTexts {
		if f.has(about.flag) {
			each = append(each, about.flag)
		}
	}
	return each
}

// String returns the flags' names, joined by semicolons.
func (f Flags) String() string {
	var names []string
	for _, about := range flagTexts {
		if f.has(about.flag) {
			names = append(names, about.name)
		}
	}
	return strings.Join(names, ";")
}

// Meaning explains the flags in sentences.
func (f Flags) Meaning() curve.Message {
	var meanings []curve.Message
	for _, about := range flagTexts {
		if f.has(about.flag) {
			meanings = append(meanings, about.meaning)
		}
	}
	return curve.JoinMessages(meanings, " ")
}
