package genome

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/bitmat"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

// catalogue finds features by name in new genotypes.
type catalogue struct {
	*Genotypes
	// bits has a column for each strain that is to be predicted.
	bits  bitmat.Matrix
	rows  map[string]int
	sites map[string]bool
}

func newCatalogue(g *Genotypes, places []int) *catalogue {
	c := &catalogue{g, g.bits.TakeColumns(places), make(map[string]int, len(g.Features)), map[string]bool{}}
	for row, f := range g.Features {
		if c.rows[f.Name] = row; g.Format == VCF {
			c.sites[siteOf(f.Name)] = true
		}
	}
	return c
}

// find returns who has a feature that was read from a source, or nil if the file does not say. It does say of
// a gene that the same program did not report, and of an allele at a site that it holds.
func (c *catalogue) find(name string, from source) bitmat.Row {
	if row, found := c.rows[name]; found {
		return c.bits.Rows[row]
	}
	nobody := bitmat.NewRow(c.bits.Width)
	switch {
	case from.hitsListed, c.sites[siteOf(name)]:
		return nobody
	case c.Format != Alignment || from.Format != Alignment:
		return nil
	}
	site, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(siteOf(name), sitePrefix), ":"))
	if err != nil || site < 1 || site > len(c.commonest) {
		return nil
	}
	if name != baseName(site-1, c.commonest[site-1]) {
		return nobody
	}
	others := nobody
	for state := range noBase + 1 {
		if row, found := c.rows[baseName(site-1, state)]; found {
			others.Add(c.bits.Rows[row])
		}
	}
	return others.Complement(c.bits.Width)
}

// program is one for both of ABRicate's formats.
func (f Format) program() Format {
	if f == ABRicateSummary {
		return ABRicate
	}
	return f
}

// library is new genotypes of some strains, with the file that best suits each of a model's sources.
type library struct {
	strains []string
	sources []source
	suited  []*catalogue
}

func (m *Model) newLibrary(files []*Genotypes, notes *curve.Notes) (*library, error) {
	known := map[string]bool{}
	for _, l := range m.parts.Markers {
		known[l.Name] = true
	}
	sets, err := prepare(files, func(name string) bool { return known[name] }, true, notes)
	if err != nil {
		return nil, err
	}
	l := &library{strains: sets[0].Strains, sources: slices.Clone(m.parts.Sources)}
	for _, g := range sets[1:] {
		places := match(l.strains, g.Strains)
		lost := append(unmatched(l.strains, g.Strains, places, "", ""), unmatched(g.Strains, l.strains, match(g.Strains, l.strains), "", "")...)
		if l.strains = stats.Pick(l.strains, stats.Keep(stats.Indices(len(places)), func(i int) bool { return places[i] >= 0 })); len(l.strains) == 0 {
			return nil, fmt.Errorf("no strain is in every file (%s); give other features of the same strains, and predict different strains in separate runs", describe(lost))
		} else if len(lost) > 0 {
			notes.Addf(curve.Warning, "%s are not in every file, and are left out: %s.", text.Count(len(lost), "strain"), describe(lost))
		}
	}
	catalogues := stats.Map(sets, func(g *Genotypes) *catalogue { return newCatalogue(g, match(l.strains, g.Strains)) })
	for s, from := range l.sources {
		own := stats.Keep(stats.Indices(len(m.parts.Markers)), func(k int) bool { return m.parts.Markers[k].Source == s })
		found := stats.Map(catalogues, func(c *catalogue) int {
			from.hitsListed = m.listsHits(c, from, own)
			return len(stats.Keep(own, func(k int) bool { return c.find(m.parts.Markers[k].Name, from) != nil }))
		})
		c := catalogues[slices.Index(found, slices.Max(found))]
		l.sources[s].hitsListed = m.listsHits(c, from, own)
		if l.suited = append(l.suited, c); from.Format == Alignment && c.Format == Alignment && c.Entries != from.Entries {
			return nil, fmt.Errorf("%s has %d columns, and the model's alignment had %d, so they are not the same sites; align the new genomes with the old and train again, or use a VCF, which holds positions", c.File, c.Entries, from.Entries)
		}
	}
	return l, nil
}

// listsHits reports whether a gene that a file does not list can be taken as absent. The file must be from the
// same program as a source, and list most of those of its markers that so many genomes would surely have.
func (m *Model) listsHits(c *catalogue, from source, markers []int) bool {
	sure := stats.Keep(markers, func(k int) bool {
		return math.Pow(1-float64(m.markers.Rows[k].Count())/float64(m.markers.Width), float64(c.bits.Width)) < 0.02
	})
	unlisted := stats.Keep(sure, func(k int) bool { _, listed := c.rows[m.parts.Markers[k].Name]; return !listed })
	return c.Format.listsHits() && c.Format.program() == from.Format.program() && len(unlisted) <= 1+len(sure)/5
}

func (l *library) find(feature label) bitmat.Row {
	return l.suited[feature.Source].find(feature.Name, l.sources[feature.Source])
}

// vote returns who has most of a pattern's features, or nil if the files list none. A tie counts as present.
func (l *library) vote(p pattern) bitmat.Row {
	rows := stats.Keep(stats.Map(p.Labels, l.find), func(row bitmat.Row) bool { return row != nil })
	if len(rows) == 0 {
		return nil
	}
	votes := make([]int, len(l.strains))
	for _, row := range rows {
		for i := range row.Members() {
			votes[i]++
		}
	}
	return bitmat.Of(len(votes), stats.Keep(stats.Indices(len(votes)), func(i int) bool { return 2*votes[i] >= len(rows) }))
}
