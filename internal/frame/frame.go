// Package frame turns each sample's curves into one row of numbers, in a way that is chosen for a
// training set and then repeated for new plates.
package frame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Frame is the whole of the preprocessing. Saved models hold it as JSON, with the numbers of its
// constants.
type Frame struct {
	Transform curve.Transform `json:"transform"`
	Sources   []Source        `json:"sources"`
	// Join and Conditions are empty unless wells are joined.
	Join       string   `json:"join,omitempty"`
	Conditions []string `json:"conditions,omitempty"`
	// Channels has each source under each condition. A row holds Points groups of one number for each.
	Channels []Channel `json:"channels"`
	Points   int       `json:"points"`
}

// Channel has a clock of its own, in hours.
type Channel struct {
	Name  string  `json:"name"`
	Start float64 `json:"start_h"`
	Step  float64 `json:"step_h"`
	// Interval is the Step, or the time between the training readings if that is longer.
	Interval float64 `json:"interval_h"`
	Floor    float64 `json:"floor,omitempty"`
}

const (
	minReadings   = 4
	defaultPoints = 300
	maxPoints     = 2000
	maxWidth      = 20_000
	maxCells      = 500_000_000
	// MinSamples is the fewest that anything can be learnt from.
	MinSamples = 6
)

// Width returns the length of a row.
func (f *Frame) Width() int { return f.Points * len(f.Channels) }

// readings returns how many times each channel is sampled.
func (f *Frame) readings() int {
	if f.Transform == curve.Derivative {
		return f.Points + 1
	}
	return f.Points
}

func (f *Frame) end(c Channel) float64 { return c.Start + float64(f.readings()-1)*c.Step }

// Times returns the times at which a channel is sampled.
func (f *Frame) Times(channel int) []float64 {
	c := f.Channels[channel]
	return stats.Map(stats.Indices(f.readings()), func(i int) float64 { return c.Start + float64(i)*c.Step })
}

// Learn chooses the frame for a set, and returns the set in it. With a label, which is a layout
// column, samples that have no value in it are dropped.
func Learn(ctx context.Context, set *curve.Set, in learn.Input, label string, workers int) (*Table, error) {
	f := &Frame{Transform: *cmp.Or(in.Transform, new(curve.Derivative))}
	if f.Transform < curve.Log || f.Transform > curve.Derivative || !(in.Floor >= 0 && in.Interval >= 0) || math.IsInf(in.Floor+in.Interval, 0) {
		return nil, errors.New("the transform must be known, and the floor and interval finite and not negative")
	}
	t := &Table{Frame: f}
	used, err := selected(set, in.Where)
	if err != nil {
		return nil, err
	}
	if err := t.chooseSources(set, used, in.Background); err != nil {
		return nil, err
	}
	used, noise, err := t.gather(ctx, set, stats.Map(f.Sources, func(s Source) string { return s.Name }), in.Selection, workers)
	if err != nil {
		return nil, err
	}
	if in.Join != "" {
		if used, err = t.chooseJoin(used, in.Join); err != nil {
			return nil, err
		}
	}
	if used, err = t.labelled(used, label); err != nil {
		return nil, err
	}
	if err := t.chooseClocks(used, in, noise); err != nil {
		return nil, err
	}
	if err := t.fill(ctx, used, math.Inf(1), workers); err != nil {
		return nil, err
	}
	if t.X.Rows < MinSamples {
		return nil, fmt.Errorf("%w: it takes %d samples that are not blanks and have every channel (%s), and there are %d; choose channels with --channel, or add curves",
			learn.ErrUnsuitable, MinSamples, text.List(used.Channels), t.X.Rows)
	}
	if !slices.ContainsFunc(stats.Indices(t.X.Rows), func(i int) bool { return !slices.Equal(t.X.Row(i), t.X.Row(0)) }) {
		return nil, fmt.Errorf("%w: all the curves are the same on the %s scale; check the file, or try another --transform", learn.ErrUnsuitable, f.Transform)
	}
	t.noteFlags()
	return t, nil
}

func (t *Table) labelled(set *curve.Set, label string) (*curve.Set, error) {
	if label == "" {
		return set, nil
	}
	label, values, err := set.Column(label)
	if err != nil {
		return nil, fmt.Errorf("--label: %w", err)
	}
	if unlabelled := set.Filter(func(i int) bool { return values[i] == "" }); len(unlabelled.Samples) == len(set.Samples) {
		return nil, fmt.Errorf("--label: no sample has a value of %s; fill it in, or choose another column", label)
	} else if len(unlabelled.Samples) > 0 {
		t.Notes.Addf(curve.Warning, "Left out, having no %s: %s. To classify them, give the model to auxo predict.", label, listed(unlabelled.Samples))
	}
	return set.Filter(func(i int) bool { return values[i] != "" }), nil
}

func listed(samples []curve.Sample) string {
	return text.List(stats.Map(samples, func(s curve.Sample) string { return s.ID }))
}

// sound reports whether a frame that was read from a file is one that Learn could have made.
func (f *Frame) sound() bool {
	return f.Transform >= curve.Log && f.Transform <= curve.Derivative && f.Points >= minReadings-1 && f.Points <= maxPoints &&
		len(f.Sources) > 0 && len(f.Channels) == len(f.Sources)*max(1, len(f.Conditions)) && f.Width() <= maxWidth && (f.Join == "") == (len(f.Conditions) == 0) &&
		!slices.ContainsFunc(f.Channels, func(c Channel) bool {
			return c.Step <= 0 || c.Interval < c.Step || f.Transform == curve.Log && c.Floor <= 0
		})
}
