package main

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/realdata"
)

// Each folder in testdata/models holds a model as a release saved it, and the table that it then gave.
// They are never to be written again.
func TestModelsOfEveryFormatGiveTheirOldAnswers(t *testing.T) {
	t.Parallel()
	const savedModels = 12
	tables := glob(t, "testdata/models/*/*.csv")
	if len(tables) < savedModels {
		t.Fatalf("found only %v", tables)
	}
	for _, table := range tables {
		folder, name := filepath.Split(table)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			args := slices.Concat([]string{"predict", filepath.Join(folder, "model.auxo")}, inputOfSavedModel(folder))
			checkOldAnswers(t, analyse(t, args...).table(t, name), realdata.Records(t, table))
		})
	}
}

// inputOfSavedModel returns the arguments that name what a folder's model was applied to.
func inputOfSavedModel(folder string) []string {
	switch {
	case strings.Contains(folder, "forecast"):
		return []string{"testdata/models/conditions.csv"}
	case strings.Contains(folder, "genome"):
		return []string{"testdata/models/genes.csv"}
	default:
		return []string{"testdata/models/plate.csv", "--where", "replicate=1"}
	}
}

// checkOldAnswers compares every cell of the old table, which may hold only the first rows.
// A later release may add columns.
func checkOldAnswers(t *testing.T, got, old []realdata.Record) {
	t.Helper()
	if len(got) < len(old) {
		t.Fatalf("got %d rows, want at least %d", len(got), len(old))
	}
	for i, row := range old {
		for column, want := range row {
			if !sameAnswer(got[i][column], want) {
				t.Errorf("%s of %s: got %q, want %q", column, row["id"]+row["strain"], got[i][column], want)
			}
		}
	}
}

func sameAnswer(got, want string) bool {
	// The networks work in single precision, and CPUs round their sums in different ways.
	const tolerance = 2e-3
	if got == want {
		return true
	}
	gotNumber, gotErr := strconv.ParseFloat(got, 64)
	wantNumber, wantErr := strconv.ParseFloat(want, 64)
	if gotErr != nil || wantErr != nil {
		return false
	}
	return math.Abs(gotNumber-wantNumber) <= tolerance*max(1, math.Abs(wantNumber))
}
