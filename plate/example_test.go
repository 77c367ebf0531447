package plate_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/plate"
)

func Example() {
	const export = `OD600
Cycle Nr.,1,2
Time [s],0,1800
A1,0.10,0.15
`
	file, err := plate.Read("run.csv", strings.NewReader(export), plate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	layout, err := plate.ReadLayout("layout.csv", strings.NewReader("well,strain\nA01,007\n"))
	if err != nil {
		log.Fatal(err)
	}
	set, _, err := layout.Apply(file.Set)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Format, set.Samples[0].Meta["strain"], set.Samples[0].Series["OD600"].Time)
	// Output: Tecan i-control 007 [0 0.5]
}
