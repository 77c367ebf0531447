package analysis

import (
	"context"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/sim"
)

// SimulateOptions are the options of Simulate. Those that are zero take the paper's values.
type SimulateOptions struct {
	Execution Execution
	// Model is one of sim.Names. It must be given, unless there is a File.
	Model string
	// File is a model of the user's own.
	File Source
	// Setting picks a form of the model, and the length of a run.
	Setting sim.Setting
	Runs    int
	// Points is the number of readings in a run.
	Points int
	// Noise is the standard deviation of a normal error that is added to each reading.
	Noise float64
}

// Check reports a model that does not exist, or a setting that it cannot have.
func (o SimulateOptions) Check() error {
	if o.File.given() {
		return nil
	}
	_, err := sim.New(o.Model, o.Setting)
	return err
}

// Simulation is the section of a Result with a mechanistic model's runs.
type Simulation struct {
	Model *sim.Model
	// Runs has a sample for each run, whose layout holds its parameters.
	Runs *curve.Set
}

// Simulate integrates a mechanistic model, and fills Simulation. The source of parameters may be left out.
// If given, it has a column for each parameter to fix, and one row for all the runs or a row for each.
func Simulate(ctx context.Context, parameters Source, o SimulateOptions) (*Result, error) {
	file, inputs, err := readModelText(ctx, o.File)
	if err != nil {
		return nil, err
	}
	model, err := sim.NewOrFile(o.Model, file, o.Setting)
	if err != nil {
		return nil, err
	}
	r := newRun("Simulation of the "+model.Name+" model", o.Execution)
	r.Inputs = inputs
	running := sim.Options{Runs: o.Runs, Points: o.Points, Noise: o.Noise, Seed: r.Seed, Workers: r.workers}
	if parameters.given() {
		running, err = r.withParameters(ctx, model, parameters, running)
		if err != nil {
			return nil, err
		}
	}
	runs, err := model.Run(ctx, running)
	if err != nil {
		return nil, err
	}
	r.lap("simulate")

	r.Simulation = &Simulation{Model: model, Runs: runs}
	r.reportSimulation(model, runs, o.Noise)
	r.addSimulatedCurves(runs)
	r.addModelText(model.File)
	return r.finish(), nil
}

// withParameters returns the options with the values and the names of the runs that a source gives.
func (r *run) withParameters(ctx context.Context, model *sim.Model, source Source, o sim.Options) (sim.Options, error) {
	filled, hash, err := parse(ctx, source, func(name string, file io.Reader) (filled sim.Options, err error) {
		filled = o
		filled.Given, filled.IDs, err = model.ReadParameters(name, file)
		return filled, err
	})
	if err != nil {
		return o, err
	}
	r.addInput(source, "parameters", hash, text.Count(len(filled.Given), "parameter"))
	return filled, nil
}

func (r *run) reportSimulation(model *sim.Model, runs *curve.Set, noise float64) {
	count := text.Count(len(runs.Samples), "run")
	first := runs.Samples[0]
	clock := first.Series[runs.Channels[0]]
	r.summarise("The simulation has %s of the %s model, each with %s at %d times from 0 to %g h.",
		count, model.Name, text.And(runs.Channels, mostSummaryLines), clock.Len(), clock.End())

	varied := slice.Keep(runs.Columns, func(column string) bool {
		differs := func(s curve.Sample) bool { return s.Meta[column] != first.Meta[column] }
		return slices.ContainsFunc(runs.Samples, differs)
	})
	if len(varied) > 0 {
		r.summarise("The runs differ in %s. layout.csv has every parameter.", text.And(varied, mostSummaryLines))
	}
	r.describe("The %s model was integrated for %s over %g h.", model.Name, count, clock.End())
	if noise > 0 {
		r.describe("Normal noise of standard deviation %g was added.", noise)
	}
}

func (r *run) addSimulatedCurves(runs *curve.Set) {
	r.addTable("curves.csv", func(out *csvWriter) { writeSimulatedCurves(out, runs) })
	r.addTable("layout.csv", layoutTable("id", runs))
}

func writeSimulatedCurves(out *csvWriter, runs *curve.Set) {
	// With ten digits, times such as a third of an hour are still evenly spaced when they are read back.
	const timeDigits = 10
	out.header("id", "channel", "time_h", "value")
	out.endRow()

	times := formatAll(timeDigits, runs.Samples[0].Series[runs.Channels[0]].Time)
	for _, sample := range runs.Samples {
		if out.failed() {
			return
		}
		for _, channel := range runs.Channels {
			for t, value := range sample.Series[channel].Value {
				out.text(sample.ID, channel, times[t])
				out.numbers(value)
				out.endRow()
			}
		}
	}
}

// layoutTable has each sample's id, under the column that key heads, and its layout values.
func layoutTable(key string, set *curve.Set) func(*csvWriter) {
	return func(out *csvWriter) {
		out.header(key)
		out.layoutHeader(set.Columns)
		out.endRow()

		for _, sample := range set.Samples {
			out.text(sample.ID)
			out.layout(sample, set.Columns)
			out.endRow()
		}
	}
}
