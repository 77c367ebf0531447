package figure_test

import (
	"context"
	"slices"
	"strconv"
	"testing"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// clustered cuts curves that rise to the given heights into two clusters. The first is named with userText.
func clustered(heights ...float64) *cluster.Result {
	set := &curve.Set{Channels: []string{"OD"}}
	for i, height := range heights {
		series := map[string]curve.Series{"OD": hourly(0, height/4, height/2, height, height)}
		set.Samples = append(set.Samples, curve.Sample{ID: "well " + strconv.Itoa(i), Series: series})
	}
	set.Samples[0].ID = userText
	options := cluster.Options{Transform: curve.Raw, Alpha: new(0.0), K: 2, Workers: 1}
	return must(cluster.Fit(context.Background(), set, options))
}

func TestDendrogram(t *testing.T) {
	r := clustered(1, 1.2, 4, 4.5)
	d := drawOne(t, func() figure.Figure { return figure.Dendrogram(r) }, "dendrogram")
	d.wantTexts("Ward distance", userText, "well 1", "well 2", "well 3")
	d.wantCaption("the 4 curves at α = 0. The dashed line cuts it into 2 clusters.")
	if d.Has(figure.CSV) {
		t.Error("a tree's coordinates are offered as data")
	}

	left := r.Tree.Merges[0].Height
	right := r.Tree.Merges[1].Height
	root := r.Tree.Merges[2].Height
	cut := (right + root) / 2
	d.wantPlaced(
		slices.Concat(d.lines(blue), d.lines(amber), d.lines(ink), d.lines(grey)),
		[]float64{0, 0, 1, 1, 2, 2, 3, 3, 0.5, 0.5, 2.5, 2.5, -0.5, 3.5},
		[]float64{0, left, left, 0, 0, right, right, 0, left, root, root, right, cut, cut},
	)
}

func TestLargeDendrogramNumbersItsClusters(t *testing.T) {
	var heights []float64
	for i := range 620 {
		heights = append(heights, float64(1+10*(i%2))+float64(i)/1000)
	}
	d := read(t, figure.Dendrogram(clustered(heights...)))
	d.wantTexts("Cluster", "1", "2", "This shows 600 of the 619 joins:")
	d.wantNoText("well 1")
	d.wantCount(slices.Concat(d.lines(blue), d.lines(amber), d.lines(ink)), 600)
}

func TestClusterCurves(t *testing.T) {
	r := &cluster.Result{
		Samples:  []curve.Sample{{ID: userText}, {ID: "b"}, {ID: "c"}, {ID: "d"}},
		Curves:   []curve.Series{hourly(0, 1, 9), hourly(5, 6, 8), hourly(1, 3, 4), hourly(2, 2, 5)},
		Clusters: []int{1, 2, 1, 1},
		Score:    cluster.Score{K: 2},
	}
	d := drawOne(t, func() figure.Figure { return figure.ClusterCurves(r, userText) }, "cluster_curves")
	d.wantTexts("Cluster 1 (3 curves)", "Cluster 2 (1 curve)", userText)

	times := []float64{0, 1, 2}
	d.data(1, userText, "line").wantXY(times, []float64{0, 1, 9})
	d.data(1, "median", "line").wantXY(times, []float64{1, 2, 5})
	d.data(2, "b", "line").want("y", 5, 6, 8)
	d.wantCount(d.lines(blue), 3)
	d.wantPlaced(d.lines(amber), times, []float64{5, 6, 8})
	d.wantPlaced(d.lines(ink)[:1], times, []float64{1, 2, 5})
}

func TestClusterCurvesSayWhereTheyStop(t *testing.T) {
	r := &cluster.Result{Score: cluster.Score{K: 49}}
	for i := range r.K {
		r.Samples = append(r.Samples, curve.Sample{})
		r.Curves = append(r.Curves, hourly(0, 1))
		r.Clusters = append(r.Clusters, i+1)
	}
	d := read(t, figure.ClusterCurves(r, "OD"))
	d.wantTexts("Cluster 48 (1 curve)")
	d.wantNoText("Cluster 49 (1 curve)")
	d.wantTexts("This shows 48 of the 49 clusters.")
}

// swept has tried two αs and two Ks against a label, and has chosen the last.
func swept() *cluster.Result {
	score := func(alpha float64, k, misplaced int, quality float64) cluster.Score {
		agreement := &cluster.Agreement{Errors: misplaced, ARI: quality, AMI: quality / 2, VMeasure: quality / 4}
		return cluster.Score{Alpha: alpha, K: k, Silhouette: 1 - quality, Agreement: agreement}
	}
	sweep := []cluster.Score{
		score(0, 2, 9, 0.25),
		score(0, 3, 4, 0.5),
		score(0.01, 2, 7, 0.375),
		score(0.01, 3, 1, 0.75),
	}
	return &cluster.Result{
		Score:       sweep[3],
		Sweep:       sweep,
		Tuned:       true,
		Stability:   []cluster.Stability{{K: 2, Weakest: 0.6}, {K: 3, Weakest: 0.9}, {K: 4, Weakest: 0.5}},
		AcrossAlpha: &cluster.AcrossAlpha{Alphas: []float64{0, 0.01}, ARI: []float64{0.7, 1}},
	}
}

func TestSweep(t *testing.T) {
	r := swept()
	maps := drawAll(t, func() []figure.Figure { return figure.Sweep(r) },
		"sweep_errors", "sweep_ari", "sweep_ami", "sweep_v_measure", "sweep_silhouette")
	values := [][]float64{
		{9, 4, 7, 1},
		{0.25, 0.5, 0.375, 0.75},
		{0.125, 0.25, 0.1875, 0.375},
		{0.0625, 0.125, 0.09375, 0.1875},
		{0.75, 0.5, 0.625, 0.25},
	}
	for i, d := range maps {
		d.wantTexts("α, the weight of the slopes in the distance", "Number of clusters, N")
		d.data(1, "", "tile").wantXY([]float64{0, 0, 0.01, 0.01}, []float64{2, 3, 2, 3})
		d.data(1, "", "tile").want("value", values[i]...)
		d.data(1, "", "ring").wantXY([]float64{0.01}, []float64{3})
	}
	maps[0].wantTexts("Curves misplaced", "9", "1")
	maps[1].wantTexts("Adjusted Rand index", "0.25", "0.375", "0.5", "0.625", "0.75")
	for _, d := range maps[:4] {
		if !d.areas(yellow)[0].holds(d.rings(red)[0].centre()) {
			t.Errorf("in %s the ring is not on the best tile", d.Name)
		}
	}
}

func TestSweepDrawsOnlyWhatWasTried(t *testing.T) {
	r := swept()
	r.Agreement = nil
	r.K = 100
	r.Sweep = append(r.Sweep, r.Score)
	d := drawAll(t, func() []figure.Figure { return figure.Sweep(r) }, "sweep_silhouette")[0]
	d.data(1, "", "tile").want("y", 2, 3, 2, 3)
	d.data(1, "", "ring").want("y", cluster.MaxSweptK+1)

	r.AcrossAlpha = nil
	if len(figure.Sweep(r)) > 0 {
		t.Error("a given α has a sweep")
	}
}

func TestChoice(t *testing.T) {
	d := drawOne(t, func() figure.Figure {
		f, _ := figure.Choice(swept())
		return f
	}, "choice")
	d.wantTexts("Fewest curves misplaced", "Stability of the weakest cluster", "Likeness to the chosen clusters (ARI)")
	d.data(1, "", "line").wantXY([]float64{2, 3}, []float64{7, 1})
	d.data(1, "", "ring").wantXY([]float64{3}, []float64{1})
	d.data(2, "", "line").wantXY([]float64{2, 3, 4}, []float64{0.6, 0.9, 0.5})
	d.data(3, "", "ring").wantXY([]float64{0.01}, []float64{1})
	// Each red ring is three circles, so the fourth is in the second panel.
	stability := []mark{d.lines(blue)[1], d.rings(red)[3]}
	d.wantPlaced(stability, []float64{2, 3, 4, 3}, []float64{0.6, 0.9, 0.5, 0.9})

	if _, drawn := figure.Choice(&cluster.Result{}); drawn {
		t.Error("there is a figure though nothing was chosen")
	}
}

func TestSparseClusters(t *testing.T) {
	oneCurve := func(s curve.Series) []figure.Figure {
		r := &cluster.Result{
			Samples:  make([]curve.Sample, 1),
			Curves:   []curve.Series{s},
			Clusters: []int{1},
			Score:    cluster.Score{K: 1},
		}
		return list(figure.ClusterCurves(r, "OD"))
	}
	sweepOf := func(scores ...cluster.Score) []figure.Figure {
		r := &cluster.Result{Score: cluster.Score{K: 2}, Sweep: scores, AcrossAlpha: &cluster.AcrossAlpha{}}
		return figure.Sweep(r)
	}
	sparseCases{
		"no tree":     func() []figure.Figure { return list(figure.Dendrogram(&cluster.Result{})) },
		"no clusters": func() []figure.Figure { return list(figure.ClusterCurves(&cluster.Result{}, "OD")) },
		"one cluster": func() []figure.Figure {
			r := clustered(1, 2, 4)
			r.K = 1
			r.Clusters = []int{1, 1, 1}
			return list(figure.Dendrogram(r))
		},
		"equal curves": func() []figure.Figure {
			r := clustered(1, 1, 4)
			return list(figure.Dendrogram(r), figure.ClusterCurves(r, "OD"))
		},
		"no readings": func() []figure.Figure { return oneCurve(hourly()) },
		"one reading": func() []figure.Figure { return oneCurve(hourly(1)) },
		"NaN reading": func() []figure.Figure { return oneCurve(hourly(1, nan)) },
		"no scores":   func() []figure.Figure { return sweepOf() },
		"one score":   func() []figure.Figure { return sweepOf(cluster.Score{K: 2}) },
		"NaN score": func() []figure.Figure {
			return sweepOf(cluster.Score{K: 2, Silhouette: nan}, cluster.Score{K: 3, Silhouette: 0.5})
		},
		"no evidence": func() []figure.Figure {
			f, _ := figure.Choice(&cluster.Result{Tuned: true, AcrossAlpha: &cluster.AcrossAlpha{}})
			return list(f)
		},
		"NaN evidence": func() []figure.Figure {
			f, _ := figure.Choice(&cluster.Result{Stability: []cluster.Stability{{K: 2, Weakest: nan}}})
			return list(f)
		},
	}.check(t)
}
