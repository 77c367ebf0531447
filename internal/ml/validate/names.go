package validate

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Names such as EC3a and EC3b may be two isolates, or two wells of one. This file finds such names, so that Auxo can
// ask which they are.

// fewestStems is the least number of stems that may be isolates. Fewer are likely to be prefixes, as in iso_1 and
// iso_2, whose endings name the isolates.
const fewestStems = 4

// mostLuck is the chance of a pattern among independent isolates, from which it shows nothing.
const mostLuck = 0.001

// namedGroups is the groups that would be held out, each with its name and its class.
type namedGroups struct {
	names []string
	// classes has the class of each group's first sample.
	classes Partition
	// byChance is the share of all pairs of groups that have one class.
	byChance float64
	// fixLabel is set if no group has two classes.
	fixLabel bool
	// areSingleWells is set if the names do not show any replicates.
	areSingleWells bool
	// areSingleOnEach is set if they show none but those on other plates, or in other media.
	areSingleOnEach bool
}

// newNamedGroups takes the name of each sample's group.
func newNamedGroups(groups Partition, names []string, classes Partition) namedGroups {
	firsts := groups.Firsts()
	ofGroups := classes.Among(firsts)
	return namedGroups{
		names:    slice.Pick(names, firsts),
		classes:  ofGroups,
		byChance: ofGroups.pairs() / oneGroup(len(firsts)).pairs(),
		fixLabel: groups.Within(classes),
	}
}

// likelyReplicates returns two of the names that may be replicates of one isolate, or nil if the names are those of
// independent units as far as can be told.
func (g namedGroups) likelyReplicates() []string {
	if stems, found := g.followedStems(); found {
		return firstPair(g.names, stems)
	}
	stems := stemsBy(slice.Map(g.names, partsOfName), withoutLastParts(1))
	if g.areSingleWells && g.areMostlyShared(stems) {
		return firstPair(g.names, stems)
	}
	if g.areSingleOnEach && g.fixLabel {
		return g.numberedThrough()
	}
	return nil
}

// followedStems returns the groups by the narrowest stems that the label follows, which are the likeliest isolates.
func (g namedGroups) followedStems() (stems Partition, found bool) {
	if !g.fixLabel {
		return Partition{}, false
	}
	parts := slice.Map(g.names, partsOfName)
	candidates := slice.Map(g.cuts(), func(stemOf cut) Partition { return stemsBy(parts, stemOf) })
	followed := slice.Keep(candidates, g.labelFollows)
	if len(followed) == 0 {
		return Partition{}, false
	}
	return slices.MaxFunc(followed, func(a, b Partition) int { return a.Count - b.Count }), true
}

// namePart matches a run of letters or of digits.
var namePart = regexp.MustCompile(`\pL+|\pN+`)

func partsOfName(name string) []string { return namePart.FindAllString(strings.ToLower(name), -1) }

// cut returns the stem of a name: the parts that are left without those which might tell replicates apart.
type cut func(parts []string) []string

func withoutLastParts(count int) cut {
	return func(parts []string) []string { return slice.First(parts, max(1, len(parts)-count)) }
}

func withoutFirstParts(count int) cut {
	return func(parts []string) []string { return parts[max(0, min(count, len(parts)-1)):] }
}

func firstParts(count int) cut {
	return func(parts []string) []string { return slice.First(parts, count) }
}

func withoutLastCharacter(parts []string) []string {
	characters := []rune(strings.Join(parts, " "))
	return []string{string(characters[:max(0, len(characters)-1)])}
}

// cuts returns the ways in which people mark replicates: after the name, before it, within it, or with one character.
func (g namedGroups) cuts() []cut {
	const mostParts = 6 // as in bio2_tech1_LB and the like
	var cuts []cut
	for count := 1; count <= mostParts; count++ {
		cuts = append(cuts, withoutLastParts(count), withoutFirstParts(count), firstParts(count))
	}
	// Where names end in 9 as well, their last digit counts the isolates themselves.
	countsPastNine := slices.ContainsFunc(g.names, func(name string) bool { return strings.HasSuffix(name, "9") })
	if g.areSingleOnEach && !countsPastNine {
		cuts = append(cuts, withoutLastCharacter)
	}
	return cuts
}

func stemsBy(names [][]string, stemOf cut) Partition {
	return PartitionOf(slice.Map(names, func(parts []string) string { return strings.Join(stemOf(parts), " ") }))
}

// areMostlyShared reports whether the stems could be isolates, with most names the replicates of one.
func (g namedGroups) areMostlyShared(stems Partition) bool {
	return stems.Count >= fewestStems && isReplicated(stems)
}

// labelFollows reports whether names that share a stem nearly always share their class too.
func (g namedGroups) labelFollows(stems Partition) bool {
	const (
		// leastAgreement is on a scale from chance to always. It allows for a few slips in the layout.
		leastAgreement = 0.75
		// Unless one name in so many joins an earlier one's stem, the score hardly depends on them.
		namesPerJoined = 10
	)
	joined := len(g.names) - stems.Count
	if joined*namesPerJoined < len(g.names) {
		return false
	}
	// A small study cannot rule luck out, but its names can look like replicates all the same.
	mayBeLuck := math.Pow(g.byChance, leastAgreement*float64(joined)) > mostLuck
	if mayBeLuck && !g.areMostlyShared(stems) {
		return false
	}
	// Isolates with replicates of their own are often named for their class, as R1 and S1 are.
	if !g.areSingleWells && stems.Count <= g.classes.Count {
		return false
	}
	observed := stems.cross(g.classes).pairs() / stems.pairs()
	return observed-g.byChance >= leastAgreement*(1-g.byChance)
}

// firstPair returns the first two names that share a stem. There must be such a pair.
func firstPair(names []string, stems Partition) []string {
	shared := slice.Keep(stems.Members(), func(members []int) bool { return len(members) > 1 })
	return slice.Pick(names, shared[0][:2])
}
