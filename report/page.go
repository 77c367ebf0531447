package report

import (
	"io"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// page is what the templates in assets draw from. A section that is nil is left out.
type page struct {
	Title   string
	Version string
	// Command is empty unless the auxo command made the result.
	Command string
	Summary []string
	Methods string
	// Read has a line for each input.
	Read []string

	Growth         *growthSection
	Clusters       *clusterSection
	Embedding      *embeddingSection
	Classification *classificationSection
	Predictions    *predictionSection
	Galleries      []gallery

	notes   curve.Notes
	wording option.Wording
	// figures has every figure that gets files, whether or not the page shows it.
	figures []figure.Figure
}

// gallery is a section of tables and figures that need no script.
type gallery struct {
	Title string
	// Leads puts it before the curves.
	Leads   bool
	Tables  []pageTable
	Figures []figure.Figure
	// Pages are folded away under their titles.
	Pages []gallery
}

func newPage(result *analysis.Result, o Options) *page {
	p := &page{
		Title:   result.Title,
		Version: analysis.Version(),
		Read:    describeInputs(result.Inputs),
		notes:   slices.Clone(result.Notes),
		wording: o.wording(),
	}
	p.Summary = slice.Map(result.Summary, p.word)
	p.Methods = p.word(result.Methods)
	if len(o.Arguments) > 0 {
		p.Command = commandLine(o.Arguments)
	}

	addIfPresent(result.Growth, p.addGrowth)
	addIfPresent(result.Replicates, p.addReplicates)
	addIfPresent(result.Doses, p.addDoses)
	addIfPresent(result.Clusters, p.addClusters)
	addIfPresent(result.Embedding, p.addEmbedding)
	addIfPresent(result.Classification, p.addClassification)
	addIfPresent(result.NewClasses, p.addNewClasses)
	addIfPresent(result.Forecast, p.addForecast)
	addIfPresent(result.NewForecasts, p.addNewForecasts)
	addIfPresent(result.Inference, p.addInference)
	addIfPresent(result.Genome, p.addGenome)
	addIfPresent(result.NewStrains, p.addNewStrains)
	addIfPresent(result.Simulation, p.addSimulation)
	addIfPresent(result.Pangenome, p.addPangenome)
	addIfPresent(result.Power, p.addPower)
	return p
}

func addIfPresent[Section any](section *Section, add func(*Section)) {
	if section != nil {
		add(section)
	}
}

func describeInputs(inputs []analysis.Input) []string {
	// A study can have a file for each of a thousand strains, which nobody would read through.
	const mostInputs = 30
	var lines []string
	for _, input := range slice.First(inputs, mostInputs) {
		lines = append(lines, input.Name+": "+input.About+".")
	}
	if more := len(inputs) - mostInputs; more > 0 {
		lines = append(lines, text.Count(more, "more file")+", which run.json lists.")
	}
	return lines
}

// commandLine returns a command that is safe to paste into a POSIX shell.
func commandLine(arguments []string) string {
	return "auxo " + strings.Join(slice.Map(arguments, text.ShellWord), " ")
}

func (p *page) word(m curve.Message) string { return m.Word(p.wording) }

func (p *page) addFigures(figures ...figure.Figure) { p.figures = append(p.figures, figures...) }

// addGallery adds a section, and gives its figures files.
func (p *page) addGallery(g gallery) {
	p.Galleries = append(p.Galleries, g)
	p.addFigures(g.Figures...)
	for _, folded := range g.Pages {
		p.addFigures(folded.Figures...)
	}
}

func (p *page) notesOfKind(kind curve.NoteKind) []string {
	return slice.Map(p.notes.OfKind(kind), func(note curve.Note) string { return p.word(note.Message) })
}

// Warnings returns the text of the notes of that kind.
func (p *page) Warnings() []string { return p.notesOfKind(curve.Warning) }

// Assumed returns the text of the notes of that kind.
func (p *page) Assumed() []string { return p.notesOfKind(curve.Assumed) }

// Skipped returns the text of the notes of that kind.
func (p *page) Skipped() []string { return p.notesOfKind(curve.Skipped) }

func (p *page) write(w io.Writer) error { return render(w, "report.html", p, p.wording) }
