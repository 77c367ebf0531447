package genotype

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
)

// pirateLabels has the keys of the columns that any version of PIRATE puts before the strains. Only the ordered table
// has those of the synteny clusters.
var pirateLabels = []string{
	"allelename", "genefamily", "clusterfamily", "consensusgenename", "consensusproduct", "threshold",
	"allelesatmaximumthreshold", "allelesatmaxthreshold", "numbergenomes", "averagedose", "mindose", "maxdose",
	"genomescontainingfissions", "genomescontainingduplications", "numberfissionloci", "numberduplicatedloci",
	"noloci", "products", "genenames", "minlengthbp", "maxlengthbp", "averagelengthbp",
	"cluster", "clusterorder", "syntenycluster", "syntenyclusterorder",
}

// The columns of PIRATE's that are used.
const (
	pirateAlleleColumn  = 0
	pirateFamilyColumn  = 1
	pirateGeneColumn    = 2
	pirateProductColumn = 3
)

func isPIRATEHeader(keys []string) bool {
	return keys[pirateAlleleColumn] == "allelename" && columnOf(keys, "consensusproduct") == pirateProductColumn
}

// readPIRATE reads PIRATE.gene_families.tsv, or one of PIRATE's tables of the same shape. Its cells are locus tags.
func (f *File) readPIRATE(s *table.Stream, header, keys []string) error {
	var alleles []string
	g := &grid{header: header, callOf: listedCall, keepsCells: f.wantsLoci}
	g.describe = func(labels []string) Feature {
		alleles = append(alleles, strings.Clone(labels[pirateAlleleColumn]))
		words := slices.DeleteFunc([]string{labels[pirateGeneColumn], labels[pirateProductColumn]}, table.Missing)
		return Feature{Name: labels[pirateFamilyColumn], Annotation: strings.Join(words, ": ")}
	}
	// The strains follow the last of PIRATE's own columns, so one that a user has put among those is no strain.
	for column, key := range keys {
		if slices.Contains(pirateLabels, key) {
			g.labels = column + 1
		}
	}
	if err := g.fill(s); err != nil {
		return err
	}
	f.Format = PIRATE
	f.takeGrid(g)

	// PIRATE.unique_alleles.tsv has several rows for a family.
	if len(strainname.Repeats(f.FeatureNames())) > 0 {
		for row, allele := range alleles {
			f.Features[row].Name = allele
		}
	}
	return nil
}
