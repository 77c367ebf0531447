package analysis

import (
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Comparing says which wells are replicates, and which are controls.
type Comparing struct {
	// Design says which of the layout's columns make up a condition, and which an independent repeat.
	Design assay.Options
	// Control selects the wells that each condition is compared with.
	Control []curve.Condition
	// Normalise gives the first channel's traits as log2 ratios to the nearest controls.
	Normalise bool
}

// Replicates is the section of a Result with each condition's means, and their differences from the controls.
type Replicates struct {
	// Design is that of the first channel.
	Design *assay.Design
	// Contrasts has an entry for each trait of each channel, with the first channel's first.
	Contrasts []Contrast
	// Compared is set if there were controls, so that the Contrasts have Comparisons.
	Compared bool
}

// Contrast is one trait of one channel, across the conditions.
type Contrast struct {
	Channel     string
	Measure     assay.Measure
	Summaries   []assay.Summary
	Comparisons []assay.Comparison
}

// Ratio returns a condition's mean over its control's. For a normalised trait, those are geometric means.
func (c Contrast) Ratio(comparison assay.Comparison) float64 {
	if c.Measure.Logarithmic {
		return math.Exp2(comparison.Difference.Value)
	}
	return comparison.Ratio
}

// RatioInterval is Ratio with its 95% interval.
func (c Contrast) RatioInterval(comparison assay.Comparison) learn.Estimate {
	if d := comparison.Difference; c.Measure.Logarithmic {
		return learn.Estimate{Value: math.Exp2(d.Value), Low: math.Exp2(d.Low), High: math.Exp2(d.High)}
	}
	return comparison.RatioInterval()
}

// Leading returns the contrast that the summary opens with: the first in which a condition differs from its control,
// or else the first that has a value.
func (s *Replicates) Leading() Contrast {
	contrasts := s.headlineContrasts()
	if len(contrasts) == 0 {
		return s.Contrasts[0]
	}
	hasDifference := func(c Contrast) bool { return slices.ContainsFunc(c.Comparisons, assay.Comparison.Differs) }
	return contrasts[max(0, slices.IndexFunc(contrasts, hasDifference))]
}

// FirstChannel returns the contrasts of the first channel, which the summary and the report show.
func (s *Replicates) FirstChannel() []Contrast {
	return slice.Keep(s.Contrasts, func(c Contrast) bool { return c.Channel == s.Contrasts[0].Channel })
}

// compareReplicates fills Replicates from Growth, if the layout has conditions.
func (r *run) compareReplicates(o Comparing) error {
	section := &Replicates{Design: r.Growth.Channels[0].Design, Compared: len(o.Control) > 0}
	for i, channel := range r.Growth.Channels {
		hasConditions := len(channel.Design.Conditions) > 0
		if !hasConditions && section.Compared {
			return r.needsLayout(option.Control)
		}
		if !hasConditions && o.Normalise {
			return r.needsLayout(option.Normalise)
		}
		contrasts, err := r.contrastChannel(channel, o.Control, o.Normalise && i == 0)
		if err != nil {
			return r.failed(err)
		}
		// The channels share one table, so one whose wells have other columns has no place in it.
		if hasConditions && slices.Equal(channel.Design.Columns, section.Design.Columns) {
			section.Contrasts = append(section.Contrasts, contrasts...)
		}
	}
	if len(section.Contrasts) == 0 {
		return nil
	}
	r.Replicates = section
	r.addReplicateTables(section)
	return nil
}

// addReplicateTables adds a section's tables, and describes its methods.
func (r *run) addReplicateTables(section *Replicates) {
	r.describeReplicates(section.Design)
	r.addTable("summary.csv", section.writeSummaries)
	if section.Compared {
		r.addTable("comparisons.csv", section.writeComparisons)
		r.describeComparisons(section.FirstChannel())
	}
}

func (r *run) contrastChannel(channel Measured, control []curve.Condition, normalise bool) ([]Contrast, error) {
	design := channel.Design
	measures := design.Measures(r.Growth.YieldAt)
	if normalise {
		var err error
		measures, err = r.normalise(design, measures, control)
		if err != nil {
			return nil, err
		}
	}
	return r.contrastMeasures(channel.Name, design, measures, control)
}

// contrastMeasures takes the name of the channel that some measures are of.
func (r *run) contrastMeasures(
	channel string, design *assay.Design, measures []assay.Measure, control []curve.Condition,
) ([]Contrast, error) {
	var contrasts []Contrast
	for _, measure := range measures {
		contrast := Contrast{Channel: channel, Measure: measure, Summaries: design.Summarise(measure)}
		if len(control) > 0 {
			comparisons, withoutControl, err := design.Compare(measure, control)
			if err != nil {
				return nil, err
			}
			contrast.Comparisons = comparisons
			r.warnOfUncompared(design, withoutControl)
		}
		contrasts = append(contrasts, contrast)
	}
	return contrasts, nil
}

func (r *run) warnOfUncompared(design *assay.Design, conditions []assay.Condition) {
	if len(conditions) == 0 {
		return
	}
	labels, wells := labelsAndWells(design, conditions)
	r.warnAbout(wells, code.NotCompared,
		"No control is like these conditions in all else, so they are not compared: %s. "+
			"Name the columns that count with %v.",
		text.List(labels), option.By.Among(design.Columns...))
}

// labelsAndWells returns each condition's label in quotes, and the ids of all their wells.
func labelsAndWells(design *assay.Design, conditions []assay.Condition) (labels, wells []string) {
	for _, condition := range conditions {
		labels = append(labels, strconv.Quote(condition.Label))
		wells = append(wells, wellIDs(design, condition.Wells)...)
	}
	return labels, wells
}

func wellIDs(design *assay.Design, wells []int) []string {
	return curve.IDsOf(slice.Pick(design.Set.Samples, wells))
}

// normalise returns the traits that can be normalised, as log2 ratios to the nearest controls.
func (r *run) normalise(d *assay.Design, measures []assay.Measure, control []curve.Condition) ([]assay.Measure, error) {
	measures = slice.Keep(measures, func(m assay.Measure) bool { return m.Trait.Normalised })
	if len(measures) == 0 && d.IsEndpoint() {
		return nil, curve.Errorf(code.BlankMissing,
			"%v takes ratios, and nothing shows how much of a reading is medium; name the blanks with %v, or give %v",
			option.Normalise, option.Blank, option.Background)
	}
	n, err := d.Normalise(measures, control)
	if err != nil {
		return nil, err
	}
	r.describe("Traits were taken as log2 ratios to a plane through the 12 nearest controls, " +
		"and each strain's median kept.")
	r.detail("The traits of %s were normalised to the nearest controls. "+
		"Give normalised.csv and normalised_sd.csv to auxo genome as %v and %v.",
		text.Count(len(n.Strains), "strain"), option.Traits, option.SD)
	r.addTable("normalised.csv", measureTable(n.Unit, n.Strains, n.Medians))
	r.addTable("normalised_sd.csv", measureTable(n.Unit, n.Strains, n.SDs))
	r.addTable("normalised_wells.csv", measureTable("id", curve.IDsOf(d.Set.Samples), n.Measures))
	return n.Measures, nil
}

// needsLayout returns the error for an option that means nothing without conditions.
func (r *run) needsLayout(given option.Option) error {
	return r.failed(curve.Errorf(code.MissingOption,
		"%v needs a layout that says what is in the wells; give one with %v", given, option.Layout))
}
