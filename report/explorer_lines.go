package report

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

type panel struct {
	Axis string `json:"axis"`
	// LogBottom is where a logarithmic axis starts, or 0 to go by the values.
	LogBottom float64 `json:"logBottom"`
	Traces    []trace `json:"traces,omitempty"`
}

type trace struct {
	Name string      `json:"name"`
	Role figure.Role `json:"role"`
	// Lines has one for each sample, or nil.
	Lines []*line `json:"lines"`
}

type line struct {
	// Clock is an index into the explorer's Clocks.
	Clock  int          `json:"clock"`
	Values drawnNumbers `json:"values"`
	Low    drawnNumbers `json:"low,omitempty"`
	High   drawnNumbers `json:"high,omitempty"`
}

// mostValues keeps a page quick to open. Past it, curves are thinned.
const mostValues = 2_000_000

// addView adds some curves, which are one of so many views that share the page's room.
func (e *explorer) addView(name string, curves figure.SampleCurves, views int) *view {
	step := 1 + views*estimateValues(curves, len(e.IDs))/mostValues
	if step > 1 {
		e.Remark = fmt.Sprintf("The chart and its CSV have one point in %d, to keep the page quick.", step)
	}
	v := &view{Name: name}
	for axis, label := range curves.Axes {
		p := panel{Axis: label}
		for _, kind := range curves.Traces {
			ofSample := func(sample int) *line { return e.lineOf(kind.Of(sample, axis), step) }
			lines := slice.Map(slice.Indices(len(e.IDs)), ofSample)
			if slices.ContainsFunc(lines, func(l *line) bool { return l != nil }) {
				p.Traces = append(p.Traces, trace{Name: kind.Name, Role: kind.Role, Lines: lines})
			}
		}
		v.Panels = append(v.Panels, p)
	}
	e.Views = append(e.Views, v)
	return v
}

// estimateValues says about how many numbers the curves of so many samples have.
func estimateValues(curves figure.SampleCurves, samples int) int {
	const mostCounted = 50
	counted := slice.Spaced(slice.Indices(samples), mostCounted)
	values := 0
	for axis := range curves.Axes {
		for _, kind := range curves.Traces {
			for _, sample := range counted {
				l := kind.Of(sample, axis)
				values += l.Len() + len(l.Low) + len(l.High)
			}
		}
	}
	return values * samples / max(1, len(counted))
}

// lineOf thins a line to one point in so many. It returns nil for no line.
func (e *explorer) lineOf(l figure.Line, step int) *line {
	if len(stats.Known(l.Value)) == 0 {
		return nil
	}
	times := thinned(l.Time, step)
	key := make([]byte, 0, 8*len(times))
	for _, t := range times {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(t))
	}
	clock, isKnown := e.clockOf[string(key)]
	if !isKnown {
		clock = len(e.Clocks)
		e.clockOf[string(key)] = clock
		e.Clocks = append(e.Clocks, times)
	}
	return &line{Clock: clock, Values: thinned(l.Value, step), Low: thinned(l.Low, step), High: thinned(l.High, step)}
}

// thinned keeps one value in so many, and the last. A short line is kept whole.
func thinned(values []float64, step int) []float64 {
	const fewest = 10
	if step == 1 || len(values) <= fewest {
		return values
	}
	var kept []float64
	for i := 0; i < len(values)-1; i += step {
		kept = append(kept, values[i])
	}
	return append(kept, values[len(values)-1])
}

// readingsOf is the trace of some samples' own series, with an axis for each of some channels.
func readingsOf(samples []curve.Sample, channels []string) figure.Trace {
	of := func(sample, axis int) figure.Line { return figure.Line{Series: samples[sample].Series[channels[axis]]} }
	return figure.Trace{Name: "readings", Role: figure.Readings, Of: of}
}

// titles names each sample as a figure's panel does: by its id, and what it is.
func (e *explorer) titles() []string {
	titles := slices.Clone(e.IDs)
	for i, title := range e.Titles {
		if title != "" && title != e.IDs[i] {
			titles[i] += ", " + title
		}
	}
	return titles
}

// titlesOf returns the titles of some samples, or the id of any that the explorer lacks.
func (e *explorer) titlesOf(samples []curve.Sample) []string {
	known := e.titles()
	titles := curve.IDsOf(samples)
	for i, place := range indicesAmong(e.samples, samples) {
		if place >= 0 {
			titles[i] = known[place]
		}
	}
	return titles
}

// curves returns some traces of the explorer's samples.
func (e *explorer) curves(axes []string, traces ...figure.Trace) figure.SampleCurves {
	return figure.SampleCurves{Noun: e.Noun, Titles: e.titles(), Axes: axes, Traces: traces}
}
