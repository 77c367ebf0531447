package genome

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// lookup finds a model's features in new genotypes of some strains.
type lookup struct {
	strains []string
	// standIns has the file that best suits each of the model's sources.
	standIns []standIn
	// genes has each strain's hits.
	genes [][]reportedGene
}

func (m *Model) newLookup(given []*Genotypes, notes *curve.Notes) (*lookup, error) {
	isMarker := map[string]bool{}
	for _, marker := range m.parts.Markers {
		isMarker[marker.Name] = true
	}
	clue := genotype.Clue{Knows: func(name string) bool { return isMarker[name] }, OfFeatures: true}
	files, err := prepare(given, clue, notes)
	if err != nil {
		return nil, err
	}
	vocabulary := genotype.NewVocabulary(m.parts.Naming, m.learntNames())
	for i, file := range files {
		files[i] = vocabulary.Translate(file, notes)
	}
	strains, err := sharedStrains(files, notes)
	if err != nil {
		return nil, err
	}
	l := &lookup{strains: strains, genes: make([][]reportedGene, len(strains))}
	catalogues := slice.Map(files, func(file *genotype.File) *catalogue { return newCatalogue(file, strains) })
	for from := range m.parts.Sources {
		best := l.bestStandIn(m, from, catalogues)
		if err := l.checkStandIn(m, from, best); err != nil {
			return nil, err
		}
		l.standIns = append(l.standIns, best)
		l.addReportedGenes(best, notes)
	}
	return l, nil
}

// learntNames returns those of the model's markers and features, some of them twice.
func (m *Model) learntNames() []string {
	labels := slices.Clone(m.parts.Markers)
	for _, pattern := range m.parts.Features {
		labels = append(labels, pattern.Labels...)
	}
	return slice.Map(labels, func(l label) string { return l.Name })
}

// sharedStrains returns the strains that are in every file, in the first one's order.
func sharedStrains(files []*genotype.File, notes *curve.Notes) ([]string, error) {
	strains := files[0].Strains
	for _, file := range files[1:] {
		places := strainname.Match(strains, file.Strains)
		misses := slices.Concat(
			strainname.Misses(strains, file.Strains, places),
			strainname.Misses(file.Strains, strains, strainname.Match(file.Strains, strains)),
		)
		kept := slice.Keep(slice.Indices(len(strains)), func(strain int) bool { return places[strain] >= 0 })
		if len(kept) == 0 {
			return nil, curve.Errorf(code.UnmatchedStrains, "no strain is in every file (%s); "+
				"give other features of the same strains, and predict different strains in separate runs",
				strainname.Describe(misses))
		}
		if len(misses) > 0 {
			notes.Warnf(code.UnmatchedStrains, "%s are not in every file, and are left out: %s.",
				text.Count(len(misses), "strain"), strainname.Describe(misses))
		}
		strains = slice.Pick(strains, kept)
	}
	return strains, nil
}

// markersFrom returns the places of the markers that are from one source.
func (m *Model) markersFrom(from int) []int {
	markers := m.parts.Markers
	return slice.Keep(slice.Indices(len(markers)), func(k int) bool { return markers[k].Source == from })
}

// sourceServedBy returns the first source that a catalogue stands in for so far, or -1.
func (l *lookup) sourceServedBy(c *catalogue) int {
	return slices.IndexFunc(l.standIns, func(s standIn) bool { return s.catalogue == c })
}

// bestStandIn returns the file that lists the most of a source's markers and, of equals, the first that is free.
func (l *lookup) bestStandIn(m *Model, from int, catalogues []*catalogue) standIn {
	// This is less than one marker, so that it only breaks ties.
	const freeBonus = 0.5
	markers := m.markersFrom(from)
	candidates := make([]standIn, len(catalogues))
	merits := make([]float64, len(catalogues))
	for i, c := range catalogues {
		candidates[i] = m.newStandIn(c, m.parts.Sources[from], markers)
		for _, marker := range markers {
			if candidates[i].carriers(m.parts.Markers[marker].Name) != nil {
				merits[i]++
			}
		}
		if l.sourceServedBy(c) < 0 {
			merits[i] += freeBonus
		}
	}
	return candidates[floats.MaxIdx(merits)]
}

// checkStandIn refuses a file whose names cannot mean what those of a source did.
func (l *lookup) checkStandIn(m *Model, from int, s standIn) error {
	if other := l.sourceServedBy(s.catalogue); other >= 0 && m.sourcesShareNames(from, other) {
		return curve.Errorf(code.IncomparableGenotypes, "the model learnt from %d files that share names, "+
			"and %s cannot stand for two of them; give one for each, in the same order",
			len(m.parts.Sources), s.file.Name)
	}
	if s.pairsAlignments() && s.file.Entries != s.source.Entries {
		return curve.Errorf(code.IncomparableGenotypes,
			"%s has %d columns, and the model's alignment had %d, so they are not the same sites; "+
				"align the new genomes with the old and train again, or use a VCF, which holds positions",
			s.file.Name, s.file.Entries, s.source.Entries)
	}
	return nil
}

func (m *Model) sourcesShareNames(a, b int) bool {
	inA := map[string]bool{}
	for _, marker := range m.markersFrom(a) {
		inA[m.parts.Markers[marker].Name] = true
	}
	return slices.ContainsFunc(m.markersFrom(b), func(marker int) bool { return inA[m.parts.Markers[marker].Name] })
}

func (l *lookup) addReportedGenes(s standIn, notes *curve.Notes) {
	if !s.complete {
		return
	}
	genes := s.unseenGenes()
	isUnseen := slice.SetOf(genes)
	for row, hit := range s.file.Features {
		gene := reportedGene{name: hit.Name, isUnseen: isUnseen[hit.Name]}
		gene.classes, gene.isClassified = s.file.Classes[s.file.GeneOf(hit.Name)]
		for strain := range s.calls.Rows[row].Members() {
			l.genes[strain] = append(l.genes[strain], gene)
		}
	}
	if len(genes) > 0 {
		use := "ignores them even if they are alleles of one that it knows"
		if len(s.source.Pools) > 0 {
			use = "can go only by the class that the file gives each"
		}
		notes.Warnf(code.UnseenGenes, "The model never saw these genes of %s, and %s: %s.",
			s.file.Name, use, text.List(genes))
	}
}

// carriers returns the strains that have a feature, or nil if the files do not say.
func (l *lookup) carriers(feature label) bitmat.Row {
	return l.standIns[feature.Source].carriers(feature.Name)
}

// uncalled returns the strains that have no call at an allele's site. It is nil if the model knows that state.
func (l *lookup) uncalled(feature label) bitmat.Row {
	s := l.standIns[feature.Source]
	if !s.file.Format.HasSites() || feature.Patchy || genotype.IsMissing(feature.Name) {
		return nil
	}
	return s.carriers(genotype.MissingAt(feature.Name))
}

// nameOfLacking returns the name of a pattern's first feature that the files lack, or else of its first.
func (l *lookup) nameOfLacking(p storedPattern) string {
	for _, feature := range p.Labels {
		if l.carriers(feature) == nil {
			return feature.Name
		}
	}
	return p.Labels[0].Name
}

// vote decides which strains have a pattern, by a vote of its features that are listed and called. A tie goes as in
// most training strains. The pattern is in doubt in a strain if none of them votes, or if many dissent: the model
// never saw them apart, so it cannot tell which of them matter.
func (l *lookup) vote(p storedPattern) (carriers, inDoubt bitmat.Row) {
	const (
		// One dissenter in so many voters makes a doubt.
		dissentOneIn = 4
		half         = 0.5
	)
	strains := len(l.strains)
	listed := 0
	present := make([]int, strains)
	uncalled := make([]int, strains)
	for _, feature := range p.Labels {
		row := l.carriers(feature)
		if row == nil {
			continue
		}
		listed++
		for strain := range row.Members() {
			present[strain]++
		}
		for strain := range l.uncalled(feature).Members() {
			uncalled[strain]++
		}
	}
	carriers, inDoubt = bitmat.NewRow(strains), bitmat.NewRow(strains)
	for strain, ayes := range present {
		voters := listed - uncalled[strain]
		noes := voters - ayes
		if ayes > noes || ayes == noes && p.Frequency > half {
			carriers.Set(strain)
		}
		if dissentOneIn*min(ayes, noes) >= voters {
			inDoubt.Set(strain)
		}
	}
	return carriers, inDoubt
}
