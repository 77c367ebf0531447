package mic_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/genome/internal/mic"
)

func parseNumber(digits string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
}

func results(t *testing.T, cells string) []mic.Result {
	t.Helper()
	var all []mic.Result
	for cell := range strings.SplitSeq(cells, "|") {
		result, err := mic.Parse(cell, parseNumber)
		if err != nil {
			t.Fatalf("%s: %v", cell, err)
		}
		all = append(all, result)
	}
	return all
}

func TestCellsAreReadAsLabsWriteThem(t *testing.T) {
	for cells, want := range map[string]mic.Reading{
		"0.06|0.064|0,0625|= .06|0.06 mg/L": {Step: -4},
		"<=4|≤ 4|=<4|<4|< = 4|<=4/2|S <=4":  {Step: 2, Bound: mic.OrLess},
		">16|>=32|≥32 R|>16/8|>24|>16 (R)":  {Step: 5, Bound: mic.OrMore},
		"8/4|8 / 4|8 (I)|8µg/ml":            {Step: 3},
	} {
		for i, got := range (mic.Series{}).Readings(results(t, cells)) {
			if got != want {
				t.Errorf("cell %d of %s: got %+v, want %+v", i+1, cells, got, want)
			}
		}
	}
	if got := (mic.Series{}).Readings(results(t, "<4|4"))[0]; got.Step != 1 {
		t.Errorf("beside a plain 4, <4 is %+v", got)
	}
	for _, cell := range []string{"R", "4-8", "04-Aug", "8/4/2027", "<>4", "4 mM", "S 4 R"} {
		if got, err := mic.Parse(cell, parseNumber); err == nil {
			t.Errorf("%s was read as %+v", cell, got)
		}
	}
}

func TestAStripsValueRoundsUp(t *testing.T) {
	for value, want := range map[float64]float64{0.016: -6, 0.023: -5, 0.094: -3, 0.38: -1, 1.5: 1, 2: 1, 192: 8} {
		if got := mic.Dilution(mic.Series{}.Step(value)); got != want {
			t.Errorf("%g: got step %g, want %g", value, got, want)
		}
	}
}

func TestDilutionsAreToldFromOtherNumbers(t *testing.T) {
	for _, c := range []struct {
		cells string
		hint  mic.Hint
		want  bool
	}{
		{cells: "0.03|0.12|1|4", want: true},
		{cells: "0.047|0.38|1.5|24", want: true},
		{cells: "1.56|3.125|12.5|50|100", want: true},
		{cells: "<=4|>16", want: true},
		{cells: "4|32", hint: mic.Hint{SaysDrug: true}, want: true},
		{cells: "8.1|1.3", hint: mic.Hint{SaysMIC: true}, want: true},
		{cells: "-7|0|2", hint: mic.Hint{SaysMIC: true}, want: true},
		{cells: "1|2", hint: mic.Hint{SaysDrug: true}},
		{cells: "1|2|3|4|6|8"},
		{cells: "0|1|2|4|8"},
		{cells: "-7|0|2"},
		{cells: "-1|0.5|4|32", hint: mic.Hint{SaysMIC: true}, want: true},
		{cells: "0.43|0.71|0.55"},
		{cells: "5.3|7.1|>24"},
		{cells: "0.25|0.5|1|2", hint: mic.Hint{SaysOther: true}},
	} {
		if _, got := mic.Recognise(results(t, c.cells), c.hint); got != c.want {
			t.Errorf("%s with %+v: got %t", c.cells, c.hint, got)
		}
	}
}

func TestAnyTwofoldSeriesHasWholeSteps(t *testing.T) {
	for _, cells := range []string{"12.5|25|50|100", "<=20|40|>320", "0.39|0.78|6.25", "-1|0.5|4|32"} {
		all := results(t, cells)
		series, _ := mic.Recognise(all, mic.Hint{SaysMIC: true})
		last := all[len(all)-1].Value
		if step := series.Step(last); series.IsLog || step != math.Round(step) || math.Abs(series.Value(step)/last-1) > 0.01 {
			t.Errorf("%s: %g is step %g of %+v", cells, last, step, series)
		}
	}
}

// panelOf takes cells such as "<=4*100|8*3", each with its count.
func panelOf(t *testing.T, counted string) (mic.Panel, []mic.Reading) {
	t.Helper()
	var cells []string
	for part := range strings.SplitSeq(counted, "|") {
		cell, times, _ := strings.Cut(part, "*")
		count, _ := strconv.Atoi(times)
		for range count {
			cells = append(cells, cell)
		}
	}
	readings := mic.Series{}.Readings(results(t, strings.Join(cells, "|")))
	return mic.NewPanel(mic.Series{}, readings), readings
}

func TestAgreementIsWithinTheRangeThatMostWereTestedOn(t *testing.T) {
	panel, _ := panelOf(t, "<=0.5*50|0.06*2|<=2*3|1*9|>4*30|64*1")
	if got := fmt.Sprint(panel.Lowest, panel.Highest); got != "{-1 -1} {3 1}" {
		t.Fatalf("the range is %s", got)
	}
	if mixed, _ := panelOf(t, "<=1*50|0.03*40|>2*30"); mixed.Lowest.Step != -5 {
		t.Errorf("with half of the strains on a wider panel, the range starts at %v", mixed.Lowest)
	}
	for _, c := range []struct {
		predicted float64
		observed  mic.Reading
		want      bool
	}{
		{predicted: 3, observed: mic.Reading{Step: 6}, want: true},
		{predicted: 2, observed: mic.Reading{Step: 3, Bound: mic.OrMore}, want: true},
		{predicted: 1, observed: mic.Reading{Step: 3, Bound: mic.OrMore}},
		{predicted: -1, observed: mic.Reading{Step: 1, Bound: mic.OrLess}, want: true},
		{predicted: -1, observed: mic.Reading{Step: 1}},
		{predicted: 3, observed: mic.Reading{Step: 1, Bound: mic.OrLess}},
	} {
		if got := panel.Agrees(c.predicted, c.observed); got != c.want {
			t.Errorf("%g against %+v: got %t", c.predicted, c.observed, got)
		}
	}
}

func TestAGapPartsTwoPopulations(t *testing.T) {
	for counted, want := range map[string]string{
		"<=4*1172|8*8|16*4|>16*891":       "4 true",
		"<=4*556|>8*244":                  "3 true",
		"<=4*1135|8*648|16*191|>16*101":   "0 false",
		"<=2*1774|8*234|16*23|32*13|64*9": "0 false", // This panel skips 4.
		"<=1*900|>16*2":                   "0 false",
	} {
		panel, readings := panelOf(t, counted)
		if got := fmt.Sprint(panel.Gap(readings)); got != want {
			t.Errorf("%s: got %s, want %s", counted, got, want)
		}
	}
}
