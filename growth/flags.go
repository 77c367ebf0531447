package growth

import (
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
)

// Flags is a set of remarks on one culture's traits.
type Flags uint32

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
)

// Faults are the flags that question a well, as opposed to those that describe it.
const Faults = BlankGrew | Drift | BackgroundSensitive | Overflow | Spike | SecondPhase | EdgeEffect | OddReplicate |
	Jump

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
			"Name it with %v to get them.",
			option.Channel),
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
		meaning: curve.Messagef("The rate's standard error is over 10%% of it."),
	},
	{
		flag: BackgroundEstimated,
		name: "background_estimated",
		meaning: curve.Messagef("With no blank or sterile well, the background comes from the curve's own shape. "+
			"Rate and lag can be off by a third or more, above all after a heavy inoculum. "+
			"Give %v, %v or %v (none, if the readings are already blanked).",
			option.Blank, option.Inoculum, option.Background),
	},
	{
		flag: BackgroundSensitive,
		name: "background_sensitive",
		meaning: curve.Messagef("Another fair choice of blank or background changes the rate by over 25%%. "+
			"Check the blanks, or give %v or %v.",
			option.Blank, option.Background),
	},
	{
		flag: BelowBlank,
		name: "below_blank",
		meaning: curve.Messagef("The well starts below the background. " +
			"For the rate alone, its own first readings were taken as zero."),
	},
	{
		flag: InoculumUnseen,
		name: "inoculum_unseen",
		meaning: curve.Messagef("The starting density is within the noise, so the lag cannot be told. "+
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
		meaning: curve.Messagef("Growth paused and resumed. The rate is the faster phase's, and yield and area " +
			"span both."),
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
		meaning: curve.Messagef("The readings step up or down at once and stay there for a while, as with a " +
			"bubble or a restart. Any trait may be off."),
	},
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
