package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// mostSeries is how many series get a sentence each. A 96-well plate usually has one in each of its eight rows.
const mostSeries = 8

func (r *run) summariseDoses(d *Doses) {
	drugs := curve.Levels(slice.Map(d.Series, func(s *assay.Series) string { return d.AgentOf(s).Name }))
	r.Title = "Dose response of " + r.describeExperiment(d.Column)
	if len(drugs) > 0 {
		r.Title = "Dose response to " + nameOrCount(drugs, "drug", "drugs") + ": " + r.describeExperiment(d.Column)
	}
	if len(d.Series) > mostNamed && len(drugs) <= 1 {
		r.summariseMICRange(d)
	}
	// Series with the same result share a sentence.
	groups := slice.Group(d.Series, func(s *assay.Series) string { return describeResult(s, d.AgentOf(s)) })
	for _, group := range slice.First(groups, mostSeries) {
		cultures := curve.Levels(slice.Map(group, func(s *assay.Series) string { return d.AgentOf(s).Culture }))
		opening := "The"
		if len(cultures) > 0 {
			opening = "For " + text.And(cultures, mostNamed) + ", the"
		}
		r.summarise("%s %s", opening, describeResult(group[0], d.AgentOf(group[0])))
	}
	if more := slices.Concat(groups[min(len(groups), mostSeries):]...); len(more) > 0 {
		r.summarise("The report and dose.csv have %d more series.", len(more))
	}
}

// summariseMICRange names the series of one drug that have the lowest and the highest MIC.
func (r *run) summariseMICRange(d *Doses) {
	known := slice.Keep(d.Series, func(s *assay.Series) bool { return s.MIC.String() != "" })
	if len(known) < 2 || slices.ContainsFunc(known, func(s *assay.Series) bool { return s.Unit != known[0].Unit }) {
		return
	}
	byMIC := func(a, b *assay.Series) int {
		return cmp.Or(cmp.Compare(a.MIC.Dose, b.MIC.Dose), cmp.Compare(a.MIC.Bound, b.MIC.Bound))
	}
	lowest, highest := slices.MinFunc(known, byMIC), slices.MaxFunc(known, byMIC)
	if byMIC(lowest, highest) == 0 {
		return
	}
	word := func(s *assay.Series) string {
		agent := d.AgentOf(s)
		return phrase.WithUnit(s.MIC.String(), doseUnit(agent)) + " for " + agent.Culture
	}
	r.summarise("The MIC%s ranges from %s to %s.", ofDrug(d.AgentOf(lowest)), word(lowest), word(highest))
}

// describeResult words a series' MIC and IC50, as the rest of a sentence after "the".
func describeResult(s *assay.Series, agent assay.Agent) string {
	unit := doseUnit(agent)
	mic := "unknown"
	if s.MIC.String() != "" {
		mic = phrase.WithUnit(s.MIC.String(), unit)
	}
	if slices.Contains(s.Flags, assay.Trailing) {
		mic += fmt.Sprintf(" (growth trails; the 80%% endpoint is %s)", cmp.Or(s.MIC80.String(), "unknown"))
	}
	if slices.Contains(s.Flags, assay.InhibitedWithout) {
		mic += " (no growth even without it)"
	}
	return fmt.Sprintf("MIC%s is %s, and the IC50 is %s.", ofDrug(agent), mic, describeIC50(s, unit))
}

func describeIC50(s *assay.Series, unit string) string {
	value := phrase.Number(s.IC50.Value)
	if value == "" {
		return cmp.Or(phrase.WithUnit(phrase.Quantity(s.IC50), unit), "not determined")
	}
	words := phrase.WithUnit(value, unit)
	if s.Unit == assay.DilutionUnit {
		words += " of the stock, a dilution of 1:" + phrase.Number(1/s.IC50.Value)
	}
	if interval := phrase.Interval(s.IC50); interval != "" {
		words += " (95% CI " + interval + ")"
	}
	if slices.Contains(s.Flags, assay.PoorFit) {
		words += ", by a curve that fits poorly"
	}
	return words
}

// doseUnit returns the unit that follows a dose. A dilution such as 1:64 takes none.
func doseUnit(agent assay.Agent) string {
	if agent.Unit == assay.DilutionUnit {
		return ""
	}
	return agent.Unit
}

// ofDrug returns a space and the words that name a drug, or nothing if the layout does not name it.
func ofDrug(agent assay.Agent) string {
	if agent.Name == "" {
		return ""
	}
	return " of " + agent.Name
}

func (r *run) warnOfDoseFlags(d *Doses) {
	for _, flag := range assay.DoseFlags() {
		// These are findings about the strain, and no fault of the plate.
		if flag == assay.NotBracketed || flag == assay.InhibitedWithout {
			continue
		}
		var flagged []assay.Condition
		for _, series := range d.Series {
			if slices.Contains(series.Flags, flag) {
				flagged = append(flagged, series.Condition)
			}
		}
		if len(flagged) > 0 {
			labels, wells := labelsAndWells(d.Design, flagged)
			r.warnAbout(wells, code.OfFlag(flag), "%d series (%s) %s a look. %s (Flag: %s.)",
				len(flagged), text.List(labels), text.Agree(len(flagged), "needs", "need"), flag.Meaning(), flag)
		}
	}
}
