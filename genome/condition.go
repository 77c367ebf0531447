package genome

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/genome/internal/drug"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/growth"
)

// Direction is where resistant strains lie on a trait.
type Direction int

// The directions. ByName is Higher for a trait named as a yield, a rate or an MIC, and Lower for one named as a time.
const (
	ByName Direction = iota
	Higher
	Lower
)

func (d Direction) String() string { return [...]string{"auto", "higher", "lower"}[d] }

// condition is what a trait's name, such as yield_TET_0.6 or "lag_h drug=TET dose=2", says.
type condition struct {
	// drug is empty if none is named.
	drug string
	// control is set if the name says that there was no drug.
	control bool
	// series is the name without its dose.
	series string
	// dose is NaN if there is none. If it had a unit, it is in micrograms or micromolar.
	dose float64
	// resistant is ByName if the name does not say.
	resistant Direction
	// hint is for telling whether the values are MICs.
	hint mic.Hint
}

var (
	// nameWord matches a word of a name. An underscore parts words, except in a dose such as 0_25.
	nameWord = regexp.MustCompile(`[^_\s()\[\]/:\d.]*0_\d[^_\s()\[\]/:]*|[^_\s()\[\]/:]+`)
	// doseWord matches a word such as 0.5, amp10, dose=2 or 500ng. It captures the number and the unit's prefix.
	doseWord = regexp.MustCompile(`^(?:.*=|\pL{3,}-?)?(\d*[.,_]?\d+(?:e-\d+)?)(?:([uµmn])[gM].*|x)?$`)
	// doseLabel marks the dose in a name that has other numbers too.
	doseLabel = regexp.MustCompile(`(?i)\b(dose|conc|concentration)=`)
	// asideWord matches a word such as rep1, whose number is no dose.
	asideWord = regexp.MustCompile(`(?i)^(rep|replicate|plate|run|day|temp|temperature|channel|medium)[-=\d]`)
	micWord   = regexp.MustCompile(`(?i)(^|\PL|log)(mics?|mbc)($|\PL)`)
	logWord   = regexp.MustCompile(`(?i)(^|\PL)log`)

	decimalMarks = strings.NewReplacer(",", ".", "_", ".")
	// microsPer converts a unit's prefix to micro.
	microsPer = map[string]float64{"m": 1e3, "n": 1e-3}
)

// The words that a name can have beside its drug and its dose.
var (
	// lowerWords are measures on which resistant strains lie lower, and higherWords those on which they lie higher.
	lowerWords  = strings.Fields("doubling doublingtime generation gt dt td lag time zone")
	higherWords = strings.Fields("yield growth rate od od600 auc fitness density biomass survival mu")
	// dilutionWords are measures that a series of dilutions gives, on which they lie higher too.
	dilutionWords = strings.Fields("mic mics mbc ic50")
	// reversingWords leave the direction open: one reverses it in kill_rate, but not in inhibition_zone.
	reversingWords = strings.Fields(`inhibition inhibited delay kill killing death loss reduction decline decrease
		lysis defect cost inverse`)
	// neutralWords say nothing about the condition.
	neutralWords = strings.Fields(`per h min at max half rise log log2 relative mean median resistance resistant res
		trait ug µg mg ml l um dose conc concentration sir rs phenotype clinical label call status
		interpretation interp category result value susceptibility nm ne
		sign symbol op operator comparator qualifier equiv rslt concl measurement`)
	controlWords = strings.Fields("none control ctrl untreated nodrug noab no")
	mediumWords  = strings.Fields("lb m9 mh mhb tsb bhi ypd dmso water")
)

// nameParser gathers what the words of a trait's name say.
type nameParser struct {
	name   string
	series string
	dose   float64
	drugs  []string

	saysLower    bool
	saysHigher   bool
	saysDilution bool
	saysReverse  bool
	saysControl  bool
	saysMedium   bool
	// anyDose is set once a dose above 0 has been seen.
	anyDose bool
	// traitEnd is the place in the name up to which it has been read as one of Auxo's growth traits.
	traitEnd int
}

func conditionOf(name string) condition {
	p := nameParser{name: name, series: name, dose: math.NaN()}
	for _, span := range nameWord.FindAllStringIndex(name, -1) {
		p.readWord(span[0], span[1])
	}
	c := condition{series: p.series, dose: p.dose, control: p.isControl(), resistant: p.direction()}
	if !c.control {
		c.drug = strings.Join(p.drugs, " ")
	}
	c.hint = mic.Hint{
		SaysMIC:   micWord.MatchString(name),
		SaysDrug:  drug.IsMentioned(name),
		SaysLog:   logWord.MatchString(name),
		SaysOther: p.saysLower || p.saysHigher,
	}
	return c
}

// readWord takes the bounds of a word in the name. A word that means nothing else is taken for a drug.
func (p *nameParser) readWord(start, end int) {
	word := p.name[start:end]
	value := word[strings.IndexByte(word, '=')+1:]
	lower := strings.ToLower(value)
	isYieldTime := strings.HasSuffix(p.name[:start], "yield_at_")
	p.readGrowthTrait(end - len(value))
	switch {
	case end <= p.traitEnd:
		// The table of traits has given its direction.
	case slices.Contains(lowerWords, lower):
		p.saysLower = true
	case slices.Contains(higherWords, lower):
		p.saysHigher = true
	case slices.Contains(dilutionWords, lower):
		p.saysDilution = true
	case slices.Contains(reversingWords, lower):
		p.saysReverse = true
	case slices.Contains(mediumWords, lower):
		p.saysMedium = true
	case slices.Contains(controlWords, lower):
		p.saysControl = true
	case slices.Contains(neutralWords, lower), asideWord.MatchString(word), isYieldTime:
		// It is neither a drug nor a dose.
	case !doseWord.MatchString(word):
		p.drugs = append(p.drugs, value)
	case doseLabel.MatchString(word) || !doseLabel.MatchString(p.name):
		p.readDose(start, end)
	}
}

// growthTraits has the direction of each trait in growth.TraitTable, by its name less any unit of time.
var growthTraits = sync.OnceValue(func() map[string]growth.Direction {
	directions := map[string]growth.Direction{}
	for _, trait := range growth.TraitTable(growth.DefaultYieldAt) {
		stem := strings.TrimSuffix(strings.TrimSuffix(trait.Name, "_h"), "_per")
		directions[stem] = trait.Direction
	}
	// The set-time yield's name has any time, and starts as that of the yield does.
	delete(directions, growth.YieldAtName(growth.DefaultYieldAt))
	return directions
})

// readGrowthTrait looks for the longest of the growthTraits at a place in the name.
func (p *nameParser) readGrowthTrait(start int) {
	if start < p.traitEnd {
		return
	}
	longest := ""
	for stem := range growthTraits() {
		rest, found := strings.CutPrefix(p.name[start:], stem)
		if found && len(stem) > len(longest) && (rest == "" || !nameWord.MatchString(rest[:1])) {
			longest = stem
		}
	}
	if longest == "" {
		return
	}
	p.traitEnd = start + len(longest)
	if growthTraits()[longest] == growth.LowerIsFitter {
		p.saysLower = true
	} else {
		p.saysHigher = true
	}
}

// readDose takes the bounds of a doseWord. What stands before its number may be a drug, as in amp10.
// A name only has to order its series, so unlike a layout's dose it counts a mass and a molarity alike.
func (p *nameParser) readDose(start, end int) {
	word := p.name[start:end]
	spans := doseWord.FindStringSubmatchIndex(word)
	numberStart, numberEnd := spans[2], spans[3]
	prefixStart, prefixEnd := spans[4], spans[5]

	// The word is known to hold a number. Its unit is left out, since only the prefix of that matters.
	number := decimalMarks.Replace(word[numberStart:numberEnd])
	p.dose, _, _ = assay.ParseDose(number)
	if prefixStart >= 0 {
		p.dose *= cmp.Or(microsPer[word[prefixStart:prefixEnd]], 1)
	}
	p.anyDose = p.anyDose || p.dose > 0
	p.series = strings.Trim(p.name[:start+numberStart]+p.name[end:], "_ =-")

	stem := strings.Trim(word[:numberStart], "=-")
	if stem != "" && !slices.Contains(neutralWords, strings.ToLower(stem)) {
		p.drugs = append(p.drugs, stem)
	}
}

func (p *nameParser) isControl() bool {
	allDosesZero := p.dose == 0 && !p.anyDose
	mediumAlone := p.saysMedium && len(p.drugs) == 0
	return p.saysControl || allDosesZero || mediumAlone
}

func (p *nameParser) direction() Direction {
	switch {
	case p.saysReverse || p.saysLower == (p.saysHigher || p.saysDilution):
		return ByName
	case p.saysLower:
		return Lower
	}
	return Higher
}
