package genome_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/shard"
)

// analyse evaluates and explains a study, and returns the model and the numbers as text.
func analyse(t *testing.T, s *genome.Study, o genome.Options) string {
	t.Helper()
	e, err := genome.Evaluate(t.Context(), s, o)
	if err != nil {
		t.Fatal(err)
	}
	var result bytes.Buffer
	result.Write(saved(t, e.Model))
	for _, c := range e.Comparisons {
		fmt.Fprintln(&result, *c)
	}
	for _, a := range must(genome.Explain(t.Context(), s, o)).Accounts {
		fmt.Fprintln(&result, *a.Score, a.Predicted)
		for _, f := range a.Findings {
			fmt.Fprintln(&result, f.Names(), f.Stability, f.SHAP)
		}
	}
	return result.String()
}

func TestTasksDoneInPartsGiveWhatOneRunDoes(t *testing.T) {
	const parts = 2
	truth := simulate(t, pangenome.Options{Strains: 40, Advantage: 3, Origins: 8})
	study := newStudy(t, truth.Genotypes, genome.Inputs{}, truth.Trait)
	o := genome.Options{Trees: 10}
	want := analyse(t, study, o)
	tasks := must(genome.Tasks(t.Context(), study, o))

	// If a part has not run, the last run does that part's tasks itself, and does not fail.
	for finished := 1; finished <= parts; finished++ {
		folder := t.TempDir()
		for number := 1; number <= finished; number++ {
			part := shard.Part{Number: number, Of: parts}
			if err := part.Do(t.Context(), tasks, shard.NewStore(folder), 1, nil); err != nil {
				t.Fatal(err)
			}
		}
		o.Store = shard.NewStore(folder)
		if analyse(t, study, o) != want {
			t.Errorf("after %d of %d parts, the results differ from those of one run", finished, parts)
		}
		tally := o.Store.Tally()
		allFound := tally.Done == 0
		if tally.Found == 0 || tally.Found+tally.Done != len(tasks) || allFound != (finished == parts) {
			t.Errorf("after %d of %d parts of %d tasks: got %+v", finished, parts, len(tasks), tally)
		}
	}
}
