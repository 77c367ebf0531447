package report

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func newParameterTable(title string, inferred *infer.Result, note string) *tableOf[int] {
	t := newTable(title, slice.Indices(len(inferred.Parameters)), note)
	t.names("Parameter", func(k int) string { return inferred.Parameters[k].Name })
	return t
}

func parameterTable(inferred *infer.Result) pageTable {
	t := newParameterTable("What the samples say of each parameter", inferred,
		"A value is determined if its standard error is at most 5% of its range, it lies over two standard errors "+
			"from the range's ends, and no other fit is about as good. The median is of those samples alone, "+
			"which need not be typical.")
	parameters, summaries := inferred.Parameters, inferred.Summaries()
	t.names("Meaning", func(k int) string { return parameters[k].Meaning })
	t.names("Unit", func(k int) string { return cmp.Or(parameters[k].Unit, "none") })
	t.numbers("Median", func(k int) string { return phrase.Number(summaries[k].Median) })
	t.numbers("Samples that determine it", func(k int) string {
		return fmt.Sprintf("%d of %d", summaries[k].Determined, summaries[k].Fitted)
	})
	t.numbers("Range that was searched", func(k int) string {
		return fmt.Sprintf("%.3g to %.3g", parameters[k].Low, parameters[k].High)
	})
	return t.pageTable
}

func recoveryTable(inferred *infer.Result) pageTable {
	t := newParameterTable("How well each parameter comes back from simulations", inferred,
		"Simulations follow the model exactly, so real curves determine less.")
	recovery := inferred.Recovery
	t.numbers("R² of the first estimate", func(k int) string { return phrase.Share(recovery[k].Network) })
	t.numbers("R² once refined", func(k int) string { return phrase.Share(recovery[k].Refined) })
	t.numbers("Determined", func(k int) string { return phrase.Percent(recovery[k].Determined) })
	t.numbers("Of those, within a tenth of the range", func(k int) string { return phrase.Percent(recovery[k].Close) })
	return t.pageTable
}

func misfitTable(inferred *infer.Result) pageTable {
	first, refined := make([]infer.Misfit, len(inferred.Channels)), make([]infer.Misfit, len(inferred.Channels))
	for c := range inferred.Channels {
		first[c], refined[c] = inferred.Misfits(c)
	}
	t := newTable("How closely the model follows the readings", slice.Indices(len(inferred.Channels)),
		"A network gives a first estimate, which least squares then refines. The relative error is the mean of "+
			"|predicted/observed - 1|, over the readings above a hundredth of the highest.")
	t.names("Channel", func(c int) string { return inferred.Channels[c] })
	t.numbers("R² of the first estimate", func(c int) string { return phrase.Share(first[c].R2) })
	t.numbers("R² once refined", func(c int) string { return phrase.Share(refined[c].R2) })
	t.numbers("Relative error of the first estimate", func(c int) string { return phrase.Percent(first[c].Relative) })
	t.numbers("Relative error once refined", func(c int) string { return phrase.Percent(refined[c].Relative) })
	return t.pageTable
}

func sharedTable(inferred *infer.Result) pageTable {
	t := newTable("The values that samples share", inferred.Shared,
		"The standard error allows for how far the samples of a group disagree. Wells of one culture do not show how "+
			"far another day's culture would.")
	t.names("Parameter", func(v infer.SharedValue) string {
		return figure.ParameterHeading(inferred.Parameters[v.Parameter])
	})
	t.names("Shared by", func(v infer.SharedValue) string { return cmp.Or(v.Group, "all") })
	t.numbers("Samples", func(v infer.SharedValue) string { return strconv.Itoa(v.Samples) })
	t.numbers("Value", func(v infer.SharedValue) string { return cmp.Or(statusWords[v.Status], phrase.Number(v.Value)) })
	t.numbers("Standard error", func(v infer.SharedValue) string { return phrase.Number(v.Error) })
	return t.pageTable
}

func contenderTable(contenders []infer.Contender) pageTable {
	t := newTable("The models that were compared", contenders,
		"Each model was fitted five times, each time without a fifth of every curve, and then predicted those held-out "+
			"readings. Of the models that are neither clearly nor much worse than the best, the one "+
			"with the fewest values is chosen.")
	t.names("Model", func(c infer.Contender) string { return c.Name })
	t.numbers("Values fitted", func(c infer.Contender) string { return strconv.Itoa(c.Parameters) })
	t.numbers("Error, % of the highest reading (95% CI)", func(c infer.Contender) string {
		return phrase.Quantity(c.Percent())
	})
	t.names("Verdict", func(c infer.Contender) string {
		return cmp.Or(text.If(c.Chosen, "chosen"), text.If(c.ClearlyWorse(), "clearly worse"), "not ruled out")
	})
	return t.pageTable
}
