package analysis

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// RankOptions are the options of Rank. All but the Execution are as in forecast.RankOptions.
type RankOptions struct {
	Execution Execution
	Output    string
	At        float64
	Lowest    bool
	Members   int
	Next      int
}

// Rank orders conditions by what a saved forecaster says of one output, and proposes a few to measure next. Without a
// table of candidates, it makes up conditions that were not tested. It fills Ranking.
func Rank(ctx context.Context, model, candidates Source, o RankOptions) (*Result, error) {
	saved, err := readModel(ctx, model)
	if err != nil {
		return nil, err
	}
	if saved.kind != modelfile.Forecast {
		return nil, curve.Errorf(code.WrongModelFile,
			"%s does not forecast curves; give the model.auxo of a forecast, or of a joint fit of communities", model.Name)
	}
	forecaster, err := loadModel(saved, forecast.Load)
	if err != nil {
		return nil, err
	}
	r := newRun(model.Name, o.Execution)
	r.Ranking, err = r.rank(ctx, forecaster, candidates, forecast.RankOptions{
		Output:  o.Output,
		At:      o.At,
		Lowest:  o.Lowest,
		Members: o.Members,
		Next:    o.Next,
		Seed:    r.Seed,
		Workers: r.workers,
	})
	if err != nil {
		return nil, err
	}
	r.lap("rank")

	ranking := r.Ranking
	r.Inputs = append(r.Inputs, saved.input)
	r.Notes.Add(ranking.Notes...)
	r.Title = text.Capitalised(ranking.Noun(2)) + " by their forecast " + ranking.Quantity()
	r.describe("%s were ranked by a saved model's forecast of %s, with conformal %.0f%% bands. Those to measure next "+
		"were chosen in turn to reduce most the variance of a Gaussian process over them.",
		text.Capitalised(ranking.Noun(2)), ranking.Quantity(), 100*forecast.BandLevel)
	r.summariseRanking(ranking)
	r.addTable("ranking.csv", func(out *csvWriter) { writeRanking(out, ranking) })
	r.addTable("next.csv", func(out *csvWriter) { writeLessons(out, ranking) })
	return r.finish(), nil
}

func (r *run) rank(
	ctx context.Context, model *forecast.Model, candidates Source, o forecast.RankOptions,
) (*forecast.Ranking, error) {
	if !candidates.given() {
		ranking, err := model.Rank(ctx, o)
		if err != nil {
			return nil, r.failed(err)
		}
		return ranking, nil
	}
	ranking, hash, err := parse(ctx, candidates, func(name string, table io.Reader) (*forecast.Ranking, error) {
		return model.RankTable(ctx, name, table, o)
	})
	if err != nil {
		return nil, err
	}
	r.addInput(candidates, "conditions", hash, text.Count(len(ranking.Ranked), "condition"))
	return ranking, nil
}

func (r *run) summariseRanking(ranking *forecast.Ranking) {
	first, count := ranking.Ranked[0], len(ranking.Ranked)
	extreme := "highest"
	if ranking.Lowest {
		extreme = "lowest"
	}
	band := fmt.Sprintf(" (%.0f%% band %s to %s)",
		100*forecast.BandLevel, phrase.Number(first.Low), phrase.Number(first.High))
	r.summarise("Of %d %s, the %s %s is forecast for %s: %s%s.", count, ranking.Noun(count), extreme,
		ranking.Quantity(), ranking.Describe(0), phrase.Number(first.Predicted), text.If(!math.IsNaN(first.Low), band))
	if !math.IsNaN(ranking.BestTested) {
		r.summarise("The %s forecast among those that were tested is %s.", extreme, phrase.Number(ranking.BestTested))
	}
	rivals := slice.Keep(ranking.Ranked[1:], func(c forecast.Ranked) bool {
		return c.Predicted >= first.Low && c.Predicted <= first.High
	})
	if len(rivals) > 0 {
		r.summarise("That band also holds the forecast of %s, so their order is uncertain. "+
			"The first of many forecasts tends to be too good.", text.Count(len(rivals), "other"))
	}
	if len(ranking.Next) > 0 {
		ranks := slice.Map(ranking.Next, func(l forecast.Lesson) string { return fmt.Sprint(l.Ranked + 1) })
		r.summarise("Measuring the %s ranked %s would teach the model most, and remove about %.0f%% of its uncertainty. "+
			"next.csv lists %s.", ranking.Noun(len(ranks)), text.And(ranks, mostSummaryLines),
			100*ranking.Next[len(ranks)-1].Share, text.Agree(len(ranks), "it", "them"))
	}
}

func writeRanking(out *csvWriter, ranking *forecast.Ranking) {
	writeRankedHeader(out, ranking)
	for i := range ranking.Ranked {
		writeRanked(out, ranking, i)
	}
}

func writeLessons(out *csvWriter, ranking *forecast.Ranking) {
	out.header("order", "uncertainty_removed")
	writeRankedHeader(out, ranking)
	for order, lesson := range ranking.Next {
		out.counts(order + 1)
		out.numbers(lesson.Share)
		writeRanked(out, ranking, lesson.Ranked)
	}
}

// writeRankedHeader ends with the columns that predict takes.
func writeRankedHeader(out *csvWriter, ranking *forecast.Ranking) {
	out.header("rank", "id", "channel", "time_h", "predicted", "low", "high", "flags")
	if ranking.Conditions.Members != nil {
		out.header("members")
	}
	out.layoutHeader(ranking.Headers)
	out.endRow()
}

func writeRanked(out *csvWriter, ranking *forecast.Ranking, i int) {
	c := ranking.Ranked[i]
	out.counts(i + 1)
	out.text(c.ID, ranking.Output)
	out.numbers(ranking.Time, c.Predicted, c.Low, c.High)
	out.list(curve.Levels([]string{text.If(c.Tested, "tested"), text.If(c.Beyond != "", "extrapolation")}))
	if ranking.Conditions.Members != nil {
		out.list(ranking.Conditions.Members[i])
	}
	out.text(ranking.Conditions.Values[i]...)
	out.endRow()
}
