package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

const clusterInterval = "time between the points that clustering compares, such as 30m (default the curves' coarsest)"

type clusterFlags struct {
	cluster.Options
	gigabytes float64
	distances bool
}

func (c *clusterFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&c.Label, "label", "", "score the clusters against the layout column `COL`, and choose α and N by it")
	flags.Var(value{"A", func(s string) error {
		alpha, ok := parseFinite(s)
		if c.Alpha = &alpha; !ok || alpha < 0 || alpha > 1 {
			return errors.New("give a number from 0 to 1")
		}
		return nil
	}}, "alpha", "weight of DDTW against DTW, from 0 to 1 (default by --label, or else a scale-free mix)")
	flags.Var(integer(&c.K, 2, cluster.MaxK), "k", "number of clusters (default by --label, or else by stability); with --alpha, no sweep runs")
	flags.Var(choice(&c.Cost, cluster.Absolute, cluster.Squared), "cost", "local cost of DTW: absolute or squared (default absolute)")
	flags.Var(hours(&c.Window), "window", "the most that warping may shift a curve, such as 2h (default no limit)")
	flags.BoolVar(&c.distances, "distances", false, "write the distance between every two curves to distances.csv")
	flags.Var(positive(&c.gigabytes), "memory", "gigabytes that clustering may use (default three quarters of the computer's)")
}

func (a *app) clusterCommand() *cobra.Command {
	var f analysisFlags
	command := &cobra.Command{
		Use:   "cluster FILE...",
		Short: "Group curves by shape, with dynamic time warping and Ward's linkage",
		Long: "Writes clusters.csv, the scores of every α and N in sweep.csv, the tree in tree.nwk, the clusters against each layout column in crosstab.csv, " +
			"and a report. Blanks are left out.",
		Example: `  auxo cluster plate.xlsx --layout layout.csv -o results
  auxo cluster plate.xlsx --layout layout.csv --label medium
  auxo cluster plate.xlsx --alpha 0.8 --k 3 --window 2h --distances`,
	}
	flags := a.analysis(command, "clusters", clusterInterval, &f, func(ctx context.Context, r *run) error {
		if err := f.cluster.check(r); err != nil {
			return err
		}
		return r.clusterCurves(ctx, &f)
	})
	f.scale.add(flags, "log")
	f.cluster.add(flags)
	return command
}

// check refuses, before any long work, what would fail after it.
func (c *clusterFlags) check(r *run) error {
	if c.Label != "" {
		if _, _, err := r.selected.Column(c.Label); err != nil {
			return fmt.Errorf("--label: %w", err)
		}
	}
	if c.gigabytes > 0 {
		c.Memory = uint64(min(max(1, c.gigabytes*1e9), 1e18))
	}
	return cluster.CheckMemory(r.selected, c.Options)
}

// clusterRecord is the choice, for run.json.
type clusterRecord struct {
	Channel string  `json:"channel"`
	Alpha   float64 `json:"alpha"`
	K       int     `json:"k"`
	Label   string  `json:"label,omitempty"`
	Tuned   bool    `json:"tuned_on_label"`
}

func (r *run) clusterCurves(ctx context.Context, f *analysisFlags) error {
	o := f.cluster.Options
	o.Transform, o.Floor, o.Interval = *cmp.Or(f.scale.transform, new(curve.Log)), f.scale.floor, f.input.interval
	channels := r.growthChannels()
	if len(channels) > 1 {
		r.notes.Assumef(code.Todo, "Clustering uses one channel, %s. Choose another with --channel.", channels[0])
	}
	how := f.background.Correction
	if how.Background == growth.Auto && o.Transform != curve.Log { // only the logarithm needs to know where zero is
		how = blanksOnly
	}
	ch, err := r.correct(ctx, channels[0], how)
	if err != nil {
		return err
	}
	if lacking := len(r.selected.Samples) - len(ch.Cultures); lacking > 0 {
		r.notes.Warnf(code.Todo, "Left out of the clustering: %s without channel %s. To cluster files together, give their channels one name.", text.Count(lacking, "sample"), ch.Name)
	}
	progress := r.newProgress()
	defer progress.clear()
	o.LeastFloor, o.Seed, o.Workers, o.Progress = ch.NoiseFloor(), r.seed, r.workers, progress.stage
	result, err := cluster.Fit(ctx, ch.Set(r.selected.Columns), o)
	if err != nil {
		return r.failed(err)
	}
	r.notes.Add(result.Notes...)
	r.summariseClusters(result)
	r.describe("Curves were clustered by Ward's linkage of dynamic time warping distances, with a weight α of %g on their derivatives, into %d clusters, after %s.", result.Alpha, result.K, clusteringPaper)
	if r.describeChoices(result.Notes); result.Tuned {
		r.describe("That choice was tuned on the column %s, so its agreement with that column is not held out.", result.Label)
	}
	r.record.Clusters = &clusterRecord{ch.Name, result.Alpha, result.K, result.Label, result.Tuned}
	r.addClusterTables(result, f.cluster.distances)
	r.lap("cluster")

	r.drawClusters(result, figure.ScaleLabel(ch.Name, o.Transform))
	r.lap("figures")
	return nil
}

func (r *run) summariseClusters(c *cluster.Result) {
	r.summarise("%d curves form N = %d clusters at α = %g (sizes %s; silhouette %.2f).", len(c.Samples), c.K, c.Alpha, text.List(slice.Map(c.Sizes(), strconv.Itoa)), c.Silhouette)
	if a := c.Agreement; a != nil {
		tuned := ""
		if c.Tuned {
			tuned = ", tuned on those same labels"
		}
		r.summarise("Against %s: %d of %d misplaced (ARI %.3f, AMI %.3f, V-measure %.3f)%s.", c.Label, a.Errors, a.Scored, a.ARI, a.AMI, a.VMeasure, tuned)
	} else if len(c.Crosstabs) > 0 {
		r.summarise("The layout column most like the clusters is %s (AMI %.2f, where 1 is a match and 0 is chance).", c.Crosstabs[0].Column, c.Crosstabs[0].Agreement.AMI)
	}
	if a := c.AcrossAlpha; a != nil {
		r.summarise("Stability across α: the clusters stay alike (ARI at least 0.9) from %g to %g, and at %.0f%% of all the values tried.", a.From, a.To, 100*a.Share)
	}
}

func (r *run) addClusterTables(c *cluster.Result, distances bool) {
	ids := slice.Map(c.Samples, func(s curve.Sample) string { return s.ID })
	r.add("clusters.csv", func(w io.Writer) error { return writeClusters(w, c, r.selected.Columns) })
	r.add("sweep.csv", func(w io.Writer) error { return writeSweep(w, c) })
	r.add("tree.nwk", func(w io.Writer) error { return c.Tree.WriteNewick(w, ids) })
	if len(c.Crosstabs) > 0 {
		r.add("crosstab.csv", func(w io.Writer) error { return writeCrosstabs(w, c) })
	}
	if len(c.Stability) > 0 {
		r.add("stability.csv", func(w io.Writer) error { return writeStability(w, c) })
	}
	if distances {
		r.add("distances.csv", func(w io.Writer) error { return writeDistances(w, c, ids) })
	}
}

func (r *run) drawClusters(c *cluster.Result, label string) {
	section := &report.Clusters{Result: c, Figures: []figure.Figure{figure.ClusterCurves(c, label), figure.Dendrogram(c)}}
	if maps := figure.Sweep(c); len(maps) > 0 {
		section.Figures, section.MoreFigures = append(section.Figures, maps[0]), maps[1:]
	}
	if evidence, drawn := figure.Choice(c); drawn {
		section.Figures = append(section.Figures, evidence)
	}
	r.addFigures(slices.Concat(section.Figures, section.MoreFigures)...)
	r.page.Clusters = section
	if g := r.page.Growth; g != nil {
		g.Clusters = map[string]int{}
		for i, sample := range c.Samples {
			g.Clusters[sample.ID] = c.Clusters[i]
		}
	}
}
