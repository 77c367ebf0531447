package genome

import (
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// relaxed reduces a strain's name to what programs keep of it. They change its letter case, put underscores
// for spaces, and add the folder and extension of its file.
func relaxed(name string) string {
	return strings.ToLower(strings.ReplaceAll(strainOfPath(name), " ", "_"))
}

// match returns the place among some distinct names of each of others, or -1. It takes equal names first, and
// then those that are equal when relaxed, if no other is.
func match(wanted, names []string) []int {
	places, taken := slices.Repeat([]int{-1}, len(wanted)), make([]bool, len(names))
	for _, key := range []func(string) string{strings.Clone, relaxed} {
		claims, holders := map[string][]int{}, map[string][]int{}
		for i, name := range wanted {
			if places[i] < 0 {
				claims[key(name)] = append(claims[key(name)], i)
			}
		}
		for place := 0; place < len(names) && len(claims) > 0; place++ {
			if !taken[place] {
				holders[key(names[place])] = append(holders[key(names[place])], place)
			}
		}
		for k, claim := range claims {
			if holder := holders[k]; len(claim) == 1 && len(holder) == 1 {
				places[claim[0]], taken[holder[0]] = holder[0], true
			}
		}
	}
	return places
}

// Unmatched is a strain that one file has and another lacks.
type Unmatched struct {
	Strain, In, NotIn string
	// Near is a name in the other file that is unmatched too, and may be the same strain. It may be empty.
	Near string
}

// unmatched lists the names that have no place in a match, with the nearest of the names that are left over.
func unmatched(wanted, names []string, places []int, in, notIn string) []Unmatched {
	taken := make([]bool, len(names))
	for _, place := range places {
		if place >= 0 {
			taken[place] = true
		}
	}
	near := suggester(slice.Pick(names, slice.Keep(slice.Indices(len(names)), func(i int) bool { return !taken[i] })))
	var lost []Unmatched
	claims := map[string]int{}
	for i, name := range wanted {
		if places[i] < 0 {
			lost = append(lost, Unmatched{name, in, notIn, near(name)})
			claims[lost[len(lost)-1].Near]++
		}
	}
	for i, u := range lost {
		if claims[u.Near] > 1 && relaxed(u.Near) != relaxed(u.Strain) { // as among serial numbers
			lost[i].Near = ""
		}
	}
	return lost
}

var (
	punctuation  = regexp.MustCompile(`[^\pL\pN]+`)
	leadingZeros = regexp.MustCompile(`(^|\D)0+(\d)`)
)

// forms lists the ways to write a name, from the most faithful: without its punctuation and leading zeros,
// without some words at either end, and without one of its characters.
func forms(name string) [][]string {
	words := strings.Fields(leadingZeros.ReplaceAllString(punctuation.ReplaceAllString(relaxed(text.Short(name)), " "), "$1$2"))
	key := strings.Join(words, "")
	all := [][]string{{strings.Join(words, " ")}, {key}, nil, nil}
	for cut := 1; cut < len(words); cut++ {
		all[2] = append(all[2], strings.Join(words[:cut], ""), strings.Join(words[cut:], ""))
	}
	for i := range len(key) {
		all[3] = append(all[3], key[:i]+key[i+1:])
	}
	return all
}

// suggester returns the function that finds, among some names, the one name that is nearest to another.
func suggester(names []string) func(string) string {
	holders := [4]map[string][]int{{}, {}, {}, {}}
	for i, name := range names {
		for level, all := range forms(name) {
			for _, form := range slices.Compact(all) {
				holders[level][form] = append(holders[level][form], i)
			}
		}
	}
	return func(name string) string {
		own := forms(name)
		for _, levels := range [][2]int{{0, 0}, {1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {3, 3}} {
			for _, form := range own[levels[0]] {
				if found := holders[levels[1]][form]; len(found) == 1 && len(form) > 1 {
					return names[found[0]]
				}
			}
		}
		return ""
	}
}

// describe words some unmatched strains, those with a suggestion first.
func describe(lost []Unmatched) string {
	var near, others []string
	for _, u := range lost {
		if u.Near != "" {
			near = append(near, text.Short(u.Strain)+" (is it "+text.Short(u.Near)+"?)")
		} else {
			others = append(others, text.Short(u.Strain))
		}
	}
	return text.List(append(near, others...))
}
