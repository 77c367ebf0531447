package genotype

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A strain's state at a site is one of the four bases, numbered from 0, or noBase.
const (
	// noBase is a gap or an ambiguity code.
	noBase     = byte(4)
	stateCount = noBase + 1
	// notDNA marks a character that has no state.
	notDNA = stateCount
)

// maxSites is several times the length of any bacterial genome.
const maxSites = 50_000_000

// stateOf has the state that each character stands for.
var stateOf = func() (states [256]byte) {
	for character := range states {
		states[character] = notDNA
	}
	for state, letters := range [stateCount]string{"Aa", "Cc", "Gg", "TtUu", "NXRYSWKMBDHVnxryswkmbdhv-?*"} {
		for _, letter := range letters {
			states[letter] = byte(state)
		}
	}
	return states
}()

// stateName returns the name of a feature. It takes the site counting from 0, and names it counting from 1.
func stateName(site int, state byte) string {
	return SitePrefix + strconv.Itoa(site+1) + ":" + [stateCount]string{"A", "C", "G", "T", missingState}[state]
}

// readAlignment reads aligned DNA in FASTA, given its first line.
func (f *File) readAlignment(s *table.Stream, title []byte) error {
	f.Format = Alignment
	var a alignment
	var states []byte
	for title != nil {
		name := sequenceName(title)
		f.Strains = append(f.Strains, name)
		var err error
		states, title, err = readSequence(s, states[:0])
		if err != nil {
			return err
		}
		if a.first == nil {
			a.first = slices.Clone(states)
			a.columns = make([][stateCount]int32, len(states))
		}
		if len(states) != len(a.first) || len(states) == 0 {
			return curve.Errorf(code.BadGenotypes,
				"%s: %s has %d bases, and %s has %d; give aligned sequences, and check that the file is whole",
				f.Name, text.Short(name), len(states), text.Short(f.Strains[0]), len(a.first))
		}
		a.add(states)
		if err := checkSize(s, a.differences.Width, len(f.Strains)); err != nil {
			return err
		}
	}
	f.takeAlignment(&a)
	return nil
}

// sequenceName returns the first word after the > of a title.
func sequenceName(title []byte) string {
	words := strings.Fields(string(title[1:]))
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

// readSequence appends a sequence's states to a buffer. It also returns the next title, or nil at the file's end.
func readSequence(s *table.Stream, buffer []byte) (states, nextTitle []byte, err error) {
	states = buffer
	for line := s.Next(); line != nil; line = s.Next() {
		if line[0] == '>' {
			return states, line, nil
		}
		for _, letter := range bytes.TrimSpace(line) {
			state := stateOf[letter]
			if state == notDNA {
				return nil, nil, s.Errorf(code.BadGenotypes,
					"%q is not a base, an ambiguity code or a gap; give an alignment of DNA", letter)
			}
			states = append(states, state)
		}
		if len(states) > maxSites {
			return nil, nil, s.Errorf(code.PastLimit,
				"the sequence is over %d bases; keep only the sites that vary, as snp-sites does", maxSites)
		}
	}
	return states, nil, nil
}

// alignment keeps each sequence as its differences from the first, so that constant sites cost no bits.
type alignment struct {
	first []byte
	// differences has a row for each sequence, and a column for each state that differs from the first's.
	differences bitmat.Matrix
	// columns has, for each site and state, its column in differences counting from 1, or 0 if it has none.
	columns [][stateCount]int32
}

func (a *alignment) add(states []byte) {
	const bitsPerWord = 64
	row := bitmat.NewRow(a.differences.Width)
	for site, state := range states {
		if state == a.first[site] {
			continue
		}
		column := &a.columns[site][state]
		if *column == 0 {
			a.differences.Width++
			*column = int32(a.differences.Width)
			if a.differences.Width > bitsPerWord*len(row) {
				row = append(row, 0)
			}
		}
		row.Set(int(*column - 1))
	}
	a.differences.Rows = append(a.differences.Rows, row)
}

// takeAlignment makes a feature of each state at each site, apart from its commonest base. It uses up the alignment.
func (f *File) takeAlignment(a *alignment) {
	strains := len(f.Strains)
	byColumn := a.differences.Transposed()
	a.differences = bitmat.Matrix{} // to free its memory
	f.Entries = len(a.first)
	f.Bits.Width = strains
	f.commonest = a.first // which is right for the constant sites, and is corrected below for the others
	missing := 0
	for site, columns := range a.columns {
		if columns == [stateCount]int32{} {
			continue
		}
		carriers := make([]bitmat.Row, stateCount)
		differing := bitmat.NewRow(strains)
		for state, column := range columns {
			if column > 0 {
				carriers[state] = byColumn.Rows[column-1]
				differing.Add(carriers[state])
			}
		}
		carriers[a.first[site]] = differing.Complement(strains)
		f.addSite(site, carriers)
		missing += carriers[noBase].Count()
	}
	f.noteMissingCalls(missing)
}

// addSite takes the strains that have each state, which are nil for a state that none has.
func (f *File) addSite(site int, carriers []bitmat.Row) {
	counts := slice.Map(carriers, bitmat.Row.Count)
	commonest := slices.Index(counts, slices.Max(counts[:noBase]))
	f.commonest[site] = byte(commonest)
	f.Calls += len(f.Strains) - counts[commonest] - counts[noBase]
	for state, row := range carriers {
		if row != nil && state != commonest {
			f.add(Feature{Name: stateName(site, byte(state))}, row)
		}
	}
}

// CommonestAt takes the name of a state at a site. It returns the name of this alignment's commonest base there,
// which is not among its features, and the names of all the site's states. They are empty if it has no such site.
func (f *File) CommonestAt(name string) (commonest string, states []string) {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(SiteOf(name), SitePrefix), ":"))
	if err != nil || number < 1 || number > len(f.commonest) {
		return "", nil
	}
	site := number - 1
	for state := range stateCount {
		states = append(states, stateName(site, state))
	}
	return states[f.commonest[site]], states
}
