package validate

import (
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/text"
)

// noteUnnamedUnit warns that the default groups may part an isolate's wells, since nothing names the isolates.
func (c *chooser) noteUnnamedUnit() {
	if c.Classes.Count > 1 && c.label.Role != role.Unit && c.validation.Group == "" {
		c.Notes.Warnf(code.NoIsolateColumn,
			"No layout column names the isolate or strain, so wells of one may lie on both sides of a split. "+
				"If several isolates share a value of %q, add a column called isolate, or the scores are inflated.",
			c.label.Name)
	}
}

// noteUnsureGroups warns that the user's groups may part an isolate's wells, where nothing names the isolates. Plates,
// days and numbered replicates often hold the same isolates as each other, and so do the wells of plates with one map.
func (c *chooser) noteUnsureGroups() {
	if !c.labelNeedsUnit() || c.validation.Group == "" {
		return
	}
	const opening = "The layout does not show which wells hold the same isolate. "
	if r := role.Of(c.validation.Group); r == role.Batch || r == role.Replicate {
		c.Notes.Warnf(code.NoIsolateColumn,
			opening+"If an isolate has wells in several values of %q, these scores are inflated, and may show nothing. "+
				"Add a column called isolate to rule that out.",
			c.validation.Group)
	} else if places, isShared := c.sharedMap(); isShared && !places.Within(c.Groups) {
		c.Notes.Warnf(code.NoIsolateColumn,
			opening+"Every plate has the same map. If a well holds the same isolate on each, these scores are "+
				"inflated, and may show nothing. In that case give %v.",
			option.Group.Set(wellColumn))
	}
}

// idsWithout returns the ids of the samples whose value is empty.
func (c *chooser) idsWithout(values []string) curve.IDs {
	var ids curve.IDs
	for i, sample := range c.set.Samples {
		if values[i] == "" {
			ids = append(ids, sample.ID)
		}
	}
	return ids
}

// noteEmpty warns of the samples that have no value in the column whose groups are held out.
func (c *chooser) noteEmpty(column string, values []string) {
	if empty := c.idsWithout(values); len(empty) > 0 {
		c.Notes.Warnf(code.UngroupedSamples,
			"Samples with no %s count as one group: %s. "+
				"If they are replicates of others, any scores are inflated.",
			column, empty)
	}
}

// noteLeak warns of a split that parts the natural groups. If those are sure, and not only a guess, it also marks
// the scores as inflated.
func (c *chooser) noteLeak(natural grouping, sure bool) {
	if !natural.related || natural.Within(c.Groups) {
		return
	}
	if !sure {
		c.Notes.Warnf(code.LeakySplit,
			"The split does not keep together %s. If those are the biological units, the scores are inflated.",
			natural.description)
		return
	}
	c.Inflated = true
	c.Notes.Warnf(code.LeakySplit,
		"These scores are inflated, and do not hold for %s. "+
			"Replicates of a held-out curve leak into training, so a model can score by recognising them. "+
			"The default split prevents that by holding out %s.",
		natural.question, natural.description)
}

// noteConfounding warns of the first batch that the label is confounded with.
func (c *chooser) noteConfounding() {
	if c.Classes.Count <= 1 {
		return
	}
	for _, batch := range c.batchColumns() {
		if c.isConfounded(batch) {
			c.Notes.Warnf(code.LabelFollowsBatch,
				"The label %q is %sconfounded with %q, so the classifier may have learnt that instead. "+
					"Spread each class over several, and hold them out with %v %q.",
				c.label.Name, text.If(!c.followsLabel(batch), "partly "), batch.Name, option.Group.Among(batch.Name), batch.Name)
			return
		}
	}
}

// isConfounded reports whether a batch could raise the leading score by itself.
func (c *chooser) isConfounded(batch Column) bool {
	isHeldOut := batch.Within(c.Groups)
	if batch.Name == c.label.Name || isHeldOut {
		return false
	}
	isScoredOn := c.batches != nil && c.batches.Count >= fewestBatches && batch.Within(c.batches.Partition)
	return c.followsLabel(batch) || !isScoredOn && c.hintsAtLabel(batch)
}

// followsLabel reports whether a batch says at least half of what the label does, or the reverse.
func (c *chooser) followsLabel(batch Column) bool {
	return batch.mutualInformation(c.Classes) >= min(batch.entropy(), c.Classes.entropy())/2
}

// hintsAtLabel reports whether the classes are spread so unevenly over a batch that it alone would beat chance.
func (c *chooser) hintsAtLabel(batch Column) bool {
	const (
		// leastShare of the label's information is what two plates have whose classes are about 2 to 1, and 1 to 2.
		leastShare = 0.08
		// A spread that is this likely among groups placed at random is too slight to show in a score.
		mostChance = 0.01
	)
	information := batch.mutualInformation(c.Classes)
	// This is the G test, in which a group counts once in each batch.
	g := 2 * float64(c.Groups.cross(batch.Partition).Count) * information
	chance := distuv.ChiSquared{K: float64((batch.Count - 1) * (c.Classes.Count - 1))}.Survival(max(0, g))
	return information >= leastShare*c.Classes.entropy() && chance <= mostChance
}
