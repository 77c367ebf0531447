package report

import (
	"slices"

	"github.com/auxo-bio/auxo/analysis"
)

// command is a kind of analysis, by its name on the command line. It decides which runs may share a folder.
type command string

const (
	analyzeCommand  command = "analyze"
	traitsCommand   command = "traits"
	doseCommand     command = "dose"
	reporterCommand command = "reporter"
	screenCommand   command = "screen"
	clusterCommand  command = "cluster"
	embedCommand    command = "embed"
	classifyCommand command = "classify"
	forecastCommand command = "forecast"
	inferCommand    command = "infer"
	genomeCommand   command = "genome"
	powerCommand    command = "power"
	predictCommand  command = "predict"
	simulateCommand command = "simulate"
)

var commands = []command{
	analyzeCommand, traitsCommand, doseCommand, reporterCommand, screenCommand, clusterCommand, embedCommand,
	classifyCommand, forecastCommand, inferCommand, genomeCommand, powerCommand, predictCommand, simulateCommand,
}

const modelName = "model.auxo"

// commandOf tells by a result's sections which command made it.
func commandOf(r *analysis.Result) command {
	_, trained := r.File(modelName)
	switch {
	case r.Doses != nil:
		return doseCommand
	case r.Screen != nil:
		return screenCommand
	case r.Reporters != nil:
		return reporterCommand
	case r.Growth != nil && (r.Clusters != nil || r.Embedding != nil):
		return analyzeCommand
	case r.Growth != nil:
		return traitsCommand
	case r.Clusters != nil:
		return clusterCommand
	case r.Embedding != nil && trained:
		return embedCommand
	case r.Classification != nil:
		return classifyCommand
	case r.Forecast != nil:
		return forecastCommand
	case r.Inference != nil && trained:
		return inferCommand
	case r.Genome != nil:
		return genomeCommand
	case r.Power != nil:
		return powerCommand
	case r.Simulation != nil || r.Pangenome != nil:
		return simulateCommand
	default:
		return predictCommand
	}
}

// isLasting reports whether one of the command's files is for later commands to read: a model, or simulated data.
func (c command) isLasting(name string) bool {
	isReport := name == PageName || name == RecordName || isFigure(name)
	return name == modelName || c == simulateCommand && !isReport
}

// optionalTables returns the tables that the command writes only with some options, and another command writes too.
func (c command) optionalTables() []string {
	ofTraits := []string{
		"fits.csv", "summary.csv", "comparisons.csv", "normalised.csv", "normalised_sd.csv", "normalised_wells.csv",
	}
	ofClusters := []string{"crosstab.csv", "stability.csv", "distances.csv"}
	switch c {
	case traitsCommand:
		return ofTraits
	case reporterCommand:
		return []string{"fits.csv", "summary.csv", "comparisons.csv"}
	case doseCommand, screenCommand:
		return []string{"reporter.csv", "reporter_wells.csv"}
	case clusterCommand:
		return ofClusters
	case analyzeCommand:
		return slices.Concat(ofTraits, ofClusters)
	default:
		return nil
	}
}
