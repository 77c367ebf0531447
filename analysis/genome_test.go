package analysis

import (
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
)

func TestASimulatedCauseIsTheFirstFinding(t *testing.T) {
	simulated, err := SimulatePangenome(t.Context(),
		PangenomeOptions{Strains: 100, Gain: 1e-9, Advantage: new(4.0), Origins: 20})
	if err != nil {
		t.Fatal(err)
	}
	genes := []Source{asSource(t, simulated, "genes.csv")}
	in := GenomeSources{Features: genes, Traits: asSource(t, simulated, "traits.csv")}
	learnt, err := Genome(t.Context(), in, GenomeOptions{Methods: []genome.Method{genome.Boost}})
	if err != nil {
		t.Fatal(err)
	}
	cause := simulated.Pangenome.Causes[0].Gene
	if first := rowsOf(t, learnt, "features.csv")[0]; !slices.Contains(strings.Split(first["feature"], ";"), cause) {
		t.Errorf("the first finding is %v, want %s", first, cause)
	}

	model := asSource(t, learnt, modelFileName)
	applied, err := Predict(t.Context(), model, Experiment{Files: genes}, PredictOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if rows := rowsOf(t, applied, "predictions.csv"); len(rows) != 100 || rows[0]["coverage"] != "1" {
		t.Errorf("got %d rows, starting with %v", len(rows), rows[0])
	}
	_, err = Predict(t.Context(), model, Experiment{Files: genes}, PredictOptions{Reading: Reading{Until: 8}})
	if err == nil || curve.AsError(err).Code != code.ConflictingOptions {
		t.Errorf("an option for curves gave %v", err)
	}
}

func TestManyTraitsShareLinesOfTheSummary(t *testing.T) {
	for names, want := range map[string][]string{
		"a,b,c,d,e,f":                   {"a", "b", "c", "d", "e", "f"},
		"x 1,x 2,x 3,x_y 1,z 1,z 2,z 3": {"x", "x_y", "z"},
		"x_1,x_2,x_3,y_1,y_2,y_3,_":     {"x", "y", "traits"},
		"a,b,c,d,e,f,g":                 {"Traits"},
	} {
		var traits []genome.Trait
		for name := range strings.SplitSeq(names, ",") {
			traits = append(traits, genome.Trait{Name: name})
		}
		var got []string
		members := 0
		for _, family := range traitFamilies(traits) {
			got = append(got, family.name)
			members += len(family.traits)
		}
		if !slices.Equal(got, want) || members != len(traits) {
			t.Errorf("%s: got %q with %d traits, want %q", names, got, members, want)
		}
	}
}
