package genome

import (
	"regexp"
	"slices"
	"strings"
)

// A word that Auxo does not know may as well be a temperature or a sugar, so only these show that there was a drug.
var (
	// drugName matches the stems that the names of antimicrobials have, and some that have none.
	drugName = regexp.MustCompile(`cillin|mycin|micin|kacin|oxacin|cycline|penem|azole|fungin|bactam|` +
		`^cef|^ceph|^sul[fp]|phenicol|oprim|planin|zolid|^rifa|colistin|polymyxin|aztreonam|nitrofur|nalidix|clavul|` +
		`fusid|mupirocin|isoniazid|ethambutol|pyrazinamide|bedaquiline|amphotericin|flucytosine|triclosan|chlorhexidine`)
	// drugCodes are the usual abbreviations, less those that are common words in the names of other traits.
	drugCodes = strings.Fields(`amc amk amox amp amx atm azi azm cam carb caz cef chl cip cipro cli col cro cst ctx cxm czo
		dap dox ery etp fep flc fos fox gen gent gm inh ipm kan lev lvx lzd mem mxf nal nit nor ofx oxa pen pip rif sam smx
		spec str strep sxt tcy tet tgc tmp tob trim tzp van`)
	// drugWords show that there was a drug, without naming it.
	drugWords = strings.Fields(`drug antibiotic antimicrobial antifungal toxin dose
		mic mbc ic zone resistance resistant sir`)

	letters = regexp.MustCompile(`\pL+`)
)

// mentionsDrug reports whether a trait's name shows that it was measured with a drug.
func mentionsDrug(name string) bool {
	return slices.ContainsFunc(letters.FindAllString(strings.ToLower(name), -1), func(word string) bool {
		return drugName.MatchString(word) || slices.Contains(drugCodes, word) || slices.Contains(drugWords, word)
	})
}
