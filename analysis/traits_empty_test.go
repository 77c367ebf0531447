package analysis

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// partlyUsedPlate has cultures in row A and in H1, and nothing alive in any other well.
func partlyUsedPlate(t *testing.T) []Source {
	t.Helper()
	return []Source{plateOf(t, "plate.csv", func(well curve.Well) synth.Culture {
		if well.Row == 1 || well.String() == "H1" {
			return ordinary
		}
		return synth.Culture{}
	})}
}

// cellsByID returns one column of traits.csv.
func cellsByID(t *testing.T, result *Result, column string) map[string]string {
	t.Helper()
	cells := map[string]string{}
	for _, row := range rowsOf(t, result, "traits.csv") {
		cells[row["id"]] = row[column]
	}
	return cells
}

func TestFlatWellsThatTheLayoutLeavesEmptyAreNoCultures(t *testing.T) {
	strainOfRow := map[int]string{1: "wt", 2: "dead", 3: "blank", 4: "empty", 5: "Unused"}
	layout := layoutOf("strain", func(well curve.Well) string { return strainOfRow[well.Row] })
	result, err := Traits(t.Context(), Experiment{Files: partlyUsedPlate(t), Layout: layout}, TraitsOptions{})
	if err != nil {
		t.Fatal(err)
	}
	flags := cellsByID(t, result, "flags")
	for id, want := range map[string]string{"B1": "no_growth", "D1": "empty", "E1": "empty", "F1": "empty"} {
		if flags[id] != want {
			t.Errorf("%s has the flags %q, want %s", id, flags[id], want)
		}
	}
	if cellsByID(t, result, "growth_rate_per_h")["H1"] == "" {
		t.Error("the undescribed well that grew has no rate")
	}
	summary := fmt.Sprint(result.Summary)
	for _, want := range []string{"13 of 25 cultures", "12 cultures did not grow", "59 wells to be empty"} {
		if !strings.Contains(summary, want) {
			t.Errorf("the summary lacks %q: %s", want, summary)
		}
	}
	strains := slice.Map(rowsOf(t, result, "summary.csv"), func(row map[string]string) string { return row["strain"] })
	if got := slice.SortedDistinct(strains); !slices.Equal(got, []string{"dead", "wt"}) {
		t.Errorf("the replicate groups are %q", got)
	}
}

func TestAnEmptyVectorThatGrowsIsACondition(t *testing.T) {
	layout := fromText("layout.csv", "well,plasmid\nA1,empty\nA2,empty\nA3,pX\nA4,pX\n")
	result, err := Traits(t.Context(), Experiment{Files: partlyUsedPlate(t), Layout: layout}, TraitsOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if first := rowsOf(t, result, "summary.csv")[0]; first["plasmid"] != "empty" || first["wells"] != "2" {
		t.Errorf("got %v", first)
	}
}

func TestALayoutOfBlanksAloneLeavesNoWellEmpty(t *testing.T) {
	layout := fromText("layout.csv", "well,strain\nC1,blank\nC2,blank\n")
	result, err := Traits(t.Context(), Experiment{Files: partlyUsedPlate(t), Layout: layout}, TraitsOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if flags := cellsByID(t, result, "flags")["B1"]; flags != "no_growth" {
		t.Errorf("got %q", flags)
	}
}
