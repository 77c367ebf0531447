package analysis_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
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
	plate := analysis.FromReader("plate.csv", strings.NewReader(readings))
	experiment := analysis.Experiment{Files: []analysis.Source{plate}}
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
	plate := analysis.FromReader("plate.csv", strings.NewReader(withoutUnit))
	experiment := analysis.Experiment{Files: []analysis.Source{plate}}
	_, err := analysis.Traits(context.Background(), experiment, analysis.TraitsOptions{})

	question := curve.AsError(err)
	fmt.Println(question.Code)
	fmt.Println(question.Settings[0].Option, question.Settings[0].Choices)
	// Output:
	// missing_time_unit
	// the "time-unit" option [s min h d]
}
