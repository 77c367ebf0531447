package report_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/report"
)

// Files gives what Write would save, for a program that has no folder to write to.
func ExampleFiles() {
	ctx := context.Background()
	const readings = "time_h,A1,A2\n0,0.11,0.10\n1,0.12,0.10\n2,0.14,0.10\n3,0.18,0.10\n4,0.26,0.10\n"
	plate := analysis.FromReader("plate.csv", strings.NewReader(readings))
	result, err := analysis.Traits(ctx, analysis.Experiment{Files: []analysis.Source{plate}}, analysis.TraitsOptions{})
	if err != nil {
		log.Fatal(err)
	}
	files, err := report.Files(ctx, result, report.Options{Formats: []report.Format{report.PDF}})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Name)
	}
	// Output:
	// traits.csv
	// phases.csv
	// figures/curves.pdf
	// figures/plate.pdf
	// report.html
	// run.json
}
