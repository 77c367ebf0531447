package analysis

import (
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/learn"
)

// brief trains for long enough to tell curves apart that differ plainly.
var brief = Learning{Network: learn.Network{Dims: []int{2}, Epochs: 2}}

func TestAnalyzeClustersTheStrainsAndEmbedsThem(t *testing.T) {
	o := AnalyzeOptions{Learning: brief, Clustering: Clustering{Label: "strain", K: 2}}
	result, err := Analyze(t.Context(), twoStrains(t), o)
	if err != nil {
		t.Fatal(err)
	}
	if agreement := result.Clusters.Agreement; agreement.Scored != 84 || agreement.Errors != 0 {
		t.Errorf("got %+v", agreement)
	}
	if rows := rowsOf(t, result, "embedding.csv"); len(rows) != 84 || rows[0]["z2"] == "" {
		t.Errorf("got %d rows, starting with %v", len(rows), rows[0])
	}
	if count := strings.Count(result.Methods.Text, "From the readings, Auxo subtracted"); count != 1 {
		t.Errorf("the Methods give the background %d times: %s", count, result.Methods)
	}
}

func TestAnalyzeKeepsTheTraitsOfTooFewCurves(t *testing.T) {
	oneCurve := Experiment{Files: []Source{fromText("a.csv", "time_h,A1\n0,.1\n1,.2\n2,.4\n3,.8\n")}}
	result, err := Analyze(t.Context(), oneCurve, AnalyzeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if result.Growth == nil || result.Clusters != nil || result.Embedding != nil {
		t.Errorf("got %+v", result)
	}
	for _, c := range []code.Code{code.NotClustered, code.NotEmbedded} {
		if _, warned := noteWithCode(result, c); !warned {
			t.Errorf("no note has the code %s", c)
		}
	}
	if _, err := Analyze(t.Context(), oneCurve, AnalyzeOptions{Learning: brief}); err == nil {
		t.Error("an embedding that was asked for failed with only a warning")
	}
}

func TestASavedClassifierNamesTheStrainsOfAPlate(t *testing.T) {
	trained, err := Classify(t.Context(), twoStrains(t), ClassifyOptions{Label: "strain", Learning: brief})
	if err != nil {
		t.Fatal(err)
	}
	firstTwo := Reading{Where: []curve.Condition{{Column: "well", Value: "A1"}, {Column: "well", Value: "A2"}}}
	model := asSource(t, trained, modelFileName)
	applied, err := Predict(t.Context(), model, twoStrains(t), PredictOptions{Reading: firstTwo})
	if err != nil {
		t.Fatal(err)
	}
	var named []string
	for _, row := range rowsOf(t, applied, "predictions.csv") {
		named = append(named, row["predicted"])
	}
	if !slices.Equal(named, []string{"wt", "mutant"}) {
		t.Errorf("got %q", named)
	}
	if !strings.Contains(applied.Methods.Text, "It applied the saved model model.auxo (SHA-256 ") {
		t.Errorf("the Methods do not name the model: %s", applied.Methods)
	}
}
