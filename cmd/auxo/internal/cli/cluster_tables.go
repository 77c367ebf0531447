package cli

import (
	"io"
	"strconv"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/file/table"
)

func writeClusters(w io.Writer, c *cluster.Result, columns []string) error {
	out := table.NewWriter(w, layoutHeader([]string{"id", "cluster"}, columns)...)
	for i, sample := range c.Samples {
		out.Row(withLayout([]string{sample.ID, strconv.Itoa(c.Clusters[i])}, sample, columns)...)
	}
	return out.Close()
}

func writeSweep(w io.Writer, c *cluster.Result) error {
	out := table.NewWriter(w, "alpha", "k", "silhouette", "ari", "ami", "v_measure", "errors")
	for _, s := range c.Sweep {
		agreement := make([]string, 4)
		if a := s.Agreement; a != nil {
			agreement = cells(a.ARI, a.AMI, a.VMeasure, float64(a.Errors))
		}
		out.Row(append(cells(s.Alpha, float64(s.K), s.Silhouette), agreement...)...)
	}
	return out.Close()
}

func writeCrosstabs(w io.Writer, c *cluster.Result) error {
	out := table.NewWriter(w, "column", "value", "cluster", "count")
	for _, t := range c.Crosstabs {
		for v, value := range t.Values {
			for i, counts := range t.Counts {
				out.Row(t.Column, value, strconv.Itoa(i+1), strconv.Itoa(counts[v]))
			}
		}
	}
	return out.Close()
}

func writeStability(w io.Writer, c *cluster.Result) error {
	out := table.NewWriter(w, "k", "cluster", "stability")
	for _, s := range c.Stability {
		for i, overlap := range s.Clusters {
			out.Row(cells(float64(s.K), float64(i+1), overlap)...)
		}
	}
	return out.Close()
}

func writeDistances(w io.Writer, c *cluster.Result, ids []string) error {
	out := table.NewWriter(w, append([]string{"id"}, ids...)...)
	row := make([]string, 1+len(ids))
	for i := 0; i < len(ids) && out.Err() == nil; i++ {
		row[0] = ids[i]
		for j := range ids {
			row[1+j] = table.Format(c.Distance(i, j), 9)
		}
		out.Row(row...)
	}
	return out.Close()
}
