package cli

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/report"
)

// demoSteps each write to a folder. An @ marks a path within the demo's.
var demoSteps = []struct{ title, folder, line string }{
	{"Traits, replicates, clusters and an embedding of one plate", ".", "analyze @demo_plate.csv --layout @demo_layout.csv --control strain=wild_type"},
	{"MIC, IC50 and a checkerboard", "dose", "dose @demo_dose.csv --layout @demo_dose_layout.csv --dose amoxicillin"},
	{"Telling the medium from the curves of new strains", "classify", "classify @demo_plate.csv --layout @demo_layout.csv --label medium --dim 2 --epochs 10"},
	{"Applying that classifier to a plate", "predict", "predict @classify/model.auxo @demo_plate.csv --where well=A1 --where well=A5 --where well=A9"},
	{"A simulated community", "community", "simulate glv --members 2 --n 400"},
	{"Forecasting it from its first readings", "forecast", "forecast @community/curves.csv --from initial --dim 2 --epochs 60"},
	{"Simulated responses to a β-lactam", "isolates", "simulate beta-lactam --n 12 --points 49 --noise 0.005"},
	{"Inferring their parameters", "infer", "infer @isolates/curves.csv --model beta-lactam --simulations 1000 --epochs 20"},
	{"A simulated pangenome, with a gene that raises the yield", "pangenome", "simulate pangenome --n 150 --gain 2e-9 --advantage 4 --origins 30 --curves"},
	{"Predicting the yield from it, and finding that gene", "genome", "genome --features @pangenome/genes.csv --traits @pangenome/traits.csv"},
	{"Predicting whole curves from it", "genome_curves", "genome --features @pangenome/genes.csv --curves @pangenome/curves.csv --epochs 5"},
	{"How many strains such a study needs", "power", "power --n 60,300 --gain 2e-9 --advantage 0,0.5,1,1.5,2 --repeats 20"},
}

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo",
		Short: "Run every analysis on simulated data",
		Long:  "Writes index.html, which links to the reports and gives their commands. The simulated plates and layouts stay beside it, as examples of input.",
		Args:  cobra.NoArgs,
	}
	out := addOut(command.Flags(), "demo")
	command.RunE = a.action(func(ctx context.Context, _ []string) error { return a.demo(ctx, *out) })
	return command
}

func (a *app) demo(ctx context.Context, dir string) error {
	rng := rand.New(rand.NewPCG(a.seed, 0))
	plate := synth.Experiment(rng)
	board := synth.Checkerboard(rng)
	if err := outdir.Write(ctx, dir, []outdir.File{
		{Name: "demo_plate.csv", Write: func(w io.Writer) error { return writeDemoPlate(w, plate) }},
		{Name: "demo_layout.csv", Write: func(w io.Writer) error { return writeLayout(w, "well", plate) }},
		{Name: "demo_dose.csv", Write: func(w io.Writer) error { return writeDemoPlate(w, board) }},
		{Name: "demo_dose_layout.csv", Write: func(w io.Writer) error { return writeLayout(w, "well", board) }},
	}, nil); err != nil {
		return err
	}
	var links []report.Link
	for i, step := range demoSteps {
		a.printf("%d of %d: %s", i+1, len(demoSteps), step.title)
		within := func(dir string) []string {
			return slice.Map(strings.Fields(step.line+" -o @"+step.folder), func(word string) string {
				if name, isPath := strings.CutPrefix(word, "@"); isPath {
					return filepath.Join(dir, name)
				}
				return strings.Replace(word, "wild_type", "wild type", 1)
			})
		}
		own := &app{args: append(within(dir), fmt.Sprint("--seed=", a.seed)), stdout: io.Discard, stderr: io.Discard}
		root := own.rootCommand()
		own.workers, own.formats = a.workers, a.formats
		if err := root.ExecuteContext(ctx); err != nil {
			return err
		}
		links = append(links, report.Link{Title: step.title, Command: commandLine(within("")), Report: path.Join(step.folder, "report.html")})
	}
	a.printf("Open %s.", filepath.Join(dir, "index.html"))
	return outdir.Write(ctx, dir, []outdir.File{{Name: "index.html", Write: func(w io.Writer) error { return report.WriteIndex(w, links) }}}, nil)
}

func writeDemoPlate(w io.Writer, set *curve.Set) error {
	out := table.NewWriter(w, append([]string{"time_min"}, slice.Map(set.Samples, func(s curve.Sample) string { return s.ID })...)...)
	for i, t := range set.Samples[0].Series[synth.Channel].Time {
		readings := slice.Map(set.Samples, func(s curve.Sample) float64 { return s.Series[synth.Channel].Value[i] })
		out.Row(append(cells(60*t), cells(readings...)...)...)
	}
	return out.Close()
}
