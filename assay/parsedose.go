package assay

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// doseDigits is how many significant digits a dose keeps. That drops the last bits of a product, so that a converted
// dose equals one that was typed.
const doseDigits = 12

var (
	// numberAndUnit matches a number with a decimal point or comma, and then a unit if there is one.
	numberAndUnit = regexp.MustCompile(`^(\d*[.,]?\d+(?:[eE][-+]?\d+)?) ?([\pL%][^\d]*)?$`)
	// ambiguousComma matches a number such as 1,000, whose comma may mark decimals or thousands.
	ambiguousComma = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
	// untreatedWord matches the words for a dose of 0, as text.Key reduces them.
	untreatedWord = regexp.MustCompile(`^(none|control|ctrl|untreated|nodrug|vehicle|growthcontrol|gc)$`)
	// sterileWord matches the words for a well without cells, and an empty cell.
	sterileWord = regexp.MustCompile(`^(sc|sterile|sterility|sterilitycontrol)?$`)

	// unitSpelling gives each unit one spelling. Its third pair turns the Greek letter mu into the micro sign.
	unitSpelling = strings.NewReplacer("ug", "µg", "uM", "µM", "μ", "µ", "mL", "ml", "/L", "/l", " ", "")
	// unitFamilies has the size of each unit, among those that convert into one another.
	unitFamilies = []map[string]float64{
		{"ng/ml": 1e-3, "µg/l": 1e-3, "µg/ml": 1, "mg/l": 1, "mg/ml": 1e3, "g/l": 1e3},
		{"pM": 1e-6, "nM": 1e-3, "µM": 1, "mM": 1e3, "M": 1e6},
	}
)

// ParseDose reads a dose such as 0.5, "16 µg/ml" or none. It returns the unit in one spelling, or empty if the cell
// states none. It refuses a number such as 1,000, which can be read in two ways.
func ParseDose(cell string) (dose float64, unit string, ok bool) {
	if untreatedWord.MatchString(text.Key(cell)) {
		return 0, "", true
	}
	match := numberAndUnit.FindStringSubmatch(cell)
	if match == nil {
		return 0, "", false
	}
	number, typedUnit := match[1], match[2]
	if ambiguousComma.MatchString(number) {
		return 0, "", false
	}
	dose, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	return dose, unitSpelling.Replace(typedUnit), err == nil && dose < curve.MaxValue
}

// convertToCommonestUnit changes some wells' doses and units in place, as far as they convert.
// It returns the units that those wells are left with.
func convertToCommonestUnit(wells []int, doses []float64, units []string) []string {
	target := commonestUnit(slice.Pick(units, wells))
	for _, sizes := range unitFamilies {
		if sizes[target] == 0 {
			continue
		}
		for _, i := range wells {
			if size, converts := sizes[units[i]]; converts {
				doses[i] = roundDose(doses[i] * size / sizes[target])
				units[i] = target
			}
		}
	}
	return curve.Levels(slice.Pick(units, wells))
}

// commonestUnit returns the unit that is stated most often. Among equals, it is the first to reach that count.
func commonestUnit(units []string) string {
	commonest := ""
	counts := map[string]int{}
	for _, unit := range units {
		if unit == "" {
			continue
		}
		counts[unit]++
		if counts[unit] > counts[commonest] {
			commonest = unit
		}
	}
	return commonest
}

func roundDose(dose float64) float64 { return stats.Round(dose, doseDigits) }
