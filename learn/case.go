package learn

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
)

// Case is a sample as a model saw it.
type Case struct {
	Sample curve.Sample
	// Flags has at most one that LeavesOut, and then no other.
	Flags []Flag
	// Novelty is the distance to the nearest training curve, where 1 is the most that counts as alike.
	// It is NaN for the training curves themselves, and for a sample that was left out.
	Novelty float64
}

// LeftOut reports whether the sample has no result.
func (c Case) LeftOut() bool { return slices.ContainsFunc(c.Flags, Flag.LeavesOut) }

// Flag says why a sample has no result, or why to doubt it.
type Flag int

// The flags, each of which has its Meaning. Those up to TooSparse leave a sample out.
const (
	NoChannel Flag = iota
	TooShort
	LongGap
	TooSparse
	Gap
	Sparse
	Spike
	Unlike
	Ambiguous
	flagCount
)

var flagTexts = [flagCount]struct {
	name    string
	meaning string
}{
	NoChannel: {
		name:    "no_channel",
		meaning: "It has no readings in one of the model's channels or conditions.",
	},
	TooShort: {
		name:    "too_short",
		meaning: "Its readings within the detector's range do not cover the times that the model uses.",
	},
	LongGap: {
		name:    "long_gap",
		meaning: "Its readings have a gap of over a quarter of those times.",
	},
	TooSparse: {
		name:    "too_sparse",
		meaning: "It was read too seldom for this model.",
	},
	Gap: {
		name: "gap",
		meaning: "A gap of over three intervals, or readings past the detector's range, " +
			"were bridged with a straight line.",
	},
	Sparse: {
		name:    "sparse",
		meaning: "It was read less often than the training curves, and filled in with straight lines.",
	},
	Spike: {
		name:    "spike",
		meaning: "A lone reading far from its neighbours was left out.",
	},
	Unlike: {
		name:    "unlike_training",
		meaning: "It is unlike every training curve, so any answer would be a guess.",
	},
	Ambiguous: {
		name:    "ambiguous",
		meaning: "The model cannot rule out a class besides the likeliest.",
	},
}

// String returns the flag as the tables spell it.
func (f Flag) String() string { return flagTexts[f].name }

// Meaning explains the flag in a sentence.
func (f Flag) Meaning() string { return flagTexts[f].meaning }

// LeavesOut reports whether a sample with the flag has no result.
func (f Flag) LeavesOut() bool { return f <= TooSparse }

// Flagged returns the ids of the cases that have each flag, indexed by the flag.
func Flagged(cases []Case) [][]string {
	ids := make([][]string, flagCount)
	for _, c := range cases {
		for _, flag := range c.Flags {
			ids[flag] = append(ids[flag], c.Sample.ID)
		}
	}
	return ids
}
