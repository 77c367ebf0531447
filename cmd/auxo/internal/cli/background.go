package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/growth"
)

// backgroundFlags say what to subtract.
type backgroundFlags struct{ growth.Correction }

type correctionKey struct {
	channel string
	growth.Correction
}

func (b *backgroundFlags) add(flags *pflag.FlagSet) {
	flags.Var(value{"HOW", func(s string) error {
		level, isNumber := parseFinite(s)
		switch word := strings.ToLower(s); {
		case word == "auto":
			b.Background = growth.Auto
		case word == "min":
			b.Background = growth.Minimum
		case word == "none" || isNumber:
			b.Background, b.Level = growth.Fixed, level
		default:
			return errors.New("choose from auto, min, none, or give a number")
		}
		return nil
	}}, "background", "what to subtract: auto (any blanks; without them an estimate, for traits and the log scale), min (each well's lowest reading), none, or a number (default auto)")
	flags.Var(positive(&b.Inoculum), "inoculum", "the starting density above the background, as this reader would measure it, if known")
}

// blanksOnly is the correction for a channel that --background and --inoculum do not describe.
var blanksOnly = growth.Correction{Background: growth.BlanksOnly}

// correct returns the selected samples of a channel, less the background.
func (r *run) correct(ctx context.Context, channel string, how growth.Correction) (*growth.Channel, error) {
	how.Workers = r.workers
	key := correctionKey{channel, how}
	if ch := r.corrected[key]; ch != nil {
		return ch, nil
	}
	ch, err := growth.Correct(ctx, r.all, channel, how)
	if err != nil {
		return nil, err
	}
	selected := r.selectedIDs()
	ch.Cultures = slices.DeleteFunc(ch.Cultures, func(c growth.Culture) bool { return !selected[c.Sample.ID] })
	r.notes.Add(ch.Notes...)
	r.describe("%s", describeBackground(ch, how))
	r.corrected[key] = ch
	return ch, nil
}

func (e *experiment) selectedIDs() map[string]bool {
	selected := map[string]bool{}
	for _, sample := range e.selected.Samples {
		selected[sample.ID] = true
	}
	return selected
}

// growthChannels returns the channels that measure cells, the likeliest first: those that the user
// named, or else the optical densities, or else all.
func (e *experiment) growthChannels() []string {
	if densities := growth.DensityChannels(e.selected); !e.chosen && len(densities) > 0 {
		return densities
	}
	return e.selected.Channels
}

func describeBackground(ch *growth.Channel, how growth.Correction) string {
	subtracted := [...]string{
		growth.Auto: "the median of each plate's or medium's blanks or, without them, a background estimated from the plate's curves", growth.BlanksOnly: "the median of each plate's or medium's blanks, if it had any",
		growth.Minimum: "each well's lowest reading", growth.Fixed: fmt.Sprintf("a background of %g", how.Level),
	}[how.Background]
	if ch.Blanked {
		subtracted = "the median of each plate's blanks, or of each medium's where those differ"
	}
	return fmt.Sprintf("From channel %s, Auxo subtracted %s.", ch.Name, subtracted)
}
