package report

import (
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// record is run.json.
type record struct {
	Version    string             `json:"version"`
	Arguments  []string           `json:"arguments"`
	Inputs     []inputRecord      `json:"inputs"`
	Seed       uint64             `json:"seed"`
	Kernel     string             `json:"kernel"`
	Started    time.Time          `json:"started"`
	Timings    map[string]float64 `json:"timings_s"`
	Clusters   *clusterRecord     `json:"clusters,omitempty"`
	Embedding  *embeddingRecord   `json:"embedding,omitempty"`
	Classifier *classifierRecord  `json:"classifier,omitempty"`
	Forecast   *forecastRecord    `json:"forecast,omitempty"`
	Genome     *genomeRecord      `json:"genome,omitempty"`
	Title      string             `json:"title"`
	Summary    []string           `json:"summary"`
	Details    []string           `json:"details"`
	Methods    string             `json:"methods"`
	Notes      []noteRecord       `json:"notes"`
	Outputs    []string           `json:"outputs"`
	Figures    []figureRecord     `json:"figures"`
	ColouredBy string             `json:"coloured_by,omitempty"`
}

type figureRecord struct {
	Name  string   `json:"name"`
	Title string   `json:"title"`
	Axes  []string `json:"axes,omitempty"`
}

type inputRecord struct {
	Path   string `json:"path"`
	Format string `json:"format"`
	SHA256 string `json:"sha256"`
}

type noteRecord struct {
	Kind    string           `json:"kind"`
	Code    code.Code        `json:"code"`
	Text    string           `json:"text"`
	Samples []string         `json:"samples,omitempty"`
	Options []option.Setting `json:"options,omitempty"`
}

// inspectionRecord is what auxo inspect prints as JSON.
type inspectionRecord struct {
	*analysis.Inspection
	Notes []noteRecord `json:"notes"`
}

// WriteInspection writes what a file was recognised to hold as JSON, with its notes in the form that run.json has.
func WriteInspection(w io.Writer, found *analysis.Inspection) error {
	return writeJSON(w, inspectionRecord{Inspection: found, Notes: noteRecords(found.Notes, option.AsFlag)})
}

func (b *bundle) record() record {
	result := b.result
	rec := record{
		Version:    b.page.Version,
		Arguments:  append([]string{}, b.options.Arguments...),
		Seed:       result.Seed,
		Kernel:     kernel.Best().String(),
		Started:    result.Started.UTC().Truncate(time.Second),
		Timings:    b.timings(),
		Clusters:   recordClusters(result.Clusters),
		Embedding:  recordEmbedding(result.Embedding),
		Classifier: recordClassifier(result.Classification),
		Forecast:   recordForecast(result.Forecast),
		Genome:     recordGenome(result.Genome),
		Title:      b.page.Title,
		Summary:    b.page.Summary,
		Details:    b.page.Details,
		Methods:    b.page.Methods,
		Notes:      noteRecords(b.page.notes, b.page.wording),
		Outputs:    b.outputs(),
		Figures:    []figureRecord{},
	}
	if explorer := b.page.Explorer; explorer != nil {
		rec.ColouredBy = explorer.ColourBy
	}
	_, leadFirst := slice.Codes(slices.Concat(b.page.Lead, b.page.figures))
	for _, f := range leadFirst {
		rec.Figures = append(rec.Figures, figureRecord{Name: f.Name, Title: f.Title, Axes: f.AxisLabels()})
	}
	for _, input := range result.Inputs {
		rec.Inputs = append(rec.Inputs, inputRecord{Path: input.Name, Format: input.Format, SHA256: input.SHA256})
	}
	return rec
}

// timings returns the seconds that each stage took, to the nearest thousandth.
func (b *bundle) timings() map[string]float64 {
	seconds := func(d time.Duration) float64 { return float64(d.Round(time.Millisecond).Milliseconds()) / 1000 }
	timings := map[string]float64{
		"figures": seconds(b.drawing),
		"write":   seconds(time.Since(b.drawn)),
	}
	for stage, duration := range b.result.Timings {
		timings[stage] = seconds(duration)
	}
	return timings
}

// noteRecords gives an empty list for no notes, so that a script can always loop over it.
func noteRecords(notes curve.Notes, wording option.Wording) []noteRecord {
	records := []noteRecord{}
	for _, note := range notes {
		records = append(records, noteRecord{
			Kind:    note.Kind.String(),
			Code:    note.Code,
			Text:    note.Word(wording),
			Samples: note.Samples,
			Options: note.Settings,
		})
	}
	return records
}

func writeJSON[Record record | inspectionRecord](w io.Writer, content Record) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(content)
}
