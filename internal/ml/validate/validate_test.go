package validate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// layout makes 48 samples. A column "name/a%b" has the value i/a%b for sample i.
func layout(columns string) *curve.Set {
	set := &curve.Set{Samples: slice.Map(slice.Indices(48), func(i int) curve.Sample { return curve.Sample{ID: fmt.Sprint(i), Meta: map[string]string{}} })}
	for column := range strings.FieldsSeq(columns) {
		name, rule, _ := strings.Cut(column, "/")
		var run, levels int
		_, _ = fmt.Sscanf(rule, "%d%%%d", &run, &levels)
		set.Columns = append(set.Columns, name)
		for i, s := range set.Samples {
			s.Meta[name] = fmt.Sprint(i / run % levels)
		}
	}
	return set
}

func TestTheDefaultSplit(t *testing.T) {
	for _, c := range []struct {
		columns, label string
		learn.Validation
		want string // the question and the count of groups, then any warning; or the error
	}{
		{columns: "", want: "new curves 48$"},
		{columns: "Isolate_ID/4%12 replicate/1%4 R/4%2", label: "R", want: "new isolates 12$"},
		{columns: "isolate/2%24 strain/8%6 R/8%2", label: "R", want: "new isolates 6$"},
		{columns: "isolate/4%12 replicate/1%4 R/4%2", label: "isolate", want: "new replicates 48$"},
		{columns: "isolate/4%12 strain/8%6", label: "isolate", want: "new replicates 48$"},
		{columns: "strain/8%6 tech_rep/1%2 bio_rep/2%4", label: "strain", want: "new replicates 24$"},
		{columns: "strain/12%4 medium/4%3 rep/1%4", label: "strain", want: "new conditions 12$"},
		{columns: "strain/48%1 dose/3%8 drug/24%2 Row/1%3 date/1%2 barcode/1%48 tube/1%48", label: "drug", want: "new conditions 16$"},
		{columns: "sample/4%12 R/4%2", label: "R", want: "new conditions 12$"},
		{columns: "R/4%2", label: "R", want: "new replicates 48 No layout column names the isolate"},
		{columns: "strain/4%12 R/24%2 batch/24%2", label: "R", want: "new isolates 12 The label \"R\" is confounded with \"batch\""},
		{columns: "isolate/4%12 R/4%2", label: "R", Validation: learn.Validation{Scheme: learn.Random}, want: "new curves 48 These scores are inflated"},
		{columns: "isolate/4%12 rep/1%4 R/4%2", label: "R", Validation: learn.Validation{Group: "REP"}, want: "new values of rep 4 These scores are inflated"},
		{columns: "isolate/4%12 ward/8%6 R/4%2", label: "R", Validation: learn.Validation{Group: "ward"}, want: "new values of ward 6$"},
		{columns: "strain/8%6 tech_rep/1%2 rep/2%4", label: "strain", want: "new replicates 24$"},
		{columns: "strain/8%6 rep/2%4", label: "strain", Validation: learn.Validation{Scheme: learn.Random}, want: "new curves 48 These scores are inflated"},
		{columns: "strain/8%6 bio_rep/12%4", label: "strain", want: "a class needs two groups"},
		{columns: "cfu/1%46 R/4%2", label: "R", want: "new conditions 48 No layout column names the isolate"},
		{columns: "cfu/1%46 rep/1%4 R/4%2", label: "R", want: `column "rep" numbers replicates, but few wells`},
		{columns: "isolate/4%12 strain/1%3 R/4%2", label: "R", want: "it is unclear which of the columns isolate, strain"},
		{columns: "patient/8%6 medium/4%2 R/8%2", label: "R", want: `column "patient" fixes R`},
		{columns: "strain/24%2 R/24%2", label: "R", want: `a class needs two groups, one to learn from and one to test on, and these classes of "R" have one: 0, 1`},
		{columns: "R/4%2", label: "R", Validation: learn.Validation{Group: "nope"}, want: "--group: there is no column"},
	} {
		d, err := Choose(layout(c.columns), c.label, c.Validation)
		var got string
		if err != nil {
			got = curve.AsError(err).Word(option.AsFlag)
		} else {
			got = strings.Join(append([]string{d.Question, fmt.Sprint(d.Count)}, slice.Map(d.Notes, func(n curve.Note) string { return n.Text })...), " ")
		}
		if !strings.HasPrefix(got+"$", c.want) {
			t.Errorf("%s, label %q: got %q, want %q", c.columns, c.label, got, c.want)
		}
	}
}

func TestReplicatesAreFoundHoweverTheyAreTyped(t *testing.T) {
	for want, cases := range map[string]map[string]func(i int) string{
		"12": {
			"strain": func(i int) string { return fmt.Sprintf("K%d_rep%d", i/4, i%4) },
			"sample": func(i int) string { return fmt.Sprintf("K%d-%c", i/4, 'a'+i%4) },
			"clone":  func(i int) string { return fmt.Sprintf("%c%d", "kK"[i%2], i/4) },
			"tube":   func(i int) string { return fmt.Sprint(i/4, []string{"", ".0"}[i%2]) },
			"rep":    func(i int) string { return fmt.Sprintf("%d.%d", i/8, i%4) },
		},
		"48":                       {"isolate": func(i int) string { return fmt.Sprintf("iso_%d", i) }, "od": func(i int) string { return fmt.Sprint("0.1", i%45) }},
		`column "strain" is empty`: {"strain": func(i int) string { return strings.Repeat(fmt.Sprint(i), 1-min(1, i%4)) }},
	} {
		for column, value := range cases {
			set := layout("R/4%2 " + column + "/1%1")
			for i, s := range set.Samples {
				s.Meta[column] = value(i)
			}
			d, err := Choose(set, "R", learn.Validation{})
			if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && fmt.Sprint(d.Count) != want {
				t.Errorf("%s: got %+v and %v, want %s", column, d, err, want)
			}
		}
	}
}

func TestTheSplitOfAForecast(t *testing.T) {
	for _, c := range []struct {
		columns, from, group string
		groups, replicates   int
	}{
		{"strain/24%2 dose/3%8", "dose", "", 8, 16}, {"strain/24%2 dose/3%8", "dose", "strain", 2, 16},
		{"strain/24%2 dose/3%8 inoculum/1%48", "dose inoculum", "", 16, 16}, {"strain/8%6 dose/1%48", "strain dose", "", 48, 48},
	} {
		d, err := ChooseForecast(layout(c.columns), strings.Fields(c.from), false, learn.Validation{Group: c.group})
		if err != nil || d.Count != c.groups || d.Replicates.Count != c.replicates || d.Inflated {
			t.Errorf("%v: got %+v and %v", c, d, err)
		}
	}
}

func TestFoldsKeepGroupsWholeAndSpreadClasses(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		classCount := 1 + rng.IntN(6)
		var groups, classes []int
		for group := range 2*classCount + rng.IntN(40) {
			for range 1 + rng.IntN(5) {
				groups, classes = append(groups, group), append(classes, group%classCount)
			}
		}
		d := &Design{Groups: PartitionOf(groups), Classes: PartitionOf(classes)}
		var tested []int
		for _, fold := range d.CrossValidation(seed) {
			tested = append(tested, fold.Test...)
			if len(fold.Test) == 0 || len(fold.Train)+len(fold.Test) != len(groups) || d.Classes.Among(fold.Train).Count != classCount ||
				d.Groups.Among(fold.Train).Count+d.Groups.Among(fold.Test).Count != d.Groups.Count {
				t.Fatalf("seed %d: %v parts a group, or lacks a class", seed, fold)
			}
		}
		if slices.Sort(tested); !slices.Equal(tested, slice.Indices(len(groups))) {
			t.Fatalf("seed %d: tested %v", seed, tested)
		}
	}
}

func TestScoresMatchScikitLearn(t *testing.T) {
	want := realdata.Fixture[struct {
		Classes, Predicted []int
		Scores             []float32
		Balanced, AUC      float64
	}](t, "sklearn.json")
	d := &Design{Groups: PartitionOf(slice.Indices(len(want.Classes))), Classes: PartitionOf(want.Classes)}
	balanced, auc := d.BalancedAccuracy(want.Predicted).Value, d.AUC(matrix.Matrix{Rows: len(want.Classes), Width: 3, Data: want.Scores}, []Fold{{Test: slice.Indices(len(want.Classes))}}).Value
	if math.Abs(balanced-want.Balanced) > 1e-12 || math.Abs(auc-want.AUC) > 1e-12 {
		t.Errorf("got %v and %v, want %v and %v", balanced, auc, want.Balanced, want.AUC)
	}
}

func TestAUCDoesNotCompareAcrossFolds(t *testing.T) {
	d := &Design{Groups: PartitionOf(slice.Indices(6)), Classes: PartitionOf([]int{0, 0, 1, 0, 1, 1})}
	// Each fold's model gives only the share of each class in the other.
	scores := matrix.Matrix{Rows: 6, Width: 2, Data: []float32{1, 2, 1, 2, 1, 2, 2, 1, 2, 1, 2, 1}}
	if got := d.AUC(scores, []Fold{{Test: []int{0, 1, 2}}, {Test: []int{3, 4, 5}}}); got.Value != 0.5 {
		t.Errorf("got %v", got)
	}
}

// Replicates here are near copies, so an interval that counted them as samples would cover about 70%.
func TestIntervalsCoverTheTruthWhenReplicatesAreAlike(t *testing.T) {
	const runs, isolates, replicates, apart = 600, 40, 4, 1.0
	rng, n := rand.New(rand.NewPCG(1, 0)), isolates*replicates
	d := &Design{
		Groups:  PartitionOf(slice.Map(slice.Indices(n), func(i int) int { return i / replicates })),
		Classes: PartitionOf(slice.Map(slice.Indices(n), func(i int) int { return min(1, i/replicates%3) })),
	}
	normal := func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }
	covered := map[string]int{}
	for range runs {
		scores, predicted, errors, totals, own := matrix.New(n, 2), make([]int, n), make([]float64, n), make([]float64, n), 0.0
		var noises []float64
		for i, class := range d.Classes.Of {
			if i%replicates == 0 {
				own = 0.96 * rng.NormFloat64()
			}
			noise := own + 0.28*rng.NormFloat64()
			noises = append(noises, noise)
			score := noise + apart*(float64(class)-0.5)
			scores.Row(i)[0], scores.Row(i)[1], errors[i], totals[i] = float32(-score), float32(score), noise*noise, 5
			if score > 0 {
				predicted[i] = 1
			}
		}
		for name, c := range map[string]struct {
			learn.Estimate
			truth float64
		}{
			"accuracy": {d.Accuracy(predicted), normal(apart / 2)}, "balanced": {d.BalancedAccuracy(predicted), normal(apart / 2)},
			"AUC": {d.AUC(scores, d.CrossValidation(1)), normal(apart / math.Sqrt2)}, "R²": {d.Groups.R2(errors, totals), 0.8}, "mean": {d.Groups.Mean(noises), 0},
		} {
			if c.Low <= c.truth && c.truth <= c.High {
				covered[name]++
			}
		}
	}
	for name, count := range covered {
		if share := float64(count) / runs; share < 0.92 || share > 0.985 {
			t.Errorf("%s: the interval covers %.3f", name, share)
		}
	}
}
