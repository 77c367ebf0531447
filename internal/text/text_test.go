package text

import (
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestKeyKeepsOnlyLettersAndDigits(t *testing.T) {
	keys := map[string]string{
		"Well ID":     "wellid",
		"well_id":     "wellid",
		" OD-600 (%)": "od600",
		"ΔlacZ":       "δlacz",
		"菌株 1":        "菌株1",
		"#":           "",
	}
	for name, want := range keys {
		if got := Key(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestFindTakesTheExactNameOrElseTheOnlySimilarOne(t *testing.T) {
	names := []string{"Well ID", "well_id", "Medium"}
	for name, want := range map[string]int{"Well ID": 0, "well_id": 1, "WELLID": -1, "medium ": 2, "med": -1, "": -1} {
		if got := Find(names, name); got != want {
			t.Errorf("%q: got %d, want %d", name, got, want)
		}
	}
}

func TestFindValueHeedsSignsAndPoints(t *testing.T) {
	values := []string{"+IPTG", "-IPTG", "1.5", "aa", "AA"}
	for value, want := range map[string]int{"-iptg": 1, "IPTG": -1, "1.5": 2, "15": -1, "AA": 4, "Aa": 3} {
		if got := FindValue(values, value); got != want {
			t.Errorf("%q: got %d, want %d", value, got, want)
		}
	}
}

func TestListCountsWhatItLeavesOut(t *testing.T) {
	letters := strings.Split("abcdefghijkl", "")
	lists := map[int]string{
		0:  "none",
		1:  "a",
		8:  "a, b, c, d, e, f, g, h",
		9:  "a, b, c, d, e, f, g, h and 1 more",
		12: "a, b, c, d, e, f, g, h and 4 more",
	}
	for n, want := range lists {
		if got := List(letters[:n]); got != want {
			t.Errorf("%d names: got %q, want %q", n, got, want)
		}
	}
}

func TestOnlyOneIsSingular(t *testing.T) {
	for n, want := range map[int]string{0: "0 wells", 1: "1 well", 21: "21 wells"} {
		if got := Count(n, "well"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShortCountsCharactersAndNotBytes(t *testing.T) {
	fits := strings.Repeat("µ", 40)
	if got := Short(fits); got != fits {
		t.Errorf("got %q", got)
	}
	if got := Short(fits + "M"); got != strings.Repeat("µ", 39)+"…" {
		t.Errorf("got %q", got)
	}
}

func TestShellWordQuotesOnlyWhereNeeded(t *testing.T) {
	words := map[string]string{
		"data/day-1_a.csv": "data/day-1_a.csv",
		"strain=Δfis,1:2":  "strain=Δfis,1:2",
		"":                 "''",
		"wild type":        "'wild type'",
		"5'UTR":            `'5'\''UTR'`,
	}
	for word, want := range words {
		if got := ShellWord(word); got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}

func TestAShellReadsEachWordBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no POSIX shell")
	}
	alphabet := []rune(`0µ-=, '"\$*?#~()[]{}!` + "\t")
	rng := rand.New(rand.NewPCG(1, 0))
	script := `printf '%s\n'`
	var words []string
	for range 300 {
		word := make([]rune, rng.IntN(5))
		for i := range word {
			word[i] = alphabet[rng.IntN(len(alphabet))]
		}
		words = append(words, string(word))
		script += " " + ShellWord(string(word))
	}

	shell := exec.CommandContext(t.Context(), "sh", "-c", script)
	shell.Dir = t.TempDir()
	printed, err := shell.Output()
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Split(strings.TrimSuffix(string(printed), "\n"), "\n"); !slices.Equal(got, words) {
		t.Errorf("got %q, want %q", got, words)
	}
}
