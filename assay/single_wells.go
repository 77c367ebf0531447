package assay

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// testSingleWells gives a P value to each comparison within one repeat that lacks one for want of replicates. It
// returns what each one's error was judged by.
func (d *Design) testSingleWells(m Measure, comparisons []Comparison) []ErrorSource {
	// With fewer degrees of freedom than this, the other conditions say more than the replicates.
	const leastFreedom = 5
	sources := make([]ErrorSource, len(comparisons))
	values := m.likeliest()
	replicates := d.scattersOfReplicates(values)
	single := slice.Keep(slice.Indices(len(comparisons)), func(k int) bool {
		c := comparisons[k]
		return !c.IsTested() && c.Basis == Wells && !math.IsNaN(c.Difference.Value)
	})
	for _, sharingControls := range slice.Group(single, func(k int) int { return comparisons[k].Controls[0] }) {
		group := slice.Pick(comparisons, sharingControls)
		source, ofWell := OtherReplicates, scatterNear(group[0].ControlMean, replicates)
		if ofWell.freedom < leastFreedom {
			least := d.leastVariance(m, values, measuredWells(group[0].Controls, values))
			source, ofWell = Bulk, d.scatterOfBulk(group, least)
		}
		for _, k := range sharingControls {
			c := &comparisons[k]
			least := d.leastVariance(m, values, measuredWells(c.Wells, values))
			difference := tEstimate{
				value:    c.Difference.Value,
				variance: max(ofWell.variance, least) * (1/float64(c.N) + 1/float64(c.ControlN)),
				freedom:  ofWell.freedom,
			}
			c.Difference, c.P = difference.interval(), difference.p()
			sources[k] = source
		}
	}
	return sources
}

// scattersOfReplicates returns the scatter of each condition's wells in each repeat where it has several.
func (d *Design) scattersOfReplicates(values []float64) []levelScatter {
	var scatters []levelScatter
	for _, c := range d.Conditions {
		for _, wells := range d.sideOf(values, c.Wells).members {
			if own := sample(slice.Pick(values, wells)); len(own) > 1 {
				scatters = append(scatters, levelScatter{scatter: own.scatter(), level: stats.Mean(own)})
			}
		}
	}
	return scatters
}

// scatterNear pools the replicates that lie near a level. Those far below it, such as killed cells, scatter far less.
func scatterNear(level float64, replicates []levelScatter) scatter {
	// They may differ from it by this share of it, or by this many of their own standard deviations.
	const (
		mostShare      = 0.25
		mostDeviations = 3
	)
	var squares, freedom float64
	for _, r := range replicates {
		if math.Abs(r.level-level) <= max(mostShare*math.Abs(level), mostDeviations*math.Sqrt(r.variance)) {
			squares += r.freedom * r.variance
			freedom += r.freedom
		}
	}
	return scatter{variance: squares / freedom, freedom: freedom}
}

// scatterOfBulk returns the variance of those of some conditions that are no hits, or NaN if it cannot tell which they
// are. They must share their controls. It takes the least variance that the readings can show.
func (d *Design) scatterOfBulk(group []Comparison, least float64) scatter {
	const (
		leastConditions = 20
		// The closest half holds hits if its variance is this many times that around the control.
		mostExcess = 4
	)
	if len(group) < leastConditions {
		return scatter{variance: math.NaN()}
	}
	differences := slice.Map(group, differenceOf)
	half := scatterOfClosestHalf(differences)
	if cluster := scatterAroundZero(differences, least); mostExcess*cluster.variance < half.variance {
		return cluster
	}
	grew := func(c Comparison) bool { return slices.ContainsFunc(c.Wells, d.showsGrowth) }
	areMostlyHits := !slices.ContainsFunc(group[0].Controls, d.showsGrowth) && 2*slice.Count(group, grew) > len(group)
	if areMostlyHits {
		withoutGrowth := slices.DeleteFunc(slices.Clone(group), grew)
		return scatterAroundZero(slice.Map(withoutGrowth, differenceOf), least)
	}
	return half
}

func differenceOf(c Comparison) float64 { return c.Difference.Value }

// scatterOfClosestHalf returns the variance of the values that are no hits, from the half that lie closest together.
func scatterOfClosestHalf(values []float64) scatter {
	const (
		// The shortest half of a normal distribution spans this many standard deviations.
		halfInDeviations = 1.349
		// Among few values the shortest half is short by luck, by about this many over their number.
		luck = 15
		// It knows the variance as well as this share of the values would if none were a hit.
		efficiency = 0.35
	)
	sorted := slices.Sorted(slices.Values(values))
	count := float64(len(sorted))
	half := len(sorted) / 2
	shortest := math.Inf(1)
	for first := 0; first+half < len(sorted); first++ {
		shortest = min(shortest, sorted[first+half]-sorted[first])
	}
	sd := shortest / halfInDeviations * (1 + luck/count)
	return scatter{variance: sd * sd, freedom: efficiency * count}
}

// scatterAroundZero takes in values from the nearest to 0 outward, until the next lies too far from them for chance.
// It returns their variance, which is no less than a given one, or NaN if there are too few.
func scatterAroundZero(values []float64, least float64) scatter {
	const (
		leastValues = 4
		// A value always joins those that it lies within this many standard deviations of.
		leastReach = 4
		// Values that are spread evenly leave a gap that ends the cluster only this often.
		chanceOfGap = 1e-5
	)
	if len(values) < leastValues {
		return scatter{variance: math.NaN()}
	}
	sorted := slices.SortedFunc(slices.Values(values), func(a, b float64) int {
		return cmp.Compare(math.Abs(a), math.Abs(b))
	})
	for count := leastValues; ; count++ {
		mean, variance := stat.MeanVariance(sorted[:count], nil)
		variance = max(variance, least)
		// Evenly spread values reach √3 standard deviations from their mean.
		reach := max(leastReach, math.Sqrt(3)*math.Pow(chanceOfGap, -1/float64(count)))
		if count == len(sorted) || math.Abs(sorted[count]-mean) > reach*math.Sqrt(variance) {
			return scatter{variance: variance, freedom: float64(count - 1)}
		}
	}
}
