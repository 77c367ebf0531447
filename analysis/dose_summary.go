package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// mostSeries is how many series get a sentence each. A 96-well plate usually has one in each of its eight rows.
const mostSeries = 8

func (r *run) summariseDoses(d *Doses) {
	drugs := curve.Levels(slice.Map(d.Series, func(s *assay.Series) string { return d.AgentOf(s).Name }))
	r.Title = "Dose response of " + r.describeExperiment(d.Column)
	if len(drugs) > 0 {
		r.Title = "Dose response to " + nameOrCount(drugs, "agent", "agents") + ": " + r.describeExperiment(d.Column)
	}
	if d.Has(assay.Phage) {
		r.Title = "Phage virulence: " + r.describeExperiment(d.Column)
	}
	if d.Combination != nil { // the checkerboards say more than their rows do
		return
	}
	if len(d.Series) > mostNamed && len(drugs) <= 1 {
		r.summariseMICRange(d)
	}
	// Series with the same result share a sentence.
	groups := slice.Group(d.Series, d.describeResult)
	for _, group := range slice.First(groups, mostSeries) {
		cultures := curve.Levels(slice.Map(group, func(s *assay.Series) string { return d.AgentOf(s).Culture }))
		opening := "The"
		if len(cultures) > 0 {
			opening = "For " + text.And(cultures, mostNamed) + ", the"
		}
		r.summarise("%s %s", opening, d.describeResult(group[0]))
	}
	if more := slices.Concat(groups[min(len(groups), mostSeries):]...); len(more) > 0 {
		r.summarise("The report and dose.csv have %d more series.", len(more))
	}
	if partner := d.SecondDoseColumn(); partner >= 0 && !slices.ContainsFunc(d.Series, isNoDrug) {
		r.summarise("To test the two for synergy, also give %v.", option.Dose.Set(d.Columns[partner]))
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
		return phrase.WithUnit(s.MIC.String(), doseUnit(agent)) + " (" + agent.Culture + ")"
	}
	r.summarise("The MIC%s ranges from %s to %s.", ofDrug(d.AgentOf(lowest)), word(lowest), word(highest))
}

func isNoDrug(s *assay.Series) bool { return s.Kind != assay.Drug }

// describeResult words what was found of a series, as the rest of a sentence after "the".
func (d *Doses) describeResult(s *assay.Series) string {
	agent := d.AgentOf(s)
	switch {
	case s.Kind == assay.Drug:
		return d.describeInhibition(s, agent)
	case s.Kind == assay.Phage:
		return describeVirulence(s)
	case s.Monod != nil:
		return describeMonod(s.Monod, agent)
	case slices.Contains(s.Flags, assay.NothingGrew):
		return "cells did not grow at any dose" + ofDrug(agent) + "."
	case s.Fit != nil:
		return fmt.Sprintf("%s falls with the dose%s, and the IC50 is %s.",
			traitInSentence(d.Trait), ofDrug(agent), describeIC50(s, doseUnit(agent)))
	default:
		return d.describeInduction(s, agent)
	}
}

// describeEstimate words a value with its unit and its interval, or else the limits that it has.
func describeEstimate(e learn.Estimate, unit string) string {
	value, interval := phrase.Number(e.Value), phrase.Interval(e)
	if value == "" {
		return cmp.Or(phrase.WithUnit(phrase.Limited(e), unit), "not determined")
	}
	return phrase.WithUnit(value, unit) + text.If(interval != "", " (95% CI "+interval+")")
}

func (d *Doses) describeInduction(s *assay.Series, agent assay.Agent) string {
	response := traitInSentence(d.Trait)
	if s.Induction == nil && slices.Contains(s.Flags, assay.NoResponse) {
		return fmt.Sprintf("%s does not clearly rise with the dose%s.", response, ofDrug(agent))
	}
	if s.Induction == nil {
		return fmt.Sprintf("dose%s that gives half the effect on the %s is not determined.", ofDrug(agent), response)
	}
	words := fmt.Sprintf("%s rises with the dose%s, and the EC50 is %s%s.", response, ofDrug(agent),
		describeEstimate(s.EC50, doseUnit(agent)), text.If(slices.Contains(s.Flags, assay.PoorFit), poorFit))
	if s.FoldChange.Low > 0 {
		words += " The fold change is " + describeEstimate(s.FoldChange, "") + "."
	}
	return words
}

// poorFit follows a value from a curve that has that flag.
const poorFit = ", by a curve that fits poorly"

func describeMonod(m *assay.Monod, agent assay.Agent) string {
	unit := doseUnit(agent)
	words := fmt.Sprintf("maximum growth rate (μmax) is %s, and the Ks%s is %s.",
		describeEstimate(m.MuMax, "per hour"), ofDrug(agent), describeEstimate(m.Ks, unit))
	if m.IsInhibited {
		words += " High doses slow growth, and Haldane's Ki is " + describeEstimate(m.Ki, unit) + "."
	}
	return words
}

func describeVirulence(s *assay.Series) string {
	v := s.Virulence
	if v == nil {
		return "virulence is not determined."
	}
	lowest, highest := v.Local[0], v.Local[len(v.Local)-1]
	if len(v.Local) == 1 {
		return fmt.Sprintf("local virulence at an MOI of %s is %s.",
			phrase.Number(lowest.MOI), describeEstimate(lowest.Lost, ""))
	}
	words := fmt.Sprintf("virulence index is %s, over MOIs from %s to %s and the first %s h.",
		describeEstimate(v.Index, ""), phrase.Number(lowest.MOI), phrase.Number(highest.MOI), phrase.Number(v.Until))
	if half := phrase.Number(v.MV50); half != "" {
		words += " An MOI of about " + half + " halves the area."
	}
	return words
}

// describeInhibition words a drug's MIC, and its IC50 or EC50.
func (d *Doses) describeInhibition(s *assay.Series, agent assay.Agent) string {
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
	if s.Induction != nil || slices.Contains(s.Flags, assay.NoResponse) {
		return fmt.Sprintf("MIC%s is %s. The %s", ofDrug(agent), mic, d.describeInduction(s, agent))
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
		words += poorFit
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
	// These are findings about the strain, and no fault of the plate.
	findings := []assay.DoseFlag{assay.NotBracketed, assay.InhibitedWithout, assay.NoResponse, assay.NothingGrew}
	for _, flag := range assay.DoseFlags() {
		if slices.Contains(findings, flag) {
			continue
		}
		// A verdict does not rest on the rows' own curves.
		if d.Combination != nil && (flag == assay.PoorFit || flag == assay.FewDoses) {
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
