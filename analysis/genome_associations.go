package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/text"
)

// associate fills the section's Associations.
func (r *run) associate(ctx context.Context, g *GenomeStudy, o genome.Options) error {
	a, err := genome.Associate(ctx, g.Study, o)
	if err != nil {
		return err
	}
	r.lap("associate")

	g.Associations = a
	r.Notes.Add(a.Notes...)
	r.describe("Each feature was tested against %s by a linear mixed model, with the kinship of the genotypes as a "+
		"random effect%s. The heritability was estimated once for each, by restricted maximum likelihood, and "+
		"taken as 0 unless it lowered the AIC. The threshold "+
		"is %g divided by the number of distinct patterns, and q is by Benjamini and Hochberg's method.",
		g.scanned(), text.If(len(g.Study.Covariates) > 0, " and "+covariateNames(g.Study)+" as fixed"),
		genome.AssociationLevel)
	if slices.ContainsFunc(a.Scans, func(s *genome.Scan) bool { return s.AllowsForTails }) {
		r.describe("Where the residuals were not normal, P values under 0.01 were raised to a saddlepoint " +
			"approximation from their own distribution.")
	}
	r.addTable("associations.csv", g.writeAssociations)
	r.addTable("association_summary.csv", g.writeScans)
	return nil
}

func (g *GenomeStudy) scanned() string {
	if g.Study.Curves != nil {
		return "the mean height of each channel's curves"
	}
	return "each trait"
}

// describeAssociation says whether a finding's lead passes the threshold of its scan.
func describeAssociation(scan *genome.Scan, finding *genome.Group) string {
	p := scan.Of(finding).P
	switch {
	case math.IsNaN(p):
		return ""
	case p <= genome.LeastP:
		return fmt.Sprintf(" It is significant in a mixed model of kinship (P < %g).", genome.LeastP)
	case p < scan.Threshold:
		return fmt.Sprintf(" It is significant in a mixed model of kinship (P = %.2g).", p)
	}
	return fmt.Sprintf(" It is not significant in a mixed model of kinship (P = %.2g, and so many tests need %.2g).",
		p, scan.Threshold)
}

func (g *GenomeStudy) writeAssociations(out *csvWriter) {
	// The table can have millions of rows, and no P value is good to more digits.
	const digits = 6
	out.header("trait", "feature", "effect", "se", "p", "q", "significant", "carriers", "normal_p")
	out.endRow()

	for _, scan := range g.Associations.Scans {
		for _, test := range scan.Tests {
			if out.failed() {
				return
			}
			numbers := formatAll(digits, []float64{test.Effect, test.SE, test.P, test.Q, test.NormalP})
			for _, feature := range scan.Features(test) {
				out.text(scan.Name, feature.Name)
				out.text(numbers[:4]...)
				out.boolean(test.P < scan.Threshold)
				out.counts(test.Carriers)
				out.text(numbers[4])
				out.endRow()
			}
		}
	}
}

func (g *GenomeStudy) writeScans(out *csvWriter) {
	out.header("trait", "strains", "patterns", "significant", "threshold", "heritability", "lambda", "tails_corrected")
	out.endRow()

	for _, scan := range g.Associations.Scans {
		out.text(scan.Name)
		out.counts(scan.Strains, scan.Tested, len(scan.Significant()))
		out.numbers(scan.Threshold, scan.Heritability, scan.Inflation)
		out.boolean(scan.AllowsForTails)
		out.endRow()
	}
}
