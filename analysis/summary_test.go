package analysis_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
)

// cultures describes replicate wells: their cells of the layout, and their growth rate per hour.
type cultures struct {
	cells string
	rate  float64
}

// plateOf returns four logistic curves for each of some cultures, on a medium that reads so much.
func plateOf(columns string, medium float64, all ...cultures) analysis.Experiment {
	curves, layout := "id,time_h,value\n", "id,"+columns+"\n"
	for k, c := range all {
		for replicate, factor := range []float64{0.99, 0.997, 1.003, 1.01} {
			id := fmt.Sprint("c", k, "r", replicate)
			layout += id + "," + c.cells + "\n"
			for step := range 61 {
				hours := float64(step) / 2
				density := 1 / (1 + 199*math.Exp(-c.rate*factor*hours))
				if strings.HasPrefix(c.cells, "blank") {
					density = 0
				}
				curves += fmt.Sprintf("%s,%g,%.4f\n", id, hours, medium+density)
			}
		}
	}
	return analysis.Experiment{
		Files:  []analysis.Source{analysis.FromReader("curves.csv", strings.NewReader(curves))},
		Layout: analysis.FromReader("layout.csv", strings.NewReader(layout)),
	}
}

func traitsAgainst(t *testing.T, in analysis.Experiment, column, control string) *analysis.Result {
	t.Helper()
	var o analysis.TraitsOptions
	if column != "" {
		o.Comparing.Control = []curve.Condition{{Column: column, Value: control}}
	}
	result, err := analysis.Traits(t.Context(), in, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantSentences(t *testing.T, result *analysis.Result, patterns ...string) {
	t.Helper()
	for i, pattern := range patterns {
		if !regexp.MustCompile("^" + pattern).MatchString(result.Summary[i].Text) {
			t.Errorf("sentence %d is %q, want %s", i, result.Summary[i].Text, pattern)
		}
	}
}

func twoMedia() analysis.Experiment {
	return plateOf("strain,medium", 0.09,
		cultures{"wt,LB", 1}, cultures{"fis,LB", 0.8}, cultures{"fast,LB", 1.5}, cultures{"same,LB", 1},
		cultures{"wt,M9", 0.5}, cultures{"leu,M9", 0}, cultures{"blank,LB", 0}, cultures{"blank,M9", 0})
}

func TestTheSummaryOpensWithTheLargestDifference(t *testing.T) {
	result := traitsAgainst(t, twoMedia(), "strain", "wt")
	wantSentences(t, result,
		`fast grows (49|50|51)% faster than wt in LB \(95% CI 4\d to 5\d%, adjusted P `,
		`fis grows (19|20|21)% slower than wt in LB \(95% CI 1\d to 2\d%`,
		`leu in M9 did not grow`,
		`same in LB shows no clear difference from wt in growth rate, `,
	)
	if result.Title != "Growth of 5 strains in LB and M9" {
		t.Errorf("the title is %q", result.Title)
	}
}

func TestAControlMayBeAMediumOrADose(t *testing.T) {
	wantSentences(t, traitsAgainst(t, twoMedia(), "medium", "LB"), `wt grows (49|50|51)% slower in M9 than in LB `)
	dosed := plateOf("IPTG", 0.09, cultures{"0", 1}, cultures{"4", 0.5}, cultures{"blank", 0})
	wantSentences(t, traitsAgainst(t, dosed, "IPTG", "0"),
		`The culture grows (49|50|51)% slower with IPTG 4 than with IPTG 0 `)
}

func TestWithoutAControlTheSummaryNamesTheExtremes(t *testing.T) {
	wantSentences(t, traitsAgainst(t, twoMedia(), "", ""),
		`The growth rate is highest for fast, LB \(1\.\d+ per hour\) `+
			`and lowest for wt, M9 \(0\.\d+ per hour\), of the 5 conditions`)
}

func TestTheMethodsAndTheAxisSayWhatWasSubtracted(t *testing.T) {
	growing := cultures{"wt", 1}
	for _, c := range []struct {
		in      analysis.Experiment
		methods string
		axis    string
	}{
		{plateOf("strain", 0, growing), "No background was subtracted", "Optical density"},
		{plateOf("strain", 0.09, growing, cultures{"blank", 0}), "subtracted the median of the blanks.",
			"Optical density, blank subtracted"},
		{plateOf("strain", 0.09, growing), "subtracted a background that was estimated",
			"Optical density, background subtracted"},
	} {
		result := traitsAgainst(t, c.in, "", "")
		if axis := result.Growth.Channels[0].Axis(); axis != c.axis || !strings.Contains(result.Methods.Text, c.methods) {
			t.Errorf("want %q and %q, got %q and %s", c.axis, c.methods, axis, result.Methods)
		}
	}
}

func TestPowerStatesWhatItAssumes(t *testing.T) {
	o := analysis.PowerOptions{Strains: []int{40}, Gains: []float64{1e-9}, Advantages: []float64{4}, Repeats: 2}
	result, err := analysis.Power(t.Context(), analysis.Source{}, o)
	if err != nil {
		t.Fatal(err)
	}
	assumed := fmt.Sprint(result.Notes.OfKind(curve.Assumed))
	for _, want := range []string{"half of the strains", "group of linked genes"} {
		if !strings.Contains(assumed, want) || !strings.Contains(result.Methods.Text, want) {
			t.Errorf("%q is not in both %s and %s", want, assumed, result.Methods)
		}
	}
}

func TestOnlyWhatWasTestedIsCalledAlike(t *testing.T) {
	in := plateOf("strain", 0.09, cultures{"wt", 0}, cultures{"dead", 0}, cultures{"suppressor", 1}, cultures{"blank", 0})
	wantSentences(t, traitsAgainst(t, in, "strain", "wt"),
		`suppressor grew, though the controls did not`, `dead did not grow, and nor did the controls`)
}

func TestWithoutReplicatesTheMethodsClaimNoTest(t *testing.T) {
	in := plateOf("strain", 0, cultures{"wt", 1}, cultures{"slow", 0.5})
	var o analysis.TraitsOptions
	o.Reading.Where = []curve.Condition{{Column: "id", Value: "c0r0"}, {Column: "id", Value: "c1r0"}}
	o.Comparing.Control = []curve.Condition{{Column: "strain", Value: "wt"}}
	result, err := analysis.Traits(t.Context(), in, o)
	if err != nil {
		t.Fatal(err)
	}
	wantSentences(t, result, `The growth rate is highest for wt `, `The \w+ is `, `slow could not be tested against wt`)
	if methods := result.Methods.Text; strings.Contains(methods, "t-test") || strings.Contains(methods, "replicates") {
		t.Errorf("got %s", methods)
	}
}

// The mutant loses 60, 30 and 20% on three days, though always by the same amount.
func TestPairedRepeatsGiveNoIntervalOfAPercentage(t *testing.T) {
	var all []cultures
	for day, rate := range []float64{0.5, 1, 1.5} {
		all = append(all, cultures{fmt.Sprint("wt,", day), rate}, cultures{fmt.Sprint("mut,", day), rate - 0.3})
	}
	result := traitsAgainst(t, plateOf("strain,day", 0, all...), "strain", "wt")
	wantSentences(t, result,
		`mut grows \d+% slower than wt \(a difference of 0\.[23]\d*, 95% CI 0\.[12]\d* to 0\.[34]\d* per hour`)
}
