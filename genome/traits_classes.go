package genome

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// classWords is a way to write two classes, in lower case.
type classWords struct {
	negative []string
	positive []string
	// between are learnt as negative.
	between []string
}

// susceptibility is the way in which labels of resistance are written.
var susceptibility = classWords{
	negative: []string{"s", "sus", "susceptible", "sensitive"},
	positive: []string{"r", "res", "resistant", "ns", "non-susceptible", "nonsusceptible"},
	between: []string{
		"i", "int", "intermediate", "sdd", "susceptible-dose dependent", "susceptible, increased exposure",
	},
}

// usualWays lists the ways to write two classes whose meaning is known.
var usualWays = []classWords{
	susceptibility,
	{negative: []string{"no", "n"}, positive: []string{"yes", "y"}},
	{negative: []string{"false", "f"}, positive: []string{"true", "t"}},
	{negative: []string{"-", "neg", "negative"}, positive: []string{"+", "pos", "positive"}},
	{negative: []string{"absent"}, positive: []string{"present"}},
	{negative: []string{"0"}, positive: []string{"1"}},
}

// denial matches a class such as "no growth", which cannot be the positive one.
var denial = regexp.MustCompile(`^(non?|not|none)\b`)

// classOf returns 0 for a negative word, 1 for a positive one, and -1 for any other.
func (w classWords) classOf(cell string) int {
	word := strings.ToLower(cell)
	switch {
	case slices.Contains(w.negative, word), w.isBetween(word):
		return 0
	case slices.Contains(w.positive, word):
		return 1
	}
	return -1
}

func (w classWords) isBetween(cell string) bool {
	return slices.Contains(w.between, strings.ToLower(cell))
}

func (w classWords) isWord(cell string) bool { return w.classOf(cell) >= 0 }

// usualClassWords returns the first of the usual ways that suits more than half of some cells.
func usualClassWords(cells []string) (words classWords, found bool) {
	for _, way := range usualWays {
		suited := slice.Keep(cells, way.isWord)
		if 2*len(suited) > len(cells) {
			return way, true
		}
	}
	return classWords{}, false
}

// classWordsOf returns the way in which a column's filled cells write two classes, if they do.
func classWordsOf(cells []string) (words classWords, found bool) {
	wordOf, distinct := slice.Codes(slice.Map(cells, strings.ToLower))
	if len(distinct) != 2 {
		return usualClassWords(cells)
	}
	// Both words must be of one usual way, or the F of F and M would be taken for false.
	if way, usual := usualClassWords(distinct); usual {
		return way, true
	}
	negative, positive := distinct[0], distinct[1]
	positives := slice.Count(wordOf, func(word int) bool { return word == 1 })
	negatives := len(cells) - positives
	// The rarer word is the positive class or, in a tie, the later in the alphabet.
	if positives > negatives || positives == negatives && positive < negative {
		negative, positive = positive, negative
	}
	if denial.MatchString(positive) {
		negative, positive = positive, negative
	}
	return classWords{negative: []string{negative}, positive: []string{positive}}, true
}

// readClasses reads a column's cells, one for each row, as two classes.
func (r traitReader) readClasses(c column, cells []string, words classWords) (Trait, error) {
	t := Trait{
		Name:         c.name,
		Classes:      make([]string, 2),
		Values:       stats.Unknowns(len(cells)),
		intermediate: slice.Map(cells, words.isBetween),
	}
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		class := words.classOf(cell)
		if class < 0 {
			return Trait{}, r.Errorf(code.BadTraitValue, c.rows[i], c.index,
				"%s has two classes, such as R and S, and %q is neither; write one of them, or leave the cell empty",
				t.Name, text.Short(cell))
		}
		t.Values[i] = float64(class)
		if !t.intermediate[i] {
			t.Classes[class] = cmp.Or(t.Classes[class], cell)
		}
	}
	if slices.Contains(t.intermediate, true) {
		t.Classes[0] = cmp.Or(t.Classes[0], Susceptible.String())
		r.notes.Assumef(code.TraitClasses, "A strain that is labelled I is learnt as not resistant.")
	}
	return t, nil
}
