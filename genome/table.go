package genome

import (
	"io"

	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/genome/internal/straintable"
	"github.com/auxo-bio/auxo/internal/slice"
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

// keyedBy finds the column that has the most of some strains.
func (t *Table) keyedBy(strains []string) (*straintable.Keyed, error) {
	return t.content.Key("", strainname.Among(strains))
}
