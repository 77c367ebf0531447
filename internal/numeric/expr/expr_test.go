package expr

import (
	"errors"
	"math"
	"testing"
)

// setting is a graph with a variable x and a constant k.
type setting struct {
	Graph
	x Value
	k Value
}

func newSetting() *setting {
	s := &setting{}
	s.x, s.k = s.Variable(), s.Constant()
	return s
}

func (s *setting) parse(text string) (Value, error) {
	return s.Parse(text, func(name string) (Value, error) {
		if v, isKnown := map[string]Value{"x": s.x, "k": s.k}[name]; isKnown {
			return v, nil
		}
		return 0, errors.New("unknown")
	})
}

func (s *setting) evaluate(v Value, x, k float64) float64 {
	registers := s.Registers()
	registers[s.k] = k
	s.Setup().Run(registers)
	registers[s.x] = x
	s.Program(v).Run(registers)
	return registers[v]
}

func TestFormulasMeanWhatTheyDoOnPaper(t *testing.T) {
	const x, k = 3.0, 0.5
	for text, want := range map[string]float64{
		"1 - x - k":                   -2.5,
		"12 / x / k":                  8,
		"k * x / k / 4 * k":           0.375,
		"1 + 2 * x ^ 2":               19,
		"-x^2":                        -9,
		"2^x^2":                       512,
		"x ** -k":                     1 / math.Sqrt(3),
		"(-x)^(4 * k)":                9,
		"0^k + x^0 + x^1":             4,
		"1.5e2 + .5 + 2.":             152.5,
		"exp(k) + Log(x) + ln(1)":     math.Exp(k) + math.Log(x),
		"log10(1000) * sqrt(abs(-4))": 6,
		"min(x, k, 2) + max(0, x)":    3.5,
		"max(0, 1 - k) + min(1, 2*x)": 1.5,
		"sin(x) * cos(k) + tanh(k)":   math.Sin(x)*math.Cos(k) + math.Tanh(k),
		"(x > 3) + 2*(x >= 3) + 4*(k < x - 2) + 8*(x <= k)": 6,
	} {
		s := newSetting()
		v, err := s.parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := s.evaluate(v, x, k); math.Abs(got-want) > 1e-13*math.Abs(want) || math.IsNaN(got) {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestOnlyAFactorOfEveryTermIsTakenOut(t *testing.T) {
	for text, want := range map[string]bool{
		"x": true, "k * x * (1 - x)": true, "-x / (k + x) + x^3": true,
		"k": false, "x + k": false, "k / x": false, "exp(x)": false, "x^k": false, "0": false,
	} {
		s := newSetting()
		v, _ := s.parse(text)
		if _, got := s.Quotient(v, s.x); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

// Whatever can be parsed can be run, and a quotient times its factor gives the formula back.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"k * x * (1 - x / 3)", "-x / (k + x) + x^3", "min(0, x, k) >= 1e3", "((", "x²×k"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := newSetting()
		v, err := s.parse(text)
		if err != nil {
			return
		}
		quotient, hasFactor := s.Quotient(v, s.x)
		whole, divided := s.evaluate(v, 2, 0.5), s.evaluate(quotient, 2, 0.5)
		const shortFormula = 30 // in a longer one, terms can cancel to their rounding
		if hasFactor && len(text) < shortFormula && math.Abs(whole) < 1e6 && math.Abs(whole-2*divided) > 1e-6 &&
			!math.IsInf(divided, 0) {
			t.Errorf("%s is %v, and over x it is %v", text, whole, divided)
		}
	})
}
