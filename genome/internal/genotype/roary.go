package genotype

import (
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// panarooLabels is the number of columns before Panaroo's strains: the gene, its other name and its annotation.
const panarooLabels = 3

// roaryLabels has the keys of the columns that Roary, and programs that follow it, put before the strains.
var roaryLabels = []string{
	"gene", "nonuniquegenename", "annotation", "noisolates", "nosequences", "avgsequencesperisolate",
	"genomefragment", "orderwithinfragment", "accessoryfragment", "accessoryorderwithfragment", "qc",
	"mingroupsizenuc", "maxgroupsizenuc", "avggroupsizenuc", "inference",
}

func isPangenomeHeader(keys []string) bool {
	return keys[0] == "gene" && slices.Contains(keys[:min(len(keys), panarooLabels)], "annotation")
}

// readPangenome reads the gene_presence_absence.csv of Roary or Panaroo, whose cells are locus tags.
func (f *File) readPangenome(s *table.Stream, header, keys []string) error {
	annotation := columnOf(keys, "annotation")
	g := &grid{header: header, callOf: listedCall, keepsCells: f.wantsLoci}
	g.describe = func(labels []string) Feature { return Feature{Name: labels[0], Annotation: labels[annotation]} }
	for g.labels < len(keys) && slices.Contains(roaryLabels, keys[g.labels]) {
		g.labels++
	}
	if annotation >= g.labels {
		return s.Errorf(code.BadGenotypes,
			"column %d (%s) is neither Roary's nor a strain's; remove it", g.labels+1, text.Short(header[g.labels]))
	}
	if err := g.fill(s); err != nil {
		return err
	}
	f.Format = Roary
	if g.labels <= panarooLabels {
		f.Format = Panaroo
	}
	f.takeGrid(g)
	return nil
}
