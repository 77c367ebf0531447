package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addDoses(doses *analysis.Doses) {
	s := p.addSection("Dose response")
	s.list(p.doseTable(doses))
	if !slices.ContainsFunc(doses.Series, doses.HasResponses) {
		return
	}
	response := doses.ResponseHeading(p.result.Growth.Channels[0].Quantity.Unit)
	var boards []*pageFigure
	for i, board := range figure.Checkerboards(doses.Titration, response) {
		boards = append(boards, p.titled("Checkerboard"+text.If(i > 0, " "+strconv.Itoa(i+1)), board))
	}
	p.lead(s, boards...)
	p.lead(s, p.titled("Growth at each dose", p.theme.Titration(doses.Titration, response)))
}

func (p *page) doseTable(doses *analysis.Doses) pageTable {
	agent := doses.Agent()
	note := "dose.csv has the fitted curves."
	unit := text.If(agent.Unit != "", " ("+agent.Unit+")")
	if agent.Unit == assay.DilutionUnit {
		note, unit = "The IC50 is a fraction of the stock. "+note, ""
	}

	t := newTable("MIC and IC50"+text.If(agent.Name != "", " of "+agent.Name), doses.Series, note)
	addConditionColumns(t, doses.Columns, func(s *assay.Series) assay.Condition { return s.Condition })
	t.chooses(doses.Design.Set.Samples, func(s *assay.Series) [][]int { return [][]int{s.Wells} })
	if units := curve.Levels(slice.Map(doses.Series, func(s *assay.Series) string { return s.Unit })); len(units) > 1 {
		unit = ""
		t.names("Unit", func(s *assay.Series) string { return s.Unit })
	}
	t.numbers("MIC"+unit, func(s *assay.Series) string { return s.MIC.String() })
	hasFlag := func(flag assay.DoseFlag) bool {
		return slices.ContainsFunc(doses.Series, func(s *assay.Series) bool { return slices.Contains(s.Flags, flag) })
	}
	if hasFlag(assay.Trailing) {
		t.numbers("80% endpoint"+unit, func(s *assay.Series) string { return s.MIC80.String() })
	}
	t.numbers("MIC by replicate", func(s *assay.Series) string {
		mics := slice.Map(s.Replicates, func(r assay.Replicate) string { return cmp.Or(r.MIC.String(), "none") })
		return strings.Join(mics, ", ")
	})
	t.numbers("IC50"+unit+", with 95% CI", func(s *assay.Series) string { return phrase.Quantity(s.IC50) })
	t.numbers("Wells", func(s *assay.Series) string { return strconv.Itoa(len(s.Wells)) })
	t.names(flagsName, func(s *assay.Series) string {
		return strings.Join(slice.Map(s.Flags, assay.DoseFlag.String), flagSeparator)
	})
	for _, flag := range slice.Keep(assay.DoseFlags(), hasFlag) {
		t.explain(flag.String(), p.word(flag.Meaning()))
	}
	return t.pageTable
}
