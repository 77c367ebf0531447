package validate

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

func (c *chooser) noteUnnamedUnit() {
	if c.Classes.Count > 1 && c.label.Role != Unit && c.isDefault {
		c.Notes.Warnf(code.NoIsolateColumn, "No layout column names the isolate or strain, so wells of one may lie on both sides of a split. If several isolates share a value of %q, add a column called isolate, or the scores are inflated.", c.label.Name)
	}
}

// lacking returns the ids of the samples whose value is empty.
func (c *chooser) lacking(values []string) curve.IDs {
	return slice.Map(c.set.Filter(func(i int) bool { return values[i] == "" }).Samples, func(s curve.Sample) string { return s.ID })
}

func (c *chooser) noteEmpty(column string, values []string) {
	if empty := c.lacking(values); len(empty) > 0 {
		c.Notes.Warnf(code.UngroupedSamples, "Samples with no %s were held out together, as one group: %s. If they are replicates of others, the scores are inflated.", column, empty)
	}
}

// noteLeak warns of a split that parts the natural groups, which may be only a guess.
func (c *chooser) noteLeak(natural grouping, sure bool) {
	switch parted := natural.related && !natural.Within(c.Groups); {
	case parted && sure:
		c.Inflated = true
		c.Notes.Warnf(code.LeakySplit, "These scores are inflated, and do not hold for %s. Replicates of a held-out curve leak into training, so a model can score by recognising them. The default split prevents that by holding out %s.",
			natural.question, natural.what)
	case parted:
		c.Notes.Warnf(code.LeakySplit, "The split does not keep together %s. If those are the biological units, the scores are inflated.", natural.what)
	}
}

// noteConfounding warns where a batch says at least half of what the label does, or the reverse, and
// is not itself held out.
func (c *chooser) noteConfounding() {
	for _, batch := range Having(append(c.columns, Plates(c.set)), Batch) {
		shared := batch.entropy() + c.Classes.entropy() - batch.cross(c.Classes).entropy()
		if c.Classes.Count > 1 && batch.Name != c.label.Name && !batch.Within(c.Groups) && 2*batch.Count <= len(batch.Of) && shared >= min(batch.entropy(), c.Classes.entropy())/2 {
			c.Notes.Warnf(code.LabelFollowsBatch, "The label %q is confounded with %q, so the classifier may have learnt that instead. Spread each class over several, and hold them out with %v %q.", c.label.Name, batch.Name, option.Group.Among(batch.Name), batch.Name)
			return
		}
	}
}
