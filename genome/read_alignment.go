package genome

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A site's states are the four bases, and then a missing call.
const (
	noBase     = byte(4)
	notDNA     = noBase + 1
	mostSites  = 50_000_000
	sitePrefix = "site"
)

var stateOf = func() (states [256]byte) {
	copy(states[:], bytes.Repeat([]byte{notDNA}, len(states)))
	for state, letters := range []string{"Aa", "Cc", "Gg", "TtUu", "NXRYSWKMBDHVnxryswkmbdhv-?*"} {
		for _, letter := range letters {
			states[letter] = byte(state)
		}
	}
	return states
}()

func baseName(site int, state byte) string {
	return sitePrefix + strconv.Itoa(site+1) + ":" + [...]string{"A", "C", "G", "T", missingName}[state]
}

// aligned keeps each sequence as its differences from the first, so that constant sites cost no bits.
type aligned struct {
	first []byte
	// differences has, for each site and state, its column in rows plus one.
	differences [][noBase + 1]int32
	rows        bitmat.Matrix
}

func (g *Genotypes) readAlignment(s *table.Stream, line []byte) error {
	var a aligned
	var states []byte
	for g.Format = Alignment; line != nil; {
		name, _, _ := strings.Cut(strings.Join(strings.Fields(string(line[1:])), " "), " ")
		g.Strains, states = append(g.Strains, name), states[:0]
		for line = s.Next(); line != nil && line[0] != '>'; line = s.Next() {
			for _, c := range bytes.TrimSpace(line) {
				if states = append(states, stateOf[c]); stateOf[c] == notDNA {
					return s.Errorf(code.Todo, "%q is not a base, an ambiguity code or a gap; give an alignment of DNA", c)
				}
			}
			if len(states) > mostSites {
				return s.Errorf(code.Todo, "the sequence is over %d bases; keep only the sites that vary, as snp-sites does", mostSites)
			}
		}
		if a.first == nil {
			a.first, a.differences = slices.Clone(states), make([][noBase + 1]int32, len(states))
		}
		if len(states) != len(a.first) || len(states) == 0 {
			return fmt.Errorf("%s: %s has %d bases, and %s has %d; give aligned sequences, and check that the file is whole", g.File, text.Short(name), len(states), text.Short(g.Strains[0]), len(a.first))
		}
		a.add(states)
		if err := checkSize(s, a.rows.Width, len(g.Strains)); err != nil {
			return err
		}
	}
	a.into(g)
	return nil
}

func (a *aligned) add(states []byte) {
	row := bitmat.NewRow(a.rows.Width)
	for site, state := range states {
		if state == a.first[site] {
			continue
		}
		column := &a.differences[site][state]
		if *column == 0 {
			if a.rows.Width++; a.rows.Width > 64*len(row) {
				row = append(row, 0)
			}
			*column = int32(a.rows.Width)
		}
		row.Set(int(*column - 1))
	}
	a.rows.Rows = append(a.rows.Rows, row)
}

// into makes a feature of each state at each site, bar its commonest base.
func (a *aligned) into(g *Genotypes) {
	n, differing, missing := len(g.Strains), a.rows.Transposed(), 0
	a.rows, g.Entries, g.commonest, g.bits.Width = bitmat.Matrix{}, len(a.first), a.first, n
	for site, columns := range a.differences {
		if columns == [noBase + 1]int32{} {
			continue
		}
		rows, others := make([]bitmat.Row, len(columns)), bitmat.NewRow(n)
		for state, column := range columns {
			if column > 0 {
				rows[state] = differing.Rows[column-1]
				others.Add(rows[state])
			}
		}
		rows[a.first[site]] = others.Complement(n)
		counts := slice.Map(rows, bitmat.Row.Count)
		g.commonest[site] = byte(slices.Index(counts, slices.Max(counts[:noBase])))
		g.Calls, missing = g.Calls+n-counts[g.commonest[site]]-counts[noBase], missing+counts[noBase]
		for state, row := range rows {
			if row != nil && byte(state) != g.commonest[site] {
				g.Features, g.bits.Rows = append(g.Features, Feature{Name: baseName(site, byte(state))}), append(g.bits.Rows, row)
			}
		}
	}
	g.noteMissing(missing)
}
