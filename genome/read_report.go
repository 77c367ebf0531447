package genome

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	extensions = regexp.MustCompile(`(?i)(\.(fna|fa|fas|fasta|faa|gbk|gb|gbff|gff3?|bam|vcf|tsv|tab|csv|txt|out|xlsx|gz))+$`)
	toolWords  = regexp.MustCompile(`(?i)((^|[-_.])(amrfinder(plus)?|amr|rgi|card|abricate|ariba|report|results?|out|output|contigs|scaffolds|assembly|spades|shovill|skesa|unicycler|flye))+$`)
)

// strainOfPath returns the strain that a file is named after, such as S1 for amr/S1_rgi.txt or S1/report.tsv.
// A name without a file's extension stays as it is.
func strainOfPath(name string) string {
	if !extensions.MatchString(name) {
		return name
	}
	parts := strings.Split(strings.ReplaceAll(extensions.ReplaceAllString(name, ""), `\`, "/"), "/")
	for _, part := range slices.Backward(parts) {
		if strain := toolWords.ReplaceAllString(part, ""); strings.Trim(strain, ".") != "" {
			return strain
		}
	}
	return parts[len(parts)-1]
}

// hits collects which strains have which genes.
type hits struct {
	strains, genes []string
	annotations    map[string]string
}

func (h *hits) add(strain string, gene Feature) {
	h.strains, h.genes = append(h.strains, strain), append(h.genes, gene.Name)
	if h.annotations[gene.Name] == "" {
		h.annotations[gene.Name] = gene.Annotation
	}
}

// into fills the genotypes, whose strains are those with hits and some more.
func (h *hits) into(g *Genotypes, more []string) error {
	strainOf, strains := slice.Codes(slices.Concat(h.strains, more))
	geneOf, genes := slice.Codes(h.genes)
	if int64(len(strains))*int64(len(genes)) > MaxCalls {
		return fmt.Errorf("%s: strains times genes exceed the limit of %d; leave some out", g.File, int64(MaxCalls))
	}
	g.Strains, g.Entries, g.bits = strains, len(genes), bitmat.New(len(genes), len(strains))
	g.Features = slice.Map(genes, func(name string) Feature { return Feature{name, h.annotations[name]} })
	for i, gene := range geneOf {
		g.bits.Rows[gene].Set(strainOf[i])
	}
	for _, row := range g.bits.Rows {
		g.Calls += row.Count()
	}
	return nil
}

// report is the columns of a table with a row for each hit, of which any but the gene's may be -1.
type report struct {
	keys                                  []string
	gene, strain, about, cutOff, database int
}

func (g *Genotypes) reportReader(format Format, keys []string, gene int) func(*table.Stream) error {
	column := func(names ...string) int {
		return slices.IndexFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	strain := slices.IndexFunc(keys, func(key string) bool {
		return strainWord.MatchString(key) && key != "accession" || key == "name" || key == "file" || key == "filename"
	})
	g.Format = format
	r := report{keys, gene, strain, column("product", "elementname", "sequencename", "amrgenefamily"), column("cutoff"), column("database")}
	return func(s *table.Stream) error { return r.read(s, g) }
}

func (r report) read(s *table.Stream, g *Genotypes) error {
	h, files, namesake := hits{annotations: map[string]string{}}, map[string]string{}, strainOfPath(s.Name+".txt")
	var strains []string
	for line := s.Next(); line != nil; line = s.Next() {
		cells := s.Cells(line)
		cell := func(column int) string {
			if column < 0 {
				return ""
			}
			return strings.Clone(cells[column]) // or it would keep the whole line
		}
		switch {
		case len(trimmed(cells)) == 0:
			continue
		case len(cells) <= max(r.gene+1, r.strain, r.about, r.cutOff, r.database) || cells[r.gene] == "":
			return s.Errorf(code.Todo, "this row is cut short, or names no gene; write the report again")
		case text.Key(cells[r.gene]) == r.keys[r.gene] && len(strains) > 0 && isGeneric(files[strains[0]]):
			return s.Errorf(code.Todo, "a second report starts here, and no column names the strains; give each genome's own file")
		case text.Key(cells[r.gene]) == r.keys[r.gene]:
			continue
		case len(strains) > MaxFeatures:
			return checkSize(s, len(strains), 1)
		}
		strain := strainOfPath(cell(r.strain))
		if isGeneric(strain) {
			strain = namesake
		}
		if twin, seen := files[strain]; seen && twin != cell(r.strain) {
			return s.Errorf(code.Todo, "%s and %s are both taken to be of strain %q; name each genome's file after its strain", twin, cell(r.strain), strain)
		}
		files[strain], strains, g.databases = cell(r.strain), append(strains, strain), withName(g.databases, cell(r.database))
		if cell(r.cutOff) == "Loose" {
			g.Notes.Skipf(code.Todo, "Hits that RGI calls Loose.")
		} else {
			h.add(strain, Feature{cell(r.gene), cell(r.about)})
		}
	}
	if len(strains) == 0 {
		g.namesake = namesake
	}
	return h.into(g, strains)
}

// isGeneric reports whether a name, such as contigs.fa, tells no strain.
func isGeneric(name string) bool { return toolWords.ReplaceAllString(strainOfPath(name), "") == "" }

// withName adds a name to a sorted set, unless it is empty.
func withName(set []string, name string) []string {
	if i, found := slices.BinarySearch(set, name); !found && name != "" {
		return slices.Insert(set, i, name)
	}
	return set
}

// pooled makes one set of all the reports in each format. A report without hits stands for a strain that has none.
func pooled(sets []*Genotypes) ([]*Genotypes, error) {
	var all []*Genotypes
	reports := map[Format][]*Genotypes{}
	for _, g := range sets {
		if len(reports[g.Format]) == 0 {
			all = append(all, g)
		}
		if g.Format >= ABRicate {
			reports[g.Format] = append(reports[g.Format], g)
		}
	}
	for i, first := range all {
		if len(reports[first.Format]) > 0 {
			var err error
			if all[i], err = pool(reports[first.Format]); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

func pool(reports []*Genotypes) (*Genotypes, error) {
	whole, h, files := &Genotypes{File: reports[0].File, Format: reports[0].Format}, hits{annotations: map[string]string{}}, map[string]string{}
	if len(reports) > 1 {
		whole.File = text.Count(len(reports), whole.Format.String())
	}
	var strains []string
	for _, g := range reports {
		for _, strain := range curve.Levels(append([]string{g.namesake}, g.Strains...)) {
			key := strain + "\n" + strings.Join(g.databases, " ")
			if twin, taken := files[key]; taken && (g.namesake == "" || g.Format != ABRicate) { // without hits, it names no database
				return nil, fmt.Errorf("%s and %s are both taken to be of strain %q; name each genome and its report after its strain", twin, g.File, strain)
			}
			files[key], strains = g.File, append(strains, strain)
		}
		for _, database := range g.databases {
			whole.databases = withName(whole.databases, database)
		}
		whole.Notes.Add(g.Notes...)
		for f, row := range g.bits.Rows {
			for strain := range row.Members() {
				h.add(g.Strains[strain], g.Features[f])
			}
		}
	}
	return whole, h.into(whole, strains)
}
