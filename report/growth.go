package report

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Measured is a channel and the traits of each of its cultures.
type Measured struct {
	*growth.Channel
	Traits []growth.Traits
	Design *assay.Design
}

// Growth is the section with the plate, the curves and the traits.
type Growth struct {
	Channels []Measured
	Columns  []string
	YieldAt  float64
	// Clusters holds each clustered sample's cluster by its id.
	Clusters map[string]int
}

// Flags returns the flags that occur.
func (g *Growth) Flags() []growth.Flags {
	var all growth.Flags
	for _, m := range g.Channels {
		for _, t := range m.Traits {
			all |= t.Flags
		}
	}
	return all.Each()
}

// number is written to JSON in few digits, and as null when it is missing.
type number float64

func (n number) String() string { return cmp.Or(table.Format(float64(n), 5), "null") }

func (n number) MarshalJSON() ([]byte, error) { return []byte(n.String()), nil }

type numbers []float64

func (all numbers) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, v := range all {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, number(v).String()...)
	}
	return append(out, ']'), nil
}

// GrowthData is what the page's script draws from.
type GrowthData struct {
	Traits   []string      `json:"traits"`
	Columns  []string      `json:"columns"`
	Palette  []string      `json:"palette"`
	Ramp     [][3]float64  `json:"ramp"`
	Plate    [2]int        `json:"plate"`
	Clocks   []numbers     `json:"clocks"`
	Channels []channelData `json:"channels"`
}

type channelData struct {
	Name      string      `json:"name"`
	LogBottom number      `json:"logBottom"`
	Curves    []curveData `json:"curves"`
}

type curveData struct {
	ID      string   `json:"id"`
	Plate   string   `json:"plate"`
	Row     int      `json:"row"`
	Column  int      `json:"column"`
	Blank   bool     `json:"blank"`
	Cluster int      `json:"cluster"`
	Meta    []string `json:"meta"`
	Traits  numbers  `json:"traits"`
	Flags   string   `json:"flags"`
	// Faults has the reason for each quality flag.
	Faults []string  `json:"faults"`
	Floor  number    `json:"floor"`
	Clock  int       `json:"clock"`
	Values numbers   `json:"values"`
	Window *lineData `json:"window"`
	// Fits are the fitted models' curves.
	Fits []lineData `json:"fits"`
}

type lineData struct {
	Name   string  `json:"name"`
	Times  numbers `json:"times"`
	Values numbers `json:"values"`
}

func trace(name string, from, to float64, points int, at func(float64) float64) lineData {
	times := make([]float64, points)
	for i := range times {
		times[i] = from + (to-from)*float64(i)/float64(points-1)
	}
	return lineData{name, times, slice.Map(times, at)}
}

// maxReadings keeps a page quick to open. Past it, curves are thinned for drawing.
const maxReadings = 2_000_000

// Data returns what the page's script draws from.
func (g *Growth) Data() GrowthData {
	data := GrowthData{
		Traits:  slice.Map(growth.TraitTable(g.YieldAt), growth.Trait.Heading),
		Columns: append([]string{}, g.Columns...), Palette: figure.Palette, Ramp: figure.Ramp,
	}
	readings := 0
	var wells []curve.Well
	for _, m := range g.Channels {
		for _, c := range m.Cultures {
			readings, wells = readings+c.Series.Len(), append(wells, c.Sample.Well)
		}
	}
	data.Plate[0], data.Plate[1] = curve.PlateSize(wells)
	for _, m := range g.Channels {
		channel := channelData{Name: m.Name, LogBottom: number(figure.LogBottom(m.Channel))}
		for i, c := range m.Cultures {
			drawn := g.describe(c, m.Traits[i])
			times := every(c.Series.Time, 1+readings/maxReadings)
			if len(data.Clocks) == 0 || !slices.Equal(times, data.Clocks[len(data.Clocks)-1]) {
				data.Clocks = append(data.Clocks, times)
			}
			drawn.Clock, drawn.Values = len(data.Clocks)-1, every(c.Series.Value, 1+readings/maxReadings)
			channel.Curves = append(channel.Curves, drawn)
		}
		data.Channels = append(data.Channels, channel)
	}
	return data
}

func (g *Growth) describe(c growth.Culture, t growth.Traits) curveData {
	s := c.Sample
	drawn := curveData{
		ID: s.ID, Plate: s.Plate, Row: s.Well.Row, Column: s.Well.Column, Blank: s.Blank, Cluster: g.Clusters[s.ID],
		Meta:   slice.Map(g.Columns, func(column string) string { return s.Meta[column] }),
		Traits: slice.Map(growth.TraitTable(g.YieldAt), func(trait growth.Trait) float64 { return trait.Of(t) }),
		Flags:  t.Flags.String(), Floor: number(t.Floor),
		Faults: slice.Map((t.Flags & growth.Faults).Each(), func(f growth.Flags) string { return f.String() + ": " + f.Meaning().Word(option.AsFlag) }),
		Fits: slice.Map(t.Fits, func(f growth.Fit) lineData {
			return trace(f.Model.String(), c.Series.Time[0], c.Series.End(), 100, f.At)
		}),
	}
	if line := t.Tangent; line != nil {
		drawn.Window = new(trace("fitted window", line.From, line.To, 8, line.At))
	}
	return drawn
}

func every(values []float64, step int) numbers {
	if step == 1 {
		return values
	}
	var some numbers
	for i := 0; i < len(values); i += step {
		some = append(some, values[i])
	}
	return some
}
