package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/report"
)

// demoStep is one command of the demo, which writes to a folder of its own.
type demoStep struct {
	title  string
	folder string
	// line has a space between one argument and the next, and a ~ for a space within one.
	// An @ marks a path within the demo's folder.
	line string
}

var demoSteps = []demoStep{
	{
		title:  "Traits, replicates, clusters and an embedding of one plate",
		folder: ".",
		line:   "analyze @demo_plate.csv --layout @demo_layout.csv --control strain=wild~type",
	},
	{
		title:  "MIC, IC50 and a checkerboard",
		folder: "dose",
		line:   "dose @demo_dose.csv --layout @demo_dose_layout.csv --dose amoxicillin",
	},
	{
		title:  "Synergy between those two drugs",
		folder: "synergy",
		line:   "dose @demo_dose.csv --layout @demo_dose_layout.csv --dose amoxicillin --dose inhibitor",
	},
	{
		title:  "The phases of growth on two sugars",
		folder: "phases",
		line:   "traits @demo_diauxie.csv --layout @demo_diauxie_layout.csv",
	},
	{
		title:  "Lysis by two phages",
		folder: "lysis",
		line:   "traits @demo_phage.csv --layout @demo_phage_layout.csv",
	},
	{
		title:  "Their virulence",
		folder: "virulence",
		line:   "dose @demo_phage.csv --layout @demo_phage_layout.csv --dose MOI",
	},
	{
		title:  "Two fluorescent reporters",
		folder: "reporter",
		line: "reporter @demo_reporter.csv --layout @demo_reporter_layout.csv --signal GFP --signal mCherry " +
			"--negative strain=unlabelled --control IPTG~(µM)=0",
	},
	{
		title:  "An inducer's EC50 and fold change",
		folder: "inducer",
		line: "dose @demo_reporter.csv --layout @demo_reporter_layout.csv --dose IPTG~(µM) --signal GFP " +
			"--negative strain=unlabelled",
	},
	{
		title:  "Monod's constants for a nutrient",
		folder: "nutrient",
		line:   "dose @demo_nutrient.csv --layout @demo_nutrient_layout.csv --dose acetate~(mM)",
	},
	{
		title:  "A screen of substrates",
		folder: "screen",
		line:   "screen @demo_screen.csv --layout @demo_screen_layout.csv --control substrate=negative~control",
	},
	{
		title:  "Yields, corrected for a reader that saturates",
		folder: "calibration",
		line:   "traits @demo_dense.csv --layout @demo_dense_layout.csv --calibration @demo_calibration.csv",
	},
	{
		title:  "Telling the medium from the curves of new strains",
		folder: "classify",
		line:   "classify @demo_plate.csv --layout @demo_layout.csv --label medium --dim 2 --epochs 10",
	},
	{
		title:  "Applying that classifier to a plate",
		folder: "predict",
		line:   "predict @classify/model.auxo @demo_plate.csv --where well=A1 --where well=A5 --where well=A9",
	},
	{
		title:  "A simulated community",
		folder: "community",
		line:   "simulate glv --members 2 --n 400",
	},
	{
		title:  "Forecasting it from its first readings",
		folder: "forecast",
		line:   "forecast @community/curves.csv --from initial --dim 2 --epochs 60",
	},
	{
		title:  "Forecasting communities of eight species",
		folder: "mixtures",
		line:   "forecast @demo_communities.csv --from initial --epochs 60",
	},
	{title: "Their interactions", folder: "network", line: "infer @demo_communities.csv --model glv"},
	{title: "Which to try next", folder: "ranking", line: "rank @mixtures/model.auxo --output butyrate"},
	{
		title:  "Simulated responses to a β-lactam",
		folder: "isolates",
		line:   "simulate beta-lactam --n 12 --points 49 --noise 0.005",
	},
	{
		title:  "Inferring their parameters",
		folder: "infer",
		line:   "infer @isolates/curves.csv --model beta-lactam --simulations 1000 --epochs 20",
	},
	{
		title:  "A simulated pangenome, with a gene that raises the yield",
		folder: "pangenome",
		line:   "simulate pangenome --n 150 --gain 2e-9 --advantage 4 --origins 30 --curves",
	},
	{
		title:  "Predicting the yield from it, and finding that gene",
		folder: "genome",
		line:   "genome --features @pangenome/genes.csv --traits @pangenome/traits.csv",
	},
	{
		title:  "Predicting whole curves from it",
		folder: "genome_curves",
		line:   "genome --features @pangenome/genes.csv --curves @pangenome/curves.csv --epochs 5",
	},
	{
		title:  "Predicting MICs from genomes, and naming the known genes beside the findings",
		folder: "resistance",
		line: "genome --features @demo_isolates/gene_presence_absence.csv --traits @demo_isolates/mic.csv " +
			"--breakpoints @demo_isolates/breakpoints.csv --known @demo_isolates/amrfinder.tsv --gff @demo_isolates",
	},
	{
		title:  "How many strains such a study needs",
		folder: "power",
		line:   "power --n 60,300 --gain 2e-9 --advantage 0,0.5,1,1.5,2 --repeats 20",
	},
}

// arguments returns the step's command line for a demo in the given folder.
func (step demoStep) arguments(dir string) []string {
	var args []string
	for word := range strings.FieldsSeq(step.line + " -o @" + step.folder) {
		word = strings.ReplaceAll(word, "~", " ")
		if name, isPath := strings.CutPrefix(word, "@"); isPath {
			word = filepath.Join(dir, name)
		}
		args = append(args, word)
	}
	return args
}

func (a *invocation) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo",
		Short: "Run every analysis on simulated data",
		Long: "Writes index.html, which links to the reports and gives their commands. " +
			"The simulated plates and layouts stay beside it, as examples of input.",
		Args: cobra.NoArgs,
	}
	out := addOut(command.Flags(), "demo")
	command.RunE = a.action(func(ctx context.Context, _ []string) error { return a.demo(ctx, out.folder) })
	return command
}

func (a *invocation) demo(ctx context.Context, dir string) error {
	plates := slices.Concat(analysis.DemoFiles(a.seed), analysis.DemoIsolates(a.seed))
	if err := a.checkDemoFolders(ctx, dir, plates); err != nil {
		return err
	}
	if err := report.Save(ctx, dir, plates...); err != nil {
		return err
	}
	var links []report.Link
	for i, step := range demoSteps {
		a.printf("%d of %d: %s", i+1, len(demoSteps), step.title)
		if err := a.runQuietly(ctx, &invocation{args: step.arguments(dir)}); err != nil {
			return err
		}
		links = append(links, report.Link{
			Title:     step.title,
			Arguments: step.arguments(""),
			Report:    path.Join(step.folder, report.PageName),
		})
	}
	index := report.Index(links)
	if err := report.Save(ctx, dir, index); err != nil {
		return err
	}
	aside := filepath.Join(dir, report.AsideName)
	if _, err := os.Stat(aside); err == nil {
		a.printf("Earlier files that were in the way are kept in %s.", aside)
	}
	a.printf("Open %s.", filepath.Join(dir, index.Name))
	return nil
}

// checkDemoFolders finds a file that is in the way of any step, before the first step changes anything.
func (a *invocation) checkDemoFolders(ctx context.Context, dir string, plates []analysis.File) error {
	names := []string{report.IndexName}
	for _, plate := range plates {
		names = append(names, plate.Name)
	}
	if err := report.CheckFolder(dir, names); err != nil {
		return err
	}
	for _, step := range demoSteps {
		if err := a.runQuietly(ctx, &invocation{args: step.arguments(dir), onlyCheck: true}); err != nil {
			return err
		}
	}
	return nil
}

// runQuietly runs another invocation with this one's seed, cores and options for figures, and prints nothing.
func (a *invocation) runQuietly(ctx context.Context, inner *invocation) error {
	inner.args = append(inner.args, fmt.Sprint("--seed=", a.seed))
	inner.stdout = io.Discard
	inner.stderr = io.Discard
	root := inner.rootCommand()
	inner.workers = a.workers
	inner.formats = a.formats
	inner.style = a.style
	return root.ExecuteContext(ctx)
}
