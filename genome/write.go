package genome

import (
	"io"

	"github.com/auxo-bio/auxo/internal/file/table"
)

// Write writes a table of 0 and 1 as CSV, with a row for each feature.
func (g *Genotypes) Write(w io.Writer) error {
	out, cells := table.NewWriter(w, append([]string{"gene"}, g.Strains...)...), make([]string, 1+len(g.Strains))
	for f := 0; f < len(g.Features) && out.Err() == nil; f++ {
		cells[0] = g.Features[f].Name
		for strain := range g.Strains {
			if cells[1+strain] = "0"; g.Has(strain, f) {
				cells[1+strain] = "1"
			}
		}
		out.Row(cells...)
	}
	return out.Close()
}
