package report

import (
	"fmt"

	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addInference(inferred *infer.Result) {
	p.addGallery(gallery{
		Title:   "Inference",
		Tables:  []pageTable{misfitTable(inferred), parameterTable(inferred)},
		Figures: figure.Inference(inferred),
	})
}

func misfitTable(inferred *infer.Result) pageTable {
	t := pageTable{
		Header: []string{"Channel", "Network's R²", "Refined R²", "Network's relative error", "Refined relative error"},
		Names:  1,
		Note: "R² is over all the samples' readings. The relative error is the mean of |predicted/observed - 1|, " +
			"over the readings above a hundredth of the highest.",
	}
	for c, channel := range inferred.Channels {
		network, refined := inferred.Misfits(c)
		t.Rows = append(t.Rows, []string{
			channel,
			phrase.Share(network.R2),
			phrase.Share(refined.R2),
			phrase.Percent(network.Relative),
			phrase.Percent(refined.Relative),
		})
	}
	return t
}

func parameterTable(inferred *infer.Result) pageTable {
	t := pageTable{
		Header: []string{"Parameter", "Range", "Samples that determine it", "Their median"},
		Names:  2,
		Note: "A value is determined if its standard error is at most 5% of its range, it lies over two of them " +
			"from its ends, and no other fit is about as good. " +
			"The median is of those samples alone, which need not be typical.",
	}
	for k, summary := range inferred.Summaries() {
		parameter := inferred.Parameters[k]
		t.Rows = append(t.Rows, []string{
			parameter.Name,
			fmt.Sprintf("%.3g to %.3g", parameter.Low, parameter.High),
			fmt.Sprintf("%d of %d", summary.Determined, summary.Fitted),
			phrase.Number(summary.Median),
		})
	}
	if len(inferred.Recovery) == 0 {
		return t
	}

	t.Header = append(t.Header,
		"Simulated: network's R²", "Refined R²", "Determined", "Of those, within a tenth of the range")
	t.Note += " Simulations follow the model exactly, so real curves determine less."
	for k, recovery := range inferred.Recovery {
		t.Rows[k] = append(t.Rows[k],
			twoDecimals(recovery.Network),
			twoDecimals(recovery.Refined),
			phrase.Percent(recovery.Determined),
			phrase.Percent(recovery.Close),
		)
	}
	return t
}
