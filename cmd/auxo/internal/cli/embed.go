package cli

import (
	"context"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
)

const embedDim = "length of the embedding; several are scored, and the longest is kept (default 10)"

func (a *app) embedCommand() *cobra.Command {
	var f analysisFlags
	command := &cobra.Command{
		Use:   "embed FILE...",
		Short: "Compress each sample's curves to a few numbers with an autoencoder, and denoise them",
		Long: "Writes embedding.csv, the held-out scores beside PCA's in scores.csv, denoised.csv, model.auxo and a report. " +
			"All of a sample's channels go into its embedding. Blanks are left out.",
		Example: `  auxo embed plate.xlsx --layout layout.csv -o results
  auxo embed plate.xlsx --layout layout.csv --dim 2,5,10
  auxo embed plate.xlsx --layout layout.csv --join medium --encoder vae`,
	}
	flags := a.analysis(command, "embedding", learnerInterval, &f, func(ctx context.Context, r *run) error {
		return r.embedCurves(ctx, &f, latent.DefaultBudget)
	})
	f.scale.add(flags, "derivative")
	f.learner.addEncoder(flags)
	f.learner.add(command, embedDim)
	return command
}

// embeddingRecord is the model, for run.json.
type embeddingRecord struct {
	Encoder string       `json:"encoder"`
	Dim     int          `json:"dim"`
	Epochs  int          `json:"epochs"`
	Split   *learn.Split `json:"split,omitempty"`
}

func (r *run) latentOptions(f *analysisFlags, budget float64, p *progress) latent.Options {
	return latent.Options{Input: f.learnerInput(), Network: f.learner.Network, Validation: f.learner.Validation, Budget: budget, Seed: r.seed, Workers: r.workers, Progress: p.stage, Store: r.store}
}

func (r *run) embedCurves(ctx context.Context, f *analysisFlags, budget float64) error {
	progress := r.newProgress()
	defer progress.clear()
	if r.partial() {
		tasks, err := latent.Tasks(ctx, r.learnable(), r.latentOptions(f, budget, progress))
		r.tasks = append(r.tasks, tasks...)
		return err
	}
	e, err := latent.Evaluate(ctx, r.learnable(), r.latentOptions(f, budget, progress))
	if err != nil {
		return r.failed(err)
	}
	r.lap("embed")
	epochs, improved := e.Model.Epochs()
	r.record.Embedding = &embeddingRecord{Encoder: e.Model.Encoder().String(), Dim: e.Dim, Epochs: epochs}
	r.summarise("Embedded %s in %s (%s encoder, %s).", text.Count(len(e.Embedded()), "sample"), text.Count(e.Dim, "dimension"), e.Model.Encoder(), text.Count(epochs, "epoch"))
	r.describe("Curves were embedded in %s by a %s autoencoder trained for %s, after %s.", text.Count(e.Dim, "dimension"), e.Model.Encoder(), text.Count(epochs, "epoch"), autoencoderPaper)
	if r.describeChoices(e.Notes); !improved {
		r.describe("Training did not improve on PCA, which was kept.")
		r.summarise("The saved embedding is PCA's, since training did not improve on it for curves that were kept aside.")
	}
	if e.Validated() {
		r.record.Embedding.Split = &e.Split
		r.summariseSplit(e.Split)
		r.add("scores.csv", func(w io.Writer) error { return writeEmbeddingScores(w, e.Scores) })
	}
	for pair := range slices.Chunk(e.Scores, 2) {
		ours, pca := pair[latent.Autoencoder], pair[latent.PCA]
		r.summarise("Dimension %d: held-out R² %s, against PCA's %.3f. It keeps %.0f%% of the differences between curves, against %.0f%%.",
			ours.Dim, report.Estimate(ours.R2), pca.R2.Value, 100*ours.Between.Value, 100*pca.Between.Value)
	}
	if held := e.HeldOutCount(); held > 0 {
		r.notes.Assumef(code.TrainedWithoutHeldOut, "The saved model is the one that was scored, so it was trained without the %d held-out samples. %v trains on them all.", held, option.Validate.Set("none"))
	} else if e.Validated() {
		r.summarise("Those scores are of each fold's own model. The saved one was then trained in the same way on every sample.")
	}
	r.add(modelName, e.Model.Save)
	r.addEmbedding(e.Embedding, e.Scores, "held_out", func(i int) string { return strconv.FormatBool(e.HeldOut[i]) })
	return nil
}

// addEmbedding adds the tables and the report's section. Its table has one column that the command fills.
func (r *run) addEmbedding(e *latent.Embedding, scores []latent.Score, column string, cell func(i int) string) {
	const columns, mostListed = 4, 20
	r.notes.Add(e.Notes...)
	r.add("embedding.csv", func(w io.Writer) error { return writeEmbedding(w, e, column, cell) })
	r.add("denoised.csv", func(w io.Writer) error { return writeDenoised(w, e) })

	ranked := e.WorstFirst()
	typical := slice.Spaced(ranked[len(ranked)/(2*columns):], columns)
	slices.Reverse(typical)
	section := &report.Embedding{Embedding: e, Scores: scores, Worst: ranked[:min(len(ranked), mostListed)], Telling: e.BestSeparatedColumn(len(figure.Palette)), Figures: []figure.Figure{
		figure.Dimensions(e, scores),
		figure.Reconstructions("reconstructions", "Typical samples, from the better to the worse reconstructed", e, typical),
		figure.Reconstructions("worst_reconstructions", "The worst-reconstructed samples", e, ranked[:min(len(ranked), columns)]),
	}}
	r.addFigures(append(section.Figures, figure.LatentMap(e, section.Telling))...)
	r.page.Embedding = section
}
