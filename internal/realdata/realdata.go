// Package realdata finds what tests compare with: peers' answers, and public measurements. Those are
// not in the repository, since several sources state no licence.
package realdata

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
)

// Path returns a file's path under $AUXO_DATA, and skips the test if that is not set.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("AUXO_DATA")
	if dir == "" {
		tb.Skip("AUXO_DATA is not set")
	}
	return filepath.Join(dir, name)
}

// Record is a table's row by column name.
type Record map[string]string

// Number returns a cell as a number, and fails the test if it is not one.
func (r Record) Number(tb testing.TB, column string) float64 {
	tb.Helper()
	v, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		tb.Fatalf("column %s of %v: %v", column, r, err)
	}
	return v
}

// Records reads a CSV or TSV file without any of Auxo's own readers.
func Records(tb testing.TB, path string) []Record {
	tb.Helper()
	f, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = f.Close() }() // it was only read
	r := csv.NewReader(f)
	if filepath.Ext(path) == ".tsv" {
		r.Comma, r.LazyQuotes = '\t', true
	}
	rows, err := r.ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	var records []Record
	for _, row := range rows[1:] {
		record := Record{}
		for c, name := range rows[0] {
			record[name] = row[c]
		}
		records = append(records, record)
	}
	return records
}

// Fixture reads a peer's answers from a JSON file in the package's testdata folder.
func Fixture[T any](tb testing.TB, name string) (answers T) {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err == nil {
		err = json.Unmarshal(content, &answers)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return answers
}

// Genes is a fixture's matrix: for each gene, the strains that have it.
type Genes struct {
	Strains  int
	Carriers [][]int
}

// Matrix returns a row for each gene.
func (g Genes) Matrix() bitmat.Matrix {
	m := bitmat.Matrix{Width: g.Strains}
	for _, carriers := range g.Carriers {
		m.Rows = append(m.Rows, bitmat.Of(g.Strains, carriers))
	}
	return m
}
