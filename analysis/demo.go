package analysis

import (
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/synth"
)

// DemoFiles returns two simulated plates and their layouts, as examples of input.
// demo_plate.csv has strains in several media, and demo_dose.csv is a checkerboard of two drugs.
func DemoFiles(seed uint64) []File {
	random := rand.New(rand.NewPCG(seed, 0))
	strains := synth.Experiment(random)
	checkerboard := synth.Checkerboard(random)
	return []File{
		csvFile("demo_plate.csv", widePlateTable(strains)),
		csvFile("demo_layout.csv", layoutTable("well", strains)),
		csvFile("demo_dose.csv", widePlateTable(checkerboard)),
		csvFile("demo_dose_layout.csv", layoutTable("well", checkerboard)),
	}
}

// widePlateTable has a row for each time, in minutes, and a column for each well of a simulated plate.
func widePlateTable(set *curve.Set) func(*csvWriter) {
	return func(out *csvWriter) {
		out.header("time_min")
		out.header(curve.IDsOf(set.Samples)...)
		out.endRow()

		for i, hours := range set.Samples[0].Series[synth.Channel].Time {
			out.numbers(60 * hours)
			for _, sample := range set.Samples {
				out.numbers(sample.Series[synth.Channel].Value[i])
			}
			out.endRow()
		}
	}
}
