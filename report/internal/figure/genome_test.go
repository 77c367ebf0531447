package figure_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// fourStrains has a numeric trait, and one of two classes that is named with userText.
func fourStrains() *genome.Study {
	return &genome.Study{
		Strains: []string{"a", "b", "c", "d"},
		Traits: []genome.Trait{
			{Name: "yield", Values: []float64{1, 2, 4, 8}},
			{Name: userText, Classes: []string{"S", "R"}, Values: []float64{0, 1, 0, 1}},
		},
	}
}

// comparison scores the traits of fourStrains.
func comparison(role genome.Role, model string, trained int, rho, auc float64) *genome.Comparison {
	return &genome.Comparison{
		Role:  role,
		Model: model,
		Scores: []genome.Score{
			{Trained: trained, Rho: about(rho), AUC: about(nan)},
			{Trained: trained, Rho: about(rho), AUC: about(auc)},
		},
		Predicted: [][]float64{{2, nan, 3, 7}, {0.1, 0.8, 0.3, 0.9}},
	}
}

func TestGenomeScores(t *testing.T) {
	lineages := comparison(genome.Chosen, "boost", 40, 0.2, 0.6)
	lineages.Validation = genome.Random + 1
	e := &genome.Evaluation{Comparisons: []*genome.Comparison{
		comparison(genome.Chosen, "boost", 40, 0.7, 0.9),
		comparison(genome.Other, "lasso", 40, nan, 0.8),
		comparison(genome.Smaller, "boost", 5, nan, nan),
		comparison(genome.Smaller, "boost", 10, 0.3, 0.55),
		comparison(genome.Smaller, "boost", 20, 0.6, 0.7),
		lineages,
	}}
	all := drawAll(t, func() []figure.Figure { return figure.GenomeScores(fourStrains(), e) },
		"scores", "predicted_observed", "learning_curve")

	scores := all[0]
	scores.wantTexts("New strains", "New lineages", "Rank correlation, ρ or AUC", "yield", userText, "boost", "lasso")
	scores.data(1, "boost", "point").want("x", 0.7, 0.9)
	scores.data(1, "boost", "line").want("x", 0.65, 0.75, 0.85, 0.95)
	scores.data(1, "lasso", "point").wantNames("y", userText)
	scores.data(1, "chance", "line").want("x", 0, 0, 0.5, 0.5)
	scores.data(2, "boost", "point").want("x", 0.2, 0.6)
	dots := slices.Concat(scores.dots(blue)[:2], scores.dots(amber)[:1])
	scores.wantPlaced(dots, []float64{0.7, 0.9, 0.8}, []float64{0.175, -0.825, -1.175})

	held := all[1]
	held.wantTexts("yield", userText, "Predicted probability of R", "S", "R")
	held.data(1, "", "point").wantXY([]float64{1, 4, 8}, []float64{2, 3, 7})
	held.data(2, "", "point").wantNames("x", "S", "R", "S", "R")
	held.data(2, "", "point").want("y", 0.1, 0.8, 0.3, 0.9)
	held.wantPlaced(held.dots(blue)[:3], []float64{1, 4, 8}, []float64{2, 3, 7})

	learning := all[2]
	learning.wantTexts("Number of training strains", "ρ", "AUC")
	learning.data(2, "", "point").wantXY([]float64{10, 20, 40}, []float64{0.55, 0.7, 0.9})
	learning.wantPlaced(learning.dots(blue)[:3], []float64{10, 20, 40}, []float64{0.3, 0.6, 0.7})
}

// called returns an evaluation of fourStrains in which only the second trait gave calls.
func called(predicted ...float64) *genome.Evaluation {
	return &genome.Evaluation{
		Comparisons: []*genome.Comparison{{Predicted: [][]float64{nil, predicted}}},
		Callings: []*genome.Calling{
			{Declined: "no"},
			{
				Susceptible: genome.Population{Share: 0.75, Mean: 10, SD: 2},
				Resistant:   genome.Population{Share: 0.25, Mean: 60, SD: 1},
			},
		},
	}
}

func TestCallings(t *testing.T) {
	e := called(0, 10.5, nan, 11, 60)
	d := drawAll(t, func() []figure.Figure { return figure.Callings(fourStrains(), e) }, "calls")[0]
	d.wantTexts(userText, "Predicted (input units)", "Number of strains", "susceptible", "resistant")
	d.wantNoText("yield")

	counts := make([]float64, 30)
	counts[0] = 1
	counts[5] = 2
	counts[29] = 1
	d.data(1, "", "bar").want("y", counts...)

	// Four strains in bins of width 2 have an area of 8. The second curve stops at the end of the axis.
	curves := d.data(1, "", "line")
	x, y := curves.numbers("x"), curves.numbers("y")
	if x[0] != 3 || x[59] != 17 || x[60] != 56.5 || x[119] != 60 {
		t.Errorf("the curves span %g to %g, and %g to %g", x[0], x[59], x[60], x[119])
	}
	if peak := 8 * 0.25 / math.Sqrt(2*math.Pi); math.Abs(y[119]-peak) > 1e-6 {
		t.Errorf("the resistant strains peak at %g, want %g", y[119], peak)
	}
	d.wantPlaced(append(d.lines(blue), d.lines(orange)...), x, y)

	e.Callings[1].Declined = "no"
	if len(figure.Callings(fourStrains(), e)) > 0 {
		t.Error("there is a figure without calls")
	}
}

func effectOf(gene *genome.Group, series string, dose, share float64) genome.Effect {
	return genome.Effect{Gene: gene, Series: series, Dose: dose, Contrast: genome.Contrast{Share: share}}
}

func TestDoses(t *testing.T) {
	weak := &genome.Group{Features: []genome.Feature{{Name: "tetA"}}}
	strong := &genome.Group{Features: []genome.Feature{{Name: userText}}}
	e := &genome.Explanation{Effects: []genome.Effect{
		effectOf(weak, "yield", nan, 0.9),
		effectOf(weak, "one dose", 1, 0.9),
		effectOf(weak, "ampicillin", 50, 0.2),
		effectOf(weak, "ampicillin", 0.5, 0.1),
		effectOf(strong, "ampicillin", 50, -0.6),
		effectOf(strong, "ampicillin", 0.5, 0),
		effectOf(strong, "ampicillin", 4, -0.1),
	}}
	d := drawAll(t, func() []figure.Figure { return figure.Doses(e) }, "doses")[0]
	d.wantTexts("ampicillin", "tetA", userText, "0.5", "4", "50")
	d.wantNoText("one dose")
	d.data(1, userText, "point").wantXY([]float64{0.5, 4, 50}, []float64{0, -10, -60})
	d.data(1, "tetA", "point").wantXY([]float64{0.5, 50}, []float64{10, 20})
	// The stronger gene takes the first colour.
	d.wantPlaced(append(d.lines(blue), d.lines(amber)...), []float64{0, 1, 2, 0, 2}, []float64{0, -10, -60, 10, 20})

	e.Effects = e.Effects[:2]
	if len(figure.Doses(e)) > 0 {
		t.Error("there is a figure without a series of doses")
	}
}

const strainCount = 24

// pumpAndPhage returns the genes of strains s0 to s23. The odd ones have a pump, and the second half a phage.
func pumpAndPhage() *genome.Genotypes {
	genes := "strain,pump,phage\n"
	for i := range strainCount {
		genes += fmt.Sprintf("s%d,%d,%d\n", i, i%2, 2*i/strainCount)
	}
	return must(genome.ReadGenotypes("genes.csv", strings.NewReader(genes)))
}

// explained is a study of pumpAndPhage, in which the pump adds 3 to the yield and the phage 1. Its tree has the
// strains in order, in two clades of which the second has branches twice as long.
var explained = sync.OnceValues(func() (*genome.Study, *genome.Explanation) {
	traits := "strain,yield\n"
	var clades [2][]string
	for i := range strainCount {
		half := 2 * i / strainCount
		traits += fmt.Sprintf("s%d,%d\n", i, 3*(i%2)+half)
		clades[half] = append(clades[half], fmt.Sprintf("s%d:%d", i, 1+half))
	}
	newick := fmt.Sprintf("((%s):1,(%s):2);", strings.Join(clades[0], ","), strings.Join(clades[1], ","))
	study := must(genome.NewStudy(context.Background(), genome.Inputs{
		Features: []*genome.Genotypes{pumpAndPhage()},
		Traits:   must(genome.ReadTable("traits.csv", strings.NewReader(traits))),
		Tree:     must(genome.ReadTree("tree.nwk", strings.NewReader(newick))),
	}))
	study.Traits[0].Name = userText
	options := genome.Options{Scheme: learn.None, Trees: 50, Workers: 1}
	return study, must(genome.Explain(context.Background(), study, options))
})

// withSHAP returns an explanation whose one finding is the pump, with a SHAP value for each strain.
func withSHAP(shap func(strain int) float64) *genome.Explanation {
	_, e := explained()
	pump := *e.Accounts[0].Findings[0]
	pump.SHAP = make([]float64, strainCount)
	for strain := range pump.SHAP {
		pump.SHAP[strain] = shap(strain)
	}
	return &genome.Explanation{Accounts: []*genome.Account{{Findings: []*genome.Finding{&pump}}}}
}

func TestFindings(t *testing.T) {
	study, e := explained()
	d := drawOne(t, func() figure.Figure { return figure.Findings(study, e, 0) }, "findings_1")
	d.wantTexts(userText, "pump", "phage", "strains that have it", "strains that lack it")
	d.data(1, "present", "point").wantNames("y", "pump", "phage")

	d = drawOne(t, func() figure.Figure { return figure.Correlations(study, e, 0) }, "correlations_1")
	d.data(1, "", "tile").wantNames("x", "pump", "phage", "pump", "phage")
	d.data(1, "", "tile").want("value", 1, 0, 0, 1)
}

func TestFindingsShowQuantiles(t *testing.T) {
	// The strains with the pump have the odd values from 1 to 23, and the others the even ones from 0 to 22.
	study, _ := explained()
	d := read(t, figure.Findings(study, withSHAP(func(strain int) float64 { return float64(strain) }), 0))
	d.data(1, "present", "line").want("x", 2.1, 21.9, 6.5, 17.5)
	d.data(1, "present", "point").want("x", 12)
	d.data(1, "absent", "point").want("x", 11)
	marks := slices.Concat(d.lines(orange), d.dots(blue)[:1])
	d.wantPlaced(marks, []float64{2.1, 21.9, 6.5, 17.5, 11}, []float64{1, 1, 1, 1, 0})
}

func TestPhylogeny(t *testing.T) {
	study, e := explained()
	d := drawOne(t, func() figure.Figure { return figure.Phylogeny(study, e, 0) }, "tree_1")
	d.wantTexts(userText, "pump", "phage")
	d.wantTexts(userText+", shaded by rank", "the strain has the feature")
	if d.Has(figure.CSV) {
		t.Error("a tree's coordinates are offered as data")
	}

	// Each branch runs from its parent, up or down, and then across.
	var x, y []float64
	for half, length := range []float64{1, 2} {
		fork := -5.5 - 12*float64(half)
		x = append(x, 0, 0, length)
		y = append(y, -11.5, fork, fork)
		for tip := range 12 {
			row := -float64(12*half + tip)
			x = append(x, length, length, 2*length)
			y = append(y, fork, row, row)
		}
	}
	d.wantPlaced(d.lines(ink), x, y)

	// The pump's strains are twelve tiles of four corners, and the phage's are one tile beside the second clade.
	const darkBlue = "#3B528B"
	d.wantCount(d.areas(darkBlue), 1)
	corners, branches := d.areas(darkBlue)[0].points, d.lines(ink)[0].points
	if len(corners) != 4*13 {
		t.Fatalf("the findings have %d corners, want those of 13 tiles", len(corners))
	}
	phage := mark{points: corners[4*12:]}
	if secondFork := branches[len(branches)/2+2]; math.Abs(phage.centre().y-secondFork.y) > 0.05 {
		t.Errorf("the phage is centred at %g, and its clade at %g", phage.centre().y, secondFork.y)
	}
}

func simulated(values ...float64) *pangenome.Simulation {
	return &pangenome.Simulation{Genotypes: pumpAndPhage(), Trait: genome.Trait{Name: userText, Values: values}}
}

func TestPangenome(t *testing.T) {
	d := drawOne(t, func() figure.Figure { return figure.Pangenome(simulated(0, 2.2, 2.7, 25)) }, "pangenome")
	d.wantTexts("Share of the strains", "Number of genes", userText)
	d.data(1, "", "bar").want("y", 2)

	centres, counts := make([]float64, 25), make([]float64, 25)
	for i := range centres {
		centres[i] = float64(i) + 0.5
	}
	counts[0] = 1
	counts[2] = 2
	counts[24] = 1
	d.data(2, "", "bar").wantXY(centres, counts)
	var middles []mark
	for _, bar := range d.areas(pale)[1:] {
		middles = append(middles, mark{points: []point{bar.centre()}})
	}
	d.wantPlaced(middles, centres, counts)
}

func TestPower(t *testing.T) {
	series := []pangenome.Series{{
		{Strains: 100, Genes: 250.2, Advantage: 0, Found: about(0.1), Exact: 0, Chance: 0.05},
		{Strains: 100, Genes: 250.2, Advantage: 0.5, Found: about(0.4), Exact: 0.25, Chance: 0.04},
		{Strains: 100, Genes: 250.2, Advantage: 8, Found: about(0.9), Exact: 0.75, Chance: 0.03},
	}}
	d := drawOne(t, func() figure.Figure { return figure.Power(series) }, "power")
	d.wantTexts("100 strains, 250 genes", "Effect of the gene (standard deviations)", "0.5", "8")
	d.data(1, "found", "point").wantXY([]float64{0, 0.5, 8}, []float64{0.1, 0.4, 0.9})
	d.data(1, "chance", "line").want("y", 0.05, 0.04, 0.03)
	marks := append(d.dots(blue), d.lines(amber)...)
	d.wantPlaced(marks, []float64{0, 1, 2, 0, 1, 2}, []float64{0.1, 0.4, 0.9, 0, 0.25, 0.75})
}

func TestSparseGenomes(t *testing.T) {
	study, _ := explained()
	explain := func(s *genome.Study, e *genome.Explanation) []figure.Figure {
		return list(figure.Findings(s, e, 0), figure.Correlations(s, e, 0), figure.Phylogeny(s, e, 0))
	}
	noFindings := &genome.Explanation{Accounts: []*genome.Account{{}}}
	unknown := func(int) float64 { return nan }
	sparseCases{
		"not validated": func() []figure.Figure {
			e := &genome.Evaluation{}
			return append(figure.GenomeScores(fourStrains(), e), figure.Callings(fourStrains(), e)...)
		},
		"NaN scores": func() []figure.Figure {
			chosen := comparison(genome.Chosen, "boost", 0, nan, nan)
			chosen.Predicted = [][]float64{{nan, nan, nan, nan}, {nan, 0.5, nan, nan}}
			comparisons := []*genome.Comparison{chosen, comparison(genome.Smaller, "boost", 0, nan, nan)}
			return figure.GenomeScores(fourStrains(), &genome.Evaluation{Comparisons: comparisons})
		},
		"one prediction":  func() []figure.Figure { return figure.Callings(fourStrains(), called(10)) },
		"NaN predictions": func() []figure.Figure { return figure.Callings(fourStrains(), called(nan)) },
		"no effects":      func() []figure.Figure { return figure.Doses(noFindings) },
		"NaN effects": func() []figure.Figure {
			gene := &genome.Group{Features: []genome.Feature{{Name: "tetA"}}}
			effects := []genome.Effect{effectOf(gene, "drug", 0, nan), effectOf(gene, "drug", 1, nan)}
			return figure.Doses(&genome.Explanation{Effects: effects})
		},
		"no findings":   func() []figure.Figure { return explain(study, noFindings) },
		"no tree":       func() []figure.Figure { return explain(fourStrains(), noFindings) },
		"NaN SHAP":      func() []figure.Figure { return explain(study, withSHAP(unknown)) },
		"no values":     func() []figure.Figure { return list(figure.Pangenome(simulated())) },
		"one value":     func() []figure.Figure { return list(figure.Pangenome(simulated(1))) },
		"NaN value":     func() []figure.Figure { return list(figure.Pangenome(simulated(1, nan, 2))) },
		"no series":     func() []figure.Figure { return list(figure.Power(nil)) },
		"no detections": func() []figure.Figure { return list(figure.Power([]pangenome.Series{{}})) },
		"NaN detection": func() []figure.Figure {
			return list(figure.Power([]pangenome.Series{{{Found: about(nan)}}}))
		},
	}.check(t)
}
