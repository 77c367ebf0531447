package analysis

import (
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/synth"
)

// DemoFiles returns simulated plates and their layouts, as examples of input. demo_plate.csv has strains in several
// media, and goes with demo_layout.csv. Each other plate, such as demo_dose.csv, goes with the likes of
// demo_dose_layout.csv. demo_calibration.csv is the dilution series for demo_dense.csv. demo_communities.csv has
// communities of eight species, and needs no layout.
func DemoFiles(seed uint64) []File {
	random := rand.New(rand.NewPCG(seed, 0))
	strains := synth.Experiment(random)
	files := []File{
		csvFile("demo_plate.csv", widePlateTable(strains)),
		csvFile("demo_layout.csv", layoutTable("well", strains)),
	}
	add := func(name string, set *curve.Set) {
		readings := widePlateTable(set)
		if len(set.Channels) > 1 {
			readings = tidyPlateTable(set)
		}
		files = append(files, csvFile("demo_"+name+".csv", readings),
			csvFile("demo_"+name+"_layout.csv", layoutTable("well", set)))
	}
	add("dose", synth.Checkerboard(random))
	add("diauxie", synth.Diauxie(random))
	add("phage", synth.Phage(random))
	add("reporter", synth.Reporters(random))
	add("nutrient", synth.Nutrient(random))
	add("screen", synth.Substrates(random))
	add("dense", synth.Dense(random))
	const (
		species     = 8
		communities = 48
		noise       = 0.05
	)
	mixtures := synth.NewPool(species, seed).Communities(communities, []float64{0, 8, 24, 48}, noise, seed)
	return append(files, csvFile("demo_calibration.csv", dilutionTable(synth.DilutionSeries(random))),
		csvFile("demo_communities.csv", communityTable(mixtures)))
}

// communityTable has a row for each community and time, and a column for each channel.
func communityTable(set *curve.Set) func(*csvWriter) {
	return func(out *csvWriter) {
		out.header("id", "time_h")
		out.header(set.Channels...)
		out.endRow()

		for _, sample := range set.Samples {
			for i, hours := range sample.Series[set.Channels[0]].Time {
				out.text(sample.ID)
				out.numbers(hours)
				for _, channel := range set.Channels {
					out.numbers(sample.Series[channel].Value[i])
				}
				out.endRow()
			}
		}
	}
}

// tidyPlateTable has a row for each reading of a simulated plate, since its channels have clocks of their own.
func tidyPlateTable(set *curve.Set) func(*csvWriter) {
	return func(out *csvWriter) {
		out.header("well", "channel", "time_min", "value")
		out.endRow()

		for _, channel := range set.Channels {
			for _, sample := range set.Samples {
				series := sample.Series[channel]
				for i, hours := range series.Time {
					out.text(sample.ID, channel)
					out.numbers(60*hours, series.Value[i])
					out.endRow()
				}
			}
		}
	}
}

// dilutionTable takes a factor of 0 for the blank.
func dilutionTable(factors, readings []float64) func(*csvWriter) {
	return func(out *csvWriter) {
		out.header("dilution", "reading")
		out.endRow()

		for k, factor := range factors {
			if factor == 0 {
				out.text("blank")
			} else {
				out.numbers(factor)
			}
			out.numbers(readings[k])
			out.endRow()
		}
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
