package curve_test

import (
	"fmt"

	"github.com/auxo-bio/auxo/curve"
)

func ExampleGrid_Resample() {
	s := curve.Series{Time: []float64{0, 1, 3}, Value: []float64{0.1, 0.2, 0.6}}
	fmt.Printf("%.1f\n", curve.Grid{Step: 1}.Resample(s).Value)
	// Output: [0.1 0.2 0.4 0.6]
}
