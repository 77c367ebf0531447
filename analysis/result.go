package analysis

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/shard"
)

// Result is what an analysis found. Of its sections, those that the analysis does not fill are nil.
type Result struct {
	// Title says what the experiment is, such as "Growth of 5 strains in LB and M9".
	Title  string
	Inputs []Input
	// Summary has the findings, in a few sentences.
	Summary []curve.Message
	// Details has what a reader seldom needs first: what was read, and then how the models were tuned.
	Details []curve.Message
	// Methods is a paragraph for a paper.
	Methods curve.Message
	Notes   curve.Notes
	// Files has the tables, and any tree or trained model.
	Files []File

	Seed    uint64
	Started time.Time
	// Timings gives the time that each stage took, by its name.
	Timings map[string]time.Duration
	// Tasks counts the tasks of a run that had a folder for them. It is nil for any other run.
	Tasks *shard.Tally
	// Partial is set if the run did only its part of the tasks. It then has no findings, files or sections.
	Partial bool

	Readings       *Readings
	Growth         *Growth
	Replicates     *Replicates
	Doses          *Doses
	Reporters      *Reporters
	Screen         *Screen
	Calibration    *Calibration
	Clusters       *Clusters
	Embedding      *Embedding
	Classification *classify.Evaluation
	Forecast       *forecast.Evaluation
	Inference      *infer.Result
	Genome         *GenomeStudy
	Simulation     *Simulation
	Pangenome      *pangenome.Simulation
	Power          *pangenome.PowerAnalysis

	// These are a saved model's answers. A saved embedding fills Embedding, and a saved inferrer Inference.
	NewClasses   *NewClasses
	NewForecasts *forecast.Predictions
	Ranking      *forecast.Ranking
	NewStrains   *genome.Predictions

	// quantities says what each channel that has traits measures. Any other goes by its name alone.
	quantities map[string]growth.Quantity
}

// Input records a source that was read.
type Input struct {
	Name   string
	Format string
	SHA256 string
	// About says what the source held.
	About string
}

// File is a table, a tree or a model. Its content is made only when it is written, since some tables are large.
type File struct {
	// Name is the one that the manual uses, such as traits.csv.
	Name  string
	Write func(io.Writer) error
}

// File returns the file with the given name, if the result has one.
func (r *Result) File(name string) (file File, found bool) {
	i := slices.IndexFunc(r.Files, func(f File) bool { return f.Name == name })
	if i < 0 {
		return File{}, false
	}
	return r.Files[i], true
}

// QuantityOf says what a channel measures. For one that joins wells, the name ends with their condition.
func (r *Result) QuantityOf(channel string) growth.Quantity {
	if quantity, isMeasured := r.quantities[channel]; isMeasured {
		return quantity
	}
	signal, condition, isJoined := strings.Cut(channel, curve.ChannelJoiner)
	if !isJoined {
		return growth.QuantityOf(channel, nil)
	}
	quantity := r.QuantityOf(signal)
	quantity.Name += ", " + condition
	return quantity
}
