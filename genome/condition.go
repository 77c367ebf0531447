package genome

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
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

// condition is what a name such as yield_TET_0.6 or "lag_h drug=TET dose=2" says.
type condition struct {
	// drug is empty if none is named, and control is set if the name says that there was none.
	drug    string
	control bool
	// series is the name without its dose, which is NaN if there is none.
	series    string
	dose      float64
	resistant Direction
}

var (
	nameWord     = regexp.MustCompile(`[^_\s()\[\]/:\d.]*0_\d[^_\s()\[\]/:]*|[^_\s()\[\]/:]+`)
	doseWord     = regexp.MustCompile(`^(?:.*=|\pL{3,}-?)?(\d*[.,_]?\d+(?:e-\d+)?)(?:([uµmn])[gM].*|x)?$`)
	doseGiven    = regexp.MustCompile(`(?i)\b(dose|conc|concentration)=`)
	asideWord    = regexp.MustCompile(`(?i)^(rep|replicate|plate|run|day|temp|temperature|channel|medium)[-=\d]`)
	decimalMarks = strings.NewReplacer(",", ".", "_", ".")
	lowerWord    = strings.Fields("doubling doublingtime generation gt dt td lag time zone")
	upperWord    = strings.Fields("yield growth rate od od600 auc mic ic50 fitness density biomass survival mu")
	// turnWord reverses another, as in kill_rate, or not, as in inhibition_zone.
	turnWord   = strings.Fields("inhibition inhibited delay kill killing death loss reduction decline decrease lysis defect cost inverse")
	otherWord  = strings.Fields("per h min at max half rise log log2 relative mean median resistance resistant res trait ug µg mg ml l um dose conc concentration sir rs phenotype clinical label call status")
	noneWord   = strings.Fields("none control ctrl untreated nodrug noab no")
	mediumWord = strings.Fields("lb m9 mh mhb tsb bhi ypd dmso water")
)

func conditionOf(name string) condition {
	c := condition{series: name, dose: math.NaN()}
	var drugs []string
	lower, higher, turned, dosed, plain := strings.Contains(name, "half_rise"), false, false, false, false
	for _, at := range nameWord.FindAllStringIndex(name, -1) {
		whole := name[at[0]:at[1]]
		value := whole[strings.IndexByte(whole, '=')+1:]
		switch word, dose := strings.ToLower(value), doseWord.FindStringSubmatchIndex(whole); {
		case slices.Contains(lowerWord, word):
			lower = true
		case slices.Contains(upperWord, word):
			higher = true
		case slices.Contains(turnWord, word):
			turned = true
		case slices.Contains(mediumWord, word):
			plain = true
		case slices.Contains(noneWord, word):
			c.control = true
		case slices.Contains(otherWord, word) || asideWord.MatchString(whole) || name[:at[0]] == "yield_at_":
		case dose == nil:
			drugs = append(drugs, value)
		case doseGiven.MatchString(whole) || !doseGiven.MatchString(name):
			c.dose, _ = strconv.ParseFloat(decimalMarks.Replace(whole[dose[2]:dose[3]]), 64) // the pattern is of a number
			if dose[4] >= 0 {                                                                // in micrograms, or micromolar
				c.dose *= cmp.Or(map[string]float64{"m": 1e3, "n": 1e-3}[whole[dose[4]:dose[5]]], 1)
			}
			c.series, dosed = strings.Trim(name[:at[0]+dose[2]]+name[at[1]:], "_ =-"), dosed || c.dose > 0
			if stem := strings.Trim(whole[:dose[2]], "=-"); stem != "" && !slices.Contains(otherWord, strings.ToLower(stem)) {
				drugs = append(drugs, stem)
			}
		}
	}
	if lower != higher && !turned {
		c.resistant = map[bool]Direction{true: Lower, false: Higher}[lower]
	}
	if c.control = c.control || c.dose == 0 && !dosed || plain && len(drugs) == 0; !c.control {
		c.drug = strings.Join(drugs, " ")
	}
	return c
}
