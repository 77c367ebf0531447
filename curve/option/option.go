// Package option names the options that a message can ask a user to set.
//
// The library does not know how its user sets an option: by a flag, a form or a struct's field. So a message holds
// a Setting, and each front end puts that in its own words with a Wording.
package option

import (
	"strconv"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

// Option is the lasting name of an option, under which the manual lists it.
type Option string

// The options for reading files.
const (
	Decimal    Option = "decimal"
	ID         Option = "id"
	Interval   Option = "interval"
	Layout     Option = "layout"
	Pause      Option = "pause"
	Sheet      Option = "sheet"
	Stitch     Option = "stitch"
	TimeColumn Option = "time-column"
	TimeUnit   Option = "time-unit"
	Wells      Option = "wells"
)

// The options that choose samples and readings, and what to subtract from them.
const (
	Background    Option = "background"
	Blank         Option = "blank"
	Calibration   Option = "calibration"
	Channel       Option = "channel"
	Inoculum      Option = "inoculum"
	KeepArtefacts Option = "keep-artefacts"
	Since         Option = "since"
	MinRise       Option = "min-rise"
	Until         Option = "until"
	Where         Option = "where"
)

// The options for traits, replicates, controls, doses, screens and reporters.
const (
	Agent      Option = "agent"
	AsGrowth   Option = "as-growth"
	FDR        Option = "fdr"
	HalfLife   Option = "half-life"
	Maturation Option = "maturation"
	Negative   Option = "negative"
	Signal     Option = "signal"
	By         Option = "by"
	Control    Option = "control"
	Dose       Option = "dose"
	Fit        Option = "fit"
	Group      Option = "group"
	Method     Option = "method"
	NoiseFloor Option = "noise-floor"
	Normalise  Option = "normalise"
	Response   Option = "response"
	Threshold  Option = "threshold"
	YieldAt    Option = "yield-at"
)

// The options for clusters and for learning from curves.
const (
	Alpha       Option = "alpha"
	Batch       Option = "batch"
	Channels    Option = "channels"
	Condition   Option = "condition"
	Cost        Option = "cost"
	Depth       Option = "depth"
	Dim         Option = "dim"
	Encoder     Option = "encoder"
	Epochs      Option = "epochs"
	Floor       Option = "floor"
	From        Option = "from"
	Join        Option = "join"
	K           Option = "k"
	Label       Option = "label"
	Memory      Option = "memory"
	Landmarks   Option = "landmarks"
	Distances   Option = "distances"
	Model       Option = "model"
	Lowest      Option = "lowest"
	Metabolite  Option = "metabolite"
	Next        Option = "next"
	Output      Option = "output"
	At          Option = "at"
	Scale       Option = "scale"
	Share       Option = "share"
	Species     Option = "species"
	Simulations Option = "simulations"
	Transform   Option = "transform"
	Validate    Option = "validate"
	Window      Option = "window"
)

// The options for genomes.
const (
	Advantage     Option = "advantage"
	Breakpoints   Option = "breakpoints"
	Clinical      Option = "clinical"
	Covariate     Option = "covariate"
	Curves        Option = "curves"
	GFF           Option = "gff"
	Known         Option = "known"
	Features      Option = "features"
	Gain          Option = "gain"
	Gene          Option = "gene"
	Genes         Option = "genes"
	LearningCurve Option = "learning-curve"
	Lineages      Option = "lineages"
	Origins       Option = "origins"
	PCA           Option = "pca"
	Protocol      Option = "protocol"
	Repeats       Option = "repeats"
	Resistant     Option = "resistant"
	SameRun       Option = "same-run"
	SD            Option = "sd"
	Strain        Option = "strain"
	Top           Option = "top"
	Trait         Option = "trait"
	Traits        Option = "traits"
	Trees         Option = "trees"
)

// The options for simulations, templates and the run itself.
const (
	Figures      Option = "figures"
	FigureColour Option = "figure-colour"
	FigureHide   Option = "figure-hide"
	FigureHeight Option = "figure-height"
	FigureLabel  Option = "figure-label"
	FigureOrder  Option = "figure-order"
	FigureWidth  Option = "figure-width"
	Grids        Option = "grids"
	Members      Option = "members"
	N            Option = "n"
	Noise        Option = "noise"
	Out          Option = "out"
	Parameters   Option = "parameters"
	Part         Option = "part"
	Points       Option = "points"
	Vary         Option = "vary"
	Work         Option = "work"
)

// Setting is an option as a message mentions it.
type Setting struct {
	Option Option `json:"option"`
	// Value is what the message suggests, or is empty if it only names the option.
	Value string `json:"value,omitempty"`
	// Choices lists the values that the user could give here, if they are known. A Wording does not spell them out.
	Choices []string `json:"choices,omitempty"`
}

// Set returns the option with a suggested value.
func (o Option) Set(value string) Setting { return Setting{Option: o, Value: value} }

// SetTime returns the option with a length of time as its suggested value, such as 90m. The amount is rounded to the
// given significant digits, and has no exponent, which an option's time cannot have.
func (o Option) SetTime(amount float64, digits int, unit string) Setting {
	return o.Set(strconv.FormatFloat(stats.Round(amount, digits), 'f', -1, 64) + unit)
}

// Among returns the option with the values that the user could give.
func (o Option) Among(choices ...string) Setting { return Setting{Option: o, Choices: choices} }

// Among returns the setting with the values that the user could give.
func (s Setting) Among(choices ...string) Setting {
	s.Choices = choices
	return s
}

// String names the option in Plain words.
func (o Option) String() string { return Plain(Setting{Option: o}) }

// String names the setting in Plain words.
func (s Setting) String() string { return Plain(s) }

// Wording is a front end's way to name a setting within a sentence.
type Wording func(Setting) string

// Plain is the wording that suits any front end: "time-unit", or with a value "time-unit=h".
// Like a flag, it reads as a name, so that one sentence serves both.
func Plain(s Setting) string {
	if s.Value == "" {
		return strconv.Quote(string(s.Option))
	}
	return strconv.Quote(string(s.Option) + "=" + s.Value)
}

// AsFlag is the wording of the command line and of the manual, such as: --time-unit h.
// A value is quoted where a shell would need that.
func AsFlag(s Setting) string {
	flag := "--" + string(s.Option)
	if s.Option == Out {
		flag = "-o" // as every example has it
	}
	switch {
	case s.Value == "":
		return flag
	case s.Option == Stitch: // this flag can stand alone, so a value must be attached
		return flag + "=" + text.ShellWord(s.Value)
	default:
		return flag + " " + text.ShellWord(s.Value)
	}
}
