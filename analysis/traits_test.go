package analysis

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/synth"
)

// twoStrains has wild type in the odd columns, a mutant at three quarters of its rate in the even ones, and blanks in
// the last row.
func twoStrains(t *testing.T) Experiment {
	t.Helper()
	strainIn := func(well curve.Well) string {
		switch {
		case well.Row == 8:
			return "blank"
		case well.Column%2 == 0:
			return "mutant"
		default:
			return "wt"
		}
	}
	mutant := ordinary
	mutant.Rate *= 0.75
	cultures := map[string]synth.Culture{"wt": ordinary, "mutant": mutant}
	plate := plateOf(t, "plate.csv", func(well curve.Well) synth.Culture { return cultures[strainIn(well)] })
	return Experiment{Files: []Source{plate}, Layout: layoutOf("strain", strainIn)}
}

func TestAStrainsRateIsComparedWithItsControls(t *testing.T) {
	control := []curve.Condition{{Column: "strain", Value: "wt"}}
	result, err := Traits(t.Context(), twoStrains(t), TraitsOptions{Comparing: Comparing{Control: control}})
	if err != nil {
		t.Fatal(err)
	}
	rate := rowsOf(t, result, "comparisons.csv")[0]
	if rate["trait"] != "growth_rate_per_h" || rate["strain"] != "mutant" || rate["n"] != "42" {
		t.Fatalf("got %v", rate)
	}
	// A rate has an error of some 4%, which replicates of one curve share.
	if ratio := numberIn(t, rate, "ratio"); math.Abs(ratio/0.75-1) > 0.04 {
		t.Errorf("the mutant grows at %v of the wild type's rate, want 0.75", ratio)
	}
	if _, warned := noteWithCode(result, code.OnePlateOnly); !warned {
		t.Error("nothing says that the P values are of one plate")
	}
	for _, sentence := range []string{"with seed 1.", "96 samples, including 12 blanks.", "Holm's method."} {
		if !strings.Contains(result.Methods.Text, sentence) {
			t.Errorf("the Methods lack %q: %s", sentence, result.Methods)
		}
	}
}

func TestEveryTraitReachesTheTables(t *testing.T) {
	result, err := Traits(t.Context(), twoStrains(t), TraitsOptions{})
	if err != nil {
		t.Fatal(err)
	}
	firstWell := rowsOf(t, result, "traits.csv")[0]
	summaries := rowsOf(t, result, "summary.csv")
	for _, trait := range growth.TraitTable(growth.DefaultYieldAt) {
		want := trait.Of(result.Growth.Channels[0].Traits[0])
		if cell, hasColumn := firstWell[trait.Name]; math.IsNaN(want) && hasColumn && cell == "" { // it did not decline
			continue
		}
		if got := numberIn(t, firstWell, trait.Name); math.Abs(got-want) > 1e-6*math.Abs(want) {
			t.Errorf("traits.csv has %v for %s, want %v", got, trait.Name, want)
		}
		if !slices.ContainsFunc(summaries, func(row map[string]string) bool { return row["trait"] == trait.Name }) {
			t.Errorf("summary.csv lacks %s", trait.Name)
		}
	}
}

func TestANewTraitGoesAfterTheReleasedColumnsAndBeforeTheLayouts(t *testing.T) {
	const released = "id,channel,growth_rate_per_h,doubling_time_h,lag_h,yield,max_od,auc,flags," +
		"yield_at_8h,half_rise_h,growth_rate_se,lag_se,window_start_h,window_end_h,background,noise_floor,plate,well," +
		"growth_rate_low,growth_rate_high,lag_low,lag_high,"
	added := growth.Trait{Name: "added", Of: func(growth.Traits) float64 { return 0 }}
	traits := append([]growth.Trait{added}, growth.TraitTable(growth.DefaultYieldAt)...)
	section := &Growth{Columns: []string{"strain", "added"}, YieldAt: growth.DefaultYieldAt}

	header := contentOf(t, csvFile("traits.csv", func(out *csvWriter) {
		section.writeTraitColumns(out, placeTraits(traits, section.YieldAt))
	}))
	if !strings.HasPrefix(header, released+"added,") || !strings.HasSuffix(header, ",strain,layout_added\n") {
		t.Errorf("got %s", header)
	}
}

func TestAFlagsWarningListsAllItsWells(t *testing.T) {
	var outermost []string
	plate := plateOf(t, "plate.csv", func(well curve.Well) synth.Culture {
		culture := ordinary
		if well.Row == 1 || well.Row == 8 || well.Column == 1 || well.Column == 12 {
			culture.Capacity *= 0.8
			outermost = append(outermost, well.String())
		}
		return culture
	})
	result, err := Traits(t.Context(), Experiment{Files: []Source{plate}}, TraitsOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if flagged := result.Growth.Channels[0].Flagged(growth.EdgeEffect); !slices.Equal(flagged, outermost) {
		t.Errorf("flagged %v, want %v", flagged, outermost)
	}
	note, _ := noteWithCode(result, "edge_effect")
	if note.Kind != curve.Warning || !slices.Equal(note.Samples, outermost) {
		t.Errorf("got %+v", note)
	}
}

func TestUnselectedBlanksStillSetTheBackground(t *testing.T) {
	all, err := Traits(t.Context(), twoStrains(t), TraitsOptions{})
	if err != nil {
		t.Fatal(err)
	}
	onlyA1 := Reading{Where: []curve.Condition{{Column: "well", Value: "A1"}}}
	one, err := Traits(t.Context(), twoStrains(t), TraitsOptions{Reading: onlyA1})
	if err != nil {
		t.Fatal(err)
	}
	rows := rowsOf(t, one, "traits.csv")
	want := rowsOf(t, all, "traits.csv")[0]
	if len(rows) != 1 || rows[0]["background"] != want["background"] || rows[0]["lag_h"] != want["lag_h"] {
		t.Errorf("got %v, want only %v", rows, want)
	}
}

func TestOnlyChannelsOfCellsGetRates(t *testing.T) {
	table := "id,channel,time_h,value\n"
	for hours, od := range []string{"0.01", "0.02", "0.04", "0.08", "0.16", "0.32"} {
		time := string(rune('0' + hours))
		table += "a,GFP," + time + "," + od + "e4\n"
		table += "a,OD600," + time + "," + od + "\n"
	}
	in := Experiment{Files: []Source{fromText("tidy.csv", table)}}
	result, err := Traits(t.Context(), in, TraitsOptions{Background: growth.Correction{Background: growth.Fixed}})
	if err != nil {
		t.Fatal(err)
	}
	rows := rowsOf(t, result, "traits.csv")
	if rows[0]["channel"] != "OD600" || math.Abs(numberIn(t, rows[0], "doubling_time_h")-1) > 1e-6 {
		t.Errorf("got %v", rows[0])
	}
	if rows[1]["channel"] != "GFP" || rows[1]["growth_rate_per_h"] != "" || rows[1]["max_od"] != "3200" {
		t.Errorf("got %v", rows[1])
	}
}
