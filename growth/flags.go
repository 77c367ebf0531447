package growth

import "strings"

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

var flagTexts = [...]struct{ name, meaning string }{
	{"blank", "A blank: it has no rate or lag."},
	{"blank_grew", "This blank grew, and was left out of the background."},
	{"no_data", "The curve has no readings."},
	{"too_few_readings", "The curve has fewer than four readings, too few for any trait."},
	{"not_density", "The channel is not an optical density, so it has no rate or lag. Name it with --channel to get them."},
	{"no_growth", "The curve shows no rise that counts as growth, so it has no rate or lag."},
	{"drift", "The curve rose slowly in a straight line, as evaporation makes it. To count that as growth, give --min-rise."},
	{"no_window", "The curve rose, but no run of readings above the noise floor follows an exponential, so it has no rate or lag."},
	{"rate_imprecise", "The rate's standard error is over 10% of it."},
	{"background_estimated", "With no blank or sterile well, the background comes from the curve's own shape. Rate and lag can be off by a third or more, above all after a heavy inoculum. Give --blank, --inoculum or --background (none, if the readings are already blanked)."},
	{"background_sensitive", "Another fair choice of blank or background changes the rate by over 25%. Check the blanks, or give --blank or --background."},
	{"below_blank", "The well starts below the background. For the rate alone, its own first readings were taken as zero."},
	{"inoculum_unseen", "The starting density is within the noise, so the lag cannot be told. Give --inoculum, or compare half_rise_h."},
	{"still_growing", "The curve was still rising when the run ended, so yield and maximum are lower bounds."},
	{"overflow", "Some readings were past the detector's range, so yield, maximum and area are unknown."},
	{"spike", "Isolated readings far from their neighbours were left out."},
	{"fit_failed", "The model could not be fitted."},
	{"fit_uncertain", "The data do not settle the model's rate: its standard error is over half of it, or unknown."},
	{"second_phase", "Growth paused and resumed. The rate is the faster phase's, and yield and area span both."},
	{"edge_effect", "The plate's outermost wells differ from the inner ones, as evaporation or uneven warmth makes them."},
	{"odd_replicate", "The curve is far from its replicates on this plate. It stays in all results unless the layout excludes it."},
	{"jump", "The readings step up or down at once and stay there for a while, as with a bubble or a restart. Any trait may be off."},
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
func (f Flags) String() string { return f.join(";", func(i int) string { return flagTexts[i].name }) }

// Meaning explains the flags in sentences.
func (f Flags) Meaning() string {
	return f.join(" ", func(i int) string { return flagTexts[i].meaning })
}

func (f Flags) join(sep string, text func(i int) string) string {
	var parts []string
	for i := range flagTexts {
		if f&(1<<i) != 0 {
			parts = append(parts, text(i))
		}
	}
	return strings.Join(parts, sep)
}
