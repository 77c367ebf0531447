package analysis

import (
	"slices"

	"github.com/auxo-bio/auxo/learn"
)

// The methods here name the files that an analysis writes whatever its input holds. With them, report.CheckFolder
// can refuse a folder before the work. A file that depends on the input is checked only when it is written.

// CertainFiles names the files that Traits is sure to write.
func (o TraitsOptions) CertainFiles() []string {
	return slices.Concat(o.Measuring.certainFiles(), o.Comparing.certainFiles())
}

// CertainFiles names the files that Analyze is sure to write. Some curves give no clusters and no embedding.
func (o AnalyzeOptions) CertainFiles() []string {
	return slices.Concat(o.Measuring.certainFiles(), o.Comparing.certainFiles())
}

// CertainFiles names the files that Dose is sure to write. A plate with few readings has no traits.
func (o DoseOptions) CertainFiles() []string {
	names := []string{"dose.csv", "dose_replicates.csv", "dose_wells.csv"}
	if o.Partner != "" {
		names = append(names, "synergy.csv", "synergy_pairs.csv")
	}
	return append(names, o.Expressing.certainFiles()...)
}

// CertainFiles names the files that Reporter is sure to write.
func (o ReporterOptions) CertainFiles() []string {
	return append(o.Measuring.certainFiles(), o.Expressing.certainFiles()...)
}

// CertainFiles names the files that RunScreen is sure to write.
func (o ScreenOptions) CertainFiles() []string {
	return slices.Concat([]string{"screen.csv"}, o.Measuring.certainFiles(), o.Expressing.certainFiles())
}

// CertainFiles names the files that Cluster is sure to write.
func (o ClusterOptions) CertainFiles() []string {
	names := []string{"clusters.csv", "sweep.csv", "tree.nwk"}
	if o.Clustering.Distances {
		names = append(names, "distances.csv")
	}
	return names
}

// CertainFiles names the files that Embed is sure to write.
func (o EmbedOptions) CertainFiles() []string {
	scored := ifValidated(o.Learning.Validation.Scheme, "scores.csv")
	return append(scored, modelFileName, "embedding.csv", "denoised.csv")
}

// CertainFiles names the files that Classify is sure to write.
func (o ClassifyOptions) CertainFiles() []string {
	scored := ifValidated(o.Learning.Validation.Scheme, "predictions.csv", "scores.csv", "confusion.csv")
	return append(scored, modelFileName)
}

// CertainFiles names the files that Forecast is sure to write.
func (o ForecastOptions) CertainFiles() []string {
	return append(ifValidated(o.Learning.Validation.Scheme, "predictions.csv", "scores.csv"), modelFileName)
}

// CertainFiles names the files that Infer is sure to write.
func (o InferOptions) CertainFiles() []string {
	if o.mayFitCommunities() {
		return []string{modelFileName}
	}
	return []string{modelFileName, "recovery.csv", "parameters.csv", "fitted.csv", "best_fit.csv"}
}

// CertainFiles names the files that Rank writes.
func (RankOptions) CertainFiles() []string { return []string{"ranking.csv", "next.csv"} }

// CertainFiles names the files that Genome is sure to write from the given sources.
func (o GenomeOptions) CertainFiles(in GenomeSources) []string {
	names := append(ifValidated(o.Scheme, "predictions.csv", "scores.csv"), modelFileName, "strains.csv")
	names = append(names, "features.csv", "associations.csv", "association_summary.csv")
	if len(in.Annotations) > 0 {
		names = append(names, "neighbours.csv")
	}
	if in.hasCurves() {
		return names
	}
	explained := []string{"shap.csv", "effects.csv", "interactions.csv"}
	return slices.Concat(names, explained, ifValidated(o.Scheme, "resistance.csv", "calls.csv"))
}

// CertainFiles names the file that Power writes.
func (PowerOptions) CertainFiles() []string { return []string{"power.csv"} }

// CertainFiles names no file, since those of Predict depend on the kind of model.
func (PredictOptions) CertainFiles() []string { return nil }

// CertainFiles names the files that Simulate writes.
func (SimulateOptions) CertainFiles() []string { return []string{"curves.csv", "layout.csv"} }

// CertainFiles names the files that SimulatePangenome writes.
func (o PangenomeOptions) CertainFiles() []string {
	names := []string{"genes.csv", "tree.nwk", "traits.csv", "causal.csv"}
	if o.Curves {
		names = append(names, SimulateOptions{}.CertainFiles()...)
	}
	return names
}

func (m Measuring) certainFiles() []string {
	if len(m.Fits) > 0 {
		return []string{"traits.csv", "fits.csv"}
	}
	return []string{"traits.csv"}
}

func (c Comparing) certainFiles() []string {
	if len(c.Control) > 0 {
		return []string{"summary.csv", "comparisons.csv"}
	}
	return nil
}

// ifValidated returns the names, unless the scheme holds nothing out.
func ifValidated(scheme learn.Scheme, names ...string) []string {
	if scheme == learn.None {
		return nil
	}
	return names
}

func (e Expressing) certainFiles() []string {
	if len(e.Signals) > 0 {
		return []string{"reporter.csv", "reporter_wells.csv"}
	}
	return nil
}
