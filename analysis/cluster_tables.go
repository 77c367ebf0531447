package analysis

import (
	"io"

	"github.com/auxo-bio/auxo/curve"
)

func (r *run) addClusterTables(c *Clusters, withDistances bool) {
	r.addTable("clusters.csv", c.writeMembers)
	r.addTable("sweep.csv", c.writeSweep)
	exact := c.Exact()
	r.addFile("tree.nwk", func(w io.Writer) error { return exact.Tree.WriteNewick(w, curve.IDsOf(exact.Samples)) })
	if len(c.Crosstabs) > 0 {
		r.addTable("crosstab.csv", c.writeCrosstabs)
	}
	if len(c.Stability) > 0 {
		r.addTable("stability.csv", c.writeStability)
	}
	if withDistances {
		r.addTable("distances.csv", c.writeDistances)
	}
}

func (c *Clusters) writeMembers(out *csvWriter) {
	out.header("id", "cluster")
	out.layoutHeader(c.Columns)
	out.endRow()

	for i, sample := range c.Samples {
		out.text(sample.ID)
		out.counts(c.Clusters[i])
		out.layout(sample, c.Columns)
		out.endRow()
	}
}

func (c *Clusters) writeSweep(out *csvWriter) {
	out.header("alpha", "k", "silhouette", "ari", "ami", "v_measure", "errors")
	out.endRow()

	for _, tried := range c.Sweep {
		out.numbers(tried.Alpha)
		out.counts(tried.K)
		out.numbers(tried.Silhouette)
		if agreement := tried.Agreement; agreement == nil {
			out.empty(4)
		} else {
			out.numbers(agreement.ARI, agreement.AMI, agreement.VMeasure)
			out.counts(agreement.Errors)
		}
		out.endRow()
	}
}

func (c *Clusters) writeCrosstabs(out *csvWriter) {
	out.header("column", "value", "cluster", "count")
	out.endRow()

	for _, crosstab := range c.Crosstabs {
		for v, value := range crosstab.Values {
			for i, counts := range crosstab.Counts {
				out.text(crosstab.Column, value)
				out.counts(i+1, counts[v])
				out.endRow()
			}
		}
	}
}

func (c *Clusters) writeStability(out *csvWriter) {
	out.header("k", "cluster", "stability")
	out.endRow()

	for _, stability := range c.Stability {
		for i, overlap := range stability.Clusters {
			out.counts(stability.K, i+1)
			out.numbers(overlap)
			out.endRow()
		}
	}
}

func (c *Clusters) writeDistances(out *csvWriter) {
	// Distances are computed in single precision, which nine digits hold in full.
	const distanceDigits = 9
	ids := curve.IDsOf(c.Samples)
	out.header("id")
	out.header(ids...)
	out.endRow()

	for i, id := range ids {
		if out.failed() {
			return
		}
		out.text(id)
		for j := range ids {
			out.numbersTo(distanceDigits, c.Distance(i, j))
		}
		out.endRow()
	}
}
