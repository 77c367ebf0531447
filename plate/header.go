package plate

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// headerSearchRows is how far down a plain table's header may be.
const headerSearchRows = 200

// These patterns match a header's text.Key.
var (
	// asideHeader marks numbers that a reader or a user logs beside the curves.
	asideHeader = regexp.MustCompile(`^(temp|temperature|temperatur)(c|degc|celsius|\d+)?$|^(cycle|read|kineticread)(nr|no|number)?$|` +
		`^(index|nr|no|row|id|unnamed\d*|co2|humidity|sd|sem|stdev|dilution(factor)?|(shaking)?rpm)$`)
	// valueHeader marks the column of a tidy table that holds every channel's readings.
	valueHeader = regexp.MustCompile(`^(values?|measurements?|readings?|signal)$`)
	// channelHeader marks a column that holds one channel's readings.
	channelHeader = regexp.MustCompile(`^(od|abs|absorbance|opticaldensity|a\d{3})(\d{3})?(nm)?$|^(fluorescence|luminescence|rfu|rlu|cfu(per)?(ml)?)$`)
	// cultureHeader marks a column whose value cannot change within one culture.
	cultureHeader = regexp.MustCompile(`^(rep|repl|replicate|flask|tube|bottle|culture|strain|isolate|clone|colony|condition|treatment|medium|media|group)(id|no|nr|number)?$`)
)

// These match a header's words, in lower case and joined by single spaces.
var (
	headerWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\d+`)
	timeHeader = regexp.MustCompile(`^(?:(?:elapsed|meas|measurement|avg|incubation|culture|sampling|date) ?)?(?:time|zeit|temps|tiempo|tempo|tijd|elapsed)(?: ?(?:point|stamp|elapsed))?s?(?: in)?(?: (.+)|(h|hrs?|hours|mins?|minutes|sec|seconds|days))?$`)
)

// ParseTimeUnit reads a unit such as s, min, h or days.
func ParseTimeUnit(name string) (time.Duration, bool) {
	switch text.Key(name) {
	case "ms", "milliseconds":
		return time.Millisecond, true
	case "s", "sec", "secs", "second", "seconds":
		return time.Second, true
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute, true
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour, true
	case "d", "day", "days":
		return 24 * time.Hour, true
	}
	return 0, false
}

// statedUnit is what a file says of its times: the unit of a bare number, and that of the first part
// of 1:30. Either is 0 when it is not stated.
type statedUnit struct{ number, colon time.Duration }

func parseStatedUnit(name string) (statedUnit, bool) {
	switch text.Key(name) {
	case "mmss":
		return statedUnit{colon: time.Minute}, true
	case "hhmm", "hmm", "hhmmss", "hmmss":
		return statedUnit{colon: time.Hour}, true
	}
	unit, ok := ParseTimeUnit(name)
	return statedUnit{unit, unit}, ok
}

// How surely a header names a column of times.
const (
	notTime     = iota
	maybeTime   // t, h, date: these can be strains
	likelyTime  // day, min, time after induction (h)
	bareTime    // time
	unitAsTime  // hours
	timeAndUnit // time (h)
)

// timeRank rates a header, and returns the unit that it states.
func timeRank(header string) (int, statedUnit) {
	words := strings.ToLower(strings.Join(headerWord.FindAllString(header, -1), " "))
	if m := timeHeader.FindStringSubmatch(words); m != nil {
		rest := m[1] + m[2]
		if unit, stated := parseStatedUnit(rest); stated {
			return timeAndUnit, unit
		}
		rest = strings.TrimRight(rest, " 0123456789") // as pandas and R number a repeated header
		if unit, stated := parseStatedUnit(rest[strings.LastIndex(rest, " ")+1:]); stated {
			return likelyTime, unit
		}
		if rest == "" {
			return bareTime, statedUnit{}
		}
	}
	rest, afterT := strings.CutPrefix(words, "t ")
	switch unit, isUnit := parseStatedUnit(rest); {
	case isUnit && afterT:
		return timeAndUnit, unit
	case isUnit && len(words) > 4:
		return unitAsTime, unit
	case isUnit && len(words) > 2:
		return likelyTime, unit
	case words == "h" || words == "hr" || words == "date" || words == "t" && !isAside(header):
		return maybeTime, unit
	}
	return notTime, statedUnit{}
}

// namesTime reports whether a header is surely of times or dates, and so not of readings.
func namesTime(header string) bool {
	rank, _ := timeRank(header)
	return rank > maybeTime || text.Key(header) == "date"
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
	return strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(header, "T"), " (["), "°") || asideHeader.MatchString(text.Key(header))
}

// findColumn returns the column with the first of the keys that the header has, or -1.
func findColumn(header []string, keys ...string) int {
	found := -1
	for c, name := range header {
		if i := slices.Index(keys, text.Key(name)); i >= 0 {
			found, keys = c, keys[:i]
		}
	}
	return found
}

var (
	wellKeys  = []string{"well", "wells", "wellid", "wellname", "wellposition", "position"}
	plateKeys = []string{"plate", "plateid", "platename", "platenumber"}
	// nameKeys head a column that names curves, where there is neither an id nor a well.
	nameKeys = []string{"sampleid", "curveid", "sample", "samplename", "curve", "variable", "name", "flask", "tube"}
)

func idColumn(header []string) int {
	return findColumn(header, slices.Concat([]string{"id"}, wellKeys, nameKeys)...)
}

func matchesKey(pattern *regexp.Regexp) func(string) bool {
	return func(name string) bool { return pattern.MatchString(text.Key(name)) }
}

// checkHeader refuses a header that has one name twice.
func checkHeader(s *table.Sheet, row int, header []string) error {
	if name := repeated(header); name != "" {
		return s.Errorf(code.Todo, row, slices.Index(header, name), "two columns are called %q; rename one", name)
	}
	return nil
}

// hasNumber reports whether any of a row's cells, bar one column, is a number.
func hasNumber(s *table.Sheet, row, except int) bool {
	for c := range s.Width(row) {
		if c != except && table.Numeric(s.Cell(row, c)) {
			return true
		}
	}
	return false
}
