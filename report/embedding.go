package report

import (
	"encoding/json"
	"slices"

	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/latent"
)

// Embedding is the section on an autoencoder's view of the samples.
type Embedding struct {
	*latent.Embedding
	// Scores is empty without validation.
	Scores  []latent.Score
	Figures []figure.Figure
	// Worst lists cases, and Telling is the layout column to colour by at first, if there is one.
	Worst   []int
	Telling string
}

// The map stays quick to open with this many samples and components.
const (
	mostMapped     = 20_000
	mostComponents = 10
)

// Thinned reports whether the map leaves samples out.
func (e *Embedding) Thinned() bool { return len(e.Embedded()) > mostMapped }

// MapData is what the map's script draws from.
type MapData struct {
	IDs        []string     `json:"ids"`
	Components []numbers    `json:"components"`
	Fields     []mapField   `json:"fields"`
	First      int          `json:"first"`
	Palette    []string     `json:"palette"`
	Ramp       [][3]float64 `json:"ramp"`
}

type mapField struct {
	Name    string `json:"name"`
	Numeric bool   `json:"numeric"`
	// Values are numbers or strings, and null where there is none.
	Values []json.RawMessage `json:"values"`
}

// Data returns what the map's script draws from.
func (e *Embedding) Data() MapData {
	cases := slice.Spaced(e.Embedded(), mostMapped)
	data := MapData{IDs: slice.Map(cases, func(i int) string { return e.Cases[i].Sample.ID }), Palette: figure.Palette, Ramp: figure.Ramp}
	for k := range min(e.Dim, mostComponents) {
		data.Components = append(data.Components, slice.Map(cases, func(i int) float64 { return e.Vector(i)[k] }))
	}
	for _, column := range e.Columns {
		data.Fields = append(data.Fields, textField(column, slice.Map(cases, func(i int) string { return e.Cases[i].Sample.Meta[column] })))
	}
	data.First = max(0, slices.Index(e.Columns, e.Telling))
	if plates := slice.Map(cases, func(i int) string { return e.Cases[i].Sample.Plate }); slices.Min(plates) != slices.Max(plates) {
		data.Fields = append(data.Fields, textField("plate", plates))
	}
	data.Fields = append(data.Fields, numberField("residual", slice.Map(cases, e.Residual)))
	return data
}

func numberField(name string, values []float64) mapField {
	return mapField{name, true, slice.Map(values, func(v float64) json.RawMessage { return json.RawMessage(number(v).String()) })}
}

func textField(name string, values []string) mapField {
	if scale, isScale := figure.NumberScale(values); isScale {
		return numberField(name, scale)
	}
	return mapField{name, false, slice.Map(values, func(v string) json.RawMessage {
		if v == "" {
			return nil
		}
		quoted, _ := json.Marshal(v) // a string cannot fail
		return quoted
	})}
}
