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

func TestReplicatesThatAreNumberedThroughNeedAGroup(t *testing.T) {
	classOf := rand.New(rand.NewPCG(1, 0)).Perm(49)
	for _, isolateOf := range []func(well int) int{
		func(well int) int { return (well + 1) / 2 }, // duplicates, of which the first has lost a well
		func(well int) int { return well % 24 },      // one round of replicates after another
	} {
		name := func(well int) string { return fmt.Sprint("S", well+1) }
		class := func(well int) int { return classOf[isolateOf(well)] % 2 }
		_, err := Choose(named("isolate", name, class), "res", learn.Validation{})
		checkRefusal(t, err, code.UnclearGroups, `names in column "isolate"`)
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

// refusalsOfSingleIsolates lays out 96 independent isolates in four ways for each seed, and returns the layouts that
// are not scored as such. It takes the name of the isolate in a well.
func refusalsOfSingleIsolates(seeds uint64, name func(rng *rand.Rand, well int) string) []string {
	var refusals []string
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(seed, 0))
		order := rng.Perm(96)
		names := slice.Map(slice.Indices(96), func(well int) string { return name(rng, well) })
		classes := map[string]func(int) int{
			"mixed":    func(well int) int { return order[well] % 2 },
			"rare":     func(well int) int { return min(1, order[well]/10) },
			"by turns": func(well int) int { return well % 2 },
			"sorted":   func(well int) int { return well / 48 },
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

func TestRandomCodesSeldomPassForReplicates(t *testing.T) {
	const (
		seeds = 250 // for 1,000 layouts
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
