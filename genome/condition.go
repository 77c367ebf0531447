package genome

import (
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
	nameWord  = regexp.MustCompile(`[^_\s()\[\]/:]+`)
	doseWord  = regexp.MustCompile(`^(?:.*=|\pL{3,}-?)?(\d*\.?\d+)(?:[uµmn][gM].*|x)?$`)
	lowerWord = strings.Fields("doubling doublingtime generation gt dt td lag time half zone")
	upperWord = strings.Fields("yield growth rate od od600 auc mic ic50 fitness density biomass survival mu")
	otherWord = strings.Fields("per h min at max rise log log2 relative mean median resistance resistant res trait ug µg mg ml l um dose conc sir rs phenotype clinical label call status")
	noneWord  = strings.Fields("none control ctrl untreated nodrug noab no")
)

func conditionOf(name string) condition {
	c := condition{series: name, dose: math.NaN()}
	var drugs []string
	for _, at := range nameWord.FindAllStringIndex(name, -1) {
		whole := name[at[0]:at[1]]
		equals := strings.IndexByte(whole, '=')
		column, word := strings.ToLower(whole[:max(0, equals)]), strings.ToLower(whole[equals+1:])
		switch dose := doseWord.FindStringSubmatchIndex(whole); {
		case slices.Contains(lowerWord, word):
			c.resistant = Lower
		case slices.Contains(upperWord, word):
			c.resistant = max(c.resistant, Higher)
		case slices.Contains(noneWord, word):
			c.control = true
		case slices.Contains(otherWord, word) || column == "channel" || column == "medium" || name[:at[0]] == "yield_at_":
		case dose != nil:
			c.dose, _ = strconv.ParseFloat(whole[dose[2]:dose[3]], 64) // the pattern is of a number
			c.series = strings.Trim(name[:at[0]+dose[2]]+name[at[1]:], "_ =-")
			if stem := strings.Trim(whole[:dose[2]], "=-"); stem != "" && !slices.Contains(otherWord, strings.ToLower(stem)) {
				drugs = append(drugs, stem)
			}
		default:
			drugs = append(drugs, whole[equals+1:])
		}
	}
	if c.control = c.control || c.dose == 0; !c.control {
		c.drug = strings.Join(drugs, " ")
	}
	return c
}
