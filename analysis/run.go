package analysis

import (
	"io"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/shard"
)

// DefaultSeed is the seed of an analysis that is given none.
const DefaultSeed = 1

// Execution holds the options that every analysis takes.
type Execution struct {
	// Seed drives every random choice. Nil means DefaultSeed.
	Seed *uint64 `json:"-"`
	// Workers is the number of goroutines, or zero for one on each core. It changes no result.
	Workers int `json:"-"`
	// Progress, if set, is told of each long stage. A total of -1 means that the stage's length is not known.
	Progress learn.Progress `json:"-"`
}

func (e Execution) seed() uint64 {
	if e.Seed == nil {
		return DefaultSeed
	}
	return *e.Seed
}

// mostSummaryLines keeps a list of channels or traits within a summary that can be read at a glance.
const mostSummaryLines = 6

// run is an analysis under way. Each stage adds to its Result, and finish completes that.
type run struct {
	// isSurvey keeps the samples that a layout excludes, since its user may want to take an exclusion back.
	isSurvey bool
	// endsWithTraits is set if no stage needs the readings once their traits are measured.
	endsWithTraits bool
	*Result
	// sources names the inputs, for an error that is about their content.
	sources  string
	workers  int
	progress learn.Progress
	// lastLap is when the last stage ended.
	lastLap time.Time
	// methods has the stages' sentences for the Methods paragraph.
	methods []curve.Message

	// curves is nil for an analysis that reads none.
	curves *loadedCurves
	// corrected keeps each channel that has had its background removed, since traits and clusters often share one.
	corrected map[correctionKey]*growth.Channel
	// store is nil unless the run has a folder for its tasks.
	store *shard.Store
}

// newRun takes the names of the inputs or, if there are none, the title. That stands until an analysis gives a better.
func newRun(title string, e Execution) *run {
	now := time.Now()
	return &run{
		Result: &Result{
			Title:      title,
			Seed:       e.seed(),
			Started:    now,
			Timings:    map[string]time.Duration{},
			quantities: map[string]growth.Quantity{},
		},
		sources:   title,
		workers:   e.Workers,
		progress:  e.Progress,
		lastLap:   now,
		corrected: map[correctionKey]*growth.Channel{},
	}
}

// startReading shows a stage of unknown length.
func (r *run) startReading() { r.progress.Stage("reading", -1) }

// summarise adds a sentence to the summary. It takes its arguments as curve.Messagef does.
func (r *run) summarise(format string, args ...any) {
	r.Summary = append(r.Summary, curve.Messagef(format, args...))
}

// detail adds a sentence to the details. It takes its arguments as curve.Messagef does.
func (r *run) detail(format string, args ...any) {
	r.Details = append(r.Details, curve.Messagef(format, args...))
}

// mostNamed is how many strains, conditions or samples one sentence of the summary names.
const mostNamed = 4

// warnAbout adds a warning that concerns the given samples, for a text that names them in some other way.
func (r *run) warnAbout(samples []string, c code.Code, format string, args ...any) {
	message := curve.Messagef(format, args...)
	message.Samples = samples
	r.Notes.Add(curve.Note{Kind: curve.Warning, Code: c, Message: message})
}

// failed names the inputs in an error that is about their content.
func (r *run) failed(err error) error { return curve.Wrapf("%s: %w", r.sources, err) }

// lap gives the time since the last lap to a stage.
func (r *run) lap(stage string) {
	now := time.Now()
	r.Timings[stage] += now.Sub(r.lastLap)
	r.lastLap = now
}

func (r *run) addInput(source Source, format, hash, about string) {
	r.Inputs = append(r.Inputs, Input{Name: source.Name, Format: format, SHA256: hash, About: about})
}

func (r *run) addFile(name string, write func(io.Writer) error) {
	r.Files = append(r.Files, File{Name: name, Write: write})
}

// addTable adds a CSV file, which fill writes when it is asked for.
func (r *run) addTable(name string, fill func(*csvWriter)) {
	r.Files = append(r.Files, csvFile(name, fill))
}

func (r *run) finish() *Result {
	r.Methods = r.methodsParagraph()
	if r.store != nil {
		r.setTasks(r.store.Tally())
	}
	return r.Result
}
