package strainname

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Match returns the place of each wanted name among some distinct names, or -1. It pairs equal names first, and
// then those that are equal when relaxed, unless a third name is too.
func Match(wanted, names []string) []int {
	places := slices.Repeat([]int{-1}, len(wanted))
	matchBy(func(name string) string { return name }, wanted, names, places)
	matchBy(relaxed, wanted, names, places)
	return places
}

// matchBy fills in the place of each wanted name that has none, if it shares its key with one free name alone.
func matchBy(keyOf func(string) string, wanted, names []string, places []int) {
	claimants := map[string][]int{}
	for i, name := range wanted {
		if places[i] < 0 {
			key := keyOf(name)
			claimants[key] = append(claimants[key], i)
		}
	}
	if len(claimants) == 0 {
		return
	}
	holders := map[string][]int{}
	for _, place := range freePlaces(places, len(names)) {
		key := keyOf(names[place])
		holders[key] = append(holders[key], place)
	}
	for key, claims := range claimants {
		if len(claims) == 1 && len(holders[key]) == 1 {
			places[claims[0]] = holders[key][0]
		}
	}
}

// freePlaces returns the places, out of so many, that a match has not used.
func freePlaces(places []int, count int) []int {
	taken := make([]bool, count)
	for _, place := range places {
		if place >= 0 {
			taken[place] = true
		}
	}
	return slice.Keep(slice.Indices(count), func(place int) bool { return !taken[place] })
}

// Miss is a name that Match found no place for.
type Miss struct {
	Name string
	// Near is one of the other names that is unmatched too, and may be the same strain. It may be empty.
	Near string
}

// Misses lists the wanted names that have no place, given the places that Match returned.
func Misses(wanted, names []string, places []int) []Miss {
	leftOver := newSuggester(slice.Pick(names, freePlaces(places, len(names))))
	var misses []Miss
	timesSuggested := map[string]int{}
	for i, name := range wanted {
		if places[i] < 0 {
			near := leftOver.nearest(name)
			timesSuggested[near]++
			misses = append(misses, Miss{Name: name, Near: near})
		}
	}
	// A name that is near to several, as happens among serial numbers, is no help.
	for i, miss := range misses {
		if timesSuggested[miss.Near] > 1 && relaxed(miss.Near) != relaxed(miss.Name) {
			misses[i].Near = ""
		}
	}
	return misses
}

// Describe lists some misses for a message, starting with those that have a suggestion.
func Describe(misses []Miss) curve.Message {
	var names, suggested, others []string
	for _, miss := range misses {
		names = append(names, miss.Name)
		if miss.Near == "" {
			others = append(others, text.Short(miss.Name))
		} else {
			suggested = append(suggested, text.Short(miss.Name)+" (is it "+text.Short(miss.Near)+"?)")
		}
	}
	return curve.Message{Text: text.List(append(suggested, others...)), Samples: names}
}
