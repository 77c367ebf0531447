package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/realdata"
)

// Each folder in testdata/models holds a model as a release saved it, and the table that it then gave.
// They are never to be written again.
func TestModelsOfEveryFormatGiveTheirOldAnswers(t *testing.T) {
	tables, _ := filepath.Glob("testdata/models/*/*.csv")
	if len(tables) < 9 {
		t.Fatalf("found only %v", tables)
	}
	for _, table := range tables {
		want := realdata.Records(t, table)
		input := []string{"testdata/models/plate.csv", "--where", "replicate=1"}
		if strings.Contains(table, "forecast") {
			input = []string{"testdata/models/conditions.csv"}
		} else if strings.Contains(table, "genome") {
			input = []string{"testdata/models/genes.csv"}
		}
		got := results(t, filepath.Base(table), append([]string{"predict", filepath.Join(filepath.Dir(table), "model.auxo")}, input...)...)
		for i, row := range want {
			for column, cell := range row {
				if number, err := strconv.ParseFloat(cell, 64); got[i][column] != cell && (err != nil || math.Abs(got[i].Number(t, column)-number) > 2e-3*max(1, math.Abs(number))) {
					t.Errorf("%s, %s of %s: got %q, want %q", table, column, row["id"]+row["strain"], got[i][column], cell)
				}
			}
		}
	}
}

func realSet(t *testing.T, command, name string, flags string) []string {
	t.Helper()
	return append([]string{command, realdata.Path(t, name+"/curves.csv.gz"), "--layout", realdata.Path(t, name+"/layout.csv")}, strings.Fields(flags)...)
}

func TestTheAutoencoderBeatsPCAOnNewIsolates(t *testing.T) {
	for name, flags := range map[string]string{"resistance": "--transform raw --dim 2,10", "identity": "--dim 2,5"} {
		scores := results(t, "scores.csv", realSet(t, "embed", name, flags+" --epochs 60")...)
		for i := 0; i < len(scores); i += 2 {
			if scores[i].Number(t, "r2") <= scores[i+1].Number(t, "r2") {
				t.Errorf("%s: got %v and %v", name, scores[i], scores[i+1])
			}
		}
	}
}

func TestThePapersClassifications(t *testing.T) {
	for _, c := range []struct {
		name, flags, score string
		least, most        float64
	}{
		{"identity", "--label isolate --dim 10", "accuracy", 0.97, 1},
		{"resistance", "--transform raw --label isolate", "accuracy", 0.92, 1},
		{"resistance", "--transform raw --label SAM", "auc", 0.72, 0.85},
		{"resistance", "--transform raw --label GM --dim 10", "balanced_accuracy_low", 0, 0.5},
		{"resistance", "--transform raw --label GM --dim 10 --validate random", "accuracy", 0.9, 1},
	} {
		chosen := results(t, "scores.csv", realSet(t, "classify", c.name, c.flags+" --epochs 3")...)[0]
		if got := chosen.Number(t, c.score); got < c.least || got > c.most {
			t.Errorf("%s %s: %s is %v", c.name, c.flags, c.score, got)
		}
	}
}

func TestThePapersCommunitiesAreForecast(t *testing.T) {
	for _, s := range results(t, "scores.csv", realSet(t, "forecast", "mixtures", "--from plasmid,inhibitor,amoxicillin_level,inhibitor_level --dim 10")...) {
		if s.Number(t, "r2") < map[string]float64{"OD": 0.93, "GFP": 0.91}[s["channel"]] || math.Abs(s.Number(t, "coverage")-0.9) > 0.05 {
			t.Errorf("got %v", s)
		}
	}
}

func TestThePapersIsolatesAreFitted(t *testing.T) {
	args := []string{"infer", realdata.Path(t, "beta-lactam/curves.csv.gz"), "--model", "beta-lactam", "--simulations", "3000", "--epochs", "5"}
	for i := 1; i <= 311; i += 8 {
		args = append(args, "--where", fmt.Sprintf("id=isolate%03d", i))
	}
	var observed, predicted, relative []float64
	for _, row := range results(t, "fitted.csv", args...) {
		observed, predicted = append(observed, row.Number(t, "observed")), append(predicted, row.Number(t, "predicted"))
		if row["channel"] == "none" {
			relative = append(relative, math.Abs(row.Number(t, "predicted")/row.Number(t, "observed")-1))
		}
	}
	if r2 := stat.RSquaredFrom(predicted, observed, nil); r2 < 0.994 || stat.Mean(relative, nil) > 0.05 {
		t.Errorf("R² is %v, and the relative error %v", r2, stat.Mean(relative, nil))
	}
}
