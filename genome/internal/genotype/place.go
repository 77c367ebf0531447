package genotype

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// Place is where one hit of a report lies in its strain's assembly.
type Place struct {
	Strain string
	Name   string
	// Contig is empty if only proteins were searched. Start and End count from 1, and include both ends.
	Contig    string
	Start     int
	End       int
	IsReverse bool
	// Protein is the locus tag of the hit, or is empty.
	Protein string
}

// orfNumber matches what Prodigal adds to a contig's name, and what RGI leaves there.
var orfNumber = regexp.MustCompile(`_\d+$`)

// describeHit records what a row says of a hit's classes and of its place.
func (r *reportReader) describeHit(strain, name string, cells []string) {
	filled := func(column int) string {
		cell := cellAt(cells, column)
		return text.If(!table.Missing(cell), cell)
	}
	// AMRFinderPlus gives no class to a gene that resists nothing. Some of ABRicate's databases give none to any.
	if classes := filled(r.columns.classes); classes != "" || r.file.Format == AMRFinderPlus && r.columns.classes >= 0 {
		r.file.setClasses(name, classes)
	}
	p := Place{Strain: strain, Name: name, Protein: filled(r.columns.protein)}
	start, errStart := strconv.Atoi(filled(r.columns.start))
	end, errEnd := strconv.Atoi(filled(r.columns.end))
	if errStart == nil && errEnd == nil {
		p.Contig = filled(r.columns.contig)
		p.Start, p.End = min(start, end), max(start, end)
		p.IsReverse = cellAt(cells, r.columns.strand) == "-"
	}
	if orf, _, _ := strings.Cut(filled(r.columns.orf), " "); r.file.Format == RGI && orf == p.Contig {
		p.Contig = orfNumber.ReplaceAllString(p.Contig, "")
	}
	if p.Contig != "" || p.Protein != "" {
		r.file.Places = append(r.file.Places, p)
	}
}

// setClasses keeps the first classes that are given for a gene.
func (f *File) setClasses(gene, classes string) {
	if f.Classes == nil {
		f.Classes = map[string]string{}
	}
	f.Classes[gene] = cmp.Or(f.Classes[gene], classes)
}

// IsBroken reports whether a feature's name is that of a broken copy of a gene.
func IsBroken(name string) bool { return isBroken(Feature{Name: name}) }
