// Package drug recognises antimicrobials by their names and abbreviations, and knows their classes.
package drug

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/auxo-bio/auxo/internal/slice"
)

// A word that Auxo does not know may as well be a temperature or a sugar, so only these show that there was a drug.
var (
	// stems matches what the names of antimicrobials have in common, and some that have nothing.
	stems = regexp.MustCompile(`cillin|mycin|micin|kacin|oxacin|cycline|penem|azole|fungin|bactam|` +
		`^cef|^ceph|^sul[fp]|phenicol|oprim|planin|zolid|^rifa|colistin|polymyxin|aztreonam|nitrofur|nalidix|clavul|` +
		`fusid|mupirocin|isoniazid|ethambutol|pyrazinamide|bedaquiline|amphotericin|flucytosine|triclosan|chlorhexidine`)
	// generalWords show that there was a drug, without naming it.
	generalWords = strings.Fields(`drug antibiotic antimicrobial antifungal toxin dose cef
		mic mbc ic zone resistance resistant sir`)

	letters = regexp.MustCompile(`\pL+`)
)

func wordsOf(name string) []string { return letters.FindAllString(strings.ToLower(name), -1) }

// IsMentioned reports whether a trait's name shows that it was measured with a drug.
func IsMentioned(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool {
		return stems.MatchString(word) || spelledOut[word] != nil || slices.Contains(generalWords, word)
	})
}

// Key is the same for all the usual ways to write one drug, such as AMC and "amoxicillin/clavulanic acid".
func Key(name string) string {
	var words []string
	for _, word := range wordsOf(withoutOwnCode(name)) {
		switch {
		case spelledOut[word] != nil:
			words = append(words, spelledOut[word]...)
		case word != "acid":
			words = append(words, word)
		}
	}
	// A number tells one compound of a series from the next.
	return strings.Join(slices.Concat(slice.SortedDistinct(words), digits.FindAllString(name, -1)), " ")
}

// withoutOwnCode drops a code that an instrument makes from a drug's letters, as in AM-Ampicillin. One that is known
// may be the first drug of two, and otherwise does no harm. Other letters, as in HL-Gentamicin, name another test.
func withoutOwnCode(name string) string {
	const longestCode = 3
	code, rest, _ := strings.Cut(strings.ToLower(name), "-")
	isForeign := func(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune(rest, r) }
	isOwnCode := len(code) <= longestCode && spelledOut[code] == nil && !strings.ContainsFunc(code, isForeign)
	if isOwnCode && stems.MatchString(strings.TrimSpace(rest)) {
		return rest
	}
	return name
}

var digits = regexp.MustCompile(`\d+`)

// classes each match the names of their drugs, and the words by which resistance callers name the class.
var classes = slice.Map([]string{
	`lactam|cillin|penam|penem|\bcef|\bceph|aztreonam|bactam|clavul`,
	`aminoglycoside|gentamicin|tobramycin|amikacin|kanamycin|streptomycin|neomycin|netilmicin|apramycin|spectinomycin`,
	`quinolone|oxacin|nalidix`,
	`cycline`,
	`sul(f|ph)|trimethoprim|diaminopyrimidine|folate`,
	`macrolide|thromycin|lincosamide|clindamycin|streptogramin`,
	`phenicol`,
	`colistin|polymyxin|\bpeptide`,
	`glycopeptide|vancomycin|planin`,
	`oxazolidinone|zolid`,
	`fosfomycin|phosphonic`,
	`\brifa`,
	`nitrofur`,
}, regexp.MustCompile)

// broadClass matches the class of a gene that can act on drugs of any kind.
var broadClass = regexp.MustCompile(`efflux|multidrug`)

// MayResist reports whether a gene that a caller lists under the given classes could act on a drug. Any such gene could
// act on a drug whose class is not known.
func MayResist(geneClasses, name string) bool {
	key, geneClasses := Key(name), strings.ToLower(geneClasses)
	own := slice.Keep(classes, func(class *regexp.Regexp) bool { return class.MatchString(key) })
	if len(own) == 0 || broadClass.MatchString(geneClasses) {
		return true
	}
	return slices.ContainsFunc(own, func(class *regexp.Regexp) bool { return class.MatchString(geneClasses) })
}
