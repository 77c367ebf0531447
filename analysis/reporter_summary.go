package analysis

import (
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/reporter"
)

func (r *run) summariseReporters() {
	r.Title = text.And(r.curves.signals, mostInTitle) + " in " + r.describeExperiment()
	design := r.Growth.Channels[0].Design
	// Several tracks each get this many sentences, and the rest are details.
	const mostOfEach = 2
	for _, track := range r.Reporters.Tracks {
		before := len(r.Summary)
		switch {
		case track.Replicates == nil:
			r.summariseExtremeWells(design, track.measures(design))
		case track.Replicates.Compared:
			r.summariseComparisons(track.labelledReplicates())
		default:
			r.summariseExtremeConditions(track.labelledReplicates())
		}
		if len(r.Summary) == before {
			r.summariseOneLevel(track)
		}
		if end := before + mostOfEach; len(r.Reporters.Tracks) > 1 && len(r.Summary) > end {
			r.Details = append(r.Details, r.Summary[end:]...)
			r.Summary = r.Summary[:end]
		}
	}
	r.Details = append(r.Details, r.growthOverviews()...)
}

// labelledReplicates returns the Replicates without the unlabelled cells, whose lack of a signal is no finding.
func (t Track) labelledReplicates() *Replicates {
	cultures := t.cultures()
	isLabelled := func(c assay.Condition) bool { return !cultures[c.Wells[0]].IsNegative }
	labelled := *t.Replicates
	labelled.Contrasts = slice.Map(labelled.Contrasts, func(c Contrast) Contrast {
		c.Summaries = slice.Keep(c.Summaries, func(s assay.Summary) bool { return isLabelled(s.Condition) })
		c.Comparisons = slice.Keep(c.Comparisons, func(c assay.Comparison) bool { return isLabelled(c.Condition) })
		return c
	})
	return &labelled
}

// summariseOneLevel is for a track that has no two values to set against each other.
func (r *run) summariseOneLevel(track Track) {
	for _, measure := range track.measures(r.Growth.Channels[0].Design) {
		if known := stats.WithoutNaN(measure.Values); len(known) > 0 {
			r.summarise("The median %s is %s.", traitInSentence(measure.Trait), r.describeValue(measure, stats.Median(known)))
			return
		}
	}
	r.summarise("No well has a level of %s, since its cells or its signal did not stand clear of the noise.", track.Name)
}

// describeReporter adds how a signal was measured to the Methods, and warns of the wells that have no level.
func (r *run) describeReporter(s *reporter.Signal, o reporter.Options) {
	cells := r.Growth.Channels[0]
	subtracted := "the medium's signal"
	if s.HasNegatives {
		subtracted += " and that of unlabelled cells at the same density"
	}
	const method = "The level of %s is its reading, less %s, over %s at that time."
	r.describe(method, s.Name, subtracted, cells.Quantity.Name)
	r.Notes.Assumef(code.ReporterMethod, method, s.Name, subtracted, cells.Quantity.Name)
	r.describe("No level was taken where the density is under ten times its error.")
	if !cells.IsEndpoint {
		r.describe("Mid-exponential phase is from 20 to 40%% of the first rise in density, and the final level is that " +
			"of the last hour.")
		r.describe("Promoter activity is the rate at which %s rises, per density, from local cubic fits%s%s.", s.Name,
			text.If(o.Maturation > 0, fmt.Sprintf(", allowing for a maturation half-time of %.3g min", 60*o.Maturation)),
			text.If(o.HalfLife > 0, fmt.Sprintf(", allowing for a half-life of %.3g min", 60*o.HalfLife)))
	}

	var overflowed, thin curve.IDs
	for i, w := range s.Wells {
		switch {
		case cells.Traits[i].Flags&growth.NoCulture != 0 || !math.IsNaN(w.FinalLevel.Best):
		case len(w.Sample.Series[s.Name].Overflow) > 0 || cells.Traits[i].Flags&growth.Overflow != 0:
			overflowed = append(overflowed, w.Sample.ID)
		default:
			thin = append(thin, w.Sample.ID)
		}
	}
	if len(overflowed) > 0 {
		r.Notes.Warnf(code.OfFlag(growth.Overflow), "%s (%s) ended past the detector's range, and so %s no final level "+
			"of %s. The means of their conditions may be too low. Read the plate at a lower gain.",
			text.Count(len(overflowed), "well"), overflowed, text.Agree(len(overflowed), "has", "have"), s.Name)
	}
	if len(thin) > 0 {
		r.Notes.Skipf(code.ReporterMethod, "The final level of %s (%s), whose density is within its noise.",
			text.Count(len(thin), "well"), thin)
	}
}
