package assay

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// designOf takes groups such as "wt,1: 0.5 0.6", which is two wells with these layout values and such yields.
func designOf(columns string, groups ...string) *Design {
	set := &curve.Set{Channels: []string{"od"}, Columns: strings.Split(columns, ",")}
	var traits []growth.Traits
	for _, group := range groups {
		values, yields, _ := strings.Cut(group, ":")
		for word := range strings.FieldsSeq(yields) {
			s, y := curve.Sample{ID: strconv.Itoa(len(traits)), Meta: map[string]string{}}, must(strconv.ParseFloat(word, 64))
			for k, value := range strings.Split(values, ",") {
				s.Meta[set.Columns[k]] = value
			}
			set.Samples, traits = append(set.Samples, s), append(traits, growth.Traits{Yield: y, Final: y, Rise: y, NetArea: y})
		}
	}
	return must(NewDesign(set, traits, Options{}))
}

func yields(d *Design) Measure {
	return Measure{Trait: growth.Trait{Name: "yield"}, Values: slice.Map(d.Traits, func(t growth.Traits) float64 { return t.Yield })}
}

func near(t *testing.T, tolerance float64, pairs ...float64) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !(math.Abs(pairs[i]/pairs[i+1]-1) < tolerance) {
			t.Errorf("value %d: got %v, want %v", i/2+1, pairs[i], pairs[i+1])
		}
	}
}

var wildType = []curve.Condition{{Column: "strain", Value: "wt"}}

func compared(t *testing.T, d *Design) []Comparison {
	t.Helper()
	all, _, err := d.Compare(yields(d), wildType)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// The expected values in this file are SciPy's.
func TestWellsOfOnePlateGetWelchsTest(t *testing.T) {
	d := designOf("strain,genotype", "wt,normal: 1 1.2 1.1 1.4", "a,odd: 2 2.5 1.7", "b,odder: 1 1.3 1.1")
	s, c := d.Summarise(yields(d))[0], compared(t, d)[0]
	near(t, 1e-7, s.Mean.Low, 0.90324691, s.Mean.High, 1.44675309, c.P, 0.048320817, c.Difference.High, 1.76963379, c.Effect, 2.60895353, c.Holm, 2*c.P, c.FDR, 2*c.P)
	if s.Basis != Wells || c.Basis != Wells {
		t.Errorf("got %v and %v", s.Basis, c.Basis)
	}
}

func TestEachPlateCountsOnce(t *testing.T) {
	d := designOf("strain,day", "wt,1: 1 1.2", "wt,2: 1.4 1.4 1.4", "wt,3: 1", "a,3: 1.7 1.7", "a,1: 2", "a,2: 2.4 2.6")
	s, c := d.Summarise(yields(d))[0], compared(t, d)[0]
	near(t, 1e-7, s.Mean.Value, 3.5/3, float64(s.N), 3, c.P, 0.016065302, c.Difference.Low, 0.40317246)
	apart := compared(t, designOf("strain,day", "wt,1: 1 1.2 1.1", "a,2: 2 2.1 2.2"))[0]
	if c.Basis != Paired || apart.Basis != Confounded || !math.IsNaN(apart.P) {
		t.Errorf("got %+v and %+v", c, apart)
	}
}

func TestEachMediumHasItsOwnControl(t *testing.T) {
	all := compared(t, designOf("strain,medium", "wt,LB: 2 2.2", "wt,M9: 1 1.2", "a,M9: 1.5 1.7", "a,LB: 2.1 2.3", "a,BHI: 3 3"))
	near(t, 1e-9, float64(len(all)), 2, all[0].Difference.Value, 0.1, all[1].Difference.Value, 0.5)
}

func TestNormalisingRemovesAGradient(t *testing.T) {
	rng, set := rand.New(rand.NewPCG(1, 0)), &curve.Set{Channels: []string{"od"}, Columns: []string{"strain"}}
	truth, wells := map[string]float64{"wt": 0}, must(curve.ParseWells("A1-AF48"))
	var traits []growth.Traits
	for plate := range 3 {
		for _, w := range wells {
			strain := w.String()
			if w.Row%2+w.Column%2 == 0 {
				strain = "wt"
			} else if plate == 0 {
				truth[strain] = 0.3 * rng.NormFloat64()
			}
			bias := float64(plate)/2 + float64(w.Column)/48 + 0.4*math.Sin(float64(w.Row)/10)
			if w == (curve.Well{Row: 10, Column: 10}) {
				bias -= 3
			}
			set.Samples = append(set.Samples, curve.Sample{Plate: strconv.Itoa(plate), Well: w, Meta: map[string]string{"strain": strain}})
			traits = append(traits, growth.Traits{Yield: math.Exp2(truth[strain] + bias + 0.02*rng.NormFloat64())})
		}
	}
	d := must(NewDesign(set, traits, Options{}))
	n := must(d.Normalise([]Measure{yields(d)}, wildType))
	for i, strain := range n.Strains {
		if got := n.Medians[0].Values[i]; !(math.Abs(got-truth[strain]) < 0.07) {
			t.Errorf("%s: got %g, want %g", strain, got, truth[strain])
		}
	}
	near(t, 0.3, stats.Median(n.SDs[0].Values), 0.02)
}

func titrated(t *testing.T, columns string, groups ...string) []*Series {
	t.Helper()
	return must(designOf(columns, groups...).Doses(t.Context(), DoseOptions{Column: "dose"})).Series
}

func TestIC50AndItsInterval(t *testing.T) {
	s := titrated(t, "dose", "0: 1.02 .98", "1: .93", "2: .85", "4: .55", "8: .31", "16: .16", "32: .12")[0]
	near(t, 1e-4, s.IC50.Value, 4.6822948, s.IC50.Low, 4.1253822, s.IC50.High, 5.3340208, s.Fit.Slope, 1.9786368, s.Fit.Bottom, 0.10595784)
}

func TestMICs(t *testing.T) {
	for want, wells := range map[string][]string{
		"4 []":                              {"0: 1", "1: 1", "2: .6", "4: .05", "8: 0"},
		">8 [ic50_not_bracketed]":           {"0: 1", "1: 1", "2: 1", "4: .9", "8: .6"},
		"<=1 [ic50_not_bracketed]":          {"0: 1", "1: 0", "2: 0", "4: 0", "8: 0"},
		"8 [skipped_well poor_fit]":         {"0: 1", "1: 1", "2: 0", "4: 1", "8: 0"},
		"4 [dose_missing]":                  {"0: 1 1 1", "1: 1 1 1", "2: 1 1 1", "4: 0", "8: 0 0 0"},
		"4 [control_left_out]":              {"0: 1 0", "1: 1", "2: 1", "4: 0", "8: 0"},
		"1000 [no_control]":                 {"500 ng/ml: 1", "1 ug/mL: 0"},
		"2 [no_control]":                    {"1 mg/l: 1", "2 mg/l: 0", "4 mg/l: 0"},
		"4 [too_few_doses]":                 {"none: 1 1 1", "2: 1 1 0", "4: 0 0 0"},
		"16 [replicates_disagree poor_fit]": {"0: 1 1", "1: 1 1", "2: 0 1", "4: 0 1", "8: 0 1", "16: 0 0"},
	} {
		if s := titrated(t, "dose", wells...)[0]; fmt.Sprint(s.MIC, " ", s.Flags) != want {
			t.Errorf("got %v %v, want %s", s.MIC, s.Flags, want)
		}
	}
}

func TestDrugsShareAControlOfTheirStrain(t *testing.T) {
	all := titrated(t, "strain,drug,dose", "a,none,0: 1", "b,none,0: 10", "a,x,1: .5", "a,x,2: 0", "b,x,1: .5", "b,x,2: 0", "a,y,1: 1", "a,y,2: 1")
	if got := fmt.Sprint(slice.Map(all, func(s *Series) string { return s.Label + " " + s.MIC.String() })); got != "[a, x 2 a, y >2 b, x <=1]" {
		t.Errorf("got %s", got)
	}
}
