package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addDoses(doses *analysis.Doses) {
	if doses.Combination != nil {
		p.addSynergy(doses)
	}
	s := p.addSection("Dose response")
	s.list(p.doseTable(doses))
	anyHas := func(has func(*assay.Series) bool) bool { return slices.ContainsFunc(doses.Series, has) }
	if anyHas(func(s *assay.Series) bool { return s.Virulence != nil }) {
		p.lead(s, p.titled("Virulence at each MOI", p.theme.Virulence(doses.Titration)))
		s.list(virulenceTable(doses))
		return
	}
	if anyHas(func(s *assay.Series) bool { return s.Monod != nil }) {
		p.lead(s, p.titled("Growth rate at each dose", p.theme.Monod(doses.Titration)))
	}
	if !anyHas(doses.HasResponses) {
		return
	}
	response := doses.ResponseHeading(p.result.Growth.Channels[0].Quantity.Unit)
	if doses.Combination == nil {
		var boards []*pageFigure
		for i, board := range figure.Checkerboards(doses.Titration, response) {
			boards = append(boards, p.titled("Checkerboard"+text.If(i > 0, " "+strconv.Itoa(i+1)), board))
		}
		p.lead(s, boards...)
	}
	p.lead(s, p.titled("Response to each dose", p.theme.Titration(doses.Titration, response)))
}

func (p *page) doseTable(doses *analysis.Doses) pageTable {
	agent := doses.Agent()
	note := "dose.csv has the fitted curves."
	unit := text.If(agent.Unit != "", " ("+agent.Unit+")")
	if agent.Unit == assay.DilutionUnit {
		note, unit = "The IC50 is a fraction of the stock. "+note, ""
	}

	t := newTable(doseTableTitle(doses)+text.If(agent.Name != "", " of "+agent.Name), doses.Series, note)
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
	t.numbers("EC50"+unit+", with 95% CI", func(s *assay.Series) string { return phrase.Limited(s.EC50) })
	t.numbers("Fold change, with 95% CI", func(s *assay.Series) string { return phrase.Limited(s.FoldChange) })
	addMonodColumns(t, unit)
	t.numbers("Virulence index, with 95% CI", func(s *assay.Series) string {
		if s.Virulence == nil {
			return ""
		}
		return phrase.Quantity(s.Virulence.Index)
	})
	t.numbers("Wells", func(s *assay.Series) string { return strconv.Itoa(len(s.Wells)) })
	t.names(flagsName, func(s *assay.Series) string {
		return strings.Join(slice.Map(s.Flags, assay.DoseFlag.String), flagSeparator)
	})
	for _, flag := range slice.Keep(assay.DoseFlags(), hasFlag) {
		t.explain(flag.String(), p.word(flag.Meaning()))
	}
	return t.pageTable
}

func doseTableTitle(doses *analysis.Doses) string {
	if doses.Has(assay.Drug) {
		return "MIC and IC50"
	}
	return "The effect"
}

// addMonodColumns takes the unit of the doses, as a heading ends with it.
func addMonodColumns(t *tableOf[*assay.Series], unit string) {
	add := func(heading string, of func(*assay.Monod) learn.Estimate) {
		t.numbers(heading+", with 95% CI", func(s *assay.Series) string {
			if s.Monod == nil {
				return ""
			}
			return phrase.Limited(of(s.Monod))
		})
	}
	add("μmax (1/h)", func(m *assay.Monod) learn.Estimate { return m.MuMax })
	add("Ks"+unit, func(m *assay.Monod) learn.Estimate { return m.Ks })
	add("Ki"+unit, func(m *assay.Monod) learn.Estimate { return m.Ki })
}

func virulenceTable(doses *analysis.Doses) pageTable {
	type row struct {
		series *assay.Series
		assay.LocalVirulence
	}
	var rows []row
	for _, s := range slice.Keep(doses.Series, func(s *assay.Series) bool { return s.Virulence != nil }) {
		for _, local := range s.Virulence.Local {
			rows = append(rows, row{series: s, LocalVirulence: local})
		}
	}
	t := newTable("Each multiplicity of infection", rows, "traits.csv has each well's peak, decline and regrowth.")
	addConditionColumns(t, doses.Columns, func(r row) assay.Condition { return r.series.Condition })
	t.chooses(doses.Design.Set.Samples, func(r row) [][]int { return [][]int{r.Wells} })
	t.numbers("MOI", func(r row) string { return phrase.Number(r.MOI) })
	t.numbers("Local virulence (95% CI)", func(r row) string { return phrase.Quantity(r.Lost) })
	t.numbers("Wells that lysed", func(r row) string {
		return fmt.Sprintf("%d of %d", doses.CountLysed(r.Wells), len(r.Wells))
	})
	return t.pageTable
}
