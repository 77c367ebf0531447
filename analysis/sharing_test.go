package analysis

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/shard"
)

// plateAtRate has the same name whatever its rate, as a file does that has been exported again.
func plateAtRate(t *testing.T, name string, rate float64) Source {
	t.Helper()
	culture := ordinary
	culture.Rate = rate
	return plateOf(t, name, func(curve.Well) synth.Culture { return culture })
}

func mustMeasure(t *testing.T, in Experiment, o TraitsOptions) *Result {
	t.Helper()
	result, err := Traits(t.Context(), in, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestPartsGatherToTheResultOfOneRun(t *testing.T) {
	in := Experiment{Files: []Source{plateAtRate(t, "day1.csv", 0.6), plateAtRate(t, "day2.csv", 0.9)}}
	folder := t.TempDir()
	for number := 1; number <= 2; number++ {
		sharing := Sharing{Folder: folder, Part: shard.Part{Number: number, Of: 2}}
		part := mustMeasure(t, in, TraitsOptions{Sharing: sharing, Execution: Execution{Workers: number}})
		if !part.Partial || part.Tasks.Done != 1 || len(part.Files) > 0 {
			t.Errorf("part %d gave %+v", number, part)
		}
	}

	gathered := mustMeasure(t, in, TraitsOptions{Sharing: Sharing{Folder: folder}})
	if gathered.Partial || gathered.Tasks.Found != 2 || gathered.Tasks.Done != 0 {
		t.Errorf("got %+v", gathered.Tasks)
	}
	alone := mustMeasure(t, in, TraitsOptions{})
	if !slices.EqualFunc(rowsOf(t, gathered, "traits.csv"), rowsOf(t, alone, "traits.csv"), maps.Equal) {
		t.Error("the gathered traits differ from those of one run")
	}
}

func TestNoRunTakesTheTasksOfAnother(t *testing.T) {
	sharing := Sharing{Folder: t.TempDir()}
	first := Experiment{Files: []Source{plateAtRate(t, "plate.csv", 0.6)}}
	mustMeasure(t, first, TraitsOptions{Sharing: sharing})

	changed := Experiment{Files: []Source{plateAtRate(t, "plate.csv", 0.9)}}
	if tasks := mustMeasure(t, changed, TraitsOptions{Sharing: sharing}).Tasks; tasks.Found > 0 {
		t.Error("a file with other content took the saved traits")
	}
	for name, o := range map[string]TraitsOptions{
		"method":     {Measuring: Measuring{Method: growth.EasyLinear}},
		"background": {Background: growth.Correction{Background: growth.Minimum}},
		"end":        {Reading: Reading{Until: 12}},
		"seed":       {Execution: Execution{Seed: new(uint64(0))}},
	} {
		o.Sharing = sharing
		if mustMeasure(t, first, o).Tasks.Found > 0 {
			t.Errorf("a run with another %s took the saved traits", name)
		}
	}
	same := TraitsOptions{Sharing: sharing, Execution: Execution{Seed: new(uint64(DefaultSeed)), Workers: 1}}
	if mustMeasure(t, first, same).Tasks.Found != 1 {
		t.Error("the same run did its task again")
	}
}

func TestAnUnwritableFolderOfTasksBlamesItsOwnOption(t *testing.T) {
	belowAFile := filepath.Join("sharing_test.go", "work")
	_, err := Traits(t.Context(), twoStrains(t), TraitsOptions{Sharing: Sharing{Folder: belowAFile}})
	if err == nil || !strings.Contains(curve.AsError(err).Word(option.AsFlag), "--work") {
		t.Errorf("got %v", err)
	}
}
