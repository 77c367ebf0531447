package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// The works whose methods Auxo implements.
const (
	clusteringPaper  = `"Clustering of Bacterial Growth Dynamics in Response to Growth Media by Dynamic Time Warping"`
	autoencoderPaper = `"Autoencoder neural networks enable low dimensional structure analyses of microbial growth dynamics"`
	genomePaper      = `"Machine Learning Prediction of Resistance to Subinhibitory Antimicrobial Concentrations from Escherichia coli Genomes"`
)

// describe adds a sentence to the Methods paragraph, once.
func (r *run) describe(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(r.methods, sentence) {
		r.methods = append(r.methods, sentence)
	}
}

// describeChoices adds what a stage says that it chose, with one sentence for all its plates' and media's blanks.
func (r *run) describeChoices(notes curve.Notes) {
	for _, n := range slice.Keep(notes, func(n curve.Note) bool { return n.Kind == curve.Assumed }) {
		if strings.Contains(n.Text, "Subtracted the median of") {
			n.Message = curve.Messagef("The median of each plate's or medium's blanks was subtracted.")
		}
		r.describe("%s", n.Word(option.AsFlag))
	}
}

func (r *run) describeSplit(s learn.Split) {
	r.describe("Scores are for held-out samples (%s; %s, %s), with 95%% intervals.", s.Groups, text.Count(s.Count, "group"), text.Count(s.Folds, "fold"))
	if s.Inflated {
		r.describe("Replicates of the held-out curves were in training, which inflates those scores.")
	}
}

func (r *run) methodsParagraph() string {
	opening := fmt.Sprintf("The analysis used Auxo %s, with seed %d.", version(), r.seed)
	if i := slices.IndexFunc(r.sources, func(s source) bool { return s.Format == modelFormat }); i >= 0 {
		opening += fmt.Sprintf(" It applied the saved model %s (SHA-256 %.12s).", filepath.Base(r.sources[i].Path), r.sources[i].SHA256)
	}
	if r.all != nil {
		opening += " It took " + text.Count(len(r.selected.Samples), "sample")
		if blanks := len(slice.Keep(r.selected.Samples, func(s curve.Sample) bool { return s.Blank })); blanks > 0 {
			opening += ", including " + text.Count(blanks, "blank")
		}
		if plates := len(r.selected.Plates()); plates > 1 {
			opening += ", on " + text.Count(plates, "plate")
		}
		opening += "."
	}
	return strings.Join(slices.Concat([]string{opening}, r.selection, r.methods), " ")
}
