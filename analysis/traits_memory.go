package analysis

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
)

// wholeScreen is the number of cultures past which memory counts. Each copy of their curves then takes 25 MB or more.
const wholeScreen = 20_000

// keepOnlyCells lets go of the readings of a channel that has been corrected. It keeps those of the cultures that had
// artefacts or spikes, which the report shows as they were read.
func (c *loadedCurves) keepOnlyCells(channel *growth.Channel) {
	isReleased := map[string]bool{}
	for i := range channel.Cultures {
		culture := &channel.Cultures[i]
		if len(culture.Artefacts) == 0 && culture.Cells.Len() == culture.Series.Len() {
			isReleased[culture.Sample.ID] = true
			culture.Series = culture.Cells
			dropReadings(&culture.Sample, channel.Name)
		}
	}
	for _, set := range []*curve.Set{c.all, c.selected} {
		for i, sample := range set.Samples {
			if isReleased[sample.ID] {
				dropReadings(&set.Samples[i], channel.Name)
			}
		}
	}
}

// dropReadings takes a channel from a sample. It frees the map too if that was the last, since an emptied one keeps
// its memory.
func dropReadings(sample *curve.Sample, channel string) {
	delete(sample.Series, channel)
	if len(sample.Series) == 0 {
		sample.Series = nil
	}
}
