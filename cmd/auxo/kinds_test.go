package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var damagedPlates = flag.Int("damaged-plates", 2, "damaged copies of each kind of plate to analyse")

// kindsOfPlate has a command for each of the demo's other plates, by the plate's name.
var kindsOfPlate = [][]string{
	{"dose", "dose", "--dose=amoxicillin", "--dose=inhibitor"},
	{"diauxie", "traits"},
	{"phage", "traits", "--control=MOI=0"},
	{"phage", "dose", "--dose=MOI"},
	{"nutrient", "dose", "--dose=acetate (mM)"},
	{"screen", "screen", "--control=substrate=negative control"},
	{"reporter", "reporter", "--signal=GFP", "--signal=mCherry", "--negative=well=D1", "--control=IPTG (µM)=0"},
	{"reporter", "dose", "--dose=IPTG (µM)", "--signal=GFP"},
}

// damaged returns a table that has lost some of its readings, and has others past the detector's range.
func damaged(table string, random *rand.Rand) string {
	lines := strings.Split(strings.TrimSpace(table), "\n")
	isTidy := strings.HasPrefix(lines[0], "well,")
	lostShare, overflowShare := []float64{0, 0.1, 0.9}[random.IntN(3)], []float64{0, 0.02, 0.3}[random.IntN(3)]
	for row := 1; row < len(lines); row++ {
		cells := strings.Split(lines[row], ",")
		first := 1
		if isTidy {
			first = len(cells) - 1
		}
		for k := first; k < len(cells); k++ {
			if draw := random.Float64(); draw < lostShare {
				cells[k] = ""
			} else if draw > 1-overflowShare {
				cells[k] = "OVER"
			}
		}
		lines[row] = strings.Join(cells, ",")
	}
	return strings.Join(lines, "\n")
}

// withAwkwardRows returns a layout that excludes some of its wells, and calls its strains by markup.
func withAwkwardRows(layout string, random *rand.Rand) string {
	layout = strings.NewReplacer("isolate 1",
		markup, "T7", markup, "substrate 7\n", "=1+1\n", "Plac-GFP", markup).Replace(layout)
	lines := strings.Split(strings.TrimSpace(layout), "\n")
	excludedShare := []float64{0, 0.3, 0.8}[random.IntN(3)]
	lines[0] += ",exclude"
	for row := 1; row < len(lines); row++ {
		lines[row] += ","
		if random.Float64() < excludedShare {
			lines[row] += "yes"
		}
	}
	return strings.Join(lines, "\n")
}

func TestADamagedPlateOfAnyKindIsAnalysedOrRefused(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := saveDemoPlates(t.Context(), folder, 1); err != nil {
		t.Fatal(err)
	}
	shortenings := [][]string{nil, nil, {"--until=2h"}, {"--interval=3h"}, {"--since=15h"}, {"--interval=12h"}}
	for k, kind := range kindsOfPlate {
		for seed := range *damagedPlates {
			t.Run(fmt.Sprint(kind[0], " ", kind[1], " ", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(k), uint64(seed)))
				stem := filepath.Join(folder, "demo_"+kind[0])
				plate := tempFile(t, "plate.csv", damaged(readText(t, stem+".csv"), random))
				layout := tempFile(t, "layout.csv", withAwkwardRows(readText(t, stem+"_layout.csv"), random))
				out := t.TempDir()
				got := run(t.Context(), slices.Concat([]string{kind[1], plate, "--layout", layout, "--figures=svg", "-o", out},
					kind[2:], shortenings[random.IntN(len(shortenings))])...)
				if words := got.stdout + got.stderr; strings.Contains(words, "NaN") || strings.Contains(words, "%!") {
					t.Errorf("got %s", words)
				}
				if got.status == 0 {
					checkSafeResults(t, out)
				} else if !strings.Contains(got.stderr, ".csv") {
					t.Errorf("the refusal names no file: %s", got.stderr)
				}
			})
		}
	}
}

func checkSafeResults(t *testing.T, out string) {
	t.Helper()
	for _, path := range glob(t, out, "*.csv") {
		checkNoFormula(t, path)
	}
	for _, path := range glob(t, out, "figures", "*.svg") {
		checkSoundSVG(t, path)
	}
	if strings.Contains(readText(t, filepath.Join(out, "report.html")), "<img src=x") {
		t.Error("the report holds the user's markup")
	}
}
