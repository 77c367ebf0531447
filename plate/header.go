package plate

import (
	"regexp"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/internal/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// headerSearchRows is how far down a plain table's header may be.
const headerSearchRows = 200

// These patterns match a header's text.Key.
var (
	timeHeader = regexp.MustCompile(`^(?:elapsed|incubation|culture|sampling|date)?(time|zeit|temps|tiempo|tempo|tijd|elapsed|t)(?:point|stamp|elapsed)?(?:in)?([a-z]*?)$`)
	// asideHeader marks numbers that a reader logs beside the curves.
	asideHeader = regexp.MustCompile(`^(temp|temperature|temperatur)(c|degc|celsius|\d+)?$|^(cycle|read|kineticread)(nr|no|number)?$|^(index|nr|no|row|id|unnamed\d*|co2|humidity)$`)
	// valueHeader marks the column of a tidy table that holds every channel's readings.
	valueHeader = regexp.MustCompile(`^(values?|measurements?|readings?|signal)$`)
	// channelHeader marks a column that holds one channel's readings.
	channelHeader = regexp.MustCompile(`^(od|abs|absorbance|opticaldensity|a\d{3})(\d{3})?(nm)?$|^(fluorescence|luminescence|rfu|rlu)$`)
)

// ParseTimeUnit reads a unit such as s, min, h or days.
func ParseTimeUnit(name string) (time.Duration, bool) {
	switch text.Key(name) {
	case "ms", "milliseconds":
		return time.Millisecond, true
	case "s", "sec", "secs", "second", "seconds", "mmss":
		return time.Second, true
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute, true
	case "h", "hr", "hrs", "hour", "hours", "hhmm", "hmm", "hhmmss", "hmmss":
		return time.Hour, true
	case "d", "day", "days":
		return 24 * time.Hour, true
	}
	return 0, false
}

// How surely a header names a column of times.
const (
	notTime     = iota
	maybeTime   // t, h, date
	unitAsTime  // hours
	bareTime    // time
	timeAndUnit // time (h)
)

// timeRank rates a header, and returns the unit that it states.
func timeRank(header string) (rank int, unit time.Duration) {
	key := text.Key(header)
	if m := timeHeader.FindStringSubmatch(key); m != nil {
		unit, stated := ParseTimeUnit(m[2])
		switch {
		case stated && (m[1] != "t" || len(header) > len(key)): // t (h), but not a strain called TS
			return timeAndUnit, unit
		case m[2] == "" && m[1] != "t":
			return bareTime, 0
		case m[2] == "" && !isAside(header):
			return maybeTime, 0
		}
	}
	unit, isUnit := ParseTimeUnit(key)
	switch {
	case isUnit && len(key) > 2:
		return unitAsTime, unit
	case key == "h" || key == "hr" || key == "date":
		return maybeTime, unit
	}
	return notTime, 0
}

// findTimeColumn returns the header's likeliest column of times, or -1.
func findTimeColumn(header []string, o Options) int {
	if o.TimeColumn != "" {
		return text.Find(header, o.TimeColumn)
	}
	best, bestRank := -1, notTime
	for c, name := range header {
		if rank, _ := timeRank(name); rank > bestRank {
			best, bestRank = c, rank
		}
	}
	return best
}

// isAside reports whether a header names a temperature, a counter or the like.
func isAside(header string) bool {
	return strings.HasPrefix(header, "T°") || asideHeader.MatchString(text.Key(header))
}

// findColumn returns the column with the first of the keys that the header has, or -1.
func findColumn(header []string, keys ...string) int {
	for _, key := range keys {
		for c, name := range header {
			if text.Key(name) == key {
				return c
			}
		}
	}
	return -1
}

var (
	wellKeys  = []string{"well", "wells", "wellid", "wellname", "wellposition", "position"}
	plateKeys = []string{"plate", "plateid", "platename", "platenumber"}
	// nameKeys head a column that names curves, where there is neither an id nor a well.
	nameKeys = []string{"sampleid", "curveid", "sample", "samplename", "curve", "variable", "name"}
)

// hasNumber reports whether any of a row's cells, bar one column, is a number.
func hasNumber(s *table.Sheet, row, except int) bool {
	for c := range s.Width(row) {
		if c != except && table.Numeric(s.Cell(row, c)) {
			return true
		}
	}
	return false
}

// isSummary reports whether a row starts with a word such as Total, where a spreadsheet's user has
// added up the columns.
func isSummary(s *table.Sheet, row int) bool {
	cells := s.Filled(row)
	if len(cells) == 0 {
		return false
	}
	switch text.Key(cells[0]) {
	case "total", "totals", "sum", "mean", "average", "median", "max", "min", "sd", "stdev":
		return true
	}
	return false
}
