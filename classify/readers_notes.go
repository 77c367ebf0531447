package classify

import (
	"fmt"
	"math"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// correction is what was taken out of a plate.
type correction struct {
	// plate is such as "plate 2" or "day 3". It is empty if there is only one.
	plate string
	frame.Explanation
}

// nameOfPlate names the curves that were read with a row's, by their values in some columns.
func nameOfPlate(batches []validate.Column, row int) string {
	nameIn := func(batch validate.Column) string {
		if batch.Value(row) == "" {
			return "no named " + batch.Name
		}
		return batch.Name + " " + text.Short(batch.Value(row))
	}
	return strings.Join(curve.Levels(slice.Map(batches, nameIn)), ", ")
}

// noteCorrections describes the first plate that was corrected, and counts the others.
func noteCorrections(t *frame.Table, corrections []correction) {
	if len(corrections) == 0 {
		return
	}
	first := corrections[0]
	subject := "These curves"
	if first.plate != "" {
		subject = "The curves of " + first.plate
	}
	others := fmt.Sprintf(" It did likewise for %s.", text.Count(len(corrections)-1, "other plate"))
	t.Notes.Warnf(code.PlateDiffers,
		"%s differ from the training curves, as those of another reader, inoculum or incubator would. "+
			"They fit best if %sthey %s. Auxo took that out before it classified them.%s "+
			"Where that changed a sample's class, both are in its prediction set.",
		subject, text.If(len(t.Signals) > 1, "in "+first.Signal+" "),
		describeDifference(first.Likeliest, t.LastTime()-t.Channels[0].Start), text.If(len(corrections) > 1, others))
}

// describeDifference words a difference in a run of so many hours, to follow "they".
func describeDifference(d frame.Difference, hours float64) string {
	var parts []string
	if d.Scale != 1 {
		parts = append(parts, fmt.Sprintf("rise %.2g times as high", d.Scale))
	}
	if d.Speed != 0 {
		parts = append(parts, fmt.Sprintf("grow %.2g times as fast", math.Exp2(d.Speed)))
	}
	if minutes := stats.Round(60*hours*math.Abs(d.Delay), 1); d.Delay > 0 {
		parts = append(parts, fmt.Sprintf("start %g min later", minutes))
	} else if d.Delay < 0 {
		parts = append(parts, fmt.Sprintf("start %g min earlier", minutes))
	}
	if len(parts) == 0 {
		return fmt.Sprintf("have a background that differs by %+.2g", d.Background)
	}
	return text.And(parts, len(parts))
}

// noteOpenReader says why most samples are ambiguous, if that is because their plates do not show their reader.
func (a *allowance) noteOpenReader(t *frame.Table) {
	inDoubt := slice.Keep(a.rivals, func(rivals []int) bool { return len(rivals) > 1 })
	if 2*len(inDoubt) > len(a.rivals) {
		t.Notes.Warnf(code.ReaderUnclear,
			"Most of these curves would be of another class if their reader, inoculum or incubator differed from "+
				"that of training, and they do not show whether it does. "+
				"Wells of several known classes on the same plate can settle that.")
	}
}
