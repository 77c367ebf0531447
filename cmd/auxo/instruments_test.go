package main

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

// hoursTolerance allows for times that are given to three decimals.
const hoursTolerance = 1e-3

// flagsOfExport has what an export leaves open, and what picks the part of it that the manifest describes.
var flagsOfExport = map[string][]string{
	"varioskan_grids.xlsx":          {"--interval", "10m"},
	"wide_text_decimal_comma.xlsx":  {"--time-unit", "min"},
	"growthcurver_growthdata.csv":   {"--time-unit", "h"},
	"growthrates_bactgrowth.csv":    {"--time-unit", "h", "--id", "strain,conc,replicate"},
	"growthrates_antibiotic.csv":    {"--time-unit", "h"},
	"synergy_htx_five_loops.csv":    {"--stitch=no"},
	"infinite200_eight_sheets.xlsx": {"--sheet", "Sheet9"},
	"four_plates.xlsx":              {"--sheet", "Plate 1 - Raw Data"},
}

// inspect returns what `auxo inspect` finds in a file, which any flags follow.
func inspect(t *testing.T, input ...string) analysis.Inspection {
	t.Helper()
	printed := mustRun(t, slices.Concat([]string{"inspect", "--json"}, input)...).stdout
	var found analysis.Inspection
	if err := json.Unmarshal([]byte(printed), &found); err != nil {
		t.Fatal(err)
	}
	return found
}

func TestExportsMatchTheManifest(t *testing.T) {
	t.Parallel()
	for _, want := range realdata.Records(t, realdata.Path(t, "instruments/manifest.tsv")) {
		t.Run(want["file"], func(t *testing.T) {
			path := realdata.Path(t, "instruments/"+want["file"])
			input := slices.Concat([]string{path}, flagsOfExport[filepath.Base(path)])
			if strings.HasPrefix(want["file"], "layouts/") {
				checkLayoutFile(t, input)
			} else {
				checkExport(t, input, want)
			}
		})
	}
}

func checkLayoutFile(t *testing.T, input []string) {
	t.Helper()
	const fewestWells = 45
	found := inspect(t, input...)
	if !strings.HasPrefix(found.Format, "layout") || found.Samples < fewestWells {
		t.Errorf("got %+v", found)
	}
}

func checkExport(t *testing.T, input []string, want realdata.Record) {
	t.Helper()
	found := inspect(t, input...)
	wantChannels := strings.Replace(want["channels"], "(unnamed)", "value", 1)
	if strings.Join(found.Channels, ";") != wantChannels || float64(found.Samples) != want.Number(t, "wells") {
		t.Errorf("got %d samples in %q", found.Samples, found.Channels)
	}

	convert := []string{"convert", "--channel", found.Channels[0], "--where", "id=" + want["probe_well"]}
	tidy := mustRun(t, slices.Concat(convert, input)...).stdout
	checkProbeWell(t, realdata.Records(t, tempFile(t, "probe.csv", tidy)), want)

	analyse(t, slices.Concat([]string{"traits"}, input)...)
}

// checkProbeWell compares one well's readings with the manifest's count of them, and with its first and last.
func checkProbeWell(t *testing.T, readings []realdata.Record, want realdata.Record) {
	t.Helper()
	const valueTolerance = 1e-5
	if float64(len(readings)) != want.Number(t, "timepoints") {
		t.Fatalf("got %d readings, want %s", len(readings), want["timepoints"])
	}
	first, last := readings[0], readings[len(readings)-1]
	firstError := math.Abs(first.Number(t, "value")/want.Number(t, "probe_first_value") - 1)
	lastError := math.Abs(last.Number(t, "value")/want.Number(t, "probe_last_value") - 1)
	if firstError+lastError > valueTolerance {
		t.Errorf("the readings go from %v to %v", first, last)
	}
	if want["last_time_h"] != "NA" {
		end := want.Number(t, "last_time_h")
		checkBetween(t, "the last time", last.Number(t, "time_h"), end-hoursTolerance, end+hoursTolerance)
	}
}

func TestInterruptedRunsAreOneSeries(t *testing.T) {
	t.Parallel()
	for _, want := range []struct {
		file       string
		channels   int
		timepoints int
		hours      float64
	}{
		{file: "icontrol/infinite200_eight_sheets.xlsx", channels: 3, timepoints: 104, hours: 24.797},
		{file: "gen5/synergy_htx_five_loops.csv", channels: 5, timepoints: 149, hours: 24.771},
	} {
		found := inspect(t, realdata.Path(t, "instruments/"+want.file))
		first := found.Details[0]
		if found.Samples != 96 || len(found.Channels) != want.channels || first.Timepoints != want.timepoints {
			t.Errorf("%s: got %+v", want.file, found)
		}
		checkBetween(t, "the end of "+want.file, first.Last, want.hours-hoursTolerance, want.hours+hoursTolerance)
	}
}
