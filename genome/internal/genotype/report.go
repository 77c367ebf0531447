package genotype

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

type strainGene struct {
	strain string
	gene   string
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
	// listed has the symbols that the file gives each strain, whatever features they become.
	listed map[strainGene]bool
	// percentFound sums up ABRicate's pieces of each gene.
	percentFound map[strainGene]float64
}

// readReport reads the output of ABRicate, AMRFinderPlus or RGI, or several of them end to end.
// It takes the header, and the column of the genes.
func (f *File) readReport(s *table.Stream, format Format, header []string, gene int) error {
	f.Format = format
	r := reportReader{
		file:         f,
		stream:       s,
		columns:      findReportColumns(header, gene),
		namesake:     strainname.OfPath(s.Name + ".txt"),
		genomeOf:     map[string]string{},
		found:        newHits(),
		listed:       map[strainGene]bool{},
		percentFound: map[strainGene]float64{},
	}
	for line := s.Next(); line != nil; line = s.Next() {
		cells := s.Cells(line)
		var err error
		switch {
		case len(trimmed(cells)) == 0:
		case r.columns.nameGenomeWithoutHits(cells):
			_, err = r.addStrain(cells)
			f.Notes.Assumef(code.UnclearCalls, "A row that names a genome and no gene is a genome without hits.")
		case !r.columns.holdHit(cells):
			err = s.Errorf(code.BadGenotypes, "this row is cut short, or names no gene; write the report again")
		case text.Key(cells[gene]) == text.Key(header[gene]):
			err = r.checkRepeatedHeader()
		default:
			err = r.addHit(cells)
		}
		if err != nil {
			return err
		}
	}
	return r.finish()
}

// checkRepeatedHeader refuses a further report in the file, unless the rows say whose they are.
func (r *reportReader) checkRepeatedHeader() error {
	if len(r.strains) > 0 && strainname.IsGeneric(r.genomeOf[r.strains[0]]) {
		return r.stream.Errorf(code.BadGenotypes,
			"a second report starts here, and no column names the strains; give each genome's own file")
	}
	return nil
}

// addStrain records the strain that a row is of, and returns it.
func (r *reportReader) addStrain(cells []string) (string, error) {
	// A row of RGI's gives a hit for each of its mutations, and a comma parts those.
	mostHits := 1 + strings.Count(cellAt(cells, r.columns.mutations)+cellAt(cells, r.columns.otherMutations), ",")
	if err := checkSize(r.stream, max(len(r.strains), len(r.found.names))+mostHits, 1); err != nil {
		return "", err
	}
	genome := cellAt(cells, r.columns.strain)
	strain := strainname.OfPath(genome)
	if strainname.IsGeneric(strain) {
		strain = r.namesake
	}
	if other, seen := r.genomeOf[strain]; seen && other != genome {
		return "", r.stream.Errorf(code.RepeatedStrain,
			"%s and %s are both taken to be of strain %q; name each genome's file after its strain",
			other, genome, strain)
	}
	r.genomeOf[strain] = genome
	r.strains = append(r.strains, strain)
	return strain, nil
}

func (r *reportReader) addHit(cells []string) error {
	strain, err := r.addStrain(cells)
	if err != nil {
		return err
	}
	r.file.addDatabase(cellAt(cells, r.columns.database))
	hit := Feature{Name: cellAt(cells, r.columns.gene), Annotation: cellAt(cells, r.columns.annotation)}
	if cellAt(cells, r.columns.cutOff) == "Loose" {
		r.file.Notes.Skipf(code.DoubtfulCalls, "Hits that RGI calls Loose.")
		return nil
	}
	r.listed[strainGene{strain: strain, gene: hit.Name}] = true
	r.describeHit(strain, hit.Name, cells)
	switch r.file.Format {
	case AMRFinderPlus:
		r.addAMRFinderHit(strain, hit, cells)
	case RGI:
		r.addRGIHit(strain, hit, cells)
	default:
		r.addABRicateHit(strain, hit, cells)
	}
	return nil
}

// finish fills the file.
func (r *reportReader) finish() error {
	f := r.file
	if len(r.strains) == 0 {
		f.namesake = r.namesake
	}
	if f.Format == ABRicate {
		r.markShortGenes()
	}
	f.Places = slices.DeleteFunc(f.Places, func(p Place) bool { return r.found.isWildType[p.Name] })
	if err := f.takeHits(r.found, r.strains); err != nil {
		return err
	}
	if slices.ContainsFunc(f.Features, isBroken) {
		f.noteBrokenGenes()
	}
	symbols := map[string]bool{}
	for hit := range r.listed {
		symbols[hit.gene] = true
	}
	f.Entries = len(symbols)
	f.Calls = len(r.listed)
	return nil
}

// addDatabase adds a name to the sorted Databases, unless it is empty or there already.
func (f *File) addDatabase(name string) {
	if i, found := slices.BinarySearch(f.Databases, name); !found && name != "" {
		f.Databases = slices.Insert(f.Databases, i, name)
	}
}
