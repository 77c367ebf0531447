package calibration

import (
	"cmp"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// These match the text.Key of a column's name.
var (
	pairedName   = regexp.MustCompile(`real|true|actual|spectro|cuvette|reference|expected|theor|nominal`)
	dilutionName = regexp.MustCompile(`dilut|factor|fold|fraction|relative|percent|conc|cells|cfu|count|weight|biomass`)
	blankName    = regexp.MustCompile(`(blank|background)\d*$`)
	spreadName   = regexp.MustCompile(`(sd|sem?|cv|std|stdev|deviation|error|err)\d*$|^(sd|sem|stdev)`)
	readingName  = regexp.MustCompile(`raw|read|plate|measured|observed|^od|od\d*$|^a\d{3}$|abs|optical|^rep(licate)?\d+$`)
	// These match a dilution that says no number: the undiluted culture, or medium alone.
	undilutedWord = regexp.MustCompile(`^(neat|undiluted|stock)$`)
	blankWord     = regexp.MustCompile(`^(blank|medium|media|water)$`)
	// unitSign follows a factor or a percentage.
	unitSign = regexp.MustCompile(`(?i) ?(x|×|%|-?fold)$`)
	// sharePattern matches a dilution such as 1:4, 1/4 or 1 in 4, and captures both numbers.
	sharePattern = regexp.MustCompile(`^(\d+) ?(?::|/|in) ?(\d+(?:\.\d+)?)$`)
)

// mostRows is far more than anyone pipettes.
const mostRows = 100_000

// Read makes a curve from a table. One column has the known densities or the dilutions, and one or more have the
// reader's readings. The name is for messages. The decimal mark is '.' or ',', or 0 to go by the table.
func Read(name string, r io.Reader, mark byte) (*Curve, error) {
	isWanted := func(key string) bool {
		return pairedName.MatchString(key) || dilutionName.MatchString(key) || readingName.MatchString(key)
	}
	records, err := table.ReadRecordsNamed(name, r, isWanted, []string{"reading", "true_od", "dilution"}, mark)
	if err != nil {
		return nil, err
	}
	if records.Len() > mostRows {
		return nil, curve.Errorf(code.PastLimit, "%s has over %d rows, too many for a calibration", name, mostRows)
	}
	c, found := findColumns(records)
	if !found {
		return nil, curve.Errorf(code.BadCalibration, "%s: its columns (%s) do not say which holds the reader's readings "+
			"and which the known densities; call the one reading, and the other true_od or dilution",
			name, text.List(records.Header))
	}
	if err := c.checkReplicates(name, records); err != nil {
		return nil, err
	}
	points, err := c.points(records)
	if err != nil {
		return nil, err
	}
	fitted, err := Fit(points, c.source)
	if err != nil {
		return nil, curve.Wrapf("%s: %w", name, err)
	}
	return fitted, nil
}

// columns are those of a calibration's table.
type columns struct {
	source   Source
	known    int
	readings []int
	// blanks have the medium's own readings.
	blanks []int
}

func findColumns(records *table.Records) (c columns, found bool) {
	named := func(pattern *regexp.Regexp) []int {
		return slice.Keep(slice.Indices(len(records.Header)), func(k int) bool {
			key := text.Key(records.Header[k])
			return pattern.MatchString(key) && !spreadName.MatchString(key)
		})
	}
	paired, dilutions := named(pairedName), named(dilutionName)
	known := paired
	if len(paired) == 0 {
		c.source, known = Dilutions, dilutions
	}
	if len(known) != 1 {
		return c, false
	}
	c.known = known[0]
	c.blanks = named(blankName)
	others := slices.Concat(known, dilutions, c.blanks)
	c.readings = slice.Keep(named(readingName), func(k int) bool {
		return !slices.Contains(others, k) && records.HoldsNumbers(k) && !numbersRows(records, k)
	})
	return c, len(c.readings) > 0
}

// checkReplicates refuses columns of readings that differ too much to be replicates, and so to be averaged.
func (c columns) checkReplicates(name string, records *table.Records) error {
	// In most rows, replicates differ by less than this share.
	const mostShare = 0.12
	first := c.readings[0]
	for _, other := range c.readings[1:] {
		var shares []float64
		for row := range records.Len() {
			a, errOfA := records.Number(row, first)
			b, errOfB := records.Number(row, other)
			if errOfA == nil && errOfB == nil && max(a, b) > 0 {
				shares = append(shares, math.Abs(a-b)/max(a, b))
			}
		}
		if stats.Median(shares) > mostShare {
			return curve.Errorf(code.BadCalibration, "%s: the columns %s and %s differ too much to be replicates; keep "+
				"only the reader's readings, at the experiment's wavelength", name, records.Header[first], records.Header[other])
		}
	}
	return nil
}

// numbersRows reports whether a column has only whole numbers, as that of a plate or a repeat has, and no reading.
func numbersRows(records *table.Records, column int) bool {
	for row := range records.Len() {
		if _, err := strconv.Atoi(records.Cell(row, column)); err != nil {
			return false
		}
	}
	return true
}

func (c columns) points(records *table.Records) ([]Point, error) {
	var points []Point
	for row := range records.Len() {
		for _, column := range c.blanks {
			if reading, err := records.Number(row, column); err == nil {
				points = append(points, Point{Reading: reading})
			}
		}
		readings := slice.Keep(c.readings, func(k int) bool { return !table.Missing(records.Cell(row, k)) })
		if len(readings) == 0 {
			continue
		}
		density, err := c.density(records, row)
		if err != nil {
			return nil, err
		}
		for _, column := range readings {
			reading, err := records.Number(row, column)
			if err != nil {
				return nil, records.Errorf(code.NotANumber, row, column,
					"%q is no reading; correct it, or empty the cell", text.Short(records.Cell(row, column)))
			}
			points = append(points, Point{Reading: reading, Density: density})
		}
	}
	if c.source == Dilutions && fallsWithDensity(points) { // a factor of 4 is a quarter of the stock
		for i, p := range points {
			if p.Density > 0 {
				points[i].Density = 1 / p.Density
			}
		}
	}
	return points, nil
}

// density returns a row's known density, or its share of the stock.
func (c columns) density(records *table.Records, row int) (float64, error) {
	cell := records.Cell(row, c.known)
	switch share := sharePattern.FindStringSubmatch(strings.ToLower(cell)); {
	case blankWord.MatchString(text.Key(cell)):
		return 0, nil
	case c.source == Dilutions && undilutedWord.MatchString(text.Key(cell)):
		return 1, nil
	case c.source == Dilutions && share != nil:
		part, _ := strconv.ParseFloat(share[1], 64) // the pattern holds only numbers
		whole, _ := strconv.ParseFloat(share[2], 64)
		if part <= whole && whole > 0 && whole < curve.MaxValue {
			return part / whole, nil
		}
	}
	if number, err := records.Parse(unitSign.ReplaceAllString(cell, "")); err == nil {
		return number, nil
	}
	return 0, records.Errorf(code.NotANumber, row, c.known,
		"%s is %q here; write a number, or blank for medium alone", records.Header[c.known], text.Short(cell))
}

// fallsWithDensity reports whether the sample with the highest number reads lower than that with the lowest above 0.
func fallsWithDensity(points []Point) bool {
	points = slice.Keep(points, func(p Point) bool { return p.Density > 0 })
	if len(points) == 0 {
		return false
	}
	byDensity := func(a, b Point) int { return cmp.Compare(a.Density, b.Density) }
	return slices.MaxFunc(points, byDensity).Reading < slices.MinFunc(points, byDensity).Reading
}
