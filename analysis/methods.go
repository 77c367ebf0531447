package analysis

import (
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The works whose methods Auxo implements.
const (
	clusteringPaper = `"Clustering of Bacterial Growth Dynamics in Response to Growth Media ` +
		`by Dynamic Time Warping"`
	autoencoderPaper = `"Autoencoder neural networks enable low dimensional structure analyses ` +
		`of microbial growth dynamics"`
	genomePaper = `"Machine Learning Prediction of Resistance to Subinhibitory Antimicrobial Concentrations ` +
		`from Escherichia coli Genomes"`
)

// describe adds a sentence to the Methods paragraph, unless it is there already.
func (r *run) describe(format string, args ...any) {
	sentence := curve.Messagef(format, args...)
	said := slices.ContainsFunc(r.methods, func(m curve.Message) bool { return m.Text == sentence.Text })
	if !said {
		r.methods = append(r.methods, sentence)
	}
}

// describeChoices adds what a stage says that it assumed. One sentence stands for all its plates' and media's blanks.
func (r *run) describeChoices(notes curve.Notes) {
	for _, note := range notes.OfKind(curve.Assumed) {
		if note.Code == code.BlanksSubtracted {
			r.describe("Auxo subtracted %s.", r.subtractions(curve.Notes{note}, growth.Correction{})[0])
		} else {
			r.describe("%s", note)
		}
	}
}

func (r *run) methodsParagraph() curve.Message {
	sentences := []curve.Message{curve.Messagef("The analysis used Auxo %s, with seed %d.", Version(), r.Seed)}
	for _, input := range r.Inputs {
		if input.Format == modelFormat {
			applied := curve.Messagef("It applied the saved model %s (SHA-256 %.12s).",
				filepath.Base(input.Name), input.SHA256)
			sentences = append(sentences, applied)
		}
	}
	if r.curves != nil {
		sentences = append(sentences, describeSamples(r.curves.selected))
		sentences = append(sentences, r.curves.leftOut...)
	}
	return curve.JoinMessages(append(sentences, r.methods...), " ")
}

func describeSamples(set *curve.Set) curve.Message {
	samples := text.Count(len(set.Samples), "sample")
	if blanks := slice.Keep(set.Samples, func(s curve.Sample) bool { return s.Blank }); len(blanks) > 0 {
		samples += ", including " + text.Count(len(blanks), "blank")
	}
	if plates := set.Plates(); len(plates) > 1 {
		samples += ", on " + text.Count(len(plates), "plate")
	}
	return curve.Messagef("It took %s.", samples)
}
