package analysis_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/plate"
)

const readings = `time_h,A1,A2,blank
0,0.11,0.11,0.10
1,0.12,0.11,0.10
2,0.14,0.12,0.10
3,0.18,0.13,0.10
4,0.26,0.14,0.10
5,0.42,0.16,0.10
6,0.74,0.18,0.10
`

func Example() {
	file := analysis.FromReader("plate.csv", strings.NewReader(readings))
	experiment := analysis.Experiment{Files: []analysis.Source{file}}
	result, err := analysis.Traits(context.Background(), experiment, analysis.TraitsOptions{})
	if err != nil {
		log.Fatal(err)
	}
	od := result.Growth.Channels[0]
	fmt.Printf("%s doubles in %.1f h\n", od.Cultures[0].Sample.ID, od.Traits[0].DoublingTime())
	// Output: A1 doubles in 1.0 h
}

// An error says which option would settle it, so a program can put that to its user as a question.
func Example_question() {
	withoutUnit := strings.Replace(readings, "time_h", "time", 1)
	file := analysis.FromReader("plate.csv", strings.NewReader(withoutUnit))
	experiment := analysis.Experiment{Files: []analysis.Source{file}}
	var options analysis.TraitsOptions
	_, err := analysis.Traits(context.Background(), experiment, options)
	if err != nil && curve.AsError(err).Code == code.MissingTimeUnit {
		question := curve.AsError(err).Settings[0]
		fmt.Println(question.Option, question.Choices)

		const answer = "h"
		options.Reading.Format.TimeUnit, _ = plate.ParseTimeUnit(answer)
		_, err = analysis.Traits(context.Background(), experiment, options)
	}
	fmt.Println(err)
	// Output:
	// "time-unit" [s min h d]
	// <nil>
}

// fiveStrains is the simulated plate in the repository's folder of examples.
var fiveStrains = analysis.Experiment{
	Files:  analysis.FromFiles("../examples/plate.csv"),
	Layout: analysis.FromFile("../examples/layout.csv"),
}

func ExampleTraits_control() {
	var options analysis.TraitsOptions
	options.Reading.Where = []curve.Condition{{Column: "medium", Value: "LB"}}
	options.Comparing.Control = []curve.Condition{{Column: "strain", Value: "wild type"}}
	result, err := analysis.Traits(context.Background(), fiveStrains, options)
	if err != nil {
		log.Fatal(err)
	}
	rates := result.Replicates.Contrasts[0]
	for _, comparison := range rates.Comparisons {
		fmt.Printf("%s grows at %.2f times the rate\n", comparison.Values[0], comparison.Ratio)
	}
	// Output:
	// ΔrpoS grows at 1.01 times the rate
	// ΔlacZ grows at 0.98 times the rate
	// Δfis grows at 0.91 times the rate
	// ΔleuB grows at 0.97 times the rate
}

func ExampleDose() {
	const curves = "time_h,A1,A2,A3,A4\n0,0.05,0.05,0.05,0.05\n18,0.95,0.90,0.50,0.05\n"
	const layout = "well,ampicillin\nA1,0\nA2,2\nA3,4\nA4,8\n"
	experiment := analysis.Experiment{
		Files:  []analysis.Source{analysis.FromReader("plate.csv", strings.NewReader(curves))},
		Layout: analysis.FromReader("layout.csv", strings.NewReader(layout)),
	}
	result, err := analysis.Dose(context.Background(), experiment, analysis.DoseOptions{Column: "ampicillin"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("MIC", result.Doses.Series[0].MIC)
	// Output: MIC 8
}

// A model is one of a result's files. Here it passes through memory; report.Write would save it.
func ExamplePredict() {
	ctx := context.Background()
	options := analysis.ClassifyOptions{Label: "medium"}
	options.Learning.Network.Epochs = 1 // enough for so plain a difference
	trained, err := analysis.Classify(ctx, fiveStrains, options)
	if err != nil {
		log.Fatal(err)
	}
	var saved bytes.Buffer
	file, _ := trained.File("model.auxo")
	if err := file.Write(&saved); err != nil {
		log.Fatal(err)
	}

	model := analysis.FromReader("model.auxo", &saved)
	result, err := analysis.Predict(ctx, model, fiveStrains, analysis.PredictOptions{})
	if err != nil {
		log.Fatal(err)
	}
	named := result.NewClasses
	fmt.Println(named.Cases[0].Sample.ID, "is in", named.Classes[named.Of[0].Class])
	// Output: A1 is in LB
}
