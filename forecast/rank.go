package forecast

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// RankOptions are the options of Rank and RankTable.
type RankOptions struct {
	// Output names a channel, or is Total. It may be left out if the model has one channel.
	Output string
	// At is the time of the output, in hours. The nearest time of the model's is taken, and by default the last.
	At float64
	// Lowest puts the lowest output first, and not the highest.
	Lowest bool
	// Members is the number of species in each community that Rank makes up. By default it is any that was tested.
	Members int
	// Next is how many conditions to propose for measuring, 5 by default.
	Next int
	Seed uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers int
}

// MaxNext bounds RankOptions.Next at a plate's worth.
const MaxNext = 96

const defaultNext = 5

// Ranking is some conditions in order of a forecast output, best first.
type Ranking struct {
	// Output is a channel's name or Total, and Time its hours since the start.
	Output    string
	Time      float64
	Lowest    bool
	Transform curve.Transform
	// Ranked and Conditions are in the same order.
	Ranked     []Ranked
	Conditions Conditions
	// Headers has a column's name for each of the Conditions' Names, under which Predict takes it.
	Headers []string
	// BestTested is the best forecast of any condition that was measured, or NaN if the model does not hold those.
	BestTested float64
	// Next lists the conditions that would teach most if they were measured, in order.
	Next []Lesson
	// Notes has the model's caveats, and what was left out.
	Notes curve.Notes
}

// Ranked is one condition's forecast.
type Ranked struct {
	// ID is as the table gives it, and otherwise the rank.
	ID        string
	Predicted float64
	// Low and High bound the band.
	Low  float64
	High float64
	// Tested is set if the model has seen the condition measured.
	Tested bool
	// Beyond says how it lies outside the conditions of training, or is "" if it does not.
	Beyond string

	values []float64
}

// Quantity names the output within a sentence, with its time.
func (r *Ranking) Quantity() string {
	name := nameOfOutput[r.Output]
	scale := text.If(r.Transform != curve.Raw, " on the "+r.Transform.String()+" scale")
	return fmt.Sprintf("%s%s at %.4g h", cmp.Or(name, r.Output), scale, r.Time)
}

var nameOfOutput = map[string]string{Total: "total density", curve.UnnamedChannel: "reading"}

// Noun returns the word for so many of what is ranked.
func (r *Ranking) Noun(count int) string {
	if r.Conditions.Members != nil {
		return text.Agree(count, "community", "communities")
	}
	return text.Agree(count, "condition", "conditions")
}

// Describe names one of the Ranked.
func (r *Ranking) Describe(i int) string {
	return cmp.Or(r.Conditions.Describe(i), "number "+r.Ranked[i].ID)
}

// Rank makes up conditions that were not tested and lie among those that were, and ranks them.
func (m *Model) Rank(ctx context.Context, o RankOptions) (*Ranking, error) {
	r, err := m.newRanker(o)
	if err != nil {
		return nil, err
	}
	if m.tested.Rows == 0 {
		return nil, curve.Errorf(code.NothingToRank, "this model is from an earlier Auxo, and does not hold the "+
			"conditions that were tested; give a table of conditions to rank, or run auxo forecast again")
	}
	ranked, err := r.search(ctx)
	if err != nil {
		return nil, err
	}
	for i := range ranked {
		ranked[i].ID = strconv.Itoa(i + 1)
	}
	return r.finish(ctx, ranked)
}

// RankTable ranks the conditions of a table, which it reads as Predict does.
func (m *Model) RankTable(ctx context.Context, path string, table io.Reader, o RankOptions) (*Ranking, error) {
	r, err := m.newRanker(o)
	if err != nil {
		return nil, err
	}
	if o.Members > 0 {
		return nil, curve.Errorf(code.ConflictingOptions, "%s already says which members there are; leave out %v",
			path, option.Members)
	}
	ids, conditions, err := m.readConditions(path, table)
	if err != nil {
		return nil, err
	}
	ranked, err := r.forecast(ctx, conditions)
	if err != nil {
		return nil, err
	}
	for i, id := range ids {
		ranked[i].ID = id
	}
	r.sort(ranked)
	return r.finish(ctx, ranked)
}

// ranker forecasts one output.
type ranker struct {
	*Model
	options RankOptions
	// channels are those whose sum is the output.
	channels []int
	name     string
	band     band
	point    int
	// isTested has the key of each tested condition.
	isTested map[string]bool
}

func (m *Model) newRanker(o RankOptions) (*ranker, error) {
	err := cmp.Or(
		allowed.Count(option.Next, o.Next, 1, MaxNext),
		allowed.Positive(option.At, o.At),
		allowed.Count(option.Members, o.Members, 1, max(1, len(m.Species()))),
	)
	if err != nil {
		return nil, err
	}
	r := &ranker{Model: m, options: o, isTested: slice.SetOf(slice.Map(m.testedConditions(), m.keyOf))}
	if err := r.chooseOutput(); err != nil {
		return nil, err
	}
	times := m.parts.Frame.Times(r.channels[0])[:m.parts.Frame.Points]
	r.point = len(times) - 1
	if o.At > times[r.point]+m.parts.Frame.Channels[r.channels[0]].Step/2 {
		return nil, curve.Errorf(code.BadOption, "the model forecasts up to %.4g h; give %v a time within that",
			times[r.point], option.At)
	}
	if o.At > 0 {
		r.point = floats.NearestIdx(times, o.At)
	}
	return r, nil
}

func (r *ranker) chooseOutput() error {
	channels := r.Channels()
	outputs := channels
	if r.parts.hasTotal() && text.Find(channels, Total) < 0 {
		outputs = append(slices.Clone(channels), Total)
	}
	name, err := (&curve.Set{Channels: outputs}).Channel(r.options.Output)
	if err != nil && r.options.Output == "" {
		return curve.Errorf(code.MissingOption, "name what to rank by with %v; choose from %s",
			option.Output.Among(outputs...), strings.Join(outputs, ", "))
	}
	if err != nil {
		return curve.Blame(option.Output, err)
	}
	r.name = name
	r.channels, r.band = r.Species(), r.parts.Total
	if c := slices.Index(channels, name); c >= 0 {
		r.channels, r.band = []int{c}, r.parts.Bands[c]
	}
	return nil
}

// lacksOutput reports whether the output is a species that a condition does not have.
func (r *ranker) lacksOutput(condition []float64) bool {
	return !slices.ContainsFunc(r.channels, func(c int) bool { return !r.parts.roleOf(c).isAbsent(condition) })
}

// forecast returns the output of each of some conditions.
func (r *ranker) forecast(ctx context.Context, conditions [][]float64) ([]Ranked, error) {
	const atOnce = 1024 // only one number of each forecast is kept
	var ranked []Ranked
	for some := range slices.Chunk(conditions, atOnce) {
		rows, err := r.parts.forecast(ctx, some, r.options.Workers)
		if err != nil {
			return nil, err
		}
		for i, beyond := range r.beyond(some) {
			t := Trajectory{Predicted: r.parts.sumOf(rows.Row(i), r.channels)}
			givenOf := func(c int) int { return r.parts.roleOf(c).given(r.parts.Frame, some[i]) }
			t.Given = slices.Min(slice.Map(r.channels, givenOf))
			t.putBand(r.band)
			ranked = append(ranked, Ranked{
				Predicted: t.Predicted[r.point],
				Low:       t.Low[r.point],
				High:      t.High[r.point],
				Tested:    r.isTested[r.keyOf(some[i])],
				Beyond:    beyond,
				values:    some[i],
			})
		}
	}
	return ranked, nil
}

// sort puts the best first, and any that have no forecast last.
func (r *ranker) sort(ranked []Ranked) {
	sign := 1.0
	if r.options.Lowest {
		sign = -1
	}
	slices.SortStableFunc(ranked, func(a, b Ranked) int { return cmp.Compare(sign*b.Predicted, sign*a.Predicted) })
}

// finish adds all else to some conditions that are in order.
func (r *ranker) finish(ctx context.Context, ranked []Ranked) (*Ranking, error) {
	tested := slices.DeleteFunc(r.testedConditions(), r.lacksOutput)
	ofTested, err := r.forecast(ctx, tested)
	if err != nil {
		return nil, err
	}
	r.sort(ofTested)
	ranking := &Ranking{
		Output:     r.name,
		Time:       r.parts.Frame.Times(r.channels[0])[r.point],
		Lowest:     r.options.Lowest,
		Transform:  r.parts.Frame.Transform,
		Ranked:     ranked,
		Conditions: r.inWords(slice.Map(ranked, func(c Ranked) []float64 { return c.values })),
		Headers:    slice.Map(r.parts.Predictors, func(p predictor) string { return p.headers()[0] }),
		BestTested: math.NaN(),
		Notes:      caveat.Notes(r.parts.Caveats),
	}
	if len(ofTested) > 0 {
		ranking.BestTested = ofTested[0].Predicted
		ranking.Next = r.lessons(tested, ranked)
	}
	noteExtrapolation(&ranking.Notes, slice.Map(ranked, func(c Ranked) string { return c.ID }),
		slice.Map(ranked, func(c Ranked) string { return c.Beyond }))
	return ranking, nil
}
