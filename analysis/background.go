package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/growth"
)

// blanksOnly is the correction for a channel that the user's background and inoculum do not describe.
var blanksOnly = growth.Correction{Background: growth.BlanksOnly}

type correctionKey struct {
	channel    string
	correction growth.Correction
}

// correct returns the selected samples of a channel, less the background that all the samples show.
func (r *run) correct(ctx context.Context, channel string, how growth.Correction) (*growth.Channel, error) {
	how.Workers = r.workers
	key := correctionKey{channel: channel, correction: how}
	if corrected, found := r.corrected[key]; found {
		return corrected, nil
	}
	corrected, err := growth.Correct(ctx, r.curves.all, channel, how)
	if err != nil {
		return nil, err
	}
	selected := r.curves.selectedIDs()
	corrected.Cultures = slices.DeleteFunc(corrected.Cultures, func(c growth.Culture) bool {
		return !selected[c.Sample.ID]
	})
	r.Notes.Add(corrected.Notes...)
	r.describe("From channel %s, Auxo subtracted %s.", corrected.Name, describeBackground(corrected, how))
	r.corrected[key] = corrected
	return corrected, nil
}

func describeBackground(corrected *growth.Channel, how growth.Correction) string {
	if corrected.Blanked {
		return "the median of each plate's blanks, or of each medium's where those differ"
	}
	switch how.Background {
	case growth.BlanksOnly:
		return "the median of each plate's or medium's blanks, if it had any"
	case growth.Minimum:
		return "each well's lowest reading"
	case growth.Fixed:
		return fmt.Sprintf("a background of %g", how.Level)
	default:
		return "the median of each plate's or medium's blanks or, without them, " +
			"a background estimated from the plate's curves"
	}
}
