package genome

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	strainWord  = regexp.MustCompile(`^(clinical|bacterial)?(strain|isolate|sample|genome|clone|assembly|taxon|accession)s?(id|name|no|number)?$`)
	plateWord   = regexp.MustCompile(`^(time|well)`)
	featureWord = regexp.MustCompile(`^(gene|feature|variant|snp|locus|allele|unitig|kmer|pattern|orthogroup|family|genefamily)s?(id|name)?$`)
)

func trimmed(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// readTable looks among the first lines for a header that it knows, or that has calls under it.
func (g *Genotypes) readTable(s *table.Stream, line []byte) error {
	const searched = 50
	var above, first []string
	var rows [][]byte // under the row above, and without a call so far
	for tried := 0; line != nil && tried < searched; line, tried = s.Next(), tried+1 {
		all := s.Cells(line)
		cells := trimmed(all)
		if len(cells) == 0 || len(cells) == 1 && (above == nil || len(all) < len(above)) {
			continue
		}
		if first == nil {
			first = cells
		}
		var counts [unreadable + 1]int
		for _, cell := range cells[1:] {
			counts[callOf(cell)]++
		}
		legible, fits := len(cells)-1-counts[unreadable]-counts[uncalled], above != nil && len(cells) <= len(above)+1 && !plateWord.MatchString(text.Key(above[0]))
		switch rows = append(rows, slices.Clone(line)); {
		case fits && legible >= max(1, counts[unreadable]):
			return g.readPlain(s, above, rows, len(cells))
		case above != nil && legible+counts[unreadable] == 0:
			continue
		}
		if read := g.recognise(cells); read != nil {
			return read(s)
		}
		above, rows = cells, nil
	}
	return fmt.Errorf("%s: %w (its first row is: %s); give the output of Roary, Panaroo, ARIBA, ABRicate, AMRFinderPlus or RGI, a VCF, an alignment, or a table of 0 and 1 with names above and on the left",
		s.Name, ErrNotGenotypes, text.List(slice.Map(first, text.Short)))
}

// recognise returns the reader of a program's table, or nil.
func (g *Genotypes) recognise(header []string) func(*table.Stream) error {
	keys := slice.Map(header[:min(len(header), 100)], text.Key)
	switch gene := slices.IndexFunc(keys, func(k string) bool { return k == "elementsymbol" || k == "genesymbol" }); {
	case keys[0] == "gene" && slices.Contains(keys[:min(len(keys), 3)], "annotation"):
		return func(s *table.Stream) error { return g.readPangenome(s, header, keys) }
	case keys[0] == "file" && keys[1] == "numfound":
		g.Format = ABRicateSummary
		return func(s *table.Stream) error { return g.readSummary(s, header, 2, listed) }
	case keys[0] == "name" && slices.ContainsFunc(header, func(h string) bool { return strings.HasSuffix(h, ".match") || strings.HasSuffix(h, ".assembled") }):
		g.Format = ARIBA
		return func(s *table.Stream) error { return g.readSummary(s, header, 1, aribaCall) }
	case keys[0] == "file" && slices.Contains(keys, "gene"):
		return g.reportReader(ABRicate, keys, slices.Index(keys, "gene"))
	case slices.Contains(keys, "besthitaro"):
		return g.reportReader(RGI, keys, slices.Index(keys, "besthitaro"))
	case gene >= 0 && slices.Contains(keys, "subclass"):
		return g.reportReader(AMRFinderPlus, keys, gene)
	}
	return nil
}

// take makes the grid's rows the features.
func (g *Genotypes) take(t *grid) {
	g.Strains, g.Features, g.bits, g.Entries, g.Calls = t.header[t.labels:], namedFeatures(t.names), t.bits, len(t.names), t.counts[present]+t.counts[several]
	g.Counts = t.counts[several] > 0
	for c, rule := range [...]string{uncalled: "empty or missing, and read as absent", several: "above 1, and read as present", partly: "mixed or not unique, and read as present"} {
		if rule != "" && t.counts[c] > 0 {
			g.Notes.Warnf(code.Todo, "%s: %d of its cells are %s.", g.File, t.counts[c], rule)
		}
	}
}

func (g *Genotypes) readPangenome(s *table.Stream, header, keys []string) error {
	described := strings.Fields("gene nonuniquegenename annotation noisolates nosequences avgsequencesperisolate genomefragment orderwithinfragment " +
		"accessoryfragment accessoryorderwithfragment qc mingroupsizenuc maxgroupsizenuc avggroupsizenuc inference")
	t := &grid{header: header, read: listed, annotation: slices.Index(keys, "annotation")}
	for t.labels < len(keys) && slices.Contains(described, keys[t.labels]) {
		t.labels++
	}
	if g.Format = Roary; t.labels <= 3 {
		g.Format = Panaroo
	}
	if t.annotation >= t.labels {
		return s.Errorf(code.Todo, "column %d (%s) is neither Roary's nor a strain's; remove it", t.labels+1, text.Short(header[t.labels]))
	}
	if err := t.fill(s); err != nil {
		return err
	}
	g.take(t)
	for i, annotation := range t.annotations {
		g.Features[i].Annotation = annotation
	}
	return nil
}

func (g *Genotypes) readSummary(s *table.Stream, header []string, labels int, read func(string) call) error {
	measures := func(column string) bool {
		return g.Format == ARIBA && slices.ContainsFunc([]string{".ref_seq", ".pct_id", ".ctg_cov", ".%"}, func(end string) bool { return strings.HasSuffix(column, end) })
	}
	t := &grid{header: header, labels: labels, read: read, ignored: measures}
	if err := t.fill(s); err != nil {
		return err
	}
	g.take(t)
	*g = *g.turned()
	kept := slices.DeleteFunc(slice.Indices(len(g.Features)), func(f int) bool { return measures(g.Features[f].Name) })
	g.Strains, g.Features, g.bits = slice.Map(g.Strains, strainOfPath), slice.Pick(g.Features, kept), g.bits.Take(kept)
	return nil
}

// readPlain starts with some rows, the last of which has so many cells.
func (g *Genotypes) readPlain(s *table.Stream, header []string, rows [][]byte, cells int) error {
	const fewColumns, fewRows = 20, 3
	if len(header) > 3 && !slices.ContainsFunc(header[1:], func(cell string) bool { return callOf(cell) > uncalled }) {
		return s.Errorf(code.Todo, "no header is above these calls, so %w; add a row that names the columns", ErrNotGenotypes)
	}
	if cells > len(header) { // as R writes it
		header = append([]string{""}, header...)
	}
	t := &grid{header: header, labels: 1, read: callOf}
	if err := t.fill(s, rows...); err != nil && (len(t.names) < fewRows || t.counts[several] > 0) {
		return fmt.Errorf("%w. As it is, %w", err, ErrNotGenotypes)
	} else if err != nil {
		return err
	}
	g.take(t)
	corner := text.Key(header[0])
	switch {
	case featureWord.MatchString(corner):
		if s.Separator() == '\t' {
			g.Format = Rtab
		}
	case strainWord.MatchString(corner):
		*g = *g.turned()
	default:
		if g.guessed = true; len(g.Strains) < fewColumns || len(g.Strains) > len(g.Features) {
			*g = *g.turned()
		}
		if slices.Contains(header[1:], "") {
			return fmt.Errorf("%s: column %d has no name; give it one, or remove it", s.Name, slices.Index(header[1:], "")+2)
		}
	}
	return nil
}
