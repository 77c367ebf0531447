package genome

import (
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/drug"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// These match the text.Key of the headers in a table with a row for each test. Where a table has several columns of one
// kind, the earlier pattern wins.
var (
	drugHeaders = headerPatterns(
		`(drug|antibiotic|antimicrobial|antifungal|antimicrobialagent)s?(name|tested)?`,
		`(drug|antibiotic|antimicrobial)(code|agent|id)|agent|compound|abx?`)
	micHeaders = headerPatterns(
		`(log2)?mic(log2|value|result|mgl|ugml|µgml|μgml)?`,
		`measurementvalue`, `measurement`, `value|result`)
	unitHeaders = headerPatterns(`.*units?`)
	// A laboratory's own verdict goes before any that a program has added.
	labelHeaders = headerPatterns(`.*(pheno|interp|sir).*`, `.*`)
)

func headerPatterns(patterns ...string) []*regexp.Regexp {
	return slice.Map(patterns, func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) })
}

// longTable has a row for each test of a strain with a drug, as NCBI, BV-BRC and most laboratory systems export them.
// Any column but that of the drugs may be -1.
type longTable struct {
	traitReader
	drugs  int
	mics   int
	signs  int
	units  int
	labels int
	// methods are the columns that say how a result was obtained.
	methods []int
}

// findLongTable looks for a column of drugs, with MICs or labels beside it.
func (r traitReader) findLongTable() (t longTable, isLong bool) {
	t = longTable{traitReader: r, drugs: r.findColumn(drugHeaders, nil)}
	if t.drugs < 0 {
		return t, false
	}
	hasDigits := func(cell string) bool { return strings.ContainsAny(cell, "0123456789") }
	t.labels = r.findColumn(labelHeaders, func(column int) bool { return r.mostly(column, susceptibility.isWord) })
	t.signs = r.findColumn(labelHeaders, r.holdsSigns)
	t.units = r.findColumn(unitHeaders, nil)
	t.mics = r.findColumn(micHeaders, func(column int) bool { return r.mostly(column, hasDigits) })
	t.methods = slice.Keep(r.freeColumns(), func(column int) bool { return methodHeader.MatchString(r.Header[column]) })
	isRepeated := func(rows []int) bool { return len(rows) > 1 }
	return t, max(t.mics, t.labels) >= 0 && slices.ContainsFunc(r.RowsOf, isRepeated) ||
		t.mics >= 0 && conditionOf(r.Header[t.mics]).hint.SaysMIC
}

// findColumn returns the first column that has one of some headers, and that passes a test if there is one, or -1.
func (r traitReader) findColumn(headers []*regexp.Regexp, suits func(column int) bool) int {
	for _, header := range headers {
		for _, column := range r.freeColumns() {
			if header.MatchString(text.Key(r.Header[column])) && (suits == nil || suits(column)) {
				return column
			}
		}
	}
	return -1
}

// read returns a trait for each of the wanted drugs, by default all. It takes the rows of each strain.
func (t longTable) read(rowsOf [][]int, wanted []string) ([]Trait, error) {
	drugs, rowsOfDrug, err := t.sortByDrug(slice.Map(rowsOf, t.withoutPredictions))
	if err != nil {
		return nil, err
	}
	chosen, err := t.choose(drugs, wanted, func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	var traits []Trait
	var unusable []string
	for _, d := range chosen {
		if err := t.checkRepeats(drugs[d], rowsOfDrug[d]); err != nil {
			return nil, err
		}
		trait, isTrait, err := t.readDrug(drugs[d], rowsOfDrug[d])
		switch {
		case err != nil:
			return nil, err
		case isTrait:
			traits = append(traits, trait)
		default:
			unusable = append(unusable, drugs[d])
		}
	}
	t.warnOfUnusable(unusable)
	t.notes.Assumef(code.TraitIsMIC, "%s has a row for each test. Each drug in its column %s is a trait.",
		t.Source(), t.Header[t.drugs])
	return traits, nil
}

// sortByDrug returns each drug as it is first written, with its rows for each strain.
func (t longTable) sortByDrug(rowsOf [][]int) (drugs []string, rowsOfDrug [][][]int, err error) {
	keyOf := map[string]string{}
	placeOf := map[string]int{}
	for strain, rows := range rowsOf {
		for _, row := range rows {
			name := t.Cell(row, t.drugs)
			if name == "" {
				return nil, nil, t.Errorf(code.BadStrainTable, row, t.drugs, "this test names no drug; add it, or remove the row")
			}
			if _, isKnown := keyOf[name]; !isKnown {
				keyOf[name] = drug.Key(name)
			}
			place, isSeen := placeOf[keyOf[name]]
			if !isSeen && len(drugs) == MaxTraits {
				return nil, nil, t.Errorf(code.PastLimit, row, t.drugs, "the limit is %d drugs; leave some out", MaxTraits)
			}
			if !isSeen {
				place = len(drugs)
				placeOf[keyOf[name]] = place
				drugs = append(drugs, name)
				rowsOfDrug = append(rowsOfDrug, make([][]int, len(rowsOf)))
			}
			rowsOfDrug[place][strain] = append(rowsOfDrug[place][strain], row)
		}
	}
	return drugs, rowsOfDrug, nil
}

// checkRepeats refuses several tests of one strain and drug that differ in their medium or dose, and so are no repeats.
func (t longTable) checkRepeats(name string, rowsOf [][]int) error {
	for _, rows := range slice.Keep(rowsOf, func(rows []int) bool { return len(rows) > 1 }) {
		for _, column := range t.freeColumns() {
			isCondition := role.IsMedium(t.Header[column]) && !drug.IsMentioned(t.Header[column])
			if isCondition && len(curve.Levels(t.Cells(rows, column))) > 1 {
				return t.Errorf(code.RepeatedStrain, rows[1], column,
					"this strain has several tests of %s, which differ in %s; keep one condition, or name the drug "+
						"differently in each", name, t.Header[column])
			}
		}
		t.notes.Assumef(code.StrainWellsPooled, "%s: of a strain's several tests with one drug, "+
			"the middle result counts or, of two in the middle, the more resistant.", t.Source())
	}
	return nil
}

// readDrug returns a drug's MICs with their labels, or its labels alone if most strains have no MIC.
func (t longTable) readDrug(name string, rowsOf [][]int) (trait Trait, isTrait bool, err error) {
	var labels Trait
	if t.labels >= 0 {
		c := newColumn(name, t.labels, rowsOf)
		cells := t.Cells(c.rows, t.labels)
		for i, cell := range cells {
			if noVerdict.MatchString(text.Key(cell)) {
				cells[i] = ""
			}
		}
		if labels, err = t.readClasses(c, cells, susceptibility); err != nil {
			return Trait{}, false, err
		}
		labels = c.byStrain(labels)
	}
	if t.mics >= 0 {
		c := newColumn(name, t.mics, slice.Map(rowsOf, t.withoutZones))
		c.signs, c.header = t.signs, t.Header[t.mics]
		if err := t.checkOneUnit(c); err != nil {
			return Trait{}, false, err
		}
		if trait, isTrait, err = t.readColumn(c); err != nil {
			return Trait{}, false, err
		}
	}
	labelled := len(labels.measured())
	if labelled > 2*len(trait.measured()) {
		return labels, true, nil
	}
	if labelled > 0 {
		trait.labels = &labels
	}
	return trait, isTrait, nil
}

// noVerdict matches the text.Key of what databases write for a test that has no label.
var noVerdict = regexp.MustCompile(`^(notdefined|undefined|unknown|ni|none|nobreakpoints?|notapplicable|missing)$`)
