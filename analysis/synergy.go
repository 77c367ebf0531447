package analysis

import (
	"cmp"
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Drugs returns the two drugs of a combination. One that the layout does not name goes by its column.
func (d *Doses) Drugs() (a, b assay.Agent) {
	named := func(t *assay.Titration) assay.Agent {
		agent := t.Agent()
		agent.Name = cmp.Or(agent.Name, t.Column)
		return agent
	}
	return named(d.Combination.A), named(d.Combination.B)
}

func (r *run) addSynergy(d *Doses) {
	a, b := d.Drugs()
	c := d.Combination
	r.Title = fmt.Sprintf("Combination of %s and %s: %s", a.Name, b.Name, r.describeExperiment(c.A.Column, c.B.Column))
	r.Notes.Add(c.B.Notes...)
	for _, board := range slice.First(c.Checkerboards, mostSeries) {
		sentences := []string{d.describeVerdict(board), d.describeMICsAlone(board), d.describeBliss(board)}
		if len(c.Checkerboards) > 1 {
			r.summarise("For %s: %s", board.Label, sentences[0])
			r.detail("For %s: %s", board.Label, joinWords(sentences[1:]...))
			continue
		}
		for _, sentence := range slice.Keep(sentences, func(sentence string) bool { return sentence != "" }) {
			r.summarise("%s", sentence)
		}
	}
	if more := len(c.Checkerboards) - mostSeries; more > 0 {
		r.summarise("The report and synergy.csv have %s.", text.Count(more, "more checkerboard"))
	}
	r.describe("The fractional inhibitory concentration (FIC) index is the sum of both doses as shares of their own "+
		"MICs, at the pairs of doses that just stopped growth in most wells. A lowest index of %g or less was taken "+
		"for synergy, and a highest above %g for antagonism. An MIC above the highest dose was taken to be at least "+
		"the next dose of the series, by a step of twofold or less. The excess over Bliss independence is a mean over "+
		"all pairs of doses, of the %s as a share of the untreated culture's.",
		assay.MostSynergistic, float64(assay.MostIndifferent), traitInSentence(d.Trait))
	r.addTable("synergy.csv", d.writeCheckerboards)
	r.addTable("synergy_pairs.csv", d.writePairs)
}

func (d *Doses) describeVerdict(board *assay.Checkerboard) string {
	a, b := d.Drugs()
	drugs := "The combination of " + a.Name + " and " + b.Name
	index := describeFICI(board.FICI)
	if f := board.FICI; f.WasTested() && index != "" {
		index += fmt.Sprintf(", at %s of %s with %s of %s", phrase.WithUnit(phrase.Number(f.DoseA), doseUnit(a)), a.Name,
			phrase.WithUnit(phrase.Number(f.DoseB), doseUnit(b)), b.Name)
	}
	var words string
	switch board.Verdict {
	case assay.Synergy:
		words = drugs + " is synergistic: the FIC index is " + index + "."
	case assay.Antagonism:
		words = drugs + " is antagonistic: the FIC index is " + index + "."
	case assay.Mixed:
		words = drugs + " has an FIC index of " + index + ", and yet one above 4 at other doses."
	case assay.NoInteraction:
		words = drugs + " shows no interaction: the lowest FIC index is " + index + "."
	default:
		lowest := text.If(index != "", ": the lowest FIC index is "+index)
		return drugs + " gets no verdict" + lowest + ". " + whyUndetermined(board)
	}
	if replicates := curve.Levels(slice.Map(board.ReplicateFICIs, assay.FICI.String)); len(replicates) > 1 {
		each := slice.Map(board.ReplicateFICIs, func(f assay.FICI) string { return cmp.Or(f.String(), "none") })
		words += " The replicates alone give " + text.And(each, mostSeries) + "."
	}
	return words
}

func describeFICI(f assay.FICI) string {
	switch {
	case f.Low == f.High:
		return phrase.Number(f.Low)
	case math.IsInf(f.High, 1) && f.Low > 0:
		return "at least " + phrase.Number(f.Low)
	case math.IsInf(f.High, 1) || math.IsNaN(f.High):
		return ""
	case f.Low == 0:
		return "at most " + phrase.Number(f.High)
	default:
		return "between " + phrase.Number(f.Low) + " and " + phrase.Number(f.High)
	}
}

func whyUndetermined(board *assay.Checkerboard) string {
	a, b := board.MICA, board.MICB
	switch {
	case a.Dose == 0 || b.Dose == 0:
		return "That needs untreated wells that grew, and each drug alone, with a dose of 0 of the other."
	case a.Bound == assay.AtMost || b.Bound == assay.AtMost:
		return "One drug stopped growth at its lowest dose, so test lower ones."
	case a.Bound == assay.Above || b.Bound == assay.Above:
		return "An MIC lies above the highest dose, so test higher ones."
	default:
		return "Test doses that rise twofold, on both sides of each MIC."
	}
}

func (d *Doses) describeMICsAlone(board *assay.Checkerboard) string {
	a, b := d.Drugs()
	mic := func(m assay.MIC, of assay.Agent) string {
		return cmp.Or(phrase.WithUnit(m.String(), doseUnit(of)), "unknown")
	}
	return fmt.Sprintf("Alone, the MIC of %s is %s, and that of %s is %s.",
		a.Name, mic(board.MICA, a), b.Name, mic(board.MICB, b))
}

func (d *Doses) describeBliss(board *assay.Checkerboard) string {
	bliss := board.Bliss
	if math.IsNaN(bliss.Value) {
		return ""
	}
	interval := fmt.Sprintf(" (95%% CI %s to %s%%)", percentage(bliss.Low), percentage(bliss.High))
	return fmt.Sprintf("The mean excess over Bliss is %s%% of the untreated %s%s.",
		percentage(bliss.Value), traitInSentence(d.Trait), text.If(bliss.Low < bliss.High, interval))
}

func (d *Doses) writeCheckerboards(out *csvWriter) {
	c := d.Combination
	out.header("mic_a", "mic_b", "fici", "verdict")
	out.estimateHeader("bliss")
	out.header("fici_low", "fici_high", "dose_a", "dose_b", "replicate_ficis", "drug_a", "drug_b")
	out.layoutHeader(c.Columns)
	out.endRow()

	for _, board := range c.Checkerboards {
		out.text(board.MICA.String(), board.MICB.String(), board.FICI.String(), board.Verdict.String())
		out.estimates(board.Bliss)
		out.numbers(board.FICI.Low, board.FICI.High, board.FICI.DoseA, board.FICI.DoseB)
		out.list(words(board.ReplicateFICIs))
		out.text(c.A.Column, c.B.Column)
		out.text(board.Values...)
		out.endRow()
	}
}

func (d *Doses) writePairs(out *csvWriter) {
	out.header("dose_a", "dose_b", "grew", "response", "bliss", "wells")
	out.layoutHeader(d.Combination.Columns)
	out.endRow()

	for _, board := range d.Combination.Checkerboards {
		for _, pair := range board.Pairs {
			out.numbers(pair.DoseA, pair.DoseB)
			out.boolean(pair.Grew)
			out.numbers(pair.Response, pair.Excess)
			out.list(wellIDs(d.Design, pair.Wells))
			out.text(board.Values...)
			out.endRow()
		}
	}
}
