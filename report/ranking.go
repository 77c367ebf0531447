package report

import (
	"strconv"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addRanking(r *forecast.Ranking) {
	const mostListed = 50 // The reader wants the best few. ranking.csv has them all.
	s := p.addSection("Ranking")
	p.lead(s, p.titled("The best "+r.Noun(2), figure.Ranking(r)))

	lessons := slice.Map(r.Next, func(l forecast.Lesson) int { return l.Ranked })
	s.list(rankedTable("What to measure next", r, lessons, "Each is the one that would most reduce the uncertainty of "+
		"all those ranked, once those above it are measured. They are chosen to teach, and not to be the best."))
	best := slice.First(slice.Indices(len(r.Ranked)), mostListed)
	s.list(rankedTable("The best "+r.Noun(2), r, best, "The band is where a single reading of a new culture should lie, "+
		"nine times in ten. ranking.csv has every row, with the amounts to inoculate or to add."))
}

func rankedTable(title string, r *forecast.Ranking, rows []int, note string) pageTable {
	t := newTable(title, rows, note)
	t.numbers("Rank", func(i int) string { return strconv.Itoa(i + 1) })
	t.names("Id", func(i int) string { return text.If(r.Ranked[i].ID != strconv.Itoa(i+1), r.Ranked[i].ID) })
	t.names(text.Capitalised(r.Noun(1)), r.Describe)
	t.numbers("Forecast "+r.Quantity()+" (90% band)", func(i int) string {
		c := r.Ranked[i]
		return phrase.Quantity(learn.Estimate{Value: c.Predicted, Low: c.Low, High: c.High})
	})
	t.names("Tested", func(i int) string { return text.If(r.Ranked[i].Tested, "yes") })
	t.names("Beyond training", func(i int) string { return r.Ranked[i].Beyond })
	return t.pageTable
}
