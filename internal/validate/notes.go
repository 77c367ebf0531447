package validate

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

func (c *chooser) noteUnnamedUnit() {
	if c.Classes.Count > 1 && c.label.Role != Unit && c.isDefault {
		c.Notes.Addf(curve.Warning, "No layout column names the isolate or strain, so wells of one may lie on both sides of a split. If a %s covers several isolates, add a column called isolate, or the scores are inflated.", c.label.Name)
	}
}

func (c *chooser) noteEmpty(column string) {
	_, values, _ := c.set.Column(column)
	if empty := slices.DeleteFunc(stats.Indices(len(values)), func(i int) bool { return values[i] != "" }); len(empty) > 0 {
		c.Notes.Addf(curve.Warning, "Samples with no %s were held out together, as one group: %s.", column, text.List(stats.Map(empty, func(i int) string { return c.set.Samples[i].ID })))
	}
}

func (c *chooser) noteLeak(natural grouping) {
	if c.Inflated = natural.related && !natural.Within(c.Groups); c.Inflated {
		c.Notes.Addf(curve.Warning, "These scores are inflated, and do not hold for %s. Replicates of a held-out curve leak into training, so a model can score by recognising them. The default split prevents that by holding out %s.",
			natural.question, natural.what)
	}
}

// noteConfounding warns where the plate says at least half of what the label does, or the reverse.
func (c *chooser) noteConfounding() {
	plates := Column{"plate", Batch, partition(stats.Map(c.set.Samples, func(s curve.Sample) string { return s.Plate }))}
	for _, batch := range Having(append(c.columns, plates), Batch) {
		shared := batch.entropy() + c.Classes.entropy() - batch.cross(c.Classes).entropy()
		if c.Classes.Count > 1 && 2*batch.Count <= len(batch.Of) && batch.Name != c.label.Name && shared >= min(batch.entropy(), c.Classes.entropy())/2 {
			c.Notes.Addf(curve.Warning, "%s is confounded with the %s, so the classifier may have learnt that instead. Spread each class over several, and hold them out with --group %[2]s.", c.label.Name, batch.Name)
		}
	}
}

func (p Partition) entropy() float64 {
	h := 0.0
	for _, members := range p.Members() {
		share := float64(len(members)) / float64(len(p.Of))
		h -= share * math.Log(share)
	}
	return h
}
