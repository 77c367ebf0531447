package validate

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// named returns 96 samples that have a name in one column, and the label res.
func named(column string, name func(well int) string, class func(well int) int) *curve.Set {
	set := &curve.Set{Columns: []string{column, "res"}}
	for well := range 96 {
		meta := map[string]string{column: name(well), "res": fmt.Sprint(class(well))}
		set.Samples = append(set.Samples, curve.Sample{ID: fmt.Sprint("w", well), Meta: meta})
	}
	return set
}

// Each pattern takes the isolate's number, the replicate's number, its letter, the well's number, and the two parts of
// the replicate's number.
var replicateNamings = []string{
	"EC%[1]d%[3]c", "EC%[1]d_%[3]c", "EC%[1]d %[3]c", "EC%[1]d.%[2]d", "EC%[1]d-%[2]d", "EC%[1]dr%[2]d", "EC%[1]d%[2]d",
	"EC%[1]d (%[2]d)", "EC%[1]d rep %[2]d", "EC%[1]d colony %[3]c", "EC%[1]d#%[2]d", "%[1]d%[3]c", "EC%03[1]d/%[2]d",
	"%[3]c-EC%[1]d", "rep%[2]d_EC%[1]d", "%[2]dEC%[1]d", "EC%[1]d_%[3]c_LB", "EC%[1]d_b%[5]d_t%[6]d",
	"EC%[1]d_%[5]d_%[6]d", "2024-01-0%[2]d EC%[1]d", "EC%[1]d_w%[4]d", "S%[4]d", "%[4]d", "EC%[1]d-bio%[5]d",
	"株%[1]d号%[3]c", "b%[5]d EC%[1]d t%[6]d",
}

func TestNoNamingOfReplicatesPartsThem(t *testing.T) {
	const replicates = 4
	isolates := PartitionOf(slice.Map(slice.Indices(96), func(well int) int { return well / replicates }))
	for seed := range uint64(5) {
		classOf := rand.New(rand.NewPCG(seed, 0)).Perm(isolates.Count)
		class := func(well int) int { return classOf[well/replicates] % 2 }
		for _, naming := range replicateNamings {
			name := func(well int) string {
				replicate := well % replicates
				return fmt.Sprintf(naming, well/replicates, replicate+1, 'a'+replicate, well, replicate/2+1, replicate%2+1)
			}
			for _, column := range []string{"strain", "Isolate ID", "sample", "name"} {
				d, err := Choose(named(column, name, class), "res", learn.Validation{})
				if err != nil {
					checkRefusal(t, err, code.UnclearGroups, "")
				} else if !isolates.Within(d.Groups) {
					t.Errorf("%s such as %q, seed %d: got %+v", column, name(5), seed, d.Split)
				}
			}
		}
	}
}

func TestSmallStudiesShowTheirReplicatesToo(t *testing.T) {
	for _, isolates := range []int{4, 6, 8, 12} {
		wells := 96 / isolates
		for _, naming := range []string{"EC%[1]d%[2]c", "EC%[1]d_%[3]d", "%[2]c-EC%[1]d"} {
			// Each of an isolate's two names has several wells.
			name := func(well int) string { return fmt.Sprintf(naming, well/wells, 'a'+well%2, 1+well%2) }
			class := func(well int) int { return min(1, well/wells/2) }
			_, err := Choose(named("strain", name, class), "res", learn.Validation{})
			checkRefusal(t, err, code.UnclearGroups, `names in column "strain"`)
		}
	}
}

func TestSamplesNamesShowWhatClonesAreOf(t *testing.T) {
	name := func(well int) string { return fmt.Sprintf("g%d%c", well/8, 'a'+well%8) }
	set := named("name", name, func(well int) int { return well / 8 % 2 })
	set.Columns = append(set.Columns, "clone")
	for well, s := range set.Samples {
		s.Meta["clone"] = fmt.Sprint(well % 4)
	}
	_, err := Choose(set, "res", learn.Validation{})
	checkRefusal(t, err, code.UnclearGroups, `names in column "name", such as g0a and g0b`)
}

// onPlates returns a set with all its samples on each of some plates.
func onPlates(set *curve.Set, plates int) *curve.Set {
	repeated := &curve.Set{Columns: set.Columns}
	for plate := range plates {
		for _, s := range set.Samples {
			s.Plate = fmt.Sprint(plate)
			repeated.Samples = append(repeated.Samples, s)
		}
	}
	return repeated
}

func TestReplicatesThatAreNumberedThroughNeedAGroup(t *testing.T) {
	plateMaps := map[string]func(well int) int{
		"side by side":     func(well int) int { return well / 2 },
		"round upon round": func(well int) int { return well % 24 },
		"down the columns": func(well int) int { return well%12 + 12*(well/48) },
		"three rows deep":  func(well int) int { return well%12 + 12*(well/36) },
	}
	name := func(well int) string { return fmt.Sprint("S", well+1) }
	for plateMap, isolateOf := range plateMaps {
		for seed := range uint64(10) {
			classOf := rand.New(rand.NewPCG(seed, 0)).Perm(isolateOf(95) + 1)
			whole := named("isolate", name, func(well int) int { return classOf[isolateOf(well)] % 2 })
			sets := map[string]*curve.Set{
				"one plate":    whole,
				"a lost well":  whole.Filter(func(well int) bool { return well != 40 }),
				"three plates": onPlates(whole, 3),
			}
			for kind, set := range sets {
				_, err := Choose(set, "res", learn.Validation{})
				if err == nil || curve.AsError(err).Code != code.UnclearGroups {
					t.Errorf("%s, %s, seed %d: got %v", plateMap, kind, seed, err)
				}
			}
		}
	}
}

func TestRoundsOfReplicatesShowEvenWithARareClass(t *testing.T) {
	name := func(well int) string { return fmt.Sprint("S", well+1) }
	for isolates, rare := range map[int]int{24: 1, 32: 2, 48: 3} {
		classOf := rand.New(rand.NewPCG(1, 0)).Perm(isolates)
		class := func(well int) int { return min(1, classOf[well%isolates]/rare) }
		_, err := Choose(named("isolate", name, class), "res", learn.Validation{})
		checkRefusal(t, err, code.UnclearGroups, fmt.Sprintf(`names in column "isolate", such as S1 and S%d,`, 1+isolates))
	}
}

func TestSamplesNamesShowReplicatesOfATreatment(t *testing.T) {
	for naming, isRefused := range map[string]bool{"EC%[1]d%[2]c": true, "treatment %[3]d well %[4]d": false} {
		set := &curve.Set{Columns: []string{"treatment"}}
		for well := range 96 {
			class := well / 4 % 2
			name := fmt.Sprintf(naming, well/4, 'a'+well%4, class, well)
			meta := map[string]string{"treatment": fmt.Sprint(class)}
			set.Samples = append(set.Samples, curve.Sample{ID: name, Name: name, Meta: meta})
		}
		if _, err := Choose(set, "treatment", learn.Validation{}); (err != nil) != isRefused {
			t.Errorf("%s: got %v", naming, err)
		}
	}
}

// refusalsOfSingleIsolates lays out 96 independent isolates in five ways for each seed, and returns the layouts that
// are not scored as such. It takes the name of the isolate in a well.
func refusalsOfSingleIsolates(seeds uint64, name func(rng *rand.Rand, well int) string) []string {
	var refusals []string
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(seed, 0))
		order := rng.Perm(96)
		names := slice.Map(slice.Indices(96), func(well int) string { return name(rng, well) })
		classes := map[string]func(int) int{
			"mixed":         func(well int) int { return order[well] % 2 },
			"rare":          func(well int) int { return min(1, order[well]/10) },
			"by turns":      func(well int) int { return well % 2 },
			"sorted":        func(well int) int { return well / 48 },
			"mostly sorted": func(well int) int { return (well/48 + min(1, order[well]/14)) % 2 },
		}
		for kind, class := range classes {
			set := named("isolate", func(well int) string { return names[well] }, class)
			if d, err := Choose(set, "res", learn.Validation{}); err != nil || splitOf(d) != "96 new isolates" {
				refusals = append(refusals, fmt.Sprintf("%s classes of names such as %q, seed %d: %v", kind, names[5], seed, err))
			}
		}
	}
	return refusals
}

func TestIsolatesOfOneWellEachNeedNoGroup(t *testing.T) {
	for _, name := range []func(*rand.Rand, int) string{
		func(_ *rand.Rand, well int) string { return fmt.Sprint("iso_", well) },
		func(_ *rand.Rand, well int) string { return fmt.Sprintf("EC%03d", well+1) },
		func(rng *rand.Rand, _ int) string { return fmt.Sprint("SRR", 1_000_000+rng.IntN(1_000_000)) },
	} {
		for _, refusal := range refusalsOfSingleIsolates(20, name) {
			t.Error(refusal)
		}
	}
}

func TestIsolatesThatRecurOnOtherPlatesMayShareStems(t *testing.T) {
	order := rand.New(rand.NewPCG(1, 0)).Perm(96)
	class := func(well int) int { return order[well] % 2 }
	for _, name := range []func(int) string{
		func(well int) string { return fmt.Sprintf("%c%d", 'A'+well/12, well%12+1) },
		func(well int) string { return fmt.Sprintf("%c%d", "RS"[class(well)], order[well]/2) },
	} {
		if _, err := Choose(onPlates(named("isolate", name, class), 3), "res", learn.Validation{}); err != nil {
			t.Error(err)
		}
	}
}

func TestRandomCodesSeldomPassForReplicates(t *testing.T) {
	const (
		seeds = 200 // for 1,000 layouts
		// Codes of letters and digits share stems by luck, and labelFollows takes one such layout in 1,000 for
		// replicates. At that rate, more than five in 1,000 are refused less than once in 1,000 tries.
		mostRefusals = 5
	)
	randomCode := func(rng *rand.Rand, _ int) string { return strconv.FormatUint(rng.Uint64N(1<<30), 36) }
	if refusals := refusalsOfSingleIsolates(seeds, randomCode); len(refusals) > mostRefusals {
		t.Errorf("got %d refusals, such as %s", len(refusals), refusals[0])
	}
}

func TestTheUserMayVouchForNames(t *testing.T) {
	name := func(well int) string { return fmt.Sprintf("EC%d%c", well/4, 'a'+well%4) }
	set := named("strain", name, func(well int) int { return well / 4 % 2 })
	_, err := Choose(set, "res", learn.Validation{})
	checkRefusal(t, err, code.UnclearGroups, `names in column "strain", such as EC0a and EC0b, may be replicates`)
	if d, err := Choose(set, "res", learn.Validation{Group: "strain"}); err != nil || d.Count != 96 {
		t.Errorf("got %+v and %v", d, err)
	}
}
