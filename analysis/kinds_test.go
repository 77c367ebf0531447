package analysis

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
)

// demoExperiment returns one of the demo's plates, such as that called reporter, with its layout.
func demoExperiment(t *testing.T, name string) Experiment {
	t.Helper()
	files := DemoFiles(DefaultSeed)
	source := func(name string) Source {
		var content bytes.Buffer
		if err := files[slices.IndexFunc(files, func(f File) bool { return f.Name == name })].Write(&content); err != nil {
			t.Fatal(err)
		}
		return FromReader(name, &content)
	}
	return Experiment{Files: []Source{source("demo_" + name + ".csv")}, Layout: source("demo_" + name + "_layout.csv")}
}

func TestAFluorescenceGetsRatesOnlyIfItIsSaidToMeasureCells(t *testing.T) {
	for _, asGrowth := range []bool{false, true} {
		o := TraitsOptions{Reading: Reading{Channels: []string{"mCherry"}}, Measuring: Measuring{AsGrowth: asGrowth}}
		result, err := Traits(t.Context(), demoExperiment(t, "reporter"), o)
		if err != nil {
			t.Fatal(err)
		}
		hasRate := !math.IsNaN(result.Growth.Channels[0].Traits[0].Rate)
		if hasRate != asGrowth || result.Notes.Has(code.NotADensity) == asGrowth {
			t.Errorf("as growth: %v; has a rate: %v; notes: %v", asGrowth, hasRate, result.Notes)
		}
	}
}

func TestTwoReportersGiveTheirRatioAtTheFirstOnesTimes(t *testing.T) {
	result, err := Reporter(t.Context(), demoExperiment(t, "reporter"), ReporterOptions{Expressing: Expressing{
		Signals:  []string{"gfp", "cherry"},
		Negative: []curve.Condition{{Column: "strain", Value: "unlabelled"}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	if summary := fmt.Sprint(result.Summary); strings.Contains(summary, "unlabelled") {
		t.Errorf("the unlabelled cells are no finding: %s", summary)
	}
	// The well A12 is fully induced, at 40,000 to 8,000 and with 3% of scatter in each.
	const truth = 5
	points := slices.DeleteFunc(rowsOf(t, result, "reporter.csv"), func(row map[string]string) bool {
		return row["id"] != "A12" || row["channel"] != "GFP"
	})
	if got := numberIn(t, points[len(points)/2], "ratio"); math.Abs(got/truth-1) > 0.15 || points[0]["ratio"] != "" {
		t.Errorf("the ratio starts as %q, and becomes %g", points[0]["ratio"], got)
	}
}

func TestReadingsPastACalibrationAreLeftOutWithAWarning(t *testing.T) {
	in := demoExperiment(t, "dense")
	const thinSamples = "true_od,reading\n0,0\n0.1,0.097\n0.2,0.188\n0.4,0.353\n0.8,0.632\n"
	in.Calibration = FromReader("short.csv", strings.NewReader(thinSamples))
	result, err := Traits(t.Context(), in, TraitsOptions{})
	if err != nil {
		t.Fatal(err)
	}
	note, _ := noteWithCode(result, code.PastCalibration)
	traits := result.Growth.Channels[0].Traits
	thin, dense := traits[0], traits[11]
	if len(note.Samples) != 8 || !math.IsNaN(dense.Yield) || dense.Flags&growth.Overflow == 0 {
		t.Errorf("the warning is %v, and a dense well has a yield of %g", note, dense.Yield)
	}
	if math.Abs(thin.Yield/0.5-1) > 0.04 || math.IsNaN(dense.Rate) {
		t.Errorf("a thin well has a yield of %g, and a dense one a rate of %g", thin.Yield, dense.Rate)
	}
}

func TestOptionsOfTheKindsThatDoNotGoTogetherAreRefused(t *testing.T) {
	const inducer = "IPTG (µM)"
	green := Expressing{Signals: []string{"GFP"}}
	blanks := []curve.Condition{{Column: "well", Value: "E1"}}
	for name, c := range map[string]struct {
		options DoseOptions
		want    code.Code
	}{
		"a level without a signal": {DoseOptions{Response: assay.Level}, code.MissingOption},
		"a signal beside a rate":   {DoseOptions{Response: assay.Rate, Expressing: green}, code.ConflictingOptions},
		"synergy of a reporter":    {DoseOptions{Partner: "strain", Expressing: green}, code.ConflictingOptions},
		"one drug twice":           {DoseOptions{Partner: inducer}, code.NoDoseSeries},
		"an unknown signal":        {DoseOptions{Expressing: Expressing{Signals: []string{"YFP"}}}, code.NoSuchChannel},
		"the density as a signal":  {DoseOptions{Expressing: Expressing{Signals: []string{"OD600"}}}, code.NotADensity},
		"blanks as unlabelled cells": {
			DoseOptions{Expressing: Expressing{Signals: green.Signals, Negative: blanks}}, code.ControlMissing,
		},
	} {
		c.options.Column = inducer
		_, err := Dose(t.Context(), demoExperiment(t, "reporter"), c.options)
		if err == nil || curve.AsError(err).Code != c.want {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
