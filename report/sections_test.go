package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/learn"
)

// brief is enough training to fill a section.
var brief = analysis.Learning{Network: learn.Network{Dims: []int{2}, Epochs: 1}}

// reported is a result, and the files that it gave.
type reported struct {
	*analysis.Result
	files  map[string]string
	page   string
	record record
}

// reportMaker returns a function that takes what an analysis returns, and reports it.
func reportMaker(t *testing.T) func(*analysis.Result, error) reported {
	t.Helper()
	return func(result *analysis.Result, err error) reported {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		r := reported{Result: result, files: contentsOf(t, result, onlySVG)}
		r.page = r.files[PageName]
		if err := json.Unmarshal([]byte(r.files[RecordName]), &r.record); err != nil {
			t.Fatal(err)
		}
		return r
	}
}

func (r reported) source(name string) analysis.Source { return fromText(name, r.files[name]) }

func (r reported) curves() analysis.Experiment {
	return analysis.Experiment{Files: []analysis.Source{r.source("curves.csv")}}
}

func (r reported) expectFigures(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if !strings.Contains(r.files["figures/"+name+".svg"], "<svg") {
			t.Errorf("%s has no figure %s among %q", r.Title, name, r.record.Outputs)
		}
	}
}

func demoExperiment(t *testing.T, plate, layout string) analysis.Experiment {
	t.Helper()
	files := contentsOf(t, &analysis.Result{Files: analysis.DemoFiles(1)}, onlySVG)
	return experimentOf(files[plate], files[layout])
}

func demoPlate(t *testing.T) analysis.Experiment {
	t.Helper()
	return demoExperiment(t, "demo_plate.csv", "demo_layout.csv")
}

func TestDosesLeadThePage(t *testing.T) {
	checkerboard := demoExperiment(t, "demo_dose.csv", "demo_dose_layout.csv")
	r := reportMaker(t)(analysis.Dose(t.Context(), checkerboard, analysis.DoseOptions{Column: "amoxicillin"}))
	untreated := r.Doses.Series[0]
	if row := rowStarting(t, r.page, untreated.Values[0]); !slices.Contains(row, untreated.MIC.String()) {
		t.Errorf("the row %q lacks the MIC %s", row, untreated.MIC)
	}
	if strings.Index(r.page, "<h2>Dose response") > strings.Index(r.page, "<h2>Wells and curves") {
		t.Error("the curves come before the doses")
	}
	r.expectFigures(t, "dose", "checkerboard_1", "plate")
}

func TestClustersAndEmbeddingsAreShownAndRecorded(t *testing.T) {
	o := analysis.AnalyzeOptions{
		Reading:    analysis.Reading{Interval: 1},
		Clustering: analysis.Clustering{K: 3, Alpha: new(0.5)},
		Learning:   brief,
	}
	r := reportMaker(t)(analysis.Analyze(t.Context(), demoPlate(t), o))
	_, clusters, _ := strings.Cut(r.page, "What each cluster holds")
	if row := rowStarting(t, clusters, "3"); row[1] != strconv.Itoa(r.Clusters.Sizes()[2]) {
		t.Errorf("got %q", row)
	}
	_, scores, _ := strings.Cut(r.page, "How well the embedding describes")
	if row := rowStarting(t, scores, "2"); row[2] != phrase.Score(r.Embedding.Trained.Scores[0].R2) {
		t.Errorf("got the scores %q", row)
	}
	if c := r.record.Clusters; c.K != 3 || c.Alpha != 0.5 || r.record.Embedding.Dim != 2 {
		t.Errorf("got %+v and %+v", c, r.record.Embedding)
	}
	if e := samplesIn(t, r.page); levelOf(t, e, "Cluster", 0) != strconv.Itoa(r.Clusters.Clusters[0]) || len(e.Map) != 2 {
		t.Error("the plate's wells do not know their clusters, or their places on the map")
	}
	r.expectFigures(t, "dendrogram", "latent_map", "latent_map_clusters", "reconstructions")
}

func TestAClassifiersScoresAndAnswersAreShown(t *testing.T) {
	report := reportMaker(t)
	o := analysis.ClassifyOptions{Label: "medium", Reading: analysis.Reading{Interval: 1}, Learning: brief}
	trained := report(analysis.Classify(t.Context(), demoPlate(t), o))
	chosen := rowStarting(t, trained.page, "Auxo's classifier")
	if chosen[1] != phrase.Score(trained.Classification.Score.Accuracy) || trained.record.Classifier.Split == nil {
		t.Errorf("got %q and %+v", chosen, trained.record.Classifier)
	}

	model := trained.source("model.auxo")
	applied := report(analysis.Predict(t.Context(), model, demoPlate(t), analysis.PredictOptions{}))
	answers := applied.NewClasses
	if got := levelOf(t, samplesIn(t, applied.page), "Predicted medium", 0); got != answers.Classes[answers.Of[0].Class] {
		t.Errorf("got %q", got)
	}
}

func TestForecastsAreShownWithTheirBaselines(t *testing.T) {
	report := reportMaker(t)
	simulating := analysis.SimulateOptions{Model: "glv", Runs: 60, Points: 12}
	simulated := report(analysis.Simulate(t.Context(), analysis.Source{}, simulating))
	o := analysis.ForecastOptions{From: []string{forecast.FromInitial}, Learning: brief}
	trained := report(analysis.Forecast(t.Context(), simulated.curves(), o))
	score := trained.Forecast.Overall()[0]
	if row := rowStarting(t, trained.page, "all"); row[2] != phrase.Score(score.R2) || row[3] == "" {
		t.Errorf("got %q", row)
	}

	conditions := strings.Join(trained.Forecast.Channels, ",") + "\n0.1,0.2\n"
	in := analysis.Experiment{Files: []analysis.Source{fromText("conditions.csv", conditions)}}
	applied := report(analysis.Predict(t.Context(), trained.source("model.auxo"), in, analysis.PredictOptions{}))
	applied.expectFigures(t, "forecasts")
	if titles := samplesIn(t, applied.page).Titles; titles[0] != "p1 at start 0.1, p2 at start 0.2" {
		t.Errorf("the forecast is titled %q", titles)
	}
}

func TestEachInferredParameterHasARow(t *testing.T) {
	report := reportMaker(t)
	simulating := analysis.SimulateOptions{Model: "glv", Runs: 3, Points: 12}
	simulated := report(analysis.Simulate(t.Context(), analysis.Source{}, simulating))
	o := analysis.InferOptions{Model: "glv", Simulations: 500, Epochs: 1}
	r := report(analysis.Infer(t.Context(), simulated.curves(), o))
	header := rowStarting(t, r.page, "Parameter")
	for _, parameter := range r.Inference.Parameters {
		row := rowStarting(t, r.page, parameter.Name)
		if len(row) != len(header) || row[1] == "" || row[2] == "" || !strings.HasSuffix(row[len(row)-2], " of 3") {
			t.Errorf("got %q under %q", row, header)
		}
	}
}

func TestAGenomesScoresAndFindingsAreShown(t *testing.T) {
	report := reportMaker(t)
	simulating := analysis.PangenomeOptions{Strains: 60, Gain: 1e-9, Advantage: new(6.0), Origins: 15, Curves: true}
	simulated := report(analysis.SimulatePangenome(t.Context(), simulating))
	genes := []analysis.Source{simulated.source("genes.csv")}
	o := analysis.GenomeOptions{Methods: []genome.Method{genome.Boost}, Trees: 10}

	in := analysis.GenomeSources{Features: genes, Traits: simulated.source("traits.csv")}
	traits := report(analysis.Genome(t.Context(), in, o))
	skill := phrase.Score(traits.Genome.Traits.Comparisons[0].Scores[0].Skill())
	if row := rowStarting(t, traits.page, simulated.Pangenome.Trait.Name); !slices.Contains(row, skill) {
		t.Errorf("the row %q lacks the score %s", row, skill)
	}
	first := traits.Genome.Explanation.Accounts[0].Findings[0]
	if row := rowStarting(t, traits.page, first.Label()); !slices.Contains(row, percentToATenth(first.Importance)) {
		t.Errorf("got %q", row)
	}
	_, body, _ := strings.Cut(traits.page, "<body>")
	if body == "" || strings.Contains(strings.ToLower(textOf(body)), "resistant") {
		t.Error("the page speaks of resistance, though there was no drug")
	}
	if traits.record.Genome.Strains != 60 || traits.record.Genome.Explained == "" {
		t.Errorf("got %+v", traits.record.Genome)
	}

	applied := report(analysis.Predict(t.Context(), traits.source("model.auxo"),
		analysis.Experiment{Files: genes}, analysis.PredictOptions{}))
	answers := applied.NewStrains
	if row := rowStarting(t, applied.page, answers.Strains[0]); row[2] != phrase.Number(answers.Traits[0].Values[0]) {
		t.Errorf("got %q", row)
	}

	o.Epochs = 1
	o.Reading.Interval = 2
	in = analysis.GenomeSources{Features: genes, Curves: simulated.curves()}
	curves := report(analysis.Genome(t.Context(), in, o))
	held := curves.Genome.Curves.Held[0]
	if row := rowStarting(t, curves.page, held.Channels()[0]); row[4] != phrase.Score(held.Scores[0].R2) {
		t.Errorf("got %q", row)
	}
}

func TestTheIndexQuotesItsCommands(t *testing.T) {
	link := Link{Title: "One plate", Arguments: []string{"traits", "my plate.csv"}, Report: "traits/report.html"}
	var page strings.Builder
	if err := Index([]Link{link}).Write(&page); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`<a href="traits/report.html">One plate</a>`, "auxo traits &#39;my plate.csv&#39;"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the index lacks %s", want)
		}
	}
}

func TestMisplacedAndMisclassifiedSamplesAreNamed(t *testing.T) {
	files := contentsOf(t, &analysis.Result{Files: analysis.DemoFiles(1)}, onlySVG)
	swapped := strings.Replace(files["demo_layout.csv"], "A1,wild type,LB", "A1,wild type,M9", 1)
	in := func() analysis.Experiment { return experimentOf(files["demo_plate.csv"], swapped) }
	hourly := analysis.Reading{Interval: 1}
	report := reportMaker(t)

	clustering := analysis.Clustering{Label: "medium", K: 4, Alpha: new(0.5)}
	clustered := report(analysis.Cluster(t.Context(), in(), analysis.ClusterOptions{
		Reading:    hourly,
		Clustering: clustering,
	}))
	classified := report(analysis.Classify(t.Context(), in(), analysis.ClassifyOptions{
		Label:    "medium",
		Reading:  hourly,
		Learning: brief,
	}))
	for _, r := range []reported{clustered, classified} {
		if row := rowStarting(t, r.page, "A1"); !slices.Contains(row, "LB") || !slices.Contains(row, "M9") {
			t.Errorf("%s has the row %q", r.Title, row)
		}
		if !strings.Contains(fmt.Sprint(r.Summary), "A1") || samplesIn(t, r.page).Shortcuts[0].Samples[0] != 0 {
			t.Errorf("%s does not single out A1: %s", r.Title, r.Summary)
		}
	}
}
