package genotype

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// reportColumns are those of a table with a row for each hit. Any but the gene's may be -1.
type reportColumns struct {
	gene       int
	strain     int
	annotation int
	database   int
	// classes says what a gene resists. The next five say where it lies.
	classes int
	contig  int
	start   int
	end     int
	strand  int
	protein int
	// percentFound is how much of the gene's length a hit of ABRicate's or RGI's covers.
	percentFound int
	// method is AMRFinderPlus'.
	method int
	// The rest are RGI's.
	cutOff         int
	orf            int
	mutations      int
	otherMutations int
}

func findReportColumns(header []string, gene int) reportColumns {
	// The percent sign is all that tells ABRicate's %COVERAGE from its COVERAGE, which is a range of bases.
	keys := slice.Map(header, func(name string) string { return text.Key(strings.ReplaceAll(name, "%", "percent")) })
	namesStrains := func(key string) bool {
		// In a report, an accession is that of the gene's reference.
		return strainname.IsHeader(key) && key != "accession" || key == "name" || key == "file" || key == "filename"
	}
	return reportColumns{
		gene:           gene,
		strain:         slices.IndexFunc(keys, namesStrains),
		annotation:     columnOf(keys, "product", "elementname", "sequencename", "amrgenefamily"),
		database:       columnOf(keys, "database"),
		classes:        columnOf(keys, "subclass", "drugclass", "resistance"),
		contig:         columnOf(keys, "contigid", "contig", "sequence"),
		start:          columnOf(keys, "start"),
		end:            columnOf(keys, "stop", "end"),
		strand:         columnOf(keys, "strand", "orientation"),
		protein:        columnOf(keys, "proteinid", "proteinidentifier"),
		percentFound:   columnOf(keys, "percentcoverage", "percentagelengthofreferencesequence"),
		method:         columnOf(keys, "method"),
		cutOff:         columnOf(keys, "cutoff"),
		orf:            columnOf(keys, "orfid"),
		mutations:      columnOf(keys, "snpsinbesthitaro", "snp"),
		otherMutations: columnOf(keys, "othersnps"),
	}
}

// aboutHit returns the columns that describe a hit, and not its genome.
func (c reportColumns) aboutHit() []int {
	return []int{c.gene, c.annotation, c.percentFound, c.method, c.cutOff, c.orf, c.mutations, c.otherMutations}
}

// reachesAll reports whether a row has all the columns. A cell must follow the gene, whose name could otherwise be
// cut short.
func (c reportColumns) reachesAll(cells []string) bool {
	return max(c.gene+1, c.strain, c.database, slices.Max(c.aboutHit())) < len(cells)
}

// holdHit reports whether a row has all the columns, and a gene.
func (c reportColumns) holdHit(cells []string) bool {
	return c.reachesAll(cells) && cells[c.gene] != ""
}

// nameGenomeWithoutHits reports whether a row has a genome's name and nothing of a hit. A row that has all the columns
// may say more of the genome, such as its species. In a shorter one, more would be the start of a hit that was cut off.
func (c reportColumns) nameGenomeWithoutHits(cells []string) bool {
	isFilled := func(column int) bool { return !table.Missing(cellAt(cells, column)) }
	isRemark := strings.HasPrefix(cells[0], "#")
	if isRemark || !isFilled(c.strain) || slices.ContainsFunc(c.aboutHit(), isFilled) {
		return false
	}
	isSentence := len(cells) == 1 && strings.Contains(cells[0], " ") // A caller's log can end up in its report.
	return c.reachesAll(cells) || (slice.Count(slice.Indices(len(cells)), isFilled) == 1 && !isSentence)
}

// cellAt returns a copy of a cell, which does not keep the whole line in memory. It is empty for a column of -1, and
// for one past the row's end.
func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return strings.Clone(cells[column])
}
