package genotype

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// reportColumns are those of a table with a row for each hit. Any but the gene's may be -1.
type reportColumns struct {
	gene       int
	strain     int
	annotation int
	cutOff     int
	database   int
}

func findReportColumns(keys []string, gene int) reportColumns {
	namesStrains := func(key string) bool {
		// In a report, an accession is that of the gene's reference.
		return strainname.IsHeader(key) && key != "accession" || key == "name" || key == "file" || key == "filename"
	}
	return reportColumns{
		gene:       gene,
		strain:     slices.IndexFunc(keys, namesStrains),
		annotation: columnOf(keys, "product", "elementname", "sequencename", "amrgenefamily"),
		cutOff:     columnOf(keys, "cutoff"),
		database:   columnOf(keys, "database"),
	}
}

// holdHit reports whether a row has all the columns, and a gene. A cell must follow the gene, whose name could
// otherwise be cut short.
func (c reportColumns) holdHit(cells []string) bool {
	last := max(c.gene+1, c.strain, c.annotation, c.cutOff, c.database)
	return last < len(cells) && cells[c.gene] != ""
}

// cellAt returns a copy of a cell, which does not keep the whole line in memory. It is empty for a column of -1.
func cellAt(cells []string, column int) string {
	if column < 0 {
		return ""
	}
	return strings.Clone(cells[column])
}

// reportReader holds what has been read of a report.
type reportReader struct {
	file    *File
	stream  *table.Stream
	columns reportColumns
	// namesake is the strain that the report is named after, which stands in where a row names none.
	namesake string
	// strains has that of each row, and genomeOf has the cell that named each strain.
	strains  []string
	genomeOf map[string]string
	found    *hits
}

// readReport reads the output of ABRicate, AMRFinderPlus or RGI, or several of them end to end.
// It takes the keys of the header, and the column of the genes.
func (f *File) readReport(s *table.Stream, format Format, keys []string, gene int) error {
	f.Format = format
	r := reportReader{
		file:     f,
		stream:   s,
		columns:  findReportColumns(keys, gene),
		namesake: strainname.OfPath(s.Name + ".txt"),
		genomeOf: map[string]string{},
		found:    newHits(),
	}
	for line := s.Next(); line != nil; line = s.Next() {
		cells := s.Cells(line)
		var err error
		switch {
		case len(trimmed(cells)) == 0:
		case !r.columns.holdHit(cells):
			err = s.Errorf(code.BadGenotypes, "this row is cut short, or names no gene; write the report again")
		case text.Key(cells[gene]) == keys[gene]:
			err = r.checkRepeatedHeader()
		default:
			err = r.addHit(cells)
		}
		if err != nil {
			return err
		}
	}
	if len(r.strains) == 0 {
		f.namesake = r.namesake
	}
	return f.takeHits(r.found, r.strains)
}

// checkRepeatedHeader refuses a further report in the file, unless the rows say whose they are.
func (r *reportReader) checkRepeatedHeader() error {
	if len(r.strains) > 0 && strainname.IsGeneric(r.genomeOf[r.strains[0]]) {
		return r.stream.Errorf(code.BadGenotypes,
			"a second report starts here, and no column names the strains; give each genome's own file")
	}
	return nil
}

func (r *reportReader) addHit(cells []string) error {
	if err := checkSize(r.stream, len(r.strains), 1); err != nil {
		return err
	}
	genome := cellAt(cells, r.columns.strain)
	strain := strainname.OfPath(genome)
	if strainname.IsGeneric(strain) {
		strain = r.namesake
	}
	if other, seen := r.genomeOf[strain]; seen && other != genome {
		return r.stream.Errorf(code.RepeatedStrain,
			"%s and %s are both taken to be of strain %q; name each genome's file after its strain",
			other, genome, strain)
	}
	r.genomeOf[strain] = genome
	r.strains = append(r.strains, strain)
	r.file.addDatabase(cellAt(cells, r.columns.database))

	if cellAt(cells, r.columns.cutOff) == "Loose" {
		r.file.Notes.Skipf(code.DoubtfulCalls, "Hits that RGI calls Loose.")
		return nil
	}
	r.found.add(strain, Feature{Name: cellAt(cells, r.columns.gene), Annotation: cellAt(cells, r.columns.annotation)})
	return nil
}

// addDatabase adds a name to the sorted Databases, unless it is empty or there already.
func (f *File) addDatabase(name string) {
	if i, found := slices.BinarySearch(f.Databases, name); !found && name != "" {
		f.Databases = slices.Insert(f.Databases, i, name)
	}
}

// hits collects which strains have which genes.
type hits struct {
	// strains and genes have those of each hit.
	strains []string
	genes   []string
	// annotations has the first that was given for each gene.
	annotations map[string]string
}

func newHits() *hits { return &hits{annotations: map[string]string{}} }

func (h *hits) add(strain string, gene Feature) {
	h.strains = append(h.strains, strain)
	h.genes = append(h.genes, gene.Name)
	if h.annotations[gene.Name] == "" {
		h.annotations[gene.Name] = gene.Annotation
	}
}

// takeHits fills the file. Its strains are those with hits, and then any others that were searched.
func (f *File) takeHits(h *hits, searched []string) error {
	strainOf, strains := slice.Codes(slices.Concat(h.strains, searched))
	geneOf, genes := slice.Codes(h.genes)
	if int64(len(strains))*int64(len(genes)) > MaxCalls {
		return curve.Errorf(code.PastLimit,
			"%s: strains times genes exceed the limit of %d; leave some out", f.Name, int64(MaxCalls))
	}
	f.Strains = strains
	f.Entries = len(genes)
	f.Features = featuresNamed(genes)
	f.Bits = bitmat.New(len(genes), len(strains))
	for hit, gene := range geneOf {
		f.Bits.Rows[gene].Set(strainOf[hit])
	}
	for gene, name := range genes {
		f.Features[gene].Annotation = h.annotations[name]
		f.Calls += f.Bits.Rows[gene].Count()
	}
	return nil
}
