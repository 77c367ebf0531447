package growth

import (
	"maps"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Cultures in a liquid that has no blank may start higher than the rest because the liquid is tinted, or because they
// got more cells. The first is likelier, and the readings cannot tell, so their range takes in both.

// separateTinted parts the cultures whose liquid has no blank, and which start apart, from those that the blanks suit.
// The blanks must have been subtracted from all.
func (p *plateRun) separateTinted(blanks []*well) []*medium {
	tints := map[*well]float64{}
	for _, column := range p.columns {
		if !p.isDensity || !mayTellMedia(column) {
			continue
		}
		for w, tint := range p.tintsBy(column, blanks) {
			if math.Abs(tint) > math.Abs(tints[w]) {
				tints[w] = tint
			}
		}
	}
	for w, tint := range tints {
		w.tint = tint
	}
	media := p.part(func(w *well) bool { return w.tint == 0 }).asMedium(byBlanks, blanks)
	if len(tints) > 0 {
		media = append(media, p.part(func(w *well) bool { return w.tint != 0 }).tinted(blanks))
	}
	return media
}

// tintsBy returns how far apart the cultures start whose value in a column has no blank, where that is beyond chance.
func (p *plateRun) tintsBy(column string, blanks []*well) map[*well]float64 {
	const (
		// leastTint is an optical density. Cultures differ by as much in what they carry over.
		leastTint = 0.003
		// It must span this many standard errors, since a plate has many groups, and the clearest is low by luck.
		tintInErrors = 4
		// A column whose name does not say that it is of the liquid must show this much.
		leastTintOfAnyColumn = 0.015
	)
	blanksOf := groupByValue(blanks, column)
	// Wells that do not grow may have got no cells, so they show no tint.
	culturesOf := groupByValue(slice.Keep(culturesAmong(p.wells), (*well).grew), column)
	suited := slice.Keep(p.blankedCultures(column, blanksOf), (*well).grew)
	least := leastTint
	if len(suited) == 0 && role.Of(column) == role.Treatment {
		suited = clearestGroup(culturesOf, medianStart(blanks))
		if !role.IsMedium(column) {
			least = leastTintOfAnyColumn
		}
	}
	if len(suited) == 0 {
		return nil
	}
	groups := slice.Map(slices.Sorted(maps.Keys(culturesOf)), func(value string) []float64 {
		return starts(culturesOf[value])
	})
	spread := pooledScatter(groups).sd() // NaN if no value has two wells, which then shows no tint
	tints := map[*well]float64{}
	everyWellOf := groupByValue(culturesAmong(p.wells), column)
	for value, wells := range culturesOf {
		tint := p.startAbove(wells, suited)
		se := medianError * spread * math.Sqrt(1/float64(len(wells))+1/float64(len(suited)))
		hasBlank := value != "" && len(blanksOf[value]) > 0
		if !hasBlank && math.Abs(tint) > max(least, tintInErrors*se) {
			for _, w := range everyWellOf[value] {
				tints[w] = tint
			}
		}
	}
	return tints
}

// startAbove returns how far some cultures start above others. Strains differ in their inocula, so those that both have
// are compared, each with itself.
func (p *plateRun) startAbove(wells, others []*well) float64 {
	strainColumns := slice.Keep(p.columns, func(column string) bool { return role.Of(column) == role.Unit })
	usualStarts := map[string]float64{}
	for _, strain := range groupByValues(others, strainColumns) {
		usualStarts[strain.name] = medianStart(strain.wells)
	}
	var differences []float64
	for _, w := range wells {
		if usual, found := usualStarts[w.valuesIn(strainColumns)]; found {
			differences = append(differences, w.start()-usual)
		}
	}
	if len(differences) == 0 {
		return medianStart(wells) - medianStart(others)
	}
	return stats.Median(differences)
}

// clearestGroup returns the group that starts lowest without starting below the blanks. It is the likeliest to be of
// their medium.
func clearestGroup(groups map[string][]*well, blankStart float64) []*well {
	var clearest []*well
	lowest := math.Inf(1)
	for _, value := range slices.Sorted(maps.Keys(groups)) {
		if start := medianStart(groups[value]); start > blankStart-usualError && start < lowest {
			clearest = groups[value]
			lowest = start
		}
	}
	return clearest
}

// tinted takes each well's tint away, and returns the run's wells as one medium. The blanks must have been subtracted.
func (p *plateRun) tinted(blanks []*well) *medium {
	for _, w := range p.wells {
		w.take(func(float64) float64 { return w.tint })
		if p.Background == Auto {
			ofBlanks := w.Background
			w.planLevel(w.tint)
			w.Background += ofBlanks
		}
	}
	if p.Background == Auto {
		p.assumef(code.BlankMissing, "No blank has the medium of %s. "+
			"Their background was estimated, by taking them to have got as many cells as the other cultures.", wellIDs(p.wells))
	}
	return &medium{plateRun: p, witness: byOtherBlanks, sterile: blanks}
}
