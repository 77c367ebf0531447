package forecast

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// eachCurve lets a function replace every species' curve of a set.
func eachCurve(set *curve.Set, change func(sample int, s curve.Series) curve.Series) {
	for i, sample := range set.Samples {
		for _, name := range pool.Names {
			sample.Series[name] = change(i, sample.Series[name])
		}
	}
}

// addChannel gives a set a channel, which has a number for the species' densities at each time.
func addChannel(set *curve.Set, name string, of func(densities []float64) float64) {
	set.Channels = append(set.Channels, name)
	for _, sample := range set.Samples {
		values := slice.Map(slice.Indices(len(unevenTimes)), func(point int) float64 {
			return of(slice.Map(pool.Names, func(species string) float64 { return sample.Series[species].Value[point] }))
		})
		sample.Series[name] = curve.Series{Time: unevenTimes, Value: values}
	}
}

// whereAbsent returns the flaw that replaces the curves of absent species.
func whereAbsent(times, values []float64) func(*curve.Set) {
	return func(set *curve.Set) {
		eachCurve(set, func(_ int, s curve.Series) curve.Series {
			if s.Value[0] == 0 {
				return curve.Series{Time: times, Value: values}
			}
			return s
		})
	}
}

func TestImperfectTablesGiveTheSameInteractions(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*curve.Set){
		"no readings for the absent": whereAbsent(nil, nil),
		"only a zero at the start":   whereAbsent([]float64{0}, []float64{0}),
		"a pseudocount":              whereAbsent(unevenTimes, slices.Repeat([]float64{1e-6}, 4)),
		"stray reads":                whereAbsent(unevenTimes, []float64{0, 0.002, 0, 0.003}),
		"a total":                    func(set *curve.Set) { addChannel(set, "OD", floats.Sum) },
		"a nutrient": func(set *curve.Set) {
			addChannel(set, "acetate", func(densities []float64) float64 { return 0.5 + 3*densities[2] })
		},
		"runs that end early": func(set *curve.Set) {
			eachCurve(set, func(sample int, s curve.Series) curve.Series {
				readings := s.Len() - min(1, sample%3)*(sample%2)
				return curve.Series{Time: s.Time[:readings], Value: s.Value[:readings]}
			})
		},
		"late readings": func(set *curve.Set) {
			eachCurve(set, func(sample int, s curve.Series) curve.Series {
				return curve.Series{Time: []float64{0, 6, 24 + float64(sample)/100, 48 - float64(sample)/50}, Value: s.Value}
			})
		},
	} {
		set := pool.Communities(40, unevenTimes, 0.03, 1)
		spoil(set)
		e, err := EvaluateCommunities(t.Context(), set, Options{})
		if err != nil || !HasDifferingMembers(set) {
			t.Errorf("%s: not taken for communities: %v", name, err)
			continue
		}
		got, want := e.Interactions.Effects[2][3].Value, pool.Effects[2][3]
		lastTime := slices.Max(e.Held[0].Trajectory(0).Time)
		if !slices.Equal(e.Channels, pool.Names) || len(e.Held) != 40 || lastTime < 47 || math.Abs(got/want-1) > 0.1 {
			t.Errorf("%s: got %v in %d samples to %g h, with an effect of %v for %v",
				name, e.Channels, len(e.Held), lastTime, got, want)
		}
	}
}

func TestWhatWasNotMeasuredIsNotTakenForZero(t *testing.T) {
	t.Parallel()
	fewUnread := pool.Communities(40, unevenTimes, 0.03, 1)
	eachCurve(fewUnread, func(int, curve.Series) curve.Series {
		return curve.Series{Time: unevenTimes, Value: []float64{0.01, 0.1, 0.4, 0.5}}
	})
	for i, name := range pool.Names {
		delete(fewUnread.Samples[i].Series, name)
	}
	if _, changed := withAbsentAsZero(fewUnread, Options{}); changed > 0 || HasDifferingMembers(fewUnread) {
		t.Errorf("%d unread curves were taken for absent species", changed)
	}

	set := pool.Communities(40, unevenTimes, 0.03, 1)
	addChannel(set, "glucose", func(densities []float64) float64 { return 20 - floats.Sum(densities) })
	addChannel(set, "signal", func(densities []float64) float64 { return 0.01 + densities[0] })
	whereAbsent(nil, nil)(set)
	metabolites := []string{synth.Butyrate, "glucose", "signal"}
	for _, name := range metabolites {
		delete(set.Samples[0].Series, name)
	}
	filled, _ := withAbsentAsZero(set, Options{Metabolites: []string{"signal"}})
	for _, name := range filled.Channels {
		if isFilled := filled.Samples[0].Series[name].Len() > 0; isFilled == slices.Contains(metabolites, name) {
			t.Errorf("%s: got %v", name, filled.Samples[0].Series[name])
		}
	}
}

func TestContaminationIsNamedAndSharesAreRefused(t *testing.T) {
	t.Parallel()
	set := pool.Communities(40, unevenTimes, 0.03, 1)
	lacksFirst := slices.IndexFunc(set.Samples, func(s curve.Sample) bool { return !strings.Contains(s.ID, "spA") })
	copy(set.Samples[lacksFirst].Series["spA"].Value, []float64{0, 0, 0.2, 0.4})
	e, err := EvaluateCommunities(t.Context(), set, Options{})
	if err != nil {
		t.Fatal(err)
	}
	isTheWarning := func(n curve.Note) bool {
		return n.Code == code.Contaminated && slices.Equal(n.Samples, []string{set.Samples[lacksFirst].ID})
	}
	if !slices.ContainsFunc(e.Notes, isTheWarning) {
		t.Errorf("got %v", e.Notes)
	}

	addChannel(set, "sum", floats.Sum)
	eachCurve(set, func(sample int, s curve.Series) curve.Series {
		floats.Div(s.Value, set.Samples[sample].Series["sum"].Value)
		return s
	})
	set.Channels = pool.Names
	if _, err := EvaluateCommunities(t.Context(), set, Options{}); err == nil || !strings.Contains(err.Error(), "shares") {
		t.Errorf("got %v for shares", err)
	}
}

func TestWhatRisesFromZeroIsNotHeldThere(t *testing.T) {
	t.Parallel()
	rarelyMade := pool.Communities(40, unevenTimes, 0.03, 1)
	for _, sample := range rarelyMade.Samples {
		if !strings.HasPrefix(sample.ID, "spA-spB") {
			clear(sample.Series[synth.Butyrate].Value)
		}
	}
	unnoticedStarts := doseResponse()
	for i, sample := range unnoticedStarts.Samples {
		readings := sample.Series[unnoticedStarts.Channels[0]].Value
		readings[0] = 0.01
		if i < 10 {
			clear(readings[:1+min(1, i)*(len(readings)-1)]) // of ten that read zero, only the first grows
		}
	}
	for _, set := range []*curve.Set{rarelyMade, unnoticedStarts} {
		s, err := newStudy(t.Context(), set, Options{From: []string{FromInitial, FromAll}}, false)
		if err != nil {
			t.Fatal(err)
		}
		if last := s.Roles[len(s.Roles)-1]; last.Inoculum != none {
			t.Errorf("%v: got %+v for the last", set.Channels, last)
		}
	}
}
