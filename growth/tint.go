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
	var media []*medium
	for _, tint := range slice.SortedDistinct(slice.Map(p.wells, func(w *well) float64 { return tints[w] })) {
		part := p.part(func(w *well) bool { return tints[w] == tint })
		if tint == 0 {
			media = append(media, part.asMedium(byBlanks, blanks)...)
		} else {
			media = append(media, part.tinted(blanks, tint))
		}
	}
	return media
}

// tintsBy returns how far apart the cultures start whose value in a column has no blank, where that is beyond chance.
func (p *plateRun) tintsBy(column string, blanks []*well) map[*well]float64 {
	const (
		// leastTint is an optical density. Cultures differ by as much in what they carry over.
		leastTint = 0.003
		// medianError is the standard error of a median, over that of a mean.
		medianError = 1.25
	)
	blanksOf := groupByValue(blanks, column)
	culturesOf := groupByValue(culturesAmong(p.wells), column)
	suited := p.blankedCultures(column, blanksOf)
	if len(suited) == 0 && role.IsMedium(column) {
		suited = clearestGroup(culturesOf, medianStart(blanks))
	}
	if len(suited) == 0 {
		return nil
	}
	groups := slice.Map(slices.Sorted(maps.Keys(culturesOf)), func(value string) []float64 {
		return starts(culturesOf[value])
	})
	spread := pooledScatter(groups).sd() // NaN if no value has two wells, which then shows no tint
	usualStart := medianStart(suited)
	tints := map[*well]float64{}
	for value, wells := range culturesOf {
		tint := medianStart(wells) - usualStart
		se := medianError * spread * math.Sqrt(1/float64(len(wells))+1/float64(len(suited)))
		hasBlank := value != "" && len(blanksOf[value]) > 0
		if !hasBlank && math.Abs(tint) > max(leastTint, significantErrors*se) {
			for _, w := range wells {
				tints[w] = tint
			}
		}
	}
	return tints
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

// tinted returns the run's wells as a medium that reads higher, by a tint, than the blanks that were subtracted.
func (p *plateRun) tinted(blanks []*well, tint float64) *medium {
	if p.Background != Auto {
		return &medium{plateRun: p, witness: byOtherBlanks, sterile: blanks, tint: tint}
	}
	for _, w := range p.wells {
		ofBlanks := w.Background
		w.subtractLevel(tint)
		w.Background += ofBlanks
	}
	level := stats.Mean(slice.Map(p.wells, func(w *well) float64 { return w.Background }))
	p.assumef(code.BlankMissing, "No blank has the medium of %s. Their background is about %.3g, "+
		"if they got as many cells as the other cultures.", wellIDs(p.wells), level)
	return &medium{plateRun: p, witness: byOtherBlanks, sterile: blanks, tint: tint}
}
