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
const Faults = BlankGrew | Drift | BackgroundSensitive | Overflow | Spike | SecondPhase | EdgeEffect | OddReplicate | Jump

var flagTexts = [...]struct {
	name    string
	meaning curve.Message
}{
	{"blank", curve.Messagef("A blank: it has no rate or lag.")},
	{"blank_grew", curve.Messagef("This blank grew, and was left out of the background.")},
	{"no_data", curve.Messagef("The curve has no readings.")},
	{"too_few_readings", curve.Messagef("The curve has fewer than four readings, too few for any trait.")},
	{"not_density", curve.Messagef("The channel is not an optical density, so it has no rate or lag. Name it with %v to get them.", option.Channel)},
	{"no_growth", curve.Messagef("The curve shows no rise that counts as growth, so it has no rate or lag.")},
	{"drift", curve.Messagef("The curve rose slowly in a straight line, as evaporation makes it. To count that as growth, give %v.", option.MinRise)},
	{"no_window", curve.Messagef("The curve rose, but no run of readings above the noise floor follows an exponential, so it has no rate or lag.")},
	{"rate_imprecise", curve.Messagef("The rate's standard error is over 10%% of it.")},
	{"background_estimated", curve.Messagef("With no blank or sterile well, the background comes from the curve's own shape. Rate and lag can be off by a third or more, above all after a heavy inoculum. Give %v, %v or %v (none, if the readings are already blanked).", option.Blank, option.Inoculum, option.Background)},
	{"background_sensitive", curve.Messagef("Another fair choice of blank or background changes the rate by over 25%%. Check the blanks, or give %v or %v.", option.Blank, option.Background)},
	{"below_blank", curve.Messagef("The well starts below the background. For the rate alone, its own first readings were taken as zero.")},
	{"inoculum_unseen", curve.Messagef("The starting density is within the noise, so the lag cannot be told. Give %v, or compare half_rise_h.", option.Inoculum)},
	{"still_growing", curve.Messagef("The curve was still rising when the run ended, so yield and maximum are lower bounds.")},
	{"overflow", curve.Messagef("Some readings were past the detector's range, so yield, maximum and area are unknown.")},
	{"spike", curve.Messagef("Isolated readings far from their neighbours were left out.")},
	{"fit_failed", curve.Messagef("The model could not be fitted.")},
	{"fit_uncertain", curve.Messagef("The data do not settle the model's rate: its standard error is over half of it, or unknown.")},
	{"second_phase", curve.Messagef("Growth paused and resumed. The rate is the faster phase's, and yield and area span both.")},
	{"edge_effect", curve.Messagef("The plate's outermost wells differ from the inner ones, as evaporation or uneven warmth makes them.")},
	{"odd_replicate", curve.Messagef("The curve is far from its replicates on this plate. It stays in all results unless the layout excludes it.")},
	{"jump", curve.Messagef("The readings step up or down at once and stay there for a while, as with a bubble or a restart. Any trait may be off.")},
}

// Each returns the set's flags one by one.
func (f Flags) Each() []Flags {
	var each []Flags
	for i := range flagTexts {
		if f&(1<<i) != 0 {
			each = append(each, 1<<i)
		}
	}
	return each
}

// String returns the flags' names, joined by semicolons.
func (f Flags) String() string {
	var names []string
	for i, about := range flagTexts {
		if f&(1<<i) != 0 {
			names = append(names, about.name)
		}
	}
	return strings.Join(names, ";")
}

// Meaning explains the flags in sentences.
func (f Flags) Meaning() curve.Message {
	var meanings []curve.Message
	for i, about := range flagTexts {
		if f&(1<<i) != 0 {
			meanings = append(meanings, about.meaning)
		}
	}
	return curve.JoinMessages(meanings, " ")
}
