package cli

import (
	"io"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/latent"
)

func writeEmbedding(w io.Writer, e *latent.Embedding, column string, cell func(i int) string) error {
	components := slice.Map(slice.Indices(e.Dim), func(k int) string { return "z" + strconv.Itoa(k+1) })
	out := table.NewWriter(w, layoutHeader(slices.Concat([]string{"id"}, components, []string{"residual", column, "flags"}), e.Columns)...)
	for i, c := range e.Cases {
		results := make([]string, e.Dim+2)
		if !c.LeftOut() {
			results = append(cells(append(e.Vector(i), e.Residual(i))...), cell(i))
		}
		out.Row(withLayout(slices.Concat([]string{c.Sample.ID}, results, []string{flagCell(c)}), c.Sample, e.Columns)...)
	}
	return out.Close()
}

func writeEmbeddingScores(w io.Writer, scores []latent.Score) error {
	out := table.NewWriter(w, append([]string{"dim", "method"}, estimateHeader("r2", "between")...)...)
	for _, s := range scores {
		out.Row(append([]string{strconv.Itoa(s.Dim), s.Method.String()}, estimateCells(s.R2, s.Between)...)...)
	}
	return out.Close()
}

func writeDenoised(w io.Writer, e *latent.Embedding) error {
	out := table.NewWriter(w, "id", "channel", "time_h", "value")
	cases := e.Embedded()
	times := slice.Map(slice.Indices(len(e.Channels)), func(c int) []string { return cells(e.Denoised(cases[0], c).Time...) })
	for _, i := range cases {
		for c := 0; c < len(e.Channels) && out.Err() == nil; c++ {
			for t, v := range e.Denoised(i, c).Value {
				out.Row(e.Cases[i].Sample.ID, e.Channels[c], times[c][t], table.Format(v, 5))
			}
		}
	}
	return out.Close()
}
