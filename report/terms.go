package report

import (
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// term is a word that a reader may not know, and its meaning in whole sentences.
type term struct {
	Word    string `json:"word"`
	Meaning string `json:"meaning"`
}

// entry is a term that the page explains wherever it uses it. The pattern matches a use.
type entry struct {
	term
	pattern *regexp.Regexp
}

func define(word, pattern, meaning string) entry {
	return entry{term: term{Word: word, Meaning: meaning}, pattern: regexp.MustCompile(pattern)}
}

var glossary = []entry{
	define("95% CI", `95% CI`,
		"The 95% confidence interval: the range of true values that the data leave plausible."),
	define("Adjusted P", `(?i)adjusted P`,
		"How often chance alone would give so large a difference, allowing for the number of "+
			"comparisons. Under 0.05 counts as a difference."),
	define("MIC", `\bMIC\b`,
		"The minimum inhibitory concentration: the lowest dose from which on nothing grew."),
	define("IC50", `\bIC50\b`,
		"The dose that halves growth."),
	define("EC50", `\bEC50\b`,
		"The dose that brings half of the whole rise in the response."),
	define("Fold change", `(?i)fold change`,
		"The response at a dose that saturates it, over the response at dose 0."),
	define("μmax", `μmax`,
		"The growth rate that ample nutrient would give."),
	define("Ks", `\bKs\b`,
		"Monod's constant: the dose of the nutrient that gives half of the maximum growth rate."),
	define("Ki", `\bKi\b`,
		"Haldane's constant: the higher dose at which too much of the nutrient has about halved the growth rate."),
	define("FIC index", `FIC index`,
		"The fractional inhibitory concentration index: the sum of two doses that together stop growth, each as a share "+
			"of its own MIC. Up to 0.5 is synergy, and above 4 antagonism."),
	define("Excess over Bliss", `over Bliss`,
		"How much more two drugs inhibit than they would if each acted on its own, with their effects multiplied."),
	define("MOI", `\bMOIs?\b`,
		"The multiplicity of infection: the number of phage for each cell at the start."),
	define("Virulence", `(?i)virulence`,
		"The share of the untreated culture's area under the curve that a phage takes away, from 0 to 1. The index is "+
			"its mean over the MOIs, and compares only between assays with the same MOIs."),
	define("False discovery rate", `false discovery rate|^q$`,
		"The share of the hits that are expected to be false. A condition's q is the lowest such rate at which it is a hit."),
	define("r", `\bwith r = |^r of `,
		"The correlation of forecasts with readings: 1 at best, and 0 if they are unrelated."),
	define("Lotka-Volterra model", `Lotka-Volterra`,
		"Equations in which each species' growth rate rises or falls in proportion to every species' density."),
	define("Ridge regression", `ridge regression`,
		"A forecast in which the effects of the conditions simply add up."),
	define("Gaussian process", `Gaussian process`,
		"A forecast from the curves of similar conditions, each weighted by how similar it is."),
	define("Cluster", `\bform \d+ clusters?`,
		"A group of curves of like shape."),
	define("Held out", `(?i)held[- ]out`,
		"Kept from the model while it learnt, so that the score is a fair test."),
	define("Accuracy", `an accuracy|^Accuracy`,
		"The share of the samples that were named correctly."),
	define("Balanced accuracy", `(?i)balanced accuracy`,
		"The mean of the classes' own accuracies, so that a rare class counts as much as a common one."),
	define("AUC", `\bAUC\b`,
		"How well the model ranks the samples of a class above the others: 0.5 by chance, and 1 at best."),
	define("R²", `R²`,
		"The share of the variation that is explained: 1 at best, and 0 for giving one constant value throughout."),
	define("ρ", `ρ`,
		"Spearman's rank correlation between predicted and observed: 0 by chance, and 1 at best."),
	define("Lineage", `(?i)\blineages?\b`,
		"A group of related strains. New strains may have relatives in training, and new lineages have none."),
	define("Mixed model", `mixed model`,
		"A test of whether a gene goes with the trait more than the strains' relatedness (their kinship) would explain."),
	define("Dilution", `within one dilution|dilutions? (higher|lower)`,
		"One twofold step in the MIC, such as from 4 to 8. Repeats of one test often differ by one."),
	define("Contig", `\bcontig's end`,
		"One piece of an assembled genome. What lies past its end is not known."),
	define("Gain", `a gain of|^Gain`,
		"The share of the mean curve's squared error that the model removes: 0 is no better, and 1 is perfect."),
	define("Band", `90% bands?`,
		"The range about a forecast that is meant to hold 90% of the readings."),
	define("Embedding", `(?i)\bembedd|autoencoder`,
		"A few numbers for each sample, from which a network (an autoencoder) can redraw its curves."),
	define("PCA", `\bPCA\b`,
		"Principal component analysis, the standard linear way to reduce curves to a few numbers."),
	define("Residual", `(?i)\bresidual\b`,
		"How badly a curve is redrawn from its embedding. 1 is as large as a typical curve's difference "+
			"from the mean curve."),
	define("Set of possible classes", `sets of possible classes`,
		"The classes that the model cannot rule out for a sample. Its prediction is sure only if there is just one."),
	define("Extra trees", `extra trees`,
		"A classifier of many decision trees, each of which asks random questions of a curve and votes for a class."),
	define("Landmark", `landmark curves`,
		"One of a random sample of the curves, which stands for the rest where they are too many to compare."),
	define("Novelty", `(?i)\bnovelty\b`,
		"The distance to the nearest sample in training. Above 1, a sample is unlike them all."),
	define("SHAP", `\bSHAP\b`,
		"The part of one strain's prediction that the model credits to one feature."),
	define("Finding", `first finding|^Finding$|each finding`,
		"A gene or variant that the model relies on, together with those that nearly always go with it."),
	define("Precision", `(?i)\bprecision\b`,
		"The share of the strains called resistant that are labelled so."),
	define("Recall", `(?i)\brecall\b`,
		"The share of the strains labelled resistant that were called so."),
	define("MAE", `\bMAE\b`,
		"The mean absolute error, in the trait's own units."),
	define("Noise ceiling", `(?i)noise ceiling`,
		"The best score that the scatter between replicates allows."),
	define("α", `(^|\s)α`,
		"How much the curves' slopes count beside their levels when two curves are compared, from 0 to 1."),
	define("Silhouette", `(?i)silhouette`,
		"How much closer curves lie to their own cluster than to the next, from −1 to 1."),
	define("ARI", `\bARI\b|Adjusted Rand`,
		"The adjusted Rand index, of how well two groupings agree: 0 by chance, and 1 if they match."),
	define("AMI", `\bAMI\b|Adjusted mutual`,
		"The adjusted mutual information, of how well two groupings agree: 0 by chance, and 1 if they match."),
	define("V-measure", `V-measure`,
		"A measure of how well two groupings agree, from 0 to 1."),
	define("Stability", `^Stability( of| \(0)`,
		"How well a cluster recurs when part of the curves is clustered afresh: 1 is always."),
	define("Ward distance", `Ward distance`,
		"How much the scatter within groups grows when two of them are joined."),
	define("Fold", `(?i)(^|[^-])\bfolds?\b($|[^ ]| [^c])`,
		"One of several rounds of testing, each of which holds out other samples."),
	define("Epoch", `\bepochs?\b`,
		"One pass of training over all the samples."),
	define("E*", `E\*`,
		"The effective dimension: how many numbers it takes to describe the curves."),
}

// termsIn returns the terms of the glossary that some texts use.
func termsIn(texts ...string) []term {
	used := slice.Keep(glossary, func(e entry) bool { return slices.ContainsFunc(texts, e.pattern.MatchString) })
	return slice.Map(used, func(e entry) term { return e.term })
}
