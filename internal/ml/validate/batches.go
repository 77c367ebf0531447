package validate

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	// fewestBatches is the least that can be scored on: each model must have seen two, to know how they differ.
	fewestBatches = 3
	// crossedFolds is the number of folds of the groups within each fold of the batches. More would cost much time.
	crossedFolds = 3
)

// batches is the plates or days of an experiment, which can be held out whole.
type batches struct {
	Partition
	split learn.Split
	// withGroups is set if a held-out sample's group must be kept from training too. Otherwise a model could score on
	// a property of the isolates by recognising them from another plate.
	withGroups bool
}

// BatchColumns returns the columns that name several plates, days or the like.
func BatchColumns(set *curve.Set) []Column { return batchesAmong(append(Columns(set), Plates(set))) }

// batchColumns is BatchColumns without the label.
func (c *chooser) batchColumns() []Column {
	return batchesAmong(append(slices.Clone(c.columns), Plates(c.set)))
}

func batchesAmong(columns []Column) []Column {
	return slice.Keep(Having(columns, role.Batch), func(batch Column) bool {
		namesSingleWells := 2*batch.Count > len(batch.Of)
		return !namesSingleWells
	})
}

// findBatches chooses the batches to hold out besides the groups. Those are the broadest that can be scored on, so
// days and not the plates within them. Two batches are not scored on, but still serve to choose a model.
func (c *chooser) findBatches(groups grouping) {
	candidates := slice.Keep(c.batchColumns(), func(batch Column) bool {
		isHeldOut := batch.Within(c.Groups)
		return !isHeldOut && !slices.Contains(batch.values, "") && !c.followsLabel(batch)
	})
	usable := slice.Keep(candidates, func(batch Column) bool { return len(c.classesWithOne(batch.Partition)) == 0 })
	if enough := slice.Keep(usable, hasEnoughBatches); len(enough) > 0 {
		usable = enough
	} else if i := slices.IndexFunc(candidates, hasEnoughBatches); i >= 0 {
		c.Notes.Assumef(code.LabelFollowsBatch,
			"No %[1]s was held out, since these classes each have only one %[1]s: %[2]s.",
			candidates[i].Name, text.List(c.classesWithOne(candidates[i].Partition)))
	}
	if len(usable) == 0 {
		return
	}

	batch := slices.MinFunc(usable, func(a, b Column) int { return a.Count - b.Count })
	liesWithin := groups.Within(batch.Partition)
	withGroups := !liesWithin && (c.validation.Group != "" || c.mayBePropertyOf(groups))
	split := learn.Split{
		Question: batchQuestion(batch, groups, liesWithin || withGroups),
		Groups:   "the values of column " + batch.Name + text.If(withGroups, ", together with "+groups.description),
		Count:    batch.Count,
		Inflated: c.Inflated,
	}
	c.batches = &batches{Partition: batch.Partition, split: split, withGroups: withGroups}
}

func hasEnoughBatches(batch Column) bool { return batch.Count >= fewestBatches }

// mayBePropertyOf reports whether recognising a group, or a set of replicates, may give the label away. It does not
// where recognising the isolate is the task, or where the label is a condition under which each group was grown.
func (c *chooser) mayBePropertyOf(groups grouping) bool {
	if c.label.Role == role.Unit {
		return false
	}
	equalInDesign := Crossed(len(c.set.Samples), c.designColumns())
	return !role.IsCondition(c.label.Name) || c.haveOneClass(groups.Partition) || c.haveOneClass(equalInDesign)
}

// haveOneClass reports whether at least half of some groups have a single class.
func (c *chooser) haveOneClass(groups Partition) bool {
	ofOneClass := slice.Keep(groups.Members(), func(members []int) bool { return c.Classes.Among(members).Count == 1 })
	return 2*len(ofOneClass) >= groups.Count
}

// givenBatch returns the batch that the user chose to hold out, and whether that is one and gives no label away.
func (c *chooser) givenBatch(natural grouping) (Column, bool) {
	for _, batch := range c.batchColumns() {
		if c.hasLabel() && batch.Within(c.Groups) && c.Groups.Within(batch.Partition) {
			return batch, natural.Within(c.Groups) || !c.mayBePropertyOf(natural)
		}
	}
	return Column{}, false
}

// batchQuestion says what a score on held-out batches holds for, given whether the groups are new to the model too.
func batchQuestion(batch Column, groups grouping, areNew bool) string {
	key := text.Key(batch.Name)
	noun := "values of " + batch.Name
	switch {
	case strings.Contains(key, "day"), strings.Contains(key, "date"):
		noun = "days"
	case strings.HasPrefix(key, "plate"), strings.HasPrefix(key, "barcode"):
		noun = "plates"
	}
	switch {
	case areNew && groups.related && groups.question != newReplicates:
		return groups.question + " on new " + noun
	case groups.question == newIsolates:
		return "new " + noun + " of the same isolates"
	}
	return "new " + noun
}

// BatchFolds splits some of the samples by batch, into at most k parts, so that each is tested once. Where the
// groups are held out as well, each part gives several folds. It returns none for under two batches.
func (d *Design) BatchFolds(samples []int, k int, seed uint64) []Fold {
	if d.batches == nil || d.batches.Among(samples).Count < 2 {
		return nil
	}
	byBatch := Design{Groups: d.batches.Partition, Classes: d.Classes}
	folds := byBatch.Folds(samples, k, seed)
	if !d.batches.withGroups {
		return folds
	}
	var crossed []Fold
	byGroup := d.Folds(samples, crossedFolds, seed)
	for _, ofBatches := range folds {
		for _, ofGroups := range byGroup {
			if test := inBoth(ofBatches.Test, ofGroups.Test); len(test) > 0 {
				crossed = append(crossed, Fold{Train: d.withoutGroupsOf(test, ofBatches.Train), Test: test})
			}
		}
	}
	if slices.ContainsFunc(crossed, func(fold Fold) bool { return d.Classes.Among(fold.Train).Count < 2 }) {
		return nil
	}
	return crossed
}

func inBoth(these, those []int) []int {
	isAmongThose := slice.SetOf(those)
	return slice.Keep(these, func(sample int) bool { return isAmongThose[sample] })
}

// withoutGroupsOf returns those of the samples that share no group with the tested ones.
func (d *Design) withoutGroupsOf(tested, samples []int) []int {
	isTested := slice.SetOf(slice.Pick(d.Groups.Of, tested))
	return slice.Keep(samples, func(sample int) bool { return !isTested[d.Groups.Of[sample]] })
}
