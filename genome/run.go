package genome

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Pangenome programs number their gene families afresh in each run, and so does an alignment of SNPs its columns.
var serialName = regexp.MustCompile(`^(?i:(group|cluster|family|gc)[ _]?\d+|g\d{4,}(_\d+)?|OG\d{7}|` + sitePrefix + `\d+:\w+)$`)

// profile is a genome's calls of the serial markers, set against their frequencies in training.
type profile struct {
	// ones counts those that are present, and usual is the calls' correlation with the frequencies.
	ones, usual float64
}

// serials are the markers whose names hold within one run alone.
type serials struct {
	frequencies []float64
	// mean and norm are the frequencies', the second once they are centred.
	mean, norm float64
}

// normOf returns the length of a genome's calls, once they are centred.
func (s serials) normOf(p profile) float64 {
	return math.Sqrt(max(1e-9, p.ones*(1-p.ones/float64(len(s.frequencies)))))
}

func (s serials) profile(calls bitmat.Row) profile {
	p, sum := profile{ones: float64(calls.Count())}, 0.0
	for k := range calls.Members() {
		sum += s.frequencies[k] - s.mean
	}
	p.usual = sum / (s.normOf(p) * s.norm)
	return p
}

// kinship returns the correlation of two genomes' calls, beyond what the frequencies explain.
func (s serials) kinship(a, b profile, distance float32) float64 {
	shared := (a.ones + b.ones - float64(distance)) / 2
	r := (shared - a.ones*b.ones/float64(len(s.frequencies))) / (s.normOf(a) * s.normOf(b))
	return (r - a.usual*b.usual) / math.Sqrt(max(1e-9, (1-a.usual*a.usual)*(1-b.usual*b.usual)))
}

// likeness returns, for each of some genomes, how well its calls follow the frequencies, and its
// closest kinship to a landmark that counts.
func (s serials) likeness(genomes, landmarks []profile, distances matrix.Matrix, counts func(genome, landmark int) bool) (usual, kin []float64) {
	for i, g := range genomes {
		closest := 0.0
		for k, landmark := range landmarks {
			if counts(i, k) {
				closest = max(closest, s.kinship(g, landmark, distances.Row(i)[k]))
			}
		}
		usual, kin = append(usual, g.usual), append(kin, closest)
	}
	return usual, kin
}

// checkRun requires evidence that serial names mean what they did. If they do, new genomes are about as like the
// training strains in them as those are like other lineages. If not, at most the frequencies agree, since
// numbers are given out roughly in order of frequency.
func (m *Model) checkRun(ctx context.Context, source int, markers bitmat.Matrix, reliance [][]float64, workers int) error {
	const sampled, slight = 200, 0.02
	serial := func(l label) bool { return l.Source == source && serialName.MatchString(l.Name) }
	named := slice.Keep(slice.Indices(len(markers.Rows)), func(k int) bool { return markers.Rows[k] != nil && serial(m.parts.Markers[k]) })
	relied := slice.Keep(slice.Indices(len(m.parts.Features)), func(f int) bool { return slices.ContainsFunc(m.parts.Features[f].Labels, serial) })
	if len(named) == 0 || floats.Sum(slice.Pick(m.spreads(), named)) < slight && !slices.ContainsFunc(reliance, func(shares []float64) bool { return floats.Sum(slice.Pick(shares, relied)) > slight }) {
		return nil
	}
	if reflect.DeepEqual(markers.Take(named), m.markers.Take(named)) { // the training file itself
		return nil
	}
	old := m.markers.Take(named)
	s := serials{frequencies: slice.Map(old.Rows, func(row bitmat.Row) float64 { return float64(row.Count()) / float64(old.Width) })}
	mean, sd := stat.PopMeanStdDev(s.frequencies, nil)
	s.mean, s.norm = mean, max(1e-9, sd*math.Sqrt(float64(len(named))))
	landmarks := old.Transposed()
	profiles := slice.Map(landmarks.Rows, s.profile)
	measure := func(genomes bitmat.Matrix, counts func(genome, landmark int) bool) (usual, kin []float64, err error) {
		distances, err := polygenic.Distances(ctx, genomes, landmarks, workers)
		usual, kin = s.likeness(slice.Map(genomes.Rows, s.profile), profiles, distances, counts)
		return usual, kin, err
	}
	own := slice.Spaced(slice.Indices(old.Width), sampled)
	oldUsual, oldKin, err := measure(landmarks.Take(own), func(i, k int) bool { return m.parts.Lineages[own[i]] != m.parts.Lineages[k] })
	if err != nil {
		return err
	}
	fresh := markers.Take(named).Transposed()
	usual, kin, err := measure(fresh.Take(slice.Spaced(slice.Indices(len(fresh.Rows)), sampled)), func(int, int) bool { return true })
	if err != nil {
		return err
	}
	// By chance, a correlation has this standard error, and the best of many is about so many times that.
	noise, best := 1/math.Sqrt(float64(len(named))), math.Sqrt(2*math.Log(float64(old.Width)))
	const leastKin = 0.25
	upper := func(x []float64) float64 { return stats.Quantile(x, 0.75) }
	kinShows := upper(kin) > max(leastKin, math.Tanh((best+2)*noise))
	usualShows := stats.Mean(usual) > 3*noise/math.Sqrt(min(4, float64(len(usual))))
	if upper(usual) > stats.Median(oldUsual)*0.7-noise && (kinShows || usualShows && upper(kin) > stats.Median(oldKin)*0.7) {
		return nil
	}
	return fmt.Errorf("names such as %s mean different things in each pangenome run or alignment, and these genomes' calls do not show that they come from the model's run; "+
		"run the pangenome on the old and new genomes together, train on that file and predict from it, or give --same-run if the names are known to agree", m.parts.Markers[named[0]].Name)
}
