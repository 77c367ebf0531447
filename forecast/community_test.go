package forecast

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

var (
	pool = synth.NewPool(8, 3)
	// unevenTimes would be missed by any even clock.
	unevenTimes  = []float64{0, 6, 24, 48}
	quickNetwork = learn.Network{Depth: 1, Epochs: 5}
)

func reloaded(t *testing.T, m *Model) *Model {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	saved, err := Load(&file)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestCommunitiesOfDifferingMembers(t *testing.T) {
	t.Parallel()
	set := pool.Communities(50, unevenTimes, 0.05, 1)
	for _, sample := range pool.Communities(10, unevenTimes, 0.05, 1).Samples { // a second culture of the first ten
		sample.ID += " again"
		set.Samples = append(set.Samples, sample)
	}
	e := evaluate(t, set, Options{From: []string{FromInitial}, Network: quickNetwork})
	saved := reloaded(t, e.Model)
	t.Run("biology is respected", func(t *testing.T) { checkBiology(t, e) })
	t.Run("the right method wins", func(t *testing.T) {
		s := e.Overall()[0]
		if e.Model.Weights(0)[Joint] < 0.7 || s.R.Value < 0.95 || s.R.Value <= s.MethodR[Linear] {
			t.Errorf("got the weights %v, and %+v", e.Model.Weights(0), s)
		}
		if butyrate := e.Scores[8]; butyrate.R2.Value < 0.8 || !math.IsNaN(butyrate.MethodR2[Joint]) {
			t.Errorf("the metabolite has %+v", butyrate)
		}
	})
	t.Run("a saved model forecasts a new community", func(t *testing.T) { checkNewCommunity(t, saved) })
	t.Run("ranking", func(t *testing.T) { checkRanking(t, saved, set) })
}

func checkBiology(t *testing.T, e *Evaluation) {
	t.Helper()
	foldOf := map[string]int{}
	for _, h := range e.Held {
		members := strings.TrimSuffix(h.Sample.ID, " again")
		if fold, seen := foldOf[members]; seen && fold != h.Fold {
			t.Errorf("%s is in two folds", members)
		}
		foldOf[members] = h.Fold
		for c, channel := range e.Channels {
			own := h.Trajectory(c)
			isAbsent := channel != synth.Butyrate && !strings.Contains(members, channel)
			if isAbsent != (slices.Max(own.High) == 0) || slices.Min(own.Low) < 0 || !slices.Equal(own.Time, unevenTimes) {
				t.Fatalf("%s in %s: got %+v", channel, members, own)
			}
		}
	}
}

func checkNewCommunity(t *testing.T, m *Model) {
	t.Helper()
	table := strings.Join(pool.Names, ",") + "\n0.01,0.01,0,0,0.01,0,0,0\n0.001,0.01,0,0,0,0,0,0\n" +
		strings.Repeat("0.01,", 7) + "0.01\n"
	p, err := m.Predict(t.Context(), "f", strings.NewReader(table), 0)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"", "spA is 0.001", "it has 8 species"}; !slices.EqualFunc(p.Beyond, want, strings.HasPrefix) ||
		p.Extrapolates(0) {
		t.Errorf("got %q, want %q", p.Beyond, want)
	}
	misnamed := strings.Join(pool.Names, ",") + ",butyrate (mM)\n0.01,0.01,0,0,0.01,0,0,0,5\n"
	if _, err := m.Predict(t.Context(), "f", strings.NewReader(misnamed), 0); err == nil {
		t.Error("a metabolite's start was ignored for its header")
	}
	for species, want := range pool.Grow([]int{0, 1, 4}, unevenTimes)[:8] {
		got := p.Trajectory(0, species).Predicted
		if floats.Distance(got, want, math.Inf(1)) > 0.15 || want[0] == 0 && slices.Max(got) > 0 {
			t.Errorf("species %d: got %v, want %v", species, got, want)
		}
	}
}

func checkRanking(t *testing.T, m *Model, tested *curve.Set) {
	t.Helper()
	r, err := m.Rank(t.Context(), RankOptions{Output: "total", At: 24, Members: 3})
	if err != nil {
		t.Fatal(err)
	}
	truths := slice.Map(r.Conditions.Members, func(members []string) float64 {
		if slices.Contains(curve.IDsOf(tested.Samples), strings.Join(members, "-")) || len(members) != 3 {
			t.Errorf("%v was tested, or is not of three", members)
		}
		indices := slice.Map(members, func(name string) int { return slices.Index(pool.Names, name) })
		return floats.Sum(slices.Concat(pool.Grow(indices, []float64{24})[:8]...))
	})
	if truths[0] < stats.Quantile(truths, 0.9) {
		t.Errorf("the first has %v, among %v", truths[0], truths)
	}
	inside := slice.Keep(slice.Indices(len(truths)), func(i int) bool {
		return truths[i] >= r.Ranked[i].Low && truths[i] <= r.Ranked[i].High
	})
	if len(inside) < len(truths)*85/100 || len(r.Next) != defaultNext {
		t.Errorf("%d of %d bands hold the truth, and %d are proposed", len(inside), len(truths), len(r.Next))
	}

	lowest, err := m.Rank(t.Context(), RankOptions{Output: "spC", Lowest: true})
	if err != nil {
		t.Fatal(err)
	}
	if first := lowest.Conditions.Members[0]; !slices.Contains(first, "spC") || !slices.Contains(first, "spD") {
		t.Errorf("got %v, want spC with its inhibitor spD", first)
	}
}

func TestAJointFitRecoversTheStrongInteractions(t *testing.T) {
	t.Parallel()
	large := synth.NewPool(12, 5)
	e, err := EvaluateCommunities(t.Context(), large.Communities(80, []float64{0, 12, 24}, 0.08, 2), Options{})
	if err != nil {
		t.Fatal(err)
	}
	covered := 0
	for i, effects := range e.Interactions.Effects {
		for j, got := range effects {
			want := large.Effects[i][j]
			if math.Abs(want) >= large.Growth[i]/2 && (!got.IsClear() || got.Value*want < 0) {
				t.Errorf("the effect of %d on %d is %+v, want %v", j, i, got, want)
			}
			if got.Low <= want && want <= got.High {
				covered++
			}
		}
	}
	if len(e.Channels) != 12 || covered < 144*85/100 {
		t.Errorf("%d of 144 intervals hold the truth, for %v", covered, e.Channels)
	}
	if _, err := reloaded(t, e.Model).Rank(t.Context(), RankOptions{Output: Total}); err != nil {
		t.Error(err)
	}
}

func TestAPairAndItsMonoculturesAreFittedWithoutScores(t *testing.T) {
	t.Parallel()
	set := &curve.Set{Channels: pool.Names[:2]}
	times := slice.Map(slice.Indices(13), func(i int) float64 { return float64(2 * i) })
	for _, members := range [][]int{{0}, {1}, {0, 1}} {
		sample := curve.Sample{ID: fmt.Sprint(members), Series: map[string]curve.Series{}}
		for c, readings := range pool.Grow(members, times)[:2] {
			sample.Series[set.Channels[c]] = curve.Series{Time: times, Value: readings}
		}
		set.Samples = append(set.Samples, sample)
	}
	e, err := EvaluateCommunities(t.Context(), set, Options{})
	if err != nil {
		t.Fatal(err)
	}
	got, capacity := e.Interactions.Effects[0][1].Value, e.Interactions.Species[1].Capacity.Value
	trueCapacity := -pool.Growth[1] / pool.Effects[1][1]
	if e.Validated() || math.Abs(got/pool.Effects[0][1]-1) > 0.02 || math.Abs(capacity/trueCapacity-1) > 0.02 {
		t.Errorf("got the effect %v and the capacity %v", got, capacity)
	}
}

func TestAColumnIsNotTakenForThatOfALikeName(t *testing.T) {
	all := []predictor{{Name: "sp1", Initial: true}, {Name: "sp10", Initial: true}}
	for header, want := range map[string]int{"sp1,sp10": 0, "sp10,SP 1": 1, "sp10_0,sp1_0": 1, "sp10": -1} {
		if got := all[0].findColumn(strings.Split(header, ","), all); got != want {
			t.Errorf("%s: got column %d, want %d", header, got, want)
		}
	}
}

func TestTheBestMixtureOfErrors(t *testing.T) {
	// Independent errors are best weighed by one over their variance, and a bias that adds to them is left out.
	got := bestMixture([][]float64{{1, 0}, {0, 2}, {5, 5}})
	if want := []float64{0.8, 0.2, 0}; floats.Distance(got, want, 1) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}
