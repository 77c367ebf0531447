package cluster

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// Agreement compares clusters with known classes.
type Agreement struct {
	// ARI is the adjusted Rand index. AMI is the adjusted mutual information, normalised by the larger
	// entropy. VMeasure is the harmonic mean of homogeneity and completeness.
	ARI, AMI, VMeasure float64
	// Errors counts the samples outside their cluster's commonest class, of those Scored.
	Errors, Scored int
}

// contingency counts samples by cluster and class, leaving out those whose class is -1.
type contingency struct {
	counts            [][]int // by cluster, from 0
	clusters, classes []int   // the totals
	n                 int
}

// tabulate takes classes from 0 and clusters from 1.
func tabulate(classes, clusters []int) contingency {
	t := contingency{clusters: make([]int, slices.Max(clusters)), classes: make([]int, slices.Max(classes)+1)}
	for range t.clusters {
		t.counts = append(t.counts, make([]int, len(t.classes)))
	}
	for i, class := range classes {
		if class >= 0 {
			t.counts[clusters[i]-1][class]++
			t.clusters[clusters[i]-1]++
			t.classes[class]++
			t.n++
		}
	}
	return t
}

func pairsWithin(groups []int) float64 {
	sum := 0.0
	for _, size := range groups {
		sum += float64(size) * float64(size-1) / 2
	}
	return sum
}

func (t contingency) ari() float64 {
	both := 0.0
	for _, row := range t.counts {
		both += pairsWithin(row)
	}
	a, b := pairsWithin(t.clusters), pairsWithin(t.classes)
	if both == max(a, b) { // the same groups
		return 1
	}
	chance := a * b / pairsWithin([]int{t.n})
	return (both - chance) / ((a+b)/2 - chance)
}

// scorer compares many clusterings with one set of classes, of which some sample must have one.
type scorer struct {
	classes      []int
	logFactorial []float64
	// chance holds, by a cluster's size, what it adds to the mutual information expected by chance.
	chance map[int]float64
}

func newScorer(classes []int) *scorer {
	s := &scorer{classes: classes, logFactorial: make([]float64, len(classes)+1), chance: map[int]float64{}}
	for i := range s.logFactorial {
		s.logFactorial[i], _ = math.Lgamma(float64(i + 1))
	}
	return s
}

func (s *scorer) score(clusters []int) Agreement {
	t := tabulate(s.classes, clusters)
	a := Agreement{ARI: t.ari(), AMI: 1, VMeasure: 1, Errors: t.n, Scored: t.n}
	ofClusters, ofClasses := stats.Entropy(t.clusters, t.n), stats.Entropy(t.classes, t.n)
	shared, expected := ofClusters+ofClasses, 0.0
	for c, row := range t.counts {
		a.Errors -= slices.Max(row)
		shared -= stats.Entropy(row, t.n)
		expected += s.expected(t, t.clusters[c])
	}
	if a.ARI != 1 {
		a.AMI = (shared - expected) / (max(ofClusters, ofClasses) - expected)
		a.VMeasure = 2 * max(0, shared) / (ofClusters + ofClasses)
	}
	return a
}

// expected sums a cluster's mutual information over the hypergeometric law of its overlaps.
func (s *scorer) expected(t contingency, a int) float64 {
	sum, known := s.chance[a]
	if known {
		return sum
	}
	f, n := s.logFactorial, t.n
	for _, b := range t.classes {
		for both := max(1, a+b-n); both <= min(a, b); both++ {
			logChance := f[a] + f[b] + f[n-a] + f[n-b] - f[n] - f[both] - f[a-both] - f[b-both] - f[n-a-b+both]
			if logChance > -50 {
				sum += float64(both) / float64(n) * math.Log(float64(n)*float64(both)/(float64(a)*float64(b))) * math.Exp(logChance)
			}
		}
	}
	s.chance[a] = sum
	return sum
}
