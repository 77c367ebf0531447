package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
)

// EmbedOptions are the options of Embed.
type EmbedOptions struct {
	Execution  Execution
	Sharing    Sharing `json:"-"`
	Reading    Reading
	Background growth.Correction
	Scale      Scale
	Learning   Learning
}

// Embedding is the section of a Result with an autoencoder's view of the samples.
type Embedding struct {
	*latent.Embedding
	// Trained has the model and its scores. It is nil if a saved model was applied.
	Trained *latent.Evaluation
}

// Embed compresses each sample's curves to a few numbers, and denoises them. It fills Embedding.
func Embed(ctx context.Context, in Experiment, o EmbedOptions) (*Result, error) {
	r, err := beginLearning(ctx, in, o.Execution, o.Reading, o.Learning)
	if err != nil {
		return nil, err
	}
	if err := openStore(r, o.Sharing, o); err != nil {
		return nil, err
	}
	input := learnerInput(o.Reading, o.Background, o.Scale, o.Learning.Join)
	training := r.latentOptions(input, o.Learning, latent.DefaultBudget)
	if o.Sharing.partial() {
		tasks, err := latent.Tasks(ctx, r.curves.forLearning(), training)
		if err != nil {
			return nil, r.failed(err)
		}
		return r.doPart(ctx, o.Sharing.Part, tasks)
	}

	if err := r.embedCurves(ctx, training); err != nil {
		return nil, err
	}
	r.Title = "Map of the growth curves of " + r.describeExperiment()
	r.summariseEmbedding(r.Embedding)
	return r.finish(), nil
}

func (r *run) latentOptions(input learn.Input, learning Learning, budget float64) latent.Options {
	return latent.Options{
		Input:      input,
		Network:    learning.Network,
		Validation: learning.Validation,
		Budget:     budget,
		Seed:       r.Seed,
		Workers:    r.workers,
		Progress:   r.progress,
		Store:      r.store,
	}
}

// embedCurves trains an autoencoder, and fills Embedding.
func (r *run) embedCurves(ctx context.Context, o latent.Options) error {
	e, err := latent.Evaluate(ctx, r.curves.forLearning(), o)
	if err != nil {
		return r.failed(err)
	}
	r.lap("embed")
	r.reportAutoencoder(e)
	if e.Validated() {
		r.reportSplit(e.Split)
		r.detailEmbeddingScores(e)
		r.addTable("scores.csv", func(out *csvWriter) { writeEmbeddingScores(out, e.Scores) })
	}
	r.addFile(modelFileName, e.Model.Save)
	r.addEmbedding(&Embedding{Embedding: e.Embedding, Trained: e})
	return nil
}

// embedNew applies a saved autoencoder, and fills Embedding.
func (r *run) embedNew(ctx context.Context, model *latent.Model, selection learn.Selection) error {
	e, err := model.Embed(ctx, r.curves.forLearning(), selection, r.workers)
	if err != nil {
		return err
	}
	r.addEmbedding(&Embedding{Embedding: e})
	r.Title = "Map of the growth curves of " + r.describeExperiment()
	r.summariseEmbedding(r.Embedding)
	return nil
}

func (r *run) addEmbedding(section *Embedding) {
	r.Embedding = section
	r.Notes.Add(section.Notes...)
	r.addTable("embedding.csv", section.writeVectors)
	r.addTable("denoised.csv", section.writeDenoised)
}

func (r *run) reportAutoencoder(e *latent.Evaluation) {
	epochsRun, improved := e.Model.Epochs()
	epochs := text.Count(epochsRun, "epoch")
	dimensions := text.Count(e.Dim, "dimension")
	r.detail("Embedded %s in %s (%s encoder, %s).",
		text.Count(len(e.Embedded()), "sample"), dimensions, e.Model.Encoder(), epochs)
	r.describe("Curves were embedded in %s by a %s autoencoder trained for %s, after %s.",
		dimensions, e.Model.Encoder(), epochs, autoencoderPaper)
	r.describeChoices(e.Notes)
	if !improved {
		r.describe("Training did not improve on PCA, which was kept.")
		r.detail("The saved embedding is PCA's, " +
			"since training did not improve on it for curves that were kept aside.")
	}
}

func (r *run) detailEmbeddingScores(e *latent.Evaluation) {
	// Each dimension has a score for each of the two methods.
	for pair := range slices.Chunk(e.Scores, 2) {
		autoencoder, pca := pair[latent.Autoencoder], pair[latent.PCA]
		r.detail("Dimension %d: held-out R² %s, against PCA's %s. "+
			"It keeps %s of the differences between curves, against %s.",
			autoencoder.Dim, phrase.Score(autoencoder.R2), phrase.Share(pca.R2.Value),
			phrase.Percent(autoencoder.Between.Value), phrase.Percent(pca.Between.Value))
	}
	if heldOut := e.HeldOutCount(); heldOut > 0 {
		r.Notes.Assumef(code.TrainedWithoutHeldOut,
			"The saved model is the one that was scored, so it was trained without the %d held-out samples. "+
				"%v trains on them all.",
			heldOut, option.Validate.Set(learn.None.String()))
	} else {
		r.detail("Those scores are of each fold's own model. " +
			"The saved one was then trained in the same way on every sample.")
	}
}

// mostGroupsOnMap is how many colours a reader can tell apart on a map.
const mostGroupsOnMap = 10

// Separated returns the layout column whose groups lie furthest apart on the map, or "" if there is none.
func (e *Embedding) Separated() string { return e.BestSeparatedColumn(mostGroupsOnMap) }

func (r *run) summariseEmbedding(e *Embedding) {
	words := fmt.Sprintf("The curves of %s were reduced to %s each.", countAnswered(e.Cases), text.Count(e.Dim, "number"))
	if e.Trained != nil && e.Trained.Validated() {
		pair := e.Trained.Scores[len(e.Trained.Scores)-2:]
		words += fmt.Sprintf(" Those keep %s of the differences between curves %s, where PCA keeps %s.",
			phrase.Percent(pair[latent.Autoencoder].Between.Value), heldOutFor(e.Trained.Split),
			phrase.Percent(pair[latent.PCA].Between.Value))
	}
	r.summarise("%s", words)
	if column := e.Separated(); column != "" {
		r.summarise("Of the layout's columns, %s separates the samples best on the map.", column)
	}
	worst := slice.Map(slice.First(e.WorstFirst(), mostNamed), func(i int) string { return e.Cases[i].Sample.ID })
	r.summarise("The curves that the embedding describes least well are those of %s.", text.And(worst, mostNamed))
}
