package genome

import (
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
)

// classWords is a way to write two classes, in lower case.
type classWords struct {
	negative []string
	positive []string
}

// usualWays lists the ways to write two classes whose meaning is known.
var usualWays = []classWords{
	{
		negative: []string{"s", "sus", "susceptible", "sensitive"},
		positive: []string{"r", "res", "resistant", "ns", "non-susceptible", "nonsusceptible"},
	},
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
	case slices.Contains(w.negative, word):
		return 0
	case slices.Contains(w.positive, word):
		return 1
	}
	return -1
}

// usualClassWords returns the first of the usual ways that suits more than half of some cells.
func usualClassWords(cells []string) (words classWords, found bool) {
	for _, way := range usualWays {
		suited := slice.Keep(cells, func(cell string) bool { return way.classOf(cell) >= 0 })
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
	positives := len(slice.Keep(wordOf, func(word int) bool { return word == 1 }))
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
