package genome

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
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
			c.sites[siteOf(f.Name)+missingName[:1]], c.sites[anchored(f.Name)] = true, true
		}
	}
	return c
}

// anchored returns a variant's site and the first base of its reference, which another reference would not share.
func anchored(name string) string { return name[:min(len(name), len(siteOf(name))+1)] }

// shelf is a catalogue as it serves one of a model's sources.
type shelf struct {
	*catalogue
	from source
	// complete is set if it lists every gene that was found.
	complete bool
}

// find returns who has a feature, or nil if the file does not say. It does say of a gene that the same program
// did not report, and of an allele at a site that it holds.
func (c shelf) find(name string) bitmat.Row {
	if row, found := c.rows[name]; found {
		return c.bits.Rows[row]
	}
	nobody := bitmat.NewRow(c.bits.Width)
	switch {
	case c.complete, c.sites[anchored(name)]:
		return nobody
	case c.Format != Alignment || c.from.Format != Alignment:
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

// unseen returns the hits that no training strain had.
func (c shelf) unseen() []string {
	seen := map[string]bool{}
	for _, name := range c.from.Seen {
		seen[name] = true
	}
	return slice.Keep(featureNames(c.Features), func(name string) bool { return c.complete && !seen[name] && c.find(name).Count() > 0 })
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
	shelves []shelf
	// unseen has the strains with a hit that no training strain had.
	unseen bitmat.Row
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
	l := &library{strains: sets[0].Strains}
	for _, g := range sets[1:] {
		places := match(l.strains, g.Strains)
		lost := append(unmatched(l.strains, g.Strains, places, "", ""), unmatched(g.Strains, l.strains, match(g.Strains, l.strains), "", "")...)
		if l.strains = slice.Pick(l.strains, slice.Keep(slice.Indices(len(places)), func(i int) bool { return places[i] >= 0 })); len(l.strains) == 0 {
			return nil, fmt.Errorf("no strain is in every file (%s); give other features of the same strains, and predict different strains in separate runs", describe(lost))
		} else if len(lost) > 0 {
			notes.Warnf(code.Todo, "%s are not in every file, and are left out: %s.", text.Count(len(lost), "strain"), describe(lost))
		}
	}
	catalogues := slice.Map(sets, func(g *Genotypes) *catalogue { return newCatalogue(g, match(l.strains, g.Strains)) })
	l.unseen = bitmat.NewRow(len(l.strains))
	for s := range m.parts.Sources {
		if err := l.shelve(m, s, catalogues); err != nil {
			return nil, err
		}
		if unseen := l.shelves[s].unseen(); len(unseen) > 0 {
			for _, gene := range unseen {
				l.unseen.Add(l.shelves[s].find(gene))
			}
			notes.Warnf(code.Todo, "The model never saw these genes of %s, and ignores them even if they are alleles of one that it knows: %s.", l.shelves[s].File, text.List(unseen))
		}
	}
	return l, nil
}

// shelve takes for a source the file that lists the most of its markers and, of equals, the first that is free.
func (l *library) shelve(m *Model, source int, catalogues []*catalogue) error {
	from, own := m.parts.Sources[source], slice.Keep(slice.Indices(len(m.parts.Markers)), func(k int) bool { return m.parts.Markers[k].Source == source })
	holder := func(c *catalogue) int {
		return slices.IndexFunc(l.shelves, func(s shelf) bool { return s.catalogue == c })
	}
	shelves := slice.Map(catalogues, func(c *catalogue) shelf { return shelf{c, from, m.listsHits(c, from, own)} })
	merits := slice.Map(shelves, func(s shelf) int {
		return 2*len(slice.Keep(own, func(k int) bool { return s.find(m.parts.Markers[k].Name) != nil })) - min(0, holder(s.catalogue))
	})
	best := shelves[slices.Index(merits, slices.Max(merits))]
	if other := holder(best.catalogue); other >= 0 {
		names := map[string]bool{}
		for _, marker := range m.parts.Markers {
			names[marker.Name] = names[marker.Name] || marker.Source == other
		}
		if slices.ContainsFunc(own, func(k int) bool { return names[m.parts.Markers[k].Name] }) {
			return fmt.Errorf("the model learnt from %d files that share names, and %s cannot stand for two of them; give one for each, in the same order", len(m.parts.Sources), best.File)
		}
	}
	if l.shelves = append(l.shelves, best); from.Format == Alignment && best.Format == Alignment && best.Entries != from.Entries {
		return fmt.Errorf("%s has %d columns, and the model's alignment had %d, so they are not the same sites; align the new genomes with the old and train again, or use a VCF, which holds positions", best.File, best.Entries, from.Entries)
	}
	return nil
}

// listsHits reports whether a gene that a file does not list can be taken as absent. The file must be from the
// same program and database as a source. So half of its hits must be of genes that were seen there, and it must
// list most of the markers that so many genomes would surely have.
func (m *Model) listsHits(c *catalogue, from source, markers []int) bool {
	if !c.Format.listsHits() || c.Format.program() != from.Format.program() ||
		len(from.Databases) > 0 && slices.ContainsFunc(c.databases, func(name string) bool { return !slices.Contains(from.Databases, name) }) {
		return false
	}
	familiar := 0
	for _, name := range from.Seen {
		if row, listed := c.rows[name]; listed {
			familiar += c.Genotypes.bits.Rows[row].Count()
		}
	}
	sure := slice.Keep(markers, func(k int) bool {
		return math.Pow(1-float64(m.markers.Rows[k].Count())/float64(m.markers.Width), float64(c.bits.Width)) < 0.02
	})
	unlisted := slice.Keep(sure, func(k int) bool { _, listed := c.rows[m.parts.Markers[k].Name]; return !listed })
	return 2*familiar >= c.Calls && len(unlisted) <= 1+len(sure)/5
}

func (l *library) find(feature label) bitmat.Row { return l.shelves[feature.Source].find(feature.Name) }

// uncalled returns the strains that have no call at an allele's site, unless the model knows that state.
func (l *library) uncalled(feature label) bitmat.Row {
	if s := l.shelves[feature.Source]; s.Format.hasSites() && !feature.Patchy && !lacksCall(feature.Name) {
		return s.find(siteOf(feature.Name) + missingName)
	}
	return nil
}

// reading is what the files say of a pattern.
type reading struct {
	// has is by a vote of the features that are listed, or else as in most training strains.
	has bitmat.Row
	// unknown has the strains with no call for any of them, or in which a quarter dissent: the model never saw
	// them apart, so it cannot tell which matter.
	unknown bitmat.Row
}

func (l *library) read(p pattern) reading {
	n := len(l.strains)
	present, listed, uncalled := make([]int, n), 0, make([]int, n)
	for _, feature := range p.Labels {
		if row := l.find(feature); row != nil {
			for i := range row.Members() {
				present[i]++
			}
			for i := range l.uncalled(feature).Members() {
				uncalled[i]++
			}
			listed++
		}
	}
	r := reading{bitmat.NewRow(n), bitmat.NewRow(n)}
	for i, votes := range present {
		called := listed - uncalled[i]
		if 2*votes > called || 2*votes == called && p.Frequency > 0.5 {
			r.has.Set(i)
		}
		if 4*min(votes, called-votes) >= called {
			r.unknown.Set(i)
		}
	}
	return r
}
