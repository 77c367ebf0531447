package analysis

import (
	"strconv"

	"github.com/auxo-bio/auxo/latent"
)

// writeVectors says of each sample whether it was held out of training or, for a saved model, how novel it is.
func (e *Embedding) writeVectors(out *csvWriter) {
	out.header("id")
	for k := range e.Dim {
		out.header("z" + strconv.Itoa(k+1))
	}
	if e.Trained != nil {
		out.header("residual", "held_out", "flags")
	} else {
		out.header("residual", "novelty", "flags")
	}
	out.layoutHeader(e.Columns)
	out.endRow()

	for i, c := range e.Cases {
		out.text(c.Sample.ID)
		switch {
		case c.LeftOut():
			out.empty(e.Dim + 2)
		case e.Trained != nil:
			out.numbers(e.Vector(i)...)
			out.numbers(e.Residual(i))
			out.boolean(e.Trained.HeldOut[i])
		default:
			out.numbers(e.Vector(i)...)
			out.numbers(e.Residual(i), c.Novelty)
		}
		out.list(words(c.Flags))
		out.layout(c.Sample, e.Columns)
		out.endRow()
	}
}

func (e *Embedding) writeDenoised(out *csvWriter) {
	// A reconstruction is not exact to more digits than this, and the table is long.
	const denoisedDigits = 5
	out.header("id", "channel", "time_h", "value")
	out.endRow()

	// Every sample has the model's own times, so they are formatted once.
	cases := e.Embedded()
	times := make([][]string, len(e.Channels))
	for c := range e.Channels {
		times[c] = formatAll(resultDigits, e.Denoised(cases[0], c).Time)
	}
	for _, i := range cases {
		if out.failed() {
			return
		}
		for c, channel := range e.Channels {
			for t, value := range e.Denoised(i, c).Value {
				out.text(e.Cases[i].Sample.ID, channel, times[c][t])
				out.numbersTo(denoisedDigits, value)
				out.endRow()
			}
		}
	}
}

func writeEmbeddingScores(out *csvWriter, scores []latent.Score) {
	out.header("dim", "method")
	out.estimateHeader("r2", "between")
	out.endRow()

	for _, score := range scores {
		out.counts(score.Dim)
		out.text(score.Method.String())
		out.estimates(score.R2, score.Between)
		out.endRow()
	}
}
