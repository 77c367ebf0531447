package assay

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
)

// DoseFlag is a remark on a series.
type DoseFlag int

// The remarks. Each one's Meaning explains it.
const (
	SkippedWell DoseFlag = iota
	ReplicatesDisagree
	DoseMissing
	NoControl
	ControlLeftOut
	ControlFailed
	NotBracketed
	FewDoses
	ResponseMissing
	PoorFit
	SeveralSkips
	Trailing
	SterilityFailed
	ControlLysed
	InhibitedWithout
	MediumUnknown
	NoResponse
	EC50Open
	FewRates
	NothingGrew
	NeedsCurves
)

// doseFlagTexts has each flag's name in tables, and its meaning.
var doseFlagTexts = [...]struct {
	name    string
	meaning curve.Message
}{
	SkippedWell: {
		name: "skipped_well",
		meaning: curve.Messagef("A well did not grow though one at a higher dose did. " +
			"The MIC is above the highest that grew."),
	},
	ReplicatesDisagree: {
		name:    "replicates_disagree",
		meaning: curve.Messagef("The replicates' MICs are more than two doses apart."),
	},
	DoseMissing: {
		name: "dose_missing",
		meaning: curve.Messagef("A replicate lacks the dose that would settle its MIC, which is then only a " +
			"bound. It counts only if all do."),
	},
	NoControl: {
		name: "no_control",
		meaning: curve.Messagef("No well has a dose of 0, so there is no IC50 or virulence. For an MIC, growth was " +
			"judged against the series' best well."),
	},
	ControlLeftOut: {
		name: "control_left_out",
		meaning: curve.Messagef("Some wells at dose 0 did not grow though others did, and were left out. " +
			"If they hold no cells, call them blank."),
	},
	ControlFailed: {
		name: "control_no_growth",
		meaning: curve.Messagef("The wells at dose 0 did not grow, so there is no MIC, IC50 or virulence. "+
			"If the doses are of a nutrient, give %v.", option.Agent.Set(Nutrient.String())),
	},
	NotBracketed: {
		name: "ic50_not_bracketed",
		meaning: curve.Messagef("The tested doses do not lie on both sides of half the control's response, so " +
			"there is no IC50."),
	},
	FewDoses: {
		name:    "too_few_doses",
		meaning: curve.Messagef("An IC50 or an EC50 needs three doses besides 0, and five wells."),
	},
	ResponseMissing: {
		name: "response_missing",
		meaning: curve.Messagef("Some wells have no value of the response, as after an overflow, or when a rate has " +
			"only a range. They were left out of the fit."),
	},
	PoorFit: {
		name:    "poor_fit",
		meaning: curve.Messagef("The curve explains under 80%% of the responses' variance."),
	},
	SeveralSkips: {
		name: "several_skips",
		meaning: curve.Messagef("Two or more wells of a replicate did not grow below one that did, so it has no MIC. " +
			"Repeat it."),
	},
	Trailing: {
		name: "trailing",
		meaning: curve.Messagef("A little growth persists over three doses or more. " +
			"For such drugs labs read the lowest dose that cuts growth by 80%%, if there is one. That is mic_80."),
	},
	SterilityFailed: {
		name: "sterility_failed",
		meaning: curve.Messagef("Something grew in a sterility control, so growth in other wells may be a " +
			"contaminant too. Repeat the series."),
	},
	ControlLysed: {
		name: "control_lysed",
		meaning: curve.Messagef("The controls lost over a third of their density by the end, " +
			"so wells that lysed alike were judged by their peak."),
	},
	InhibitedWithout: {
		name:    "no_growth_in_series",
		meaning: curve.Messagef("The other drug or treatment stops all growth by itself, so there is no IC50."),
	},
	MediumUnknown: {
		name: "medium_unknown",
		meaning: curve.Messagef("Nothing shows how much of a reading is medium, so there is no IC50. "+
			"The MIC is given only if it is the same whatever the medium reads. Give %v or %v.",
			option.Blank, option.Background),
	},
	NoResponse: {
		name:    "no_response",
		meaning: curve.Messagef("The response does not clearly rise with the dose, so there is no EC50."),
	},
	EC50Open: {
		name: "ec50_not_bracketed",
		meaning: curve.Messagef("The tested doses do not span the response's whole rise, so the EC50 has only a " +
			"limit. Test a wider range."),
	},
	FewRates: {
		name:    "too_few_rates",
		meaning: curve.Messagef("Monod's curve needs a growth rate at three doses above 0."),
	},
	NothingGrew: {
		name:    "nothing_grew",
		meaning: curve.Messagef("Nothing grew at any dose."),
	},
	NeedsCurves: {
		name: "needs_curves",
		meaning: curve.Messagef("A virulence index needs growth curves. For the lowest dose that kept a well clear, give %v.",
			option.Agent.Set(Drug.String())),
	},
}

// DoseFlags returns every DoseFlag, in order.
func DoseFlags() []DoseFlag {
	flags := make([]DoseFlag, len(doseFlagTexts))
	for i := range flags {
		flags[i] = DoseFlag(i)
	}
	return flags
}

func (f DoseFlag) String() string { return doseFlagTexts[f].name }

// Meaning explains the flag.
func (f DoseFlag) Meaning() curve.Message { return doseFlagTexts[f].meaning }

func (s *Series) flagIf(condition bool, flag DoseFlag) {
	if condition {
		s.Flags = append(s.Flags, flag)
	}
}
