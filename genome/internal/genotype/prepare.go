package genotype

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Clue tells which way round a table is, if the table does not say.
type Clue struct {
	// Knows reports whether a name is familiar.
	Knows func(name string) bool
	// OfFeatures is set if the familiar names are those of features, and not of strains.
	OfFeatures bool
}

// Prepare makes one File of all the reports in each format, turns tables the right way round, and adds the files'
// notes to the given ones. It does not change the files.
func Prepare(files []*File, clue Clue, notes *curve.Notes) ([]*File, error) {
	if len(files) == 0 {
		return nil, curve.Errorf(code.MissingOption, "a file of genotypes is needed")
	}
	sets, err := poolByFormat(files)
	if err != nil {
		return nil, err
	}
	for i, set := range sets {
		sets[i], err = set.oriented(clue)
		if err != nil {
			return nil, err
		}
		notes.Add(sets[i].Notes...)
	}
	return sets, nil
}

// oriented settles which way round a table is, by the side that has the greater share of familiar names.
func (f *File) oriented(clue Clue) (*File, error) {
	const half = 0.5
	if !f.guessed {
		return f, nil
	}
	ofStrains := clue.familiarShare(f.Strains)
	ofFeatures := clue.familiarShare(f.FeatureNames())
	if ofStrains > half && ofFeatures > half {
		return nil, curve.Errorf(code.UnclearOrientation,
			"%s: its rows and its columns have the same kind of names, so either could be the strains; "+
				"write strain or gene in its top left cell, for what its rows are", f.Name)
	}
	settled := *f
	settled.Features = slices.Clone(f.Features)
	settled.Notes = slices.Clone(f.Notes)
	settled.guessed = false
	featuresAreFamiliar := ofFeatures > ofStrains
	if ofStrains != ofFeatures && featuresAreFamiliar != clue.OfFeatures {
		settled.transpose()
	}
	return &settled, settled.makeNamesUnique()
}

func (c Clue) familiarShare(names []string) float64 {
	return float64(slice.Count(names, c.Knows)) / float64(len(names))
}

// poolByFormat puts all the reports in each format in the place of the first.
func poolByFormat(files []*File) ([]*File, error) {
	var sets []*File
	reports := map[Format][]*File{}
	for _, f := range files {
		if len(reports[f.Format]) == 0 {
			sets = append(sets, f)
		}
		if f.Format.IsReport() {
			reports[f.Format] = append(reports[f.Format], f)
		}
	}
	for i, first := range sets {
		if !first.Format.IsReport() {
			continue
		}
		pooled, err := pool(reports[first.Format])
		if err != nil {
			return nil, err
		}
		sets[i] = pooled
	}
	return sets, nil
}

// pool joins reports of one format. A report without hits stands for a strain that has none.
func pool(reports []*File) (*File, error) {
	strains, err := reportedStrains(reports)
	if err != nil {
		return nil, err
	}
	whole := &File{Name: reports[0].Name, Format: reports[0].Format}
	if len(reports) > 1 {
		whole.Name = text.Count(len(reports), whole.Format.String())
	}
	found := newHits()
	for _, report := range reports {
		for _, database := range report.Databases {
			whole.addDatabase(database)
		}
		whole.Notes.Add(report.Notes...)
		whole.Places = append(whole.Places, report.Places...)
		for gene, classes := range report.Classes {
			whole.setClasses(gene, classes)
		}
		found.addReport(report)
	}
	return whole, whole.takeHits(found, strains)
}

// reportedStrains returns the strains of all the reports. Two reports may be of one strain only if they are from
// different databases.
func reportedStrains(reports []*File) ([]string, error) {
	var strains []string
	reportOf := map[string]string{}
	for _, report := range reports {
		// Without hits, ABRicate names no database, so two such reports may well be from different ones.
		mayRepeat := report.Format == ABRicate && report.namesake != ""
		for _, strain := range curve.Levels(append([]string{report.namesake}, report.Strains...)) {
			key := strain + "\n" + strings.Join(report.Databases, " ")
			if other, taken := reportOf[key]; taken && !mayRepeat {
				return nil, curve.Errorf(code.RepeatedStrain,
					"%s and %s are both taken to be of strain %q; name each genome and its report after its strain",
					other, report.Name, strain)
			}
			reportOf[key] = report.Name
			strains = append(strains, strain)
		}
	}
	return strains, nil
}
