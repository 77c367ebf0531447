package genome

import (
	"io"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/genome/internal/straintable"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Table is a file with a column of strains: their traits, those traits' standard deviations, or lineages.
type Table struct {
	File    string
	content straintable.Table
}

// ReadTable reads delimited text or an xlsx workbook. NewStudy finds its header and its strains.
func ReadTable(name string, r io.Reader) (*Table, error) {
	content, err := straintable.Read(name, r)
	return &Table{File: name, content: content}, err
}

// Describe returns the strains and the other columns, if a header such as strain shows which they are.
func (t *Table) Describe() (strains, columns []string) {
	k, err := t.keyedBy(nil)
	if err != nil || !strainname.MayBeHeader(k.Header[k.StrainColumn]) {
		return nil, nil
	}
	return k.Strains, slice.Pick(k.Header, k.OtherColumns())
}

// HoldsMICs reports whether the table is plainly one of susceptibility tests: it has strains and no wells, and MICs
// with a bound or under that name.
func (t *Table) HoldsMICs() bool {
	strains, columns := t.Describe()
	if len(strains) == 0 || text.Find(columns, wellColumn) >= 0 {
		return false
	}
	k, _ := t.keyedBy(nil) // Describe has shown that it works.
	r := new(Study).newTraitReader(k, 0)
	return slices.ContainsFunc(slice.First(k.OtherColumns(), MaxTraits), func(index int) bool {
		c := newColumn(k.Header[index], index, k.RowsOf)
		trait, isMIC, _ := r.readMICs(c, r.Cells(c.rows, index)) // A column that cannot be read shows nothing.
		return isMIC && (c.hint().SaysMIC || slices.ContainsFunc(trait.readings, mic.Reading.IsBound))
	})
}

// keyedBy finds the column that has the most of some strains.
func (t *Table) keyedBy(strains []string) (*straintable.Keyed, error) {
	return t.content.Key("", strainname.Among(strains))
}
