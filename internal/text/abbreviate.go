package text

import (
	"fmt"
	"slices"
)

const ellipsis = "…"

// leastAbbreviation is the fewest characters that hold a start, a part that differs, and their ellipses.
const leastAbbreviation = 8

// Abbreviate cuts names to about so many characters. Names that differ still do, since each keeps the part that
// tells it from the others or, failing that, gets a number.
func Abbreviate(names []string, most int) []string {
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
