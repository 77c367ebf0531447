package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addSynergy(doses *analysis.Doses) {
	s := p.addSection("Synergy")
	s.list(synergyTable(doses))
	a, b := doses.Drugs()
	boards := doses.Combination.Checkerboards
	var growth, isobolograms, bliss []*pageFigure
	for i, checkerboard := range slice.First(boards, figure.MostBoards) {
		if len(checkerboard.Pairs) == 0 {
			continue
		}
		board := figure.Board{Checkerboard: checkerboard, A: a, B: b, Response: strings.ToLower(doses.Trait.Label)}
		number, which := "_"+strconv.Itoa(i+1), text.If(board.Label != "", ": "+board.Label)
		growth = append(growth, p.titled("Checkerboard"+which, board.Growth("checkerboard"+number)))
		if drawn, hasPoints := board.Isobologram("isobologram" + number); hasPoints {
			isobolograms = append(isobolograms, p.titled("Isobologram"+which, drawn))
		}
		bliss = append(bliss, p.titled("Excess over Bliss"+which, board.Bliss("bliss"+number)))
	}
	p.lead(s, growth...)
	s.show(isobolograms...)
	s.show(bliss...)
	if len(boards) > figure.MostBoards {
		s.remark("The first " + strconv.Itoa(figure.MostBoards) + " checkerboards have figures.")
	}
}

func synergyTable(doses *analysis.Doses) pageTable {
	type board = *assay.Checkerboard
	c := doses.Combination
	a, b := doses.Drugs()
	micHeading := func(drug assay.Agent) string {
		return "MIC of " + drug.Name + " alone" + text.If(drug.Unit != "", " ("+drug.Unit+")")
	}
	t := newTable("How the two drugs act together", c.Checkerboards, "synergy_pairs.csv has each pair of doses.")
	addConditionColumns(t, c.Columns, func(row board) assay.Condition { return row.Condition })
	t.chooses(doses.Design.Set.Samples, func(row board) [][]int { return [][]int{row.Wells} })
	t.names("Verdict", func(row board) string { return row.Verdict.String() })
	t.numbers("FIC index", func(row board) string { return row.FICI.String() })
	t.numbers("By replicate", func(row board) string {
		indices := slice.Map(row.ReplicateFICIs, func(f assay.FICI) string { return cmp.Or(f.String(), "none") })
		return strings.Join(indices, ", ")
	})
	t.numbers(micHeading(a), func(row board) string { return row.MICA.String() })
	t.numbers(micHeading(b), func(row board) string { return row.MICB.String() })
	t.numbers("Mean excess over Bliss (%), with 95% CI", func(row board) string {
		return phrase.Quantity(learn.Estimate{
			Value: 100 * row.Bliss.Value,
			Low:   100 * row.Bliss.Low,
			High:  100 * row.Bliss.High,
		})
	})
	return t.pageTable
}
