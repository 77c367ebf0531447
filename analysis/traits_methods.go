package analysis

import (
	"fmt"
	"strings"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/text"
)

// describeCorrections adds to the Methods what was removed besides the medium, and how the ranges were made.
func (r *run) describeCorrections(g *Growth) {
	var removed []string
	for _, artefact := range []struct {
		flag growth.Flags
		name string
	}{
		{flag: growth.Spike, name: "isolated spikes"},
		{flag: growth.Jump, name: "steps"},
		{flag: growth.Hump, name: "a hump that the whole plate shared"},
		{flag: growth.Condensation, name: "condensation"},
		{flag: growth.Precipitate, name: "a precipitate"},
	} {
		if wells := len(g.Channels[0].Flagged(artefact.flag)); wells > 0 {
			removed = append(removed, fmt.Sprintf("%s (%s)", artefact.name, text.Count(wells, "well")))
		}
	}
	if len(removed) > 0 {
		r.describe("These artefacts were removed: %s.", strings.Join(removed, ", "))
	}
	r.describe("The 95%% ranges of rate and lag include the uncertainty of each well's background. "+
		"No rate is given where that could move it by over %.0f%%.", 100*growth.RateTolerance)
}

func describeRateMethod(method growth.Method) string {
	switch method {
	case growth.Window:
		return "the steepest slope of the log density over a doubling or more, above the noise floor"
	case growth.EasyLinear:
		return "by the easylinear rule, which has no noise floor"
	default:
		return "the rate parameter of the " + method.String() + " model"
	}
}
