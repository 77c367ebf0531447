package assay_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/plate"
)

const readings = "id,dose,time_h,od\na,0,0,0.1\na,0,18,1.1\nb,1,0,0.1\nb,1,18,0.9\nc,2,0,0.1\nc,2,18,0.1\n"

// For whole curves, growth.Measure gives the traits.
func Example() {
	file, err := plate.Read("mic.csv", strings.NewReader(readings), plate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	traits, err := assay.Endpoints(file.Set)
	if err != nil {
		log.Fatal(err)
	}
	design, err := assay.NewDesign(file.Set, traits, assay.Options{})
	if err != nil {
		log.Fatal(err)
	}
	titration, err := design.Doses(context.Background(), assay.DoseOptions{Column: "dose", Response: assay.Final})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("MIC", titration.Series[0].MIC)
	// Output: MIC 2
}
