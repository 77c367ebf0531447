package strainname

import (
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/text"
)

var (
	punctuation  = regexp.MustCompile(`[^\pL\pN]+`)
	leadingZeros = regexp.MustCompile(`(^|\D)0+(\d)`)
)

// The ways to write a name, from the most faithful to the least.
const (
	// spaced is the name's words, without punctuation or leading zeros.
	spaced = iota
	// joined is those words run together.
	joined
	// lessWords is joined, without some words at either end.
	lessWords
	// lessCharacter is joined, without one of its characters.
	lessCharacter
	wayCount
)

// comparisons pairs a way to write a name with a way to write the candidates, from the closest likeness down.
var comparisons = []struct {
	name      int
	candidate int
}{
	{name: spaced, candidate: spaced},
	{name: joined, candidate: joined},
	{name: joined, candidate: lessWords},
	{name: lessWords, candidate: joined},
	{name: joined, candidate: lessCharacter},
	{name: lessCharacter, candidate: joined},
	{name: lessCharacter, candidate: lessCharacter},
}

// spellings returns a name's forms in each of the ways to write it.
func spellings(name string) [wayCount][]string {
	plain := punctuation.ReplaceAllString(relaxed(text.Short(name)), " ")
	words := strings.Fields(leadingZeros.ReplaceAllString(plain, "$1$2"))
	whole := strings.Join(words, "")

	var forms [wayCount][]string
	forms[spaced] = []string{strings.Join(words, " ")}
	forms[joined] = []string{whole}
	for cut := 1; cut < len(words); cut++ {
		forms[lessWords] = append(forms[lessWords], strings.Join(words[:cut], ""), strings.Join(words[cut:], ""))
	}
	for i := range len(whole) {
		forms[lessCharacter] = append(forms[lessCharacter], whole[:i]+whole[i+1:])
	}
	return forms
}

// suggester holds, for each way to write a name, the candidates that have each form.
type suggester [wayCount]map[string][]string

func newSuggester(candidates []string) suggester {
	var s suggester
	for way := range s {
		s[way] = map[string][]string{}
	}
	for _, candidate := range candidates {
		for way, forms := range spellings(candidate) {
			for _, form := range slices.Compact(forms) {
				s[way][form] = append(s[way][form], candidate)
			}
		}
	}
	return s
}

// nearest returns the one candidate that is most like a name, or "" if none stands out.
func (s suggester) nearest(name string) string {
	forms := spellings(name)
	for _, ways := range comparisons {
		for _, form := range forms[ways.name] {
			found := s[ways.candidate][form]
			if len(found) == 1 && len(form) > 1 {
				return found[0]
			}
		}
	}
	return ""
}
