package report

import (
	"encoding/json"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// The map stays quick to open with this many samples and components.
const (
	mostMapped     = 20_000
	mostComponents = 10
)

// panelsAcross is how many samples fit side by side in a figure of curves.
const panelsAcross = 4

// embeddingSection shows an autoencoder's view of the samples.
type embeddingSection struct {
	*latent.Embedding
	// Scores is empty for a saved model, and without validation.
	Scores  []latent.Score
	Figures []figure.Figure
	// Worst lists the cases that were reconstructed least well.
	Worst []int
	// colourBy is the layout column that the map opens with, if there is one.
	colourBy string
}

func (p *page) addEmbedding(embedding *analysis.Embedding) {
	// These are enough to show whether the worst have something in common.
	const mostListed = 20
	e := embedding.Embedding
	worstFirst := e.WorstFirst()
	section := &embeddingSection{
		Embedding: e,
		Worst:     slice.First(worstFirst, mostListed),
		colourBy:  e.BestSeparatedColumn(len(figure.Palette)),
	}
	if embedding.Trained != nil {
		section.Scores = embedding.Trained.Scores
	}
	section.Figures = []figure.Figure{
		figure.Dimensions(e, section.Scores),
		figure.Reconstructions("reconstructions", "Typical samples, from the better to the worse reconstructed",
			e, typicalCases(worstFirst)),
		figure.Reconstructions("worst_reconstructions", "The worst-reconstructed samples",
			e, slice.First(worstFirst, panelsAcross)),
	}
	p.Embedding = section
	p.addFigures(section.Figures...)
	p.addFigures(figure.LatentMap(e, section.colourBy))
}

// typicalCases returns a few cases spread over the ranking, the best first. It starts half a step in from the worst,
// since those have a figure of their own.
func typicalCases(worstFirst []int) []int {
	halfStep := len(worstFirst) / (2 * panelsAcross)
	typical := slice.Spaced(worstFirst[halfStep:], panelsAcross)
	slices.Reverse(typical)
	return typical
}

// Thinned reports whether the map leaves samples out.
func (e *embeddingSection) Thinned() bool { return len(e.Embedded()) > mostMapped }

// mapData is what the map's script draws from.
type mapData struct {
	IDs        []string   `json:"ids"`
	Components []numbers  `json:"components"`
	Fields     []mapField `json:"fields"`
	// First is the index of the field to colour by at first.
	First   int          `json:"first"`
	Palette []string     `json:"palette"`
	Ramp    [][3]float64 `json:"ramp"`
}

// mapField is something that the map can be coloured by.
type mapField struct {
	Name    string `json:"name"`
	Numeric bool   `json:"numeric"`
	// Values are numbers or strings, and null where there is none.
	Values []json.RawMessage `json:"values"`
}

// Data returns what the map's script draws from.
func (e *embeddingSection) Data() mapData {
	cases := slice.Spaced(e.Embedded(), mostMapped)
	samples := slice.Map(cases, func(i int) curve.Sample { return e.Cases[i].Sample })
	data := mapData{
		IDs:     slice.Map(samples, func(s curve.Sample) string { return s.ID }),
		First:   max(0, slices.Index(e.Columns, e.colourBy)),
		Palette: figure.Palette,
		Ramp:    figure.Ramp,
	}
	for k := range min(e.Dim, mostComponents) {
		component := slice.Map(cases, func(i int) float64 { return e.Vector(i)[k] })
		data.Components = append(data.Components, component)
	}
	for _, column := range e.Columns {
		values := slice.Map(samples, func(s curve.Sample) string { return s.Meta[column] })
		data.Fields = append(data.Fields, textField(column, values))
	}
	plates := slice.Map(samples, func(s curve.Sample) string { return s.Plate })
	if slices.Min(plates) != slices.Max(plates) {
		data.Fields = append(data.Fields, textField("plate", plates))
	}
	data.Fields = append(data.Fields, numberField("residual", slice.Map(cases, e.Residual)))
	return data
}

func numberField(name string, values []float64) mapField {
	field := mapField{Name: name, Numeric: true}
	for _, value := range values {
		field.Values = append(field.Values, json.RawMessage(number(value).String()))
	}
	return field
}

// textField gives a column of many numbers a colour scale, and any other column a colour for each value.
func textField(name string, values []string) mapField {
	if scale, isScale := figure.NumberScale(values); isScale {
		return numberField(name, scale)
	}
	field := mapField{Name: name, Values: make([]json.RawMessage, len(values))}
	for i, value := range values {
		if value != "" {
			field.Values[i], _ = json.Marshal(value) // a string cannot fail
		}
	}
	return field
}
