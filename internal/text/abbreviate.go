package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/auxo-bio/auxo/internal/slice"
)

const ellipsis = "…"

// leastAbbreviation is the fewest characters that hold a start, a part that differs, and their ellipses.
const leastAbbreviation = 8

// Abbreviate cuts names to about so many characters. Names that differ still do, since each keeps the part that
// tells it from the others or, failing that, gets a number.
func Abbreviate(names []string, most int) []string {
	if byParts, doesFit := abbreviateParts(names, most); doesFit {
		return byParts
	}
	return abbreviateWhole(names, most)
}

// abbreviateParts cuts the longest parts of names that are alike lists, such as "wild type, LB, 37 °C", so that no part
// is lost. It reports whether that makes them short enough.
func abbreviateParts(names []string, most int) (abbreviated []string, doesFit bool) {
	const joiner = ", "
	lists := slice.Map(names, func(name string) []string { return strings.Split(name, joiner) })
	if len(lists) == 0 || slices.ContainsFunc(lists, func(parts []string) bool { return len(parts) != len(lists[0]) }) {
		return nil, false
	}
	for longest := most; longest >= leastAbbreviation && len(lists[0]) > 1; longest -= 1 + longest/8 {
		cut := make([][]string, len(names))
		for k := range lists[0] {
			for i, part := range abbreviateWhole(slice.Map(lists, func(parts []string) string { return parts[k] }), longest) {
				cut[i] = append(cut[i], part)
			}
		}
		abbreviated = slice.Map(cut, func(parts []string) string { return strings.Join(parts, joiner) })
		if slices.Max(slice.Map(abbreviated, utf8.RuneCountInString)) <= most {
			return abbreviated, true
		}
	}
	return nil, false
}

func abbreviateWhole(names []string, most int) []string {
	most = max(most, leastAbbreviation)
	distinct := slices.Compact(slices.Sorted(slices.Values(names)))
	uses := map[string]int{}
	for _, name := range distinct {
		uses[keepEnds([]rune(name), most)]++
	}

	shortOf := map[string]string{}
	taken := map[string]int{}
	for i, name := range distinct {
		runes := []rune(name)
		short := keepEnds(runes, most)
		if len(runes) > most && uses[short] > 1 {
			short = keepAround(runes, firstDifference(distinct, i), most)
		}
		taken[short]++
		if taken[short] > 1 {
			short = fmt.Sprintf("%s #%d", short, taken[short])
		}
		shortOf[name] = short
	}
	abbreviated := make([]string, len(names))
	for i, name := range names {
		abbreviated[i] = shortOf[name]
	}
	return abbreviated
}

// keepEnds cuts the middle out of a name that is too long.
func keepEnds(name []rune, most int) string {
	if len(name) <= most {
		return string(name)
	}
	tail := most / 3
	head := most - tail - 1
	return string(name[:head]) + ellipsis + string(name[len(name)-tail:])
}

// keepAround keeps the start of a name that is too long, and the characters about a place in it.
func keepAround(name []rune, place, most int) string {
	head := most / 3
	window := most - head - 2
	from := min(place-window/2, len(name)-window)
	if from <= head {
		return string(name[:most-1]) + ellipsis
	}
	kept := string(name[:head]) + ellipsis + string(name[from:from+window])
	if from+window < len(name) {
		kept += ellipsis
	}
	return kept
}

// firstDifference returns the place from which one of some sorted names differs from them all.
func firstDifference(sorted []string, index int) int {
	name := []rune(sorted[index])
	place := 0
	for _, neighbour := range []int{index - 1, index + 1} {
		if neighbour < 0 || neighbour == len(sorted) {
			continue
		}
		other := []rune(sorted[neighbour])
		shared := 0
		for shared < min(len(name), len(other)) && name[shared] == other[shared] {
			shared++
		}
		place = max(place, shared)
	}
	return place
}
