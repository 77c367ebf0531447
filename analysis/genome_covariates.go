package analysis

import (
	"fmt"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// describeCovariates says which batches and covariates the scores allow for.
func (r *run) describeCovariates(study *genome.Study) {
	if len(study.Covariates) == 0 {
		return
	}
	worded := slice.Map(study.Covariates, func(c genome.Covariate) string {
		if c.Levels == 0 {
			return c.Name + " (a quantity)"
		}
		return fmt.Sprintf("%s (%s)", c.Name, text.Count(c.Levels, "value"))
	})
	columns := text.And(worded, len(worded))
	r.Notes.Assumef(code.CovariatesModelled, "The models allow for %s. To leave that out, give %v.",
		columns, option.Covariate.Set(genome.NoCovariates))
	r.describe("The effects of %s were estimated from the training strains alone, as random effects of categories and "+
		"as slopes of quantities, and were subtracted before learning.", columns)
}

// covariateNames lists them in a sentence.
func covariateNames(study *genome.Study) string {
	return text.And(slice.Map(study.Covariates, func(c genome.Covariate) string { return c.Name }), mostNamed)
}

// summariseCovariates takes the words, if there are any, on how much the covariates predict by themselves.
func (r *run) summariseCovariates(study *genome.Study, alone string) {
	if len(study.Covariates) > 0 {
		r.summarise("These scores are of what the genomes add to %s%s.", covariateNames(study), alone)
	}
}
