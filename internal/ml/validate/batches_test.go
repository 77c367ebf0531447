package validate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

func TestPlatesAreHeldOutWhereTheyCanBe(t *testing.T) {
	cases := []struct {
		columns string
		label   string
		group   string
		// want is the question of each trial, and apart the columns whose values never straddle the first one's folds.
		want  []string
		apart []string
	}{
		{
			columns: "plate/16%3 isolate/2%8 medium/1%2",
			label:   "medium",
			want:    []string{"new plates of the same isolates", "new isolates"},
			apart:   []string{"plate"},
		},
		{
			columns: "plate/16%3 isolate/1%16 R/1%2",
			label:   "R",
			want:    []string{"new isolates on new plates", "new isolates"},
			apart:   []string{"plate", "isolate"},
		},
		{ // The label is a property of each isolate under each drug.
			columns: "plate/16%3 isolate/2%8 drug/1%2 R/1%2",
			label:   "R",
			want:    []string{"new isolates on new plates", "new isolates"},
			apart:   []string{"plate", "isolate"},
		},
		{
			columns: "plate/8%6 Date/16%3 isolate/2%24 R/2%2",
			label:   "R",
			want:    []string{"new isolates on new days", "new isolates"},
			apart:   []string{"Date", "isolate"},
		},
		{
			columns: "plate/16%3 strain/1%4",
			label:   "strain",
			want:    []string{"new plates", "new replicates"},
			apart:   []string{"plate"},
		},
		{
			columns: "plate/16%3 isolate/2%8 medium/1%2",
			label:   "medium",
			group:   "plate",
			want:    []string{"new plates of the same isolates"},
			apart:   []string{"plate"},
		},
		{ // Each patient has both stages, and is known by them from the other plates.
			columns: "plate/16%3 patient/2%8 stage/1%2",
			label:   "stage",
			group:   "patient",
			want:    []string{"new values of patient on new plates", "new values of patient"},
			apart:   []string{"plate", "patient"},
		},
		{
			columns: "plate/16%3 strain/2%8 genotype/1%2",
			label:   "genotype",
			want:    []string{"new isolates on new plates", "new isolates"},
			apart:   []string{"plate", "strain"},
		},
		{columns: "plate/24%2 isolate/2%12 medium/1%2", label: "medium", want: []string{"new isolates"}},
		{columns: "plate/12%4 isolate/2%24 R/12%2", label: "R", want: []string{"new isolates"}},
	}
	for _, c := range cases {
		set := layout(c.columns)
		d, err := Choose(set, c.label, learn.Validation{Group: c.group})
		if err != nil {
			t.Fatalf("%s: %v", c.columns, err)
		}
		trials := d.Trials(1)
		if got := slice.Map(trials, func(t Trial) string { return t.Question }); !slices.Equal(got, c.want) || d.Inflated {
			t.Errorf("%s: got %q, inflated %t, want %q", c.columns, got, d.Inflated, c.want)
		}
		checkFolds(t, set, trials[0].Parts, c.apart)
	}
}

// checkFolds checks that each sample is tested once, and that no value of some columns is on both sides of a fold.
func checkFolds(t *testing.T, set *curve.Set, folds []Fold, apart []string) {
	t.Helper()
	tested := slices.Concat(slice.Map(folds, func(f Fold) []int { return f.Test })...)
	if slices.Sort(tested); !slices.Equal(tested, slice.Indices(len(set.Samples))) {
		t.Errorf("%v: tested %v", set.Columns, tested)
	}
	for _, column := range apart {
		_, values, _ := set.Column(column)
		for _, fold := range folds {
			isTested := slice.SetOf(slice.Pick(values, fold.Test))
			if slices.ContainsFunc(fold.Train, func(i int) bool { return isTested[values[i]] }) {
				t.Errorf("%v: a value of %s is on both sides of %v", set.Columns, column, fold)
			}
		}
	}
}

func TestHoldingOutPlatesOfTheSameIsolatesInflatesTheirProperty(t *testing.T) {
	d, err := Choose(layout("plate/16%3 isolate/1%16 R/1%2"), "R", learn.Validation{Group: "plate"})
	if err != nil || !d.Inflated {
		t.Errorf("got %+v and %v", d, err)
	}
}

func TestAnUnevenSpreadOverTwoPlatesIsConfounding(t *testing.T) {
	// Each plate has 96 isolates. So many on the first are resistant, and as many on the second are not.
	for resistant, warnings := range map[int]int{48: 0, 56: 0, 72: 1, 82: 1, 96: 1} {
		rng := rand.New(rand.NewPCG(1, 0))
		set := &curve.Set{Columns: []string{"isolate", "R"}}
		for plate := range 2 {
			for _, rank := range rng.Perm(96) {
				name := fmt.Sprint("iso", len(set.Samples))
				meta := map[string]string{"isolate": name, "R": fmt.Sprint((rank < resistant) == (plate == 0))}
				set.Samples = append(set.Samples, curve.Sample{ID: name, Plate: fmt.Sprint(plate), Meta: meta})
			}
		}
		d, err := Choose(set, "R", learn.Validation{})
		if err != nil || len(d.Notes) != warnings || warnings > 0 && d.Notes[0].Code != code.LabelFollowsBatch {
			t.Errorf("%d resistant: got %+v and %v", resistant, d, err)
		}
	}
}
