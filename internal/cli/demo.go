package cli

import (
	"context"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/outdir"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/internal/table"
)

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo",
		Short: "Simulate a plate and a pangenome, and analyze them",
		Long: "Simulates five strains in three media, with blanks, and runs analyze on the files. They stay beside the results, as examples of a table of curves and a layout. " +
			"Then simulates 150 genomes and runs genome on them, in the folder genome.",
		Args: cobra.NoArgs,
	}
	out := addOut(command.Flags(), "demo")
	command.RunE = a.action(func(ctx context.Context, _ []string) error {
		if err := a.demo(ctx, *out); err != nil {
			return err
		}
		return a.demoGenomes(ctx, filepath.Join(*out, "genome"))
	})
	return command
}

func (a *app) demo(ctx context.Context, dir string) error {
	set, rates := synth.Experiment(rand.New(rand.NewPCG(a.seed, 0)))
	inputs := []outdir.File{
		{Name: "demo_plate.csv", Write: func(w io.Writer) error { return writeDemoPlate(w, set) }},
		{Name: "demo_layout.csv", Write: func(w io.Writer) error { return writeLayout(w, "well", set) }},
	}
	if err := outdir.Write(ctx, dir, inputs, nil); err != nil {
		return err
	}
	curves, layout := filepath.Join(dir, inputs[0].Name), filepath.Join(dir, inputs[1].Name)
	a.printf("Simulated a plate, and ran: auxo analyze %s --layout %s -o %s", quoteArgument(curves), quoteArgument(layout), quoteArgument(dir))
	f := analysisFlags{input: inputFlags{layout: layout}}
	return a.analyzeFiles(ctx, dir, &f.input, []string{curves}, func(ctx context.Context, r *run) error {
		if err := f.analyze(ctx, r); err != nil {
			return err
		}
		var errors []float64
		for i, t := range r.page.Growth.Channels[0].Traits {
			if rates[i] > 0 && !math.IsNaN(t.Rate) {
				errors = append(errors, math.Abs(t.Rate/rates[i]-1))
			}
		}
		r.summarise("The measured rates differ from the simulated ones by a median of %.1f%%.", 100*stats.Median(errors))
		return nil
	})
}

func writeDemoPlate(w io.Writer, set *curve.Set) error {
	out := table.NewWriter(w, append([]string{"time_min"}, stats.Map(set.Samples, func(s curve.Sample) string { return s.ID })...)...)
	for i, t := range set.Samples[0].Series[synth.Channel].Time {
		readings := stats.Map(set.Samples, func(s curve.Sample) float64 { return s.Series[synth.Channel].Value[i] })
		out.Row(append(cells(60*t), cells(readings...)...)...)
	}
	return out.Close()
}

// demoGenomes finds a gene that was gained many times, and then predicts whole curves.
func (a *app) demoGenomes(ctx context.Context, dir string) error {
	s, err := genome.Simulate(ctx, genome.SimulationOptions{Strains: 150, Gain: 2e-9, Advantage: 4, Origins: 30, Curves: true, Seed: a.seed, Workers: a.workers})
	if err != nil {
		return err
	}
	input := func(name string) string { return filepath.Join(dir, "input", name) }
	if err := outdir.Write(ctx, input(""), pangenomeFiles(s), nil); err != nil {
		return err
	}
	f := genomeFlags{studyFlags: studyFlags{features: []string{input("genes.csv")}, traits: input("traits.csv")}}
	a.printf("\nSimulated a pangenome whose gene %q raises the yield, and ran: auxo genome --features %s --traits %s -o %s", s.Causes[0].Gene, quoteArgument(f.features[0]), quoteArgument(f.traits), quoteArgument(dir))
	if err := a.learnGenomes(ctx, dir, &f); err != nil {
		return err
	}
	f.traits, f.curves, f.Epochs = "", []string{input("curves.csv")}, 5
	a.printf("\nFive other genes shape the strains' curves. Ran it again, with --curves %s --epochs %d in place of --traits.", quoteArgument(f.curves[0]), f.Epochs)
	return a.learnGenomes(ctx, filepath.Join(dir, "curves"), &f)
}
