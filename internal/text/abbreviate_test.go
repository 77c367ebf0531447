package text_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/text"
)

func TestAbbreviateKeepsWhatDiffers(t *testing.T) {
	names := []string{"Escherichia coli pUC19 in LB broth",
		"Escherichia coli pUC18 in LB broth", "wt", "Bacillus subtilis 168 in LB"}
	want := []string{"Escher…i pUC19 in L…", "Escher…i pUC18 in L…", "wt", "Bacillus subt… in LB"}
	if got := text.Abbreviate(names, 20); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAbbreviatedNamesDifferJustWhenTheWholeOnesDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		names := make([]string, 12)
		for i := range names {
			name := []rune(strings.Repeat("Δ", 5+rng.IntN(30)))
			name[rng.IntN(len(name))] = 'x'
			names[i] = string(name)
		}
		short := text.Abbreviate(names, 1+rng.IntN(20))
		for i := range names {
			for k := range i {
				if (names[i] == names[k]) != (short[i] == short[k]) {
					t.Fatalf("%q and %q became %q and %q", names[i], names[k], short[i], short[k])
				}
			}
		}
	}
}

func TestAbbreviateKeepsEveryPartOfAList(t *testing.T) {
	names := []string{"Trehalose dihydrate, Low, CD2048", "Trehalose dihydrate, High, CD2048"}
	for i, short := range text.Abbreviate(names, 26) {
		if _, rest, _ := strings.Cut(names[i], ", "); !strings.HasSuffix(short, rest) || len([]rune(short)) > 26 {
			t.Errorf("got %q", short)
		}
	}
}
