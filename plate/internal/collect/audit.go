package collect

import (
	"regexp"
	"slices"
	"sync"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

const (
	// minSeries is the fewest numbers that could be a curve or a read. Fewer are a setting, such as a wavelength.
	minSeries = 3
	// minNoted is the size of a block that is worth a note. Lists of settings are smaller.
	minNoted = 12
	// minMissed is the size of a block that a user might miss, and so gets a warning. It is half a plate.
	minMissed = 48
)

// resultsKey matches the title or label of an instrument's own results and counters.
var resultsKey = regexp.MustCompile(`^(results?|mode|reading|cycles?well|cycle.*)$`)

// spectrumKey matches the title of a scan, or the label of its wavelengths.
var spectrumKey = regexp.MustCompile(`spectrum$|^wavel(ength)?(nm|well)?$`)

// reason is why a block of numbers is not read, as the end of a sentence.
type reason string

const (
	isResult   reason = "results, settings or a layout, by their titles"
	isLogged   reason = "temperatures, counters or a second clock"
	isCopy     reason = "a copy of the readings"
	isWorked   reason = "formulas"
	isOnce     reason = "a value for each well, with no time"
	isSpectrum reason = "a spectrum"
	isForeign  reason = "in no table of wells or times"
	// hasNoReason is a block that looks like readings.
	hasNoReason reason = ""
)

// Audit accounts for every block of numbers in a sheet that the reader has not used. It notes why each is passed over,
// and refuses one that looks like readings. The next sheet then starts with nothing used.
func (c *Collector) Audit(s *table.Sheet) error {
	used := c.Used
	c.Used = table.Marks{}
	readTriples := sync.OnceValue(func() map[triple]bool { return usedTriples(s, &used) })
	var reasons []reason
	blocksOf := map[reason][]*leftover{}
	for _, block := range findLeftovers(s, &used) {
		if block.count < minSeries {
			continue
		}
		why := block.explain(readTriples)
		if why == hasNoReason {
			return s.Errorf(code.UnplacedReadings, block.Top, block.Left,
				"%d numbers that look like readings start here, outside the tables that were read; "+
					"give them a header and times like the others, or move them to a sheet of their own", block.count)
		}
		if why != isLogged && (block.count >= minNoted || block.mayBeMissed(why)) {
			if blocksOf[why] == nil {
				reasons = append(reasons, why)
			}
			blocksOf[why] = append(blocksOf[why], block)
		}
	}
	for _, why := range reasons {
		c.noteBlocks(s, blocksOf[why], why)
	}
	return nil
}

func (c *Collector) noteBlocks(s *table.Sheet, blocks []*leftover, why reason) {
	largest := slices.MaxFunc(blocks, func(a, b *leftover) int { return a.count - b.count })
	position := s.Position(largest.Top, largest.Left)
	count := text.Count(len(blocks), "block")
	if slices.ContainsFunc(blocks, func(b *leftover) bool { return b.mayBeMissed(why) }) {
		c.Notes.Warnf(code.RowsNotRead,
			"%s: the numbers that start here are %s, and were not read (%s in all).", position, why, count)
		return
	}
	c.Notes.Skipf(code.ResultsNotRead, "%s: numbers that are %s (%s, the largest here).", position, why, count)
}

// mayBeMissed reports whether a block that nothing explains is large, or stands right beside the readings.
func (b *leftover) mayBeMissed(why reason) bool {
	return why == isForeign && (b.count >= minMissed || b.standsBesideReadings())
}

// explain returns why a block is not read.
func (b *leftover) explain(readTriples func() map[triple]bool) reason {
	rows, columns := b.lines(), b.turned().lines()
	switch {
	case all(rows, line.isLogged) || all(columns, line.isLogged):
		return isLogged
	case all(rows, line.isExplained) || all(columns, line.isExplained) || slices.ContainsFunc(b.titles(), namesResults):
		return isResult
	case namesSpectrum(rows[0].label) || namesSpectrum(columns[0].label) || slices.ContainsFunc(b.titles(), namesSpectrum):
		return isSpectrum
	case b.isFormulas():
		return isWorked
	}
	rows = slices.DeleteFunc(rows, line.isExplained)
	columns = slices.DeleteFunc(columns, line.isExplained)
	switch {
	case !b.looksLikeReadings(rows, columns):
		if slices.ContainsFunc(rows, line.isOfPlate) || slices.ContainsFunc(columns, line.isOfWell) {
			return isOnce
		}
		return isForeign
	case areCopied(rows, readTriples()) || areCopied(columns, readTriples()):
		return isCopy
	}
	return hasNoReason
}

// looksLikeReadings reports whether a block has a series for a well, or rows that have times, or carries on from the
// readings above it. The lines are those that their labels do not explain.
func (b *leftover) looksLikeReadings(rows, columns []line) bool {
	isSeriesOfWell := func(l line) bool { return l.isOfWell() && len(l.numbers) >= minSeries }
	namedColumns := slice.Count(columns, line.isNamed)
	namedRows := slice.Count(rows, line.isNamed)
	switch {
	case slices.ContainsFunc(rows, isSeriesOfWell):
		return 2*namedColumns < len(columns) // Named columns are each well's traits.
	case slices.ContainsFunc(columns, isSeriesOfWell):
		return 2*namedRows < len(rows)
	case namedColumns > 0 || namedRows > 0 || slices.ContainsFunc(rows, line.isOfPlate):
		return false
	}
	isTimed := func(l line) bool { return scan.StatesTime(l.label) }
	return slices.ContainsFunc(rows, isTimed) || (b.Right-b.Left >= minSeries && b.continuesReadings())
}

// isFormulas reports whether a spreadsheet worked out most of the block's numbers.
func (b *leftover) isFormulas() bool {
	formulas := 0
	for row := b.Top; row < b.Bottom; row++ {
		for column := b.Left; column < b.Right; column++ {
			if b.sheet.HoldsFormula(row, column) {
				formulas++
			}
		}
	}
	return 2*formulas > b.count
}

func all(lines []line, pass func(line) bool) bool {
	return !slices.ContainsFunc(lines, func(l line) bool { return !pass(l) })
}

// namesResults reports whether a title is of something other than readings.
func namesResults(title string) bool {
	return scan.NamesDerived(title) || scan.NamesLayout(title) || scan.KeyMatches(resultsKey, title)
}

func namesSpectrum(label string) bool {
	return scan.KeyMatches(spectrumKey, label)
}

// isLogged reports whether a line is a temperature, a clock, a counter, or the zeros that pad a stopped run.
func (l line) isLogged() bool {
	isCounter := len(l.numbers) >= minSeries && scan.Counts(l.numbers) && !l.isOfWell()
	isPadding := len(l.numbers) >= minSeries && slices.Max(l.numbers) == 0 && slices.Min(l.numbers) == 0 && !l.isOfWell()
	return isCounter || isPadding || scan.IsAside(l.label) || scan.NamesTime(l.label) || scan.IsTemperature(l.label)
}

func (l line) isExplained() bool {
	return l.isLogged() || namesResults(l.label)
}

func (l line) isOfWell() bool {
	return scan.IsWell(l.label)
}

// isOfPlate reports whether a line is labelled as a well, or as a row of a plate.
func (l line) isOfPlate() bool {
	_, isRow := curve.ParseRow(l.label)
	return isRow || l.isOfWell()
}

// isNamed reports whether a line has a label that is neither a position nor a time.
func (l line) isNamed() bool {
	return l.label != "" && !l.isOfPlate() && !scan.LooksLikeTime(l.label)
}
