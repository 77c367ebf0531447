package app

import (
	"strings"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
)

// labels has the name in the app of each option that its own name would not explain.
var labels = map[option.Option]string{
	SavedModel:           "Saved model",
	SimulatedModel:       "Model",
	option.At:            "Time of the output",
	option.Lowest:        "Lowest first",
	option.Members:       "Number of species",
	option.Next:          "Number to measure next",
	option.Output:        "Rank by",
	option.Scale:         "Scale of the readings",
	option.Share:         "Shared parameters",
	Files:                "Other files",
	option.Advantage:     "Effect sizes",
	option.Agent:         "The doses are of",
	option.AsGrowth:      "The signal measures cells",
	option.FDR:           "False discovery rate",
	option.HalfLife:      "Half-life of the protein",
	option.Maturation:    "Maturation half-time",
	option.Negative:      "Unlabelled cells",
	option.Signal:        "Reporter's channel",
	option.Alpha:         "Weight of slopes",
	option.Blank:         "More blanks",
	option.By:            "Columns of a condition",
	option.Clinical:      "Labels of S, I and R",
	option.Covariate:     "Further columns to allow for",
	option.GFF:           "Annotations (GFF3)",
	option.Known:         "Known resistance genes",
	option.Channels:      "Network width",
	option.Condition:     "Channel of each condition",
	option.Decimal:       "Decimal mark",
	option.Dim:           "Dimensions",
	option.Dose:          "Column of doses",
	option.Features:      "Genes or variants",
	option.Figures:       "Figure formats",
	option.Fit:           "Further models",
	option.From:          "Forecast from",
	option.Group:         "Independent groups",
	option.ID:            "Columns that name a curve",
	option.Join:          "Join wells across",
	option.K:             "Number of clusters",
	option.KeepArtefacts: "Keep artefacts",
	option.Label:         "Label column",
	option.Method:        "Method for the rate",
	option.MinRise:       "Least rise",
	option.N:             "Numbers of strains",
	option.PCA:           "Principal components",
	option.SD:            "Standard deviations",
	option.Since:         "Start time",
	option.Stitch:        "Join interrupted runs",
	option.Strain:        "Column of strains",
	option.Top:           "Number of findings",
	option.Trait:         "Only this trait",
	option.Until:         "End time",
	option.Validate:      "Validation",
	option.Where:         "Only these samples",
	option.Window:        "Largest shift in time",
	option.YieldAt:       "Time of the set-time yield",
}

// Label returns an option's name in the app.
func Label(o option.Option) string {
	if label, found := labels[o]; found {
		return label
	}
	words := strings.ReplaceAll(string(o), "-", " ")
	return text.Capitalised(words)
}

// Wording names a setting as the app's forms do.
func Wording(s option.Setting) string {
	if s.Option == "" {
		return "the folder"
	}
	if s.Value == "" {
		return "“" + Label(s.Option) + "”"
	}
	return "“" + Label(s.Option) + ": " + s.Value + "”"
}
