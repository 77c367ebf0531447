package report

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// page is what the templates in assets draw from. It runs from the answer to the method: the summary beside its
// figure, the warnings, the sections, and then what is folded away.
type page struct {
	Title string
	// Sources names the inputs.
	Sources string
	Version string
	// Command is empty unless the auxo command made the result.
	Command string
	Summary []string
	// Lead has the figure that shows the summary, and any that the reader may choose in its place.
	Lead     []*pageFigure
	Sections []*section
	// Extra has the figures that the page shows in some other way, and Tuning those of how a model was chosen.
	Extra  section
	Tuning section

	Details []string
	Methods string
	// Read has a line for each input.
	Read []string
	// Explorer is nil unless there are samples to choose from.
	Explorer *explorer

	result  *analysis.Result
	theme   *figure.Theme
	notes   curve.Notes
	wording option.Wording
	// figures has every figure of the page.
	figures []*pageFigure
	// isWholeScreen is set if there are more samples than the explorer holds.
	isWholeScreen bool
}

// section is some tables and figures under a heading.
type section struct {
	Title    string
	Exhibits []exhibit
	// Folds are folded away under their titles.
	Folds []*section
}

// exhibit is one thing in a section. Just one of its fields is set.
type exhibit struct {
	Table *pageTable
	// Figures are alternatives, of which the reader sees one at a time.
	Figures  []*pageFigure
	Explorer *explorer
	Remark   string
}

func newPage(result *analysis.Result, o Options) *page {
	p := &page{
		Title:   cmp.Or(o.Title, result.Title),
		Sources: nameInputs(result.Inputs),
		Version: analysis.Version(),
		Read:    describeInputs(result.Inputs),
		result:  result,
		theme:   figure.NewTheme(figure.Style(o.Style)),
		notes:   slices.Clone(result.Notes),
		wording: o.wording(),
	}
	p.Summary = slice.Map(result.Summary, p.word)
	p.Details = slice.Map(result.Details, p.word)
	p.Methods = p.word(result.Methods)
	if len(o.Arguments) > 0 {
		p.Command = text.CommandLine(o.Arguments)
	}

	// The first of these that has a figure leads the page.
	addIfPresent(result.Doses, p.addDoses)
	addIfPresent(result.Screen, p.addScreen)
	addIfPresent(result.Reporters, p.addExpression)
	addIfPresent(result.Replicates, p.addComparisons)
	addIfPresent(result.Growth, p.addGrowth)
	addIfPresent(result.Replicates, p.addConditions)
	addIfPresent(result.Calibration, p.addCalibration)
	addIfPresent(result.Clusters, p.addClusters)
	addIfPresent(result.Embedding, p.addEmbedding)
	addIfPresent(result.Classification, p.addClassification)
	addIfPresent(result.NewClasses, p.addNewClasses)
	addIfPresent(result.Forecast, p.addForecast)
	addIfPresent(result.NewForecasts, p.addNewForecasts)
	addIfPresent(result.Ranking, p.addRanking)
	addIfPresent(result.Inference, p.addInference)
	addIfPresent(result.Genome, p.addGenome)
	addIfPresent(result.NewStrains, p.addNewStrains)
	addIfPresent(result.Simulation, p.addSimulation)
	addIfPresent(result.Pangenome, p.addPangenome)
	addIfPresent(result.Power, p.addPower)
	addIfPresent(result.Readings, p.addReadings)
	return p
}

func nameInputs(inputs []analysis.Input) string {
	const mostNamed = 4
	return text.And(slice.Map(inputs, func(input analysis.Input) string { return filepath.Base(input.Name) }), mostNamed)
}

func (p *page) word(m curve.Message) string { return m.Word(p.wording) }

// addSection returns a new section at the end of the page.
func (p *page) addSection(title string) *section {
	s := &section{Title: title}
	p.Sections = append(p.Sections, s)
	return s
}

// FilledSections leaves out any whose only figure went to lead the page.
func (p *page) FilledSections() []*section {
	return slice.Keep(p.Sections, func(s *section) bool { return len(s.Exhibits)+len(s.Folds) > 0 })
}

// titled gives a figure its title on the page, and its files.
func (p *page) titled(title string, f figure.Figure) *pageFigure {
	shown := &pageFigure{Figure: f, Title: title}
	p.figures = append(p.figures, shown)
	return shown
}

// lead puts some alternative figures beside the summary or, if others are there already, in a section.
func (p *page) lead(otherwise *section, figures ...*pageFigure) {
	if len(p.Lead) == 0 {
		p.Lead = figures
		return
	}
	otherwise.show(figures...)
}

// show adds a figure, or several alternatives.
func (s *section) show(figures ...*pageFigure) {
	if len(figures) > 0 {
		s.Exhibits = append(s.Exhibits, exhibit{Figures: figures})
	}
}

// list adds a table, unless it is empty.
func (s *section) list(t pageTable) {
	if len(t.Rows) > 0 && len(t.Columns) > 0 {
		s.Exhibits = append(s.Exhibits, exhibit{Table: &t})
	}
}

func (s *section) remark(sentence string) { s.Exhibits = append(s.Exhibits, exhibit{Remark: sentence}) }

// Terms explains the words of the summary.
func (p *page) Terms() []term { return termsIn(p.Summary...) }

// DetailTerms explains the words of the details.
func (p *page) DetailTerms() []term { return termsIn(p.Details...) }

// axes names each of some channels under a transform.
func (p *page) axes(channels []string, t curve.Transform) []string {
	return slice.Map(channels, func(channel string) string {
		return figure.ScaleLabel(p.result.QuantityOf(channel).Name, t)
	})
}

// Stamp differs between reports of other data or options, so that a browser does not apply its memory of the reader's
// choices in one to the next.
func (p *page) Stamp() string {
	names := slice.Map(p.figures, func(f *pageFigure) string { return f.Name })
	hashes := slice.Map(p.result.Inputs, func(in analysis.Input) string { return in.SHA256 })
	content := fmt.Sprint(p.Summary, p.Details, p.Methods, names, hashes)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(content)))
}

func (p *page) write(w io.Writer) error { return render(w, "report.html", p) }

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

func (p *page) notesOfKind(kind curve.NoteKind) []string {
	return slice.Map(p.notes.OfKind(kind), func(note curve.Note) string { return p.word(note.Message) })
}

// Warnings returns the text of the notes of that kind.
func (p *page) Warnings() []string { return p.notesOfKind(curve.Warning) }

// Assumed returns the text of the notes of that kind.
func (p *page) Assumed() []string { return p.notesOfKind(curve.Assumed) }

// Skipped returns the text of the notes of that kind.
func (p *page) Skipped() []string { return p.notesOfKind(curve.Skipped) }
