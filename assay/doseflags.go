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
		meaning: curve.Messagef("No well has a dose of 0, so there is no IC50, and growth was judged against the " +
			"series' best well."),
	},
	ControlLeftOut: {
		name: "control_left_out",
		meaning: curve.Messagef("Some wells at dose 0 did not grow though others did, and were left out. " +
			"If they hold no cells, call them blank."),
	},
	ControlFailed: {
		name: "control_no_growth",
		meaning: curve.Messagef("The wells at dose 0 did not grow, or had lysed by the end (try %v), so there is "+
			"no MIC or IC50.",
			option.Until),
	},
	NotBracketed: {
		name: "ic50_not_bracketed",
		meaning: curve.Messagef("The tested doses do not lie on both sides of half the control's response, so " +
			"there is no IC50."),
	},
	FewDoses: {
		name:    "too_few_doses",
		meaning: curve.Messagef("An IC50 needs three doses besides 0, and five wells."),
	},
	ResponseMissing: {
		name: "response_missing",
		meaning: curve.Messagef("Some wells have no response, as after an overflow, and were left out of the " +
			"IC50."),
	},
	PoorFit: {
		name:    "poor_fit",
		meaning: curve.Messagef("The curve explains under 80%% of the responses' variance."),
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
