package calibration_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/calibration"
)

func ExampleRead() {
	const table = "reading,true_od\n0,0\n0.1,0.1\n0.2,0.2\n0.5,0.6\n1,1.5\n"
	curve, err := calibration.Read("calibration.csv", strings.NewReader(table), '.')
	if err != nil {
		log.Fatal(err)
	}
	density, _ := curve.Density(0.5)
	_, isCovered := curve.Density(1.2)
	fmt.Printf("0.5 stands for %.2f, and 1.2 is covered: %v\n", density, isCovered)
	// Output: 0.5 stands for 0.60, and 1.2 is covered: false
}
