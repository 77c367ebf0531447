package cli

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/internal/realdata"
)

func TestExportsMatchTheManifest(t *testing.T) {
	flags := map[string][]string{
		"varioskan_grids.xlsx": {"--interval", "10m"}, "wide_text_decimal_comma.xlsx": {"--time-unit", "min"}, "growthcurver_growthdata.csv": {"--time-unit", "h"},
		"growthrates_bactgrowth.csv": {"--time-unit", "h", "--id", "strain,conc,replicate"}, "growthrates_antibiotic.csv": {"--time-unit", "h"},
		"synergy_htx_five_loops.csv": {"--stitch=no"}, "infinite200_eight_sheets.xlsx": {"--sheet", "Sheet9"}, "four_plates.xlsx": {"--sheet", "Plate 1 - Raw Data"},
	}
	for _, want := range realdata.Records(t, realdata.Path(t, "instruments/manifest.tsv")) {
		path := realdata.Path(t, "instruments/"+want["file"])
		given := append([]string{path}, flags[filepath.Base(path)]...)
		var found analysis.Inspection
		if err := json.Unmarshal([]byte(mustRun(t, append([]string{"inspect", "--json"}, given...)...)), &found); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(want["file"], "layouts/") {
			if !strings.HasPrefix(found.Format, "layout") || found.Samples < 45 {
				t.Errorf("%s: got %+v", path, found)
			}
			continue
		}
		if strings.Join(found.Channels, ";") != strings.Replace(want["channels"], "(unnamed)", "value", 1) || float64(found.Samples) != want.Number(t, "wells") {
			t.Errorf("%s: got %d samples in %q", path, found.Samples, found.Channels)
		}
		probe := realdata.Records(t, writeFile(t, "probe.csv", mustRun(t, append([]string{"convert", "--channel", found.Channels[0], "--where", "id=" + want["probe_well"]}, given...)...)))
		first, last := probe[0], probe[len(probe)-1]
		off := math.Abs(first.Number(t, "value")/want.Number(t, "probe_first_value")-1) + math.Abs(last.Number(t, "value")/want.Number(t, "probe_last_value")-1)
		if float64(len(probe)) != want.Number(t, "timepoints") || off > 1e-5 || want["last_time_h"] != "NA" && math.Abs(last.Number(t, "time_h")-want.Number(t, "last_time_h")) > 1e-3 {
			t.Errorf("%s: got %d readings, from %v to %v", path, len(probe), first, last)
		}
		mustRun(t, append([]string{"traits", "--figures", "svg", "-o", t.TempDir()}, given...)...)
	}
}

func TestInterruptedRunsAreOneSeries(t *testing.T) {
	for file, want := range map[string][3]float64{"icontrol/infinite200_eight_sheets.xlsx": {3, 104, 24.797}, "gen5/synergy_htx_five_loops.csv": {5, 149, 24.771}} {
		var found analysis.Inspection
		if err := json.Unmarshal([]byte(mustRun(t, "inspect", "--json", realdata.Path(t, "instruments/"+file))), &found); err != nil {
			t.Fatal(err)
		}
		if d := found.Details[0]; found.Samples != 96 || float64(len(found.Channels)) != want[0] || float64(d.Timepoints) != want[1] || math.Abs(d.Last-want[2]) > 1e-3 {
			t.Errorf("%s: got %+v", file, found)
		}
	}
}

// results runs a command, and returns one of the tables that it writes.
func results(t *testing.T, name string, args ...string) []realdata.Record {
	t.Helper()
	out := t.TempDir()
	mustRun(t, append(args, "--figures", "svg", "-o", out)...)
	return realdata.Records(t, filepath.Join(out, name))
}

func checkValue(t *testing.T, rows []realdata.Record, id, column string, want float64) {
	t.Helper()
	if got := rows[slices.IndexFunc(rows, func(r realdata.Record) bool { return r["id"] == id })].Number(t, column); math.Abs(got/want-1) > 1e-3 {
		t.Errorf("%s of %s: got %v, want %v", column, id, got, want)
	}
}

func TestGrowthcurverIsReproduced(t *testing.T) {
	args := []string{"traits", realdata.Path(t, "instruments/reference/growthcurver_growthdata.csv"), "--time-unit", "h", "--method", "logistic", "--background", "min"}
	fits, traits := results(t, "fits.csv", args...), results(t, "traits.csv", args...)
	for _, want := range realdata.Records(t, realdata.Path(t, "instruments/reference/growthcurver_expected.csv")) {
		checkValue(t, fits, want["well"], "k", want.Number(t, "k"))
		checkValue(t, traits, want["well"], "growth_rate_per_h", want.Number(t, "r"))
		checkValue(t, traits, want["well"], "auc", want.Number(t, "auc_e"))
	}
}

func TestGrowthratesIsReproduced(t *testing.T) {
	checked := 0
	for _, want := range realdata.Records(t, realdata.Path(t, "instruments/reference/growthrates_expected.csv")) {
		if method := strings.Fields(want["method"])[0]; want["parameter"] == "mumax" && method != "spline" {
			traits := results(t, "traits.csv", "traits", realdata.Path(t, "instruments/reference/growthrates_bactgrowth.csv"),
				"--time-unit", "h", "--id", "strain,conc,replicate", "--background", "none", "--method", method)
			checkValue(t, traits, want["strain"]+":"+want["conc"]+":"+want["replicate"], "growth_rate_per_h", want.Number(t, "value"))
			checked++
		}
	}
	if checked != 2 {
		t.Errorf("checked %d rates", checked)
	}
}

func TestUnnamedMediumWellsGiveTheRatesOfNamedBlanks(t *testing.T) {
	for curves, layout := range map[string]string{
		"instruments/gen5/synergy_h1_od_gfp.xlsx":   "instruments/gen5/synergy_h1_od_gfp.xlsx",
		"instruments/gen5/synergy_mx_semicolon.csv": "instruments/layouts/synergy_mx_semicolon_layout.tsv",
		"checkerboard/sensitive.csv":                "checkerboard/sensitive_layout.csv",
	} {
		unnamed := results(t, "traits.csv", "traits", realdata.Path(t, curves))
		for _, want := range results(t, "traits.csv", "traits", realdata.Path(t, curves), "--layout", realdata.Path(t, layout)) {
			if want["growth_rate_per_h"] != "" {
				checkValue(t, unnamed, want["id"], "growth_rate_per_h", want.Number(t, "growth_rate_per_h"))
			}
		}
	}
}

func TestThePapersCurvesClusterByMedium(t *testing.T) {
	for _, c := range []struct {
		flags         []string
		mostK, errors int
	}{{[]string{"--label", "medium"}, 6, 3}, {[]string{"--k", "3"}, 3, 15}, {nil, 3, 15}} {
		rows := results(t, "clusters.csv", append([]string{"cluster", realdata.Path(t, "media/curves.csv.gz"), "--layout", realdata.Path(t, "media/layout.csv")}, c.flags...)...)
		counts, majority := map[[2]string]int{}, map[string]int{}
		for _, row := range rows {
			key := [2]string{row["cluster"], row["medium"]}
			counts[key]++
			majority[key[0]] = max(majority[key[0]], counts[key])
		}
		misplaced := 1015
		for _, n := range majority {
			misplaced -= n
		}
		if len(majority) > c.mostK || misplaced > c.errors {
			t.Errorf("%v: %d misplaced in %d clusters", c.flags, misplaced, len(majority))
		}
	}
}

func TestCheckerboardsHaveTheirMICs(t *testing.T) {
	for name, want := range map[string]string{"sensitive": "16", "resistant": ">128"} {
		rows := results(t, "dose.csv", "dose", realdata.Path(t, "checkerboard/"+name+".csv"), "--layout", realdata.Path(t, "checkerboard/"+name+"_layout.csv"), "--dose", "amoxicillin")
		if len(rows) != 10 || rows[0]["tazobactam"] != "0" || rows[0]["mic"] != want {
			t.Errorf("%s: got %v", name, rows)
		}
	}
}
