package sim

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

func modelOfText(tb testing.TB, text string) *Model {
	tb.Helper()
	file, err := ReadFile("mine.toml", strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	m, err := file.New(Setting{})
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// oneState returns the text of a model whose one state is observed, followed by any further lines.
func oneState(start, rate string, more ...string) string {
	return "format = 1\n[states]\nN = { start = '" + start + "', rate = '" + rate + "' }\n[observed]\nOD = 'N'\n" +
		strings.Join(more, "\n")
}

func TestAFileGivesItsAnalyticSolution(t *testing.T) {
	exp := math.Exp
	for name, c := range map[string]struct {
		text string
		want func(t float64) float64
	}{
		"logistic": {oneState("0.01", "0.5 * N * (1 - N / 2)"),
			func(t float64) float64 { return 2 / (1 + 199*exp(-t/2)) }},
		"a decay far below the start": {oneState("1", "-5 * N"), func(t float64) float64 { return exp(-5 * t) }},
		"a negative state":            {oneState("-2", "-N / 4"), func(t float64) float64 { return -2 * exp(-t/4) }},
		"a zero that stays":           {oneState("0", "3 * N"), func(float64) float64 { return 0 }},
		"a high power of the time":    {oneState("0", "8 * t^7"), func(t float64) float64 { return math.Pow(t, 8) }},
		"stiff": {oneState("1", "-1e9 * (N - 2 - cos(t)) - sin(t)"), func(t float64) float64 {
			return 2 + math.Cos(t) - 2*exp(-1e9*t)
		}},
		"a brief pulse": {oneState("0", "1000 * (t > 7.1) * (t <= 7.101)"), func(t float64) float64 {
			return min(1, max(0, 1000*(t-7.1)))
		}},
		"a dose into nothing": {oneState("0", "-N", "[[events]]", "at = 6", "set = { N = 'N + 3' }"),
			func(t float64) float64 {
				return min(1, max(0, math.Ceil(t-6))) * 3 * exp(6-t)
			}},
		"transfers, read before each": {oneState("1", "N", "[[events]]", "every = 5", "set = { N = 'N / 100' }"),
			func(t float64) float64 { return exp(t) / math.Pow(100, max(0, math.Ceil(t/5)-1)) }},
		"a pulse that is not written by its ends": {oneState("1", "N / 10 - 3 * N * (abs(t - 10.25) < 0.1)"),
			func(t float64) float64 { return exp(t/10 - min(0.6, max(0, 3*(t-10.15)))) }},
		"a window of a state": {
			oneState("1", "N / 10", "[[events]]", "when = '(N > 2) * (N < 2.1)'", "set = { N = '2 * N' }"),
			func(t float64) float64 { return exp(t/10) * min(2, math.Ceil(exp(t/10)/2)) }},
		"regrowth after a kill of 13 logs": {oneState("1", "N * (4 * (t > 10) - 3 * (t <= 10)) + 1e-40"),
			func(t float64) float64 { return exp(max(-3*t, 4*t-70)) }},
		"slight regrowth after a dilution of 14 logs": {
			oneState("1", "N / 2 + 1e-40", "[[events]]", "at = 4", "set = { N = 'N / 1e14' }"),
			func(t float64) float64 { return exp(t/2) / math.Pow(1e14, min(1, max(0, math.Ceil(t-4)))) }},
		"repeats at times that round": {
			oneState("0", "0", "[[events]]", "every = '0.1 + 0.7 - 0.3'", "set = { N = 'N + 1' }"),
			func(t float64) float64 { return max(0, 2*t-1) }},
		"a turbidostat": {oneState("1", "N", "[[events]]", "when = 'N > 10'", "set = { N = 'N / 10' }"),
			func(t float64) float64 { return exp(math.Mod(t, math.Ln10)) }},
	} {
		set, err := modelOfText(t, c.text).Run(t.Context(), Options{Points: 49})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := set.Samples[0].Series["OD"]
		for i, hours := range got.Time {
			if want := c.want(hours); math.Abs(got.Value[i]-want) > 1e-6*math.Abs(want) {
				t.Errorf("%s at %g h: got %g, want %g", name, hours, got.Value[i], want)
				break
			}
		}
	}
}

// The values are those that Hairer and Wanner give for Robertson's reactions at 40 s.
func TestRobertsonsStiffReactions(t *testing.T) {
	m := modelOfText(t, `format = 1
hours = 40
[states]
A = { start = 1, rate = "-0.04 * A + 1e4 * B * C" }
B = { start = 0, rate = "0.04 * A - 1e4 * B * C - 3e7 * B^2" }
C = { start = 0, rate = "3e7 * B^2" }
[observed]
A = "A"
B = "B"`)
	set, err := m.Run(t.Context(), Options{Points: 2})
	if err != nil {
		t.Fatal(err)
	}
	for channel, want := range map[string]float64{"A": 0.7158270687, "B": 9.185534765e-6} {
		if got := set.Samples[0].Series[channel].Value[1]; math.Abs(got/want-1) > 1e-7 {
			t.Errorf("%s: got %.10g, want %.10g", channel, got, want)
		}
	}
}

// builtInAndShelf returns a model of the paper's, and its twin from the shelf.
func builtInAndShelf(tb testing.TB, name string) (builtIn, fromShelf *Model) {
	tb.Helper()
	file, err := FromShelf(name)
	if err != nil {
		tb.Fatal(err)
	}
	return mustNew(tb, name, Setting{}), modelOfText(tb, file.Text())
}

// drawnValues returns a value of each of a model's parameters, for each of so many runs.
func drawnValues(m *Model, runs int) [][]float64 {
	rng := rand.New(rand.NewPCG(1, 2))
	return slice.Map(slice.Indices(runs), func(int) []float64 {
		return slice.Map(m.Parameters, func(p Parameter) float64 { return p.Draw(rng) })
	})
}

// lactamClocks returns the times of the three conditions, and room for their readings.
func lactamClocks() (times, readings [][]float64) {
	clock := slice.Map(slice.Indices(145), func(i int) float64 { return float64(i) / 6 })
	times = slices.Repeat([][]float64{clock}, 3)
	return times, slice.Map(times, slices.Clone)
}

func TestTheBetaLactamFileGivesTheBuiltInCurves(t *testing.T) {
	builtIn, fromShelf := builtInAndShelf(t, "beta-lactam")
	if !slices.Equal(builtIn.Channels, fromShelf.Channels) {
		t.Fatalf("got the channels %v", fromShelf.Channels)
	}
	times, want := lactamClocks()
	_, got := lactamClocks()
	one, other := builtIn.NewSolver(tolerance), fromShelf.NewSolver(tolerance)
	for _, values := range drawnValues(builtIn, 300) {
		if one.Solve(want, times, values) != nil || other.Solve(got, times, values) != nil {
			t.Fatalf("no solution for %v", values)
		}
		if gap := largestDifference(slices.Concat(got...), slices.Concat(want...)); gap > 1e-5 {
			t.Errorf("the curves differ by %g for %v", gap, values)
		}
	}
}

func BenchmarkBetaLactamAsBuiltInAndAsFile(b *testing.B) {
	builtIn, fromShelf := builtInAndShelf(b, "beta-lactam")
	draws := drawnValues(builtIn, 1000)
	for name, m := range map[string]*Model{"built-in": builtIn, "file": fromShelf} {
		b.Run(name, func(b *testing.B) {
			solver := m.NewSolver(tolerance)
			times, readings := lactamClocks()
			for i := 0; b.Loop(); i++ {
				if err := solver.Solve(readings, times, draws[i%len(draws)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestARunawayStopsWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		oneState("1", "N^2"):           "N (line 3) grows without limit by 1 h",
		oneState("1", "1 + N^2"):       "N (line 3) grows without limit by 0.7854 h",
		oneState("1", "100 * N"):       "N (line 3) grows without limit",
		oneState("0", "1 / N"):         "the rate of N (line 3) is not a number at 0 h",
		oneState("log(-1)", "1"):       "the start of N (line 3) is not a number",
		oneState("1", "1 - 2*(N > 0)"): "cannot be followed past 1",
		oneState("1", "1", "[[events]]", "every = 0", "set = { N = 1 }"):    "the event on line 6",
		oneState("1", "1", "[[events]]", "every = 1e-9", "set = { N = 1 }"): "cannot be followed",
	} {
		_, err := modelOfText(t, text).Run(t.Context(), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", text, err, want)
		}
	}
}

func TestAMistakeGetsItsLineAndARemedy(t *testing.T) {
	parameter := func(line string) string { return oneState("1", "0", "[parameters]", line) }
	for text, want := range map[string]string{
		"":                                "mine.toml: this is not a model, or it lacks its first line",
		"format = 2":                      "line 1: this Auxo reads models of format 1",
		"format = 1":                      "has no states",
		"format = 1\n\nname = Monod":      "line 3: this line cannot be read",
		"format = 1\nname = “Monod”":      "use straight quotes",
		"format = 1\n[state]":             `line 2: Auxo does not know the key "state"`,
		oneState("1", "2 N"):              `line 3: in the rate of N, nothing joins "2" and "N"; to multiply them`,
		oneState("1", "n"):                "nothing is called n; write N",
		oneState("1", "mu * N"):           "nothing is called mu; correct it, or add it under [parameters]",
		oneState("1", "0,5 * N"):          "write a decimal with a point",
		oneState("1", "max(N, 0,5)"):      "write a decimal with a point",
		oneState("1", "if(t > 3, 1, 0)"):  "a comparison is 1 or 0",
		oneState("1", "0", "hours = 48"):  "line 6: hours belongs among the first lines",
		oneState("1", "N(1 - N)"):         "write N * (...)",
		oneState("1", "(1 - N"):           "a bracket is never closed",
		oneState("1", `system("date")`):   "there is no function system",
		oneState("N", "0"):                "the start of N uses a state",
		parameter("N = 1"):                "line 3: the name N is also given on line 7",
		parameter("k = { min = 1 }"):      "line 7: the parameter k needs both a min and a max",
		parameter("k = [1, 2]"):           "write this line like k = { min = 0.1, max = 2 }",
		parameter("k = { min=2, max=1 }"): "is above its max",
		parameter("k = nan"):              "k needs a number",
		parameter("t = 1"):                "t always stands for the time",
		parameter("k = 1\nk = 2"):         "line 8: this line cannot be read",
		oneState("1", "a", "[definitions]", "a = 'b'", "b = 'a'"):         "line 7: a is defined by itself (a, b)",
		oneState("1", "0", "[[events]]", "at = 1", "set = { M = 1 }"):     "line 8: an event can only set a state",
		oneState("1", "0", "[[events]]", "when = 'N'", "set = { N = 1 }"): "line 7: when needs a comparison",
		oneState("1", "0", "[conditions]", "a = { x = 1 }", "b = {}"):     "line 8: every condition must set the same names",
	} {
		_, err := ReadFile("mine.toml", strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), want) || curve.AsError(err).Code != code.BadModelFile {
			t.Errorf("%s\ngot %v, want %q", text, err, want)
		}
	}
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"kB of text": oneState("1", "0", "#"+strings.Repeat(" ", 1<<20)),
		"operations": oneState("1", strings.Repeat("N+", 30_000)+"N"),
		"nested":     oneState("1", strings.Repeat("(", 500)+"N"+strings.Repeat(")", 500)),
	} {
		if _, err := ReadFile("mine.toml", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want a limit of %s", err, name)
		}
	}
}

func TestAFileAsPeopleSaveItGivesTheSameCurves(t *testing.T) {
	clean := oneState("0.1", "0.5 * N * (1 - N^2)")
	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	curveOf := func(text string) []float64 {
		set, err := modelOfText(t, text).Run(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		return set.Samples[0].Series["OD"].Value
	}
	for _, text := range []string{
		inUTF16,
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		oneState("0.1", "0.5 × N · (1 − N²)"),
		"Format = 1\n[Observed]\nOD = 'N'\n[States.N]\nStart = 0.1\nRate = '0.5 * N * (1 - N**2)'",
	} {
		if !slices.Equal(curveOf(text), curveOf(clean)) {
			t.Errorf("other curves from %q", text)
		}
	}
}

func TestASimulationTakesLayoutValuesInTurnAndKeepsSharedOnes(t *testing.T) {
	m := modelOfText(t, oneState("dose * k", "own", "[parameters]", "k = { min = 1, max = 3, shared = 'all' }",
		"own = { min = 0, max = 1 }", "[layout]", "dose = { column = 'drug', values = [0, 5] }"))
	set, err := m.Run(t.Context(), Options{Runs: 4})
	if err != nil {
		t.Fatal(err)
	}
	starts := slice.Map(set.Samples, func(s curve.Sample) float64 { return s.Series["OD"].Value[0] })
	if !slices.Equal(starts, []float64{0, 10, 0, 10}) || set.Samples[1].Meta["drug"] != "5" {
		t.Errorf("got the starts %v, and the layout %v", starts, set.Samples[1].Meta)
	}
	if set.Samples[0].Meta["own"] == set.Samples[1].Meta["own"] {
		t.Error("a parameter that is not shared did not vary")
	}
}

func FuzzReadFile(f *testing.F) {
	for _, name := range ShelfNames() {
		file, err := FromShelf(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(file.Text())
	}
	f.Add(oneState("d", "min(1, N) - abs(t)^2", "[layout]", "d = { values = [1] }",
		"[[events]]", "at = [1, 'd']", "set.N = 2", "[[events]]", "every = 3", "set = { N = '-N' }"))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := ReadFile("mine.toml", strings.NewReader(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "mine.toml") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		m, err := file.New(Setting{Hours: 24})
		if err != nil {
			t.Fatal(err)
		}
		times := slices.Repeat([][]float64{{0, 1, 24}}, len(m.Channels))
		readings := slice.Map(times, slices.Clone)
		err = m.NewSolver(1e-3).Solve(readings, times, m.Common(1))
		isFinite := func(v float64) bool { return !math.IsNaN(v - v) }
		if all := slices.Concat(readings...); err == nil && slice.Count(all, isFinite) < len(all) {
			t.Errorf("got %v, and no error", readings)
		}
	})
}
