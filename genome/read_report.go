package genome

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/bitmat"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/table"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	extensions = regexp.MustCompile(`(?i)(\.(fna|fa|fas|fasta|faa|gbk|gb|gbff|gff3?|bam|vcf|tsv|tab|csv|txt|out|xlsx|gz))+$`)
	toolWords  = regexp.MustCompile(`(?i)((^|[-_.])(amrfinder(plus)?|amr|rgi|card|abricate|ariba|report|results?|out|output|contigs|scaffolds|assembly))+$`)
)

// strainOfPath returns the strain that a file is named after, such as S1 for amr/S1_rgi.txt or S1/report.tsv.
// A name without a file's extension stays as it is.
func strainOfPath(name string) string {
	if !extensions.MatchString(name) {
		return name
	}
	folder, file := path.Split(strings.ReplaceAll(name, `\`, "/"))
	file = extensions.ReplaceAllString(file, "")
	for _, part := range []string{file, path.Base(folder)} {
		if strain := toolWords.ReplaceAllString(part, ""); strings.Trim(strain, "./") != "" {
			return strain
		}
	}
	return file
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
	strainOf, strains := stats.Codes(slices.Concat(h.strains, more))
	geneOf, genes := stats.Codes(h.genes)
	if int64(len(strains))*int64(len(genes)) > MaxCalls {
		return fmt.Errorf("%s: strains times genes exceed the limit of %d; leave some out", g.File, int64(MaxCalls))
	}
	g.Strains, g.Entries, g.bits = strains, len(genes), bitmat.New(len(genes), len(strains))
	g.Features = stats.Map(genes, func(name string) Feature { return Feature{name, h.annotations[name]} })
	for i, gene := range geneOf {
		g.bits.Rows[gene].Set(strainOf[i])
	}
	for _, row := range g.bits.Rows {
		g.Calls += row.Count()
	}
	return nil
}

// reportReader reads a table with a row for each hit.
func (g *Genotypes) reportReader(format Format, keys []string, gene int) func(*table.Stream) error {
	column := func(names ...string) int {
		return slices.IndexFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	strain := slices.IndexFunc(keys, func(key string) bool {
		return strainWord.MatchString(key) && key != "accession" || key == "name" || key == "file" || key == "filename"
	})
	about, cutOff := column("product", "elementname", "sequencename", "amrgenefamily"), column("cutoff")
	return func(s *table.Stream) error {
		if g.Format = format; strain < 0 {
			g.namesake = strainOfPath(s.Name + ".txt")
		}
		h := hits{annotations: map[string]string{}}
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
			case len(cells) <= max(gene+1, strain, about, cutOff) || cells[gene] == "":
				return s.Errorf("this row is cut short, or names no gene; write the report again")
			case text.Key(cells[gene]) == keys[gene] && strain < 0:
				return s.Errorf("a second report starts here, and no column names the strains; give each genome's own file")
			case text.Key(cells[gene]) == keys[gene]:
				continue
			case len(strains) > MaxFeatures:
				return checkSize(s, len(strains), 1)
			}
			strains = append(strains, g.namesake+strainOfPath(cell(strain)))
			if cell(cutOff) == "Loose" {
				g.Notes.Addf(curve.Skipped, "Hits that RGI calls Loose.")
			} else {
				h.add(strains[len(strains)-1], Feature{cell(gene), cell(about)})
			}
		}
		if len(strains) == 0 && strain >= 0 {
			g.namesake = strainOfPath(s.Name + ".txt")
		}
		return h.into(g, strains)
	}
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
		if twin, taken := files[g.namesake]; taken {
			return nil, fmt.Errorf("%s and %s are both taken to be of strain %q; name each report after its strain", twin, g.File, g.namesake)
		} else if g.namesake != "" {
			files[g.namesake], strains = g.File, append(strains, g.namesake)
		}
		strains = append(strains, g.Strains...)
		whole.Notes.Add(g.Notes...)
		for f, row := range g.bits.Rows {
			for strain := range row.Members() {
				h.add(g.Strains[strain], g.Features[f])
			}
		}
	}
	return whole, h.into(whole, strains)
}
