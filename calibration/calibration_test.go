package calibration

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
)

// readers are some ways in which a reader may saturate.
var readers = map[string]func(density float64) float64{
	"hyperbolic":  func(d float64) float64 { return d / (1 + d/2.5) },
	"exponential": func(d float64) float64 { return 2 * (1 - math.Exp(-d/2)) },
	"late":        func(d float64) float64 { return 1.8 * math.Tanh(d/1.8) },
	"sharp":       func(d float64) float64 { return d / math.Pow(1+math.Pow(d/2, 4), 0.25) },
	"linear":      func(d float64) float64 { return d },
}

func TestASaturatingReaderIsCorrected(t *testing.T) {
	const (
		background = 0.09
		stock      = 2.5
	)
	for name, read := range readers {
		random := rand.New(rand.NewPCG(1, 1))
		for _, source := range []Source{Paired, Dilutions} {
			points := []Point{{Reading: background}}
			for share := 1.0; share > 0.01; share /= 1.6 {
				point := Point{Reading: background + read(share*stock) + 0.0005*random.NormFloat64(), Density: share}
				if source == Paired {
					point.Density *= stock
				}
				points = append(points, point)
			}
			c, err := Fit(points, source)
			if err != nil {
				t.Fatal(err)
			}
			for density := 0.02; density < stock; density *= 1.1 {
				if got, isCovered := c.Density(read(density)); !isCovered || math.Abs(got/density-1) > 0.025 {
					t.Errorf("%s, source %d: %g became %g", name, source, density, got)
				}
			}
		}
	}
}

func TestOneSlipDoesNotRescaleTheResults(t *testing.T) {
	const stock = 3
	for name, read := range readers {
		for slipped := 4.0; slipped <= 32; slipped *= 2 {
			for _, fold := range []float64{0.7, 1, 1.1, 1.3, 1.8} {
				if slipped == 4 && fold == 1.1 { // so small a slip of a dense sample looks like the reader's own bend
					continue
				}
				points := []Point{{}}
				for factor := 1.0; factor <= 64; factor *= 2 {
					points = append(points, Point{Reading: read(stock / factor), Density: 1 / factor})
					if factor == slipped {
						points[len(points)-1].Reading *= fold
					}
				}
				c, err := Fit(points, Dilutions)
				if err != nil {
					t.Fatalf("%s, 1:%g times %g: %v", name, slipped, fold, err)
				}
				got, _ := c.Density(read(1))
				if math.Abs(got-1) > 0.08 || fold == 1 && len(c.LeftOut) > 0 {
					t.Errorf("%s, 1:%g times %g: 1 became %.3f, without %.3g", name, slipped, fold, got, c.LeftOut)
				}
			}
		}
	}
}

func tableOf(header string, row func(factor int, reading float64) string) string {
	lines := []string{header}
	for factor := 1; factor <= 64; factor *= 2 {
		lines = append(lines, row(factor, readers["hyperbolic"](2/float64(factor))))
	}
	return strings.Join(lines, "\n")
}

func TestTablesAsPeopleKeepThemGiveOneCurve(t *testing.T) {
	for name, table := range map[string]string{
		"factors": tableOf("Dilution factor,OD600", func(f int, r float64) string { return fmt.Sprintf("%d,%.4f", f, r) }),
		"1 in 2":  tableOf("dilution,reading", func(f int, r float64) string { return fmt.Sprintf("1:%d,%.4f", f, r) }),
		"shares": tableOf("reading,fraction", func(f int, r float64) string {
			return fmt.Sprintf("%.4f,%g", r, 1/float64(f))
		}),
		"cells": tableOf("cells/ml,OD", func(f int, r float64) string {
			return fmt.Sprintf("%g,%.4f", 1e9/float64(f), r)
		}),
		"a blank": tableOf("dilution,OD\nblank,0.1", func(f int, r float64) string {
			return fmt.Sprintf("%d,%.4f", f, r+0.1)
		}),
		"no blank": tableOf("dilution,OD", func(f int, r float64) string { return fmt.Sprintf("%d,%.4f", f, r+0.1) }),
		"replicates under a title": tableOf("Calibration of reader 2\n\ndilution,rep 1,rep 2", func(f int, r float64) string {
			return fmt.Sprintf("%d,%.4f,%.4f", f, r+0.001, r-0.001)
		}),
		"with a spread and a blank": tableOf("dilution,OD mean,OD SD,OD blank", func(f int, r float64) string {
			return fmt.Sprintf("%dx,%.4f,0.002,0.09", f, r+0.09)
		}),
		"percent": tableOf("Percent of stock,A600", func(f int, r float64) string {
			return fmt.Sprintf("%g%%,%.4f", 100/float64(f), r)
		}),
		"raw and corrected": tableOf("dilution,OD600,blank corrected", func(f int, r float64) string {
			return fmt.Sprintf("%d,%.4f,%.4f", f, r+0.1, r)
		}),
		"paired, with commas": tableOf("Plate reader OD;Cuvette OD", func(f int, r float64) string {
			return strings.ReplaceAll(fmt.Sprintf("%.4f;%.5f", r, 2/float64(f)), ".", ",")
		}),
	} {
		c, err := Read("table.csv", strings.NewReader(table), 0)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got, _ := c.Density(readers["hyperbolic"](1.5)); math.Abs(got/1.5-1) > 0.05 {
			t.Errorf("%s: 1.5 became %g", name, got)
		}
	}
}

func TestABadTableIsRefusedWithItsCause(t *testing.T) {
	for table, cause := range map[string]string{
		"dilution,OD450,OD600\n1,1.9,1.4\n2,1.3,0.9\n4,0.8,0.5\n8,0.4,0.25": "to be replicates",
		"dilution,OD\n1,1.4\n2,0.9\n3,0.5\n4,0.25\n5,0.13\n6,0.06":          "factors instead",
		"dilution,OD\nLB only,0.1\n1,0.9":                                   "or blank",
		"x,y\n1,2\n2,3":                                                     "no header",
		"OD a,OD b\n0.1,0.2\n0.2,0.4":                                       "do not say which",
		"dilution,OD\n1,0.9\n2,0.5":                                         "4 or more",
		"dilution,OD\n1,0.9\n2,high\n4,0.3\n8,0.1":                          "row 3",
		"true_od,OD\n0,0\n1,0.8\n2,1.3\n3,1.6\n4,1.8":                       "thinner",
		"true_od,OD\n0.05,0.05\n0.1,0.1\n0.2,0.2\n0.4,0.1\n0.8,0.05\n":      "rise steadily",
	} {
		if _, err := Read("table.csv", strings.NewReader(table), 0); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", table, err, cause)
		}
	}
}

func TestAReadingPastTheCurveIsNotExtrapolated(t *testing.T) {
	c, err := Fit([]Point{{0.05, 0.05}, {0.1, 0.1}, {0.4, 0.45}, {1, 1.5}}, Paired)
	if err != nil {
		t.Fatal(err)
	}
	readings := curve.Series{Time: []float64{0, 1, 2}, Value: []float64{0.1, 1.1, 1.4}}
	got := c.Apply(readings, 0.1)
	if got.Len() != 2 || got.Value[0] != 0.1 || math.Abs(got.Value[1]-1.6) > 1e-6 || len(got.Overflow) != 1 {
		t.Errorf("got %+v", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tableOf("dilution,OD\nblank,0.1", func(f int, r float64) string { return fmt.Sprintf("1/%d,%.4f", f, r+0.1) }))
	f.Add("raw,real\n0,0\n0.1,0.1\n0.2,0.21\n0.5,0.6\n1,1.5\n")
	f.Fuzz(func(t *testing.T, table string) {
		c, err := Read("table.csv", strings.NewReader(table), 0)
		if err != nil {
			return
		}
		low, _ := c.Density(c.Highest() / 2)
		high, _ := c.Density(c.Highest())
		if !(0 < low && low < high) || math.IsInf(high, 0) {
			t.Errorf("the curve gives %g and then %g", low, high)
		}
	})
}
