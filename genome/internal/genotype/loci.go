package genotype

import (
	"regexp"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
)

// cellEnd is a character that no cell holds.
const cellEnd = "\x00"

// Loci has the locus tags of a pangenome's genes.
type Loci struct {
	strains []string
	cells   []string
}

// Cells returns what one row of the file says of each of some of its strains. Tags splits that.
func (l *Loci) Cells(row int, strains []string) []string {
	all := strings.Split(l.cells[row], cellEnd)
	cellOf := make(map[string]string, len(all))
	for column, cell := range slice.First(all, len(l.strains)) {
		cellOf[l.strains[column]] = cell
	}
	return slice.Map(strains, func(strain string) string { return cellOf[strain] })
}

// addedToTag matches what Panaroo adds to a gene that looks broken, and what Roary adds to a repeated tag.
var addedToTag = regexp.MustCompile(`(_(pseudo|len|stop))+$|___\d+$`)

// Tags returns the locus tags in a cell. Roary parts copies by tabs and Panaroo by semicolons, and PIRATE also writes
// the pieces of a split gene as (a:b).
func Tags(cell string) []string {
	tags := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("\t ;:()", r) })
	return slice.Map(tags, func(tag string) string { return addedToTag.ReplaceAllString(tag, "") })
}
