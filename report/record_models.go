package report

import (
	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/learn"
)

// These are the parts of run.json that say which model or clustering an analysis chose. Each function returns nil
// for a result that lacks its section.

type clusterRecord struct {
	Channel   string           `json:"channel"`
	Alpha     float64          `json:"alpha"`
	K         int              `json:"k"`
	Label     string           `json:"label,omitempty"`
	Tuned     bool             `json:"tuned_on_label"`
	Landmarks *landmarksRecord `json:"landmarks,omitempty"`
}

type landmarksRecord struct {
	Count   int     `json:"count"`
	Checked int     `json:"checked"`
	ARI     float64 `json:"ari"`
}

func recordClusters(c *analysis.Clusters) *clusterRecord {
	if c == nil {
		return nil
	}
	rec := &clusterRecord{Channel: c.Channel, Alpha: c.Alpha, K: c.K, Label: c.Label, Tuned: c.Tuned}
	if landmarks := c.Landmarks; landmarks != nil {
		rec.Landmarks = &landmarksRecord{Count: len(landmarks.Exact.Samples), Checked: landmarks.Checked, ARI: landmarks.ARI}
	}
	return rec
}

type embeddingRecord struct {
	Encoder string       `json:"encoder"`
	Dim     int          `json:"dim"`
	Epochs  int          `json:"epochs"`
	Split   *learn.Split `json:"split,omitempty"`
}

func recordEmbedding(section *analysis.Embedding) *embeddingRecord {
	if section == nil || section.Trained == nil {
		return nil
	}
	e := section.Trained
	epochs, _ := e.Model.Epochs()
	rec := &embeddingRecord{Encoder: e.Model.Encoder().String(), Dim: e.Dim, Epochs: epochs}
	if e.Validated() {
		rec.Split = &e.Split
	}
	return rec
}

type classifierRecord struct {
	Label          string       `json:"label"`
	Representation string       `json:"representation"`
	Dim            int          `json:"dim"`
	Kernel         string       `json:"kernel,omitempty"`
	Gamma          float64      `json:"gamma,omitempty"`
	Cost           float64      `json:"c,omitempty"`
	Split          *learn.Split `json:"split,omitempty"`
}

func recordClassifier(e *classify.Evaluation) *classifierRecord {
	if e == nil {
		return nil
	}
	representation := e.Model.Representation()
	rec := &classifierRecord{Label: e.Label, Representation: representation.Source.String(), Dim: representation.Dim}
	rec.Kernel, rec.Gamma, rec.Cost = e.Model.Machine()
	if e.Validated() {
		rec.Split = &e.Split
	}
	return rec
}

type forecastRecord struct {
	Dim       int          `json:"dim"`
	Tuned     bool         `json:"decoder_tuned"`
	Effective int          `json:"effective_dimension,omitempty"`
	Split     *learn.Split `json:"split,omitempty"`
}

func recordForecast(e *forecast.Evaluation) *forecastRecord {
	if e == nil {
		return nil
	}
	rec := &forecastRecord{Dim: e.Model.Dim(), Tuned: e.Model.Tuned()}
	if !e.Validated() {
		return rec
	}
	rec.Split = &e.Split
	if fit, verdict := e.EffectiveDimension(); verdict == forecast.DimensionFound {
		rec.Effective = fit.Enough
	}
	return rec
}

type genomeRecord struct {
	Strains  int    `json:"strains"`
	Patterns int    `json:"patterns"`
	Lineages int    `json:"lineages"`
	Model    string `json:"model"`
	// Explained is the model that features.csv and shap.csv are of.
	Explained string `json:"explained,omitempty"`
	// Dim is the length of the curves' embedding.
	Dim int `json:"dim,omitempty"`
}

func recordGenome(g *analysis.GenomeStudy) *genomeRecord {
	if g == nil {
		return nil
	}
	rec := &genomeRecord{Strains: len(g.Study.Strains), Patterns: g.Study.Patterns(), Lineages: g.Study.LineageCount()}
	if g.Curves != nil {
		rec.Model = g.Curves.Model.Method().String()
		rec.Dim = g.Curves.Dim
	} else {
		rec.Model = g.Traits.Model.Method().String()
		rec.Explained = g.Explanation.Model()
	}
	return rec
}
