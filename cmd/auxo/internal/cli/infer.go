package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
	"github.com/auxo-bio/auxo/sim"
)

func (a *app) inferCommand() *cobra.Command {
	var f analysisFlags
	o := infer.Options{Conditions: map[string]string{}}
	command := &cobra.Command{
		Use:   "infer FILE... --model NAME",
		Short: "Estimate the parameters of a mechanistic model from each sample's curves",
		Long: "Trains a network on simulations at the curves' own times, and refines its estimates by bounded least squares. " +
			"Writes parameters.csv, in which a value that the curves do not determine is empty, fitted.csv, recovery.csv, model.auxo and a report.",
		Example: `  auxo infer curves.csv --model beta-lactam -o results
  auxo infer plate.xlsx --layout layout.csv --join treatment --model beta-lactam --condition none=LB --condition drug=AMX --condition drug_inhibitor=AMC
  auxo infer species.csv --model glv`,
	}
	flags := a.analysis(command, "inference", learnerInterval, &f, func(ctx context.Context, r *run) error {
		progress := r.newProgress()
		defer progress.clear()
		o.Selection, o.Interval, o.Seed, o.Workers, o.Progress = f.selection(), f.input.interval, r.seed, r.workers, progress.stage
		in, err := infer.Evaluate(ctx, r.learnable(), o)
		if err != nil {
			return r.failed(err)
		}
		r.lap("infer")
		r.add(modelName, in.Model.Save)
		r.add("recovery.csv", func(w io.Writer) error { return writeRecovery(w, in) })
		r.addInference(in)
		return nil
	})
	flags.Var(value{"NAME", func(name string) error {
		o.Model = name
		_, err := sim.New(name, sim.Setting{})
		return err
	}}, "model", "the model to fit: "+strings.Join(sim.Names(), ", ")+" (required)")
	_ = command.MarkFlagRequired("model") // it fails only for an unknown flag
	flags.Var(value{"CONDITION=CHANNEL", func(s string) error {
		condition, channel, found := strings.Cut(s, "=")
		if o.Conditions[strings.TrimSpace(condition)] = strings.TrimSpace(channel); !found {
			return errors.New("write it like drug=amoxicillin")
		}
		return nil
	}}, "condition", "which channel, or value of --join, is the model's none, drug or drug_inhibitor (repeatable; default those names)")
	addJoin(flags, &o.Join)
	flags.Var(integer(&o.Simulations, infer.MinSimulations, infer.MaxSimulations), "simulations", "simulations to learn from and check on (default 10000)")
	flags.Var(integer(&o.Epochs, 1, learn.MaxEpochs), "epochs", "train for this many passes over them (default by a budget)")
	return command
}

func (r *run) inferNew(ctx context.Context, m *infer.Model, how learn.Selection) error {
	in, err := m.Estimate(ctx, r.learnable(), how, r.workers)
	if err == nil {
		r.addInference(in)
	}
	return err
}

func (r *run) addInference(in *infer.Result) {
	r.notes.Add(in.Notes...)
	r.add("parameters.csv", func(w io.Writer) error { return writeParameters(w, in) })
	r.add("fitted.csv", func(w io.Writer) error { return writeFitted(w, in) })
	r.add("best_fit.csv", func(w io.Writer) error { return writeBestFits(w, in) })
	r.describe("The parameters of the %s model of %s were estimated by a network trained on simulations, and refined by bounded least squares. Those that the curves do not determine were left out.", in.Model.Name(), autoencoderPaper)
	r.describeChoices(in.Notes)
	network, refined := in.Misfits(infer.AllChannels)
	r.summarise("Fitted the %s model to %s: R² %s from the network alone, and %s once refined.", in.Model.Name(), describeCases(in.Cases),
		cmp.Or(table.Format(network.R2, 4), "undefined"), cmp.Or(table.Format(refined.R2, 4), "undefined"))
	misfits := report.Table{Header: []string{"Channel", "Network's R²", "Refined R²", "Network's relative error", "Refined relative error"}, Names: 1,
		Note: "R² is over all the samples' readings. The relative error is the mean of |predicted/observed - 1|, over the readings above a hundredth of the highest."}
	var errors []string
	for c, channel := range in.Channels {
		network, refined := in.Misfits(c)
		misfits.Rows = append(misfits.Rows, []string{channel, table.Format(network.R2, 4), table.Format(refined.R2, 4), percent(network.Relative), percent(refined.Relative)})
		if percent(refined.Relative) != "" {
			errors = append(errors, fmt.Sprintf("%s %s (network %s)", channel, percent(refined.Relative), percent(network.Relative)))
		}
	}
	r.summarise("Mean relative error: %s.", text.List(errors))
	r.addGallery(report.Gallery{Title: "Inference", Tables: []report.Table{misfits, r.parameterTable(in)}, Figures: figure.Inference(in)})
}

func percent(share float64) string {
	if cell := table.Format(100*share, 3); cell != "" {
		return cell + "%"
	}
	return ""
}

// parameterTable also sums up which parameters are determined.
func (r *run) parameterTable(in *infer.Result) report.Table {
	t := report.Table{Header: []string{"Parameter", "Range", "Samples that determine it", "Their median"}, Names: 2,
		Note: "A value is determined if its standard error is at most 5% of its range, it lies over two of them from its ends, and no other fit is about as good. The median is of those samples alone, which need not be typical."}
	var mostly []string
	for k, summary := range in.Summaries() {
		p := in.Parameters[k]
		row := []string{p.Name, fmt.Sprintf("%.3g to %.3g", p.Low, p.High), fmt.Sprintf("%d of %d", summary.Determined, summary.Fitted), table.Format(summary.Median, 3)}
		if len(in.Recovery) > 0 {
			own := in.Recovery[k]
			row = append(row, fmt.Sprintf("%.2f", own.Network), fmt.Sprintf("%.2f", own.Refined), percent(own.Determined), percent(own.Close))
		}
		if t.Rows = append(t.Rows, row); summary.MostlyDetermined() {
			mostly = append(mostly, p.Name)
		}
	}
	if len(in.Recovery) > 0 {
		t.Header = append(t.Header, "Simulated: network's R²", "Refined R²", "Determined", "Of those, within a tenth of the range")
		t.Note += " Simulations follow the model exactly, so real curves determine less."
	}
	r.summarise("%d of the %d parameters are determined in most samples%s. A value that is not determined is left empty.", len(mostly), len(in.Parameters), strings.TrimSuffix(": "+strings.Join(mostly, ", "), ": "))
	return t
}
