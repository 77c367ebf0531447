package cli

import (
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/realdata"
)

// Each folder in testdata/models holds a model as a release saved it, and the table that it then gave.
// They are never to be written again.
func TestModelsOfEveryFormatGiveTheirOldAnswers(t *testing.T) {
	tables, _ := filepath.Glob("testdata/models/*/*.csv")
	if len(tables) < 3 {
		t.Fatalf("found only %v", tables)
	}
	for _, table := range tables {
		want := realdata.Records(t, table)
		got := results(t, filepath.Base(table), "predict", filepath.Join(filepath.Dir(table), modelName), "testdata/models/plate.csv", "--where", "replicate=1")
		for i, row := range want {
			for column, cell := range row {
				if number, err := strconv.ParseFloat(cell, 64); got[i][column] != cell && (err != nil || math.Abs(got[i].Number(t, column)-number) > 2e-3) {
					t.Errorf("%s, %s of %s: got %q, want %q", table, column, row["id"], got[i][column], cell)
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
