package validate

import (
	"cmp"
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

// namedGroups is the groups that would be held out, each with its name and its class.
type namedGroups struct {
	names []string
	// classes has the class of each group's first sample.
	classes Partition
	// fixLabel is set if no group has two classes.
	fixLabel bool
	// areSingleWells is set if the names do not show any replicates.
	areSingleWells bool
}

// newNamedGroups takes the name of each sample's group.
func newNamedGroups(groups Partition, names []string, classes Partition) namedGroups {
	firsts := slice.Map(groups.Members(), func(members []int) int { return members[0] })
	return namedGroups{
		names:          slice.Pick(names, firsts),
		classes:        classes.Among(firsts),
		fixLabel:       groups.Within(classes),
		areSingleWells: !isReplicated(groups),
	}
}

// likelyReplicates returns two of the names that may be replicates of one isolate, or nil if the names are those of
// independent units as far as can be told.
func (g namedGroups) likelyReplicates() []string {
	parts := slice.Map(g.names, partsOfName)
	// Of the stems that the label follows, the narrowest are the likeliest to be the isolates.
	candidates := slice.Map(g.cuts(), func(stemOf cut) Partition { return stemsBy(parts, stemOf) })
	if followed := slice.Keep(candidates, g.labelFollows); g.fixLabel && len(followed) > 0 {
		return g.firstPair(slices.MaxFunc(followed, func(a, b Partition) int { return a.Count - b.Count }))
	}
	if !g.areSingleWells {
		return nil
	}
	if stems := stemsBy(parts, withoutLastParts(1)); g.areMostlyShared(stems) {
		return g.firstPair(stems)
	}
	if g.fixLabel {
		return g.numberedThrough()
	}
	return nil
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
	if g.areSingleWells && !countsPastNine {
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
		// mostLuck is the chance of the agreement among independent isolates, from which it shows nothing.
		mostLuck = 0.001
		// Unless one name in so many joins an earlier one's stem, the score hardly depends on them.
		namesPerJoined = 10
	)
	joined := len(g.names) - stems.Count
	byChance := g.classes.pairs() / oneGroup(len(g.names)).pairs()
	if joined*namesPerJoined < len(g.names) || math.Pow(byChance, leastAgreement*float64(joined)) > mostLuck {
		return false
	}
	// Isolates with replicates of their own are often named for their class, as R1 and S1 are.
	if !g.areSingleWells && stems.Count <= g.classes.Count {
		return false
	}
	observed := stems.cross(g.classes).pairs() / stems.pairs()
	return observed-byChance >= leastAgreement*(1-byChance)
}

// numberedThrough finds replicates that were numbered straight through, as S1 to S96 are, by the pattern of the label
// along the numbers. It returns two such names, or nil.
func (g namedGroups) numberedThrough() []string {
	order := slice.Indices(len(g.names))
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(len(g.names[a])-len(g.names[b]), cmp.Compare(g.names[a], g.names[b]))
	})
	names, classes := slice.Pick(g.names, order), slice.Pick(g.classes.Of, order)
	if comesInBlocks(classes) {
		return names[:2]
	}
	if round := roundLength(classes); round > 0 {
		return []string{names[0], names[round]}
	}
	return nil
}

// mostReplicates is the most wells that an isolate is likely to have. A longer block of one class is rather a row of
// a plate that was filled class by class, and a pattern of the classes that is no longer is rather a design.
const mostReplicates = 8

// comesInBlocks reports whether some classes come in short blocks and hardly ever alone, as those of neighbouring
// replicates do.
func comesInBlocks(classes []int) bool {
	const (
		// Among independent isolates, so many blocks would have one of a single name 255 times in 256.
		fewestBlocks = 8
		// One block in so many may have lost its other wells.
		blocksPerSingle = 12
	)
	var blocks []int
	for i, class := range classes {
		if i == 0 || class != classes[i-1] {
			blocks = append(blocks, 0)
		}
		blocks[len(blocks)-1]++
	}
	singles := len(slice.Keep(blocks, func(length int) bool { return length == 1 }))
	return len(blocks) >= fewestBlocks && singles <= len(blocks)/blocksPerSingle && slices.Min(blocks) <= mostReplicates
}

// roundLength returns after how many names the classes repeat, as they do if each round of replicates follows the last.
// It is 0 if they do not.
func roundLength(classes []int) int {
	// Independent isolates of which a tenth are in a second class repeat over fewer names by luck.
	const fewestRepeated = 32
	for length := 1; length <= min(len(classes)/2, len(classes)-fewestRepeated); length++ {
		if slices.Equal(classes[length:], classes[:len(classes)-length]) {
			if length <= mostReplicates {
				return 0
			}
			return length
		}
	}
	return 0
}

// firstPair returns the first two names that share a stem. There must be such a pair.
func (g namedGroups) firstPair(stems Partition) []string {
	shared := slice.Keep(stems.Members(), func(members []int) bool { return len(members) > 1 })
	return slice.Pick(g.names, shared[0][:2])
}
