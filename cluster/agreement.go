package cluster

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// noClass is the class of a sample that has no label.
const noClass = -1

// Agreement compares clusters with known classes.
type Agreement struct {
	// ARI is the adjusted Rand index.
	ARI float64
	// AMI is the adjusted mutual information, normalised by the larger entropy.
	AMI float64
	// VMeasure is the harmonic mean of homogeneity and completeness.
	VMeasure float64
	// Errors counts the samples outside their cluster's commonest class.
	Errors int
	// Scored counts the samples that have a class.
	Scored int
}

// contingency counts the samples that have a class, by cluster and by class. Both are indexed from 0.
type contingency struct {
	// counts is by cluster, and then by class.
	counts       [][]int
	clusterSizes []int
	classSizes   []int
	total        int
}

// tabulate takes each sample's class, from 0 or noClass, and its cluster, from 1.
func tabulate(classes, clusters []int) contingency {
	t := contingency{
		clusterSizes: make([]int, slices.Max(clusters)),
		classSizes:   make([]int, slices.Max(classes)+1),
	}
	for range t.clusterSizes {
		t.counts = append(t.counts, make([]int, len(t.classSizes)))
	}
	for i, class := range classes {
		if class == noClass {
			continue
		}
		cluster := clusters[i] - 1
		t.counts[cluster][class]++
		t.clusterSizes[cluster]++
		t.classSizes[class]++
		t.total++
	}
	return t
}

// pairsWithin returns the number of pairs that share a group, given the groups' sizes.
func pairsWithin(sizes ...int) float64 {
	pairs := 0.0
	for _, size := range sizes {
		pairs += float64(size) * float64(size-1) / 2
	}
	return pairs
}

// ariOf returns the adjusted Rand index of two clusterings, each numbered from 1.
func ariOf(these, those []int) float64 {
	return tabulate(slice.Map(these, func(cluster int) int { return cluster - 1 }), those).ari()
}

// ari returns the adjusted Rand index.
func (t contingency) ari() float64 {
	inBoth := 0.0
	for _, row := range t.counts {
		inBoth += pairsWithin(row...)
	}
	inCluster := pairsWithin(t.clusterSizes...)
	inClass := pairsWithin(t.classSizes...)
	if inBoth == max(inCluster, inClass) { // the clusters are the classes
		return 1
	}
	byChance := inCluster * inClass / pairsWithin(t.total)
	most := (inCluster + inClass) / 2
	return (inBoth - byChance) / (most - byChance)
}

// scorer compares many clusterings with one set of classes. Some sample must have a class.
type scorer struct {
	classes      []int
	logFactorial []float64
	// chanceBySize holds the results of informationByChance, by the cluster's size.
	chanceBySize map[int]float64
}

func newScorer(classes []int) *scorer {
	logFactorial := make([]float64, len(classes)+1)
	for i := range logFactorial {
		logFactorial[i], _ = math.Lgamma(float64(i + 1))
	}
	return &scorer{classes: classes, logFactorial: logFactorial, chanceBySize: map[int]float64{}}
}

// score takes each sample's cluster, from 1.
func (s *scorer) score(clusters []int) Agreement {
	t := tabulate(s.classes, clusters)
	clusterEntropy := stats.Entropy(t.clusterSizes, t.total)
	classEntropy := stats.Entropy(t.classSizes, t.total)
	information := clusterEntropy + classEntropy
	byChance := 0.0
	misplaced := t.total
	for cluster, row := range t.counts {
		information -= stats.Entropy(row, t.total)
		byChance += s.informationByChance(t, t.clusterSizes[cluster])
		misplaced -= slices.Max(row)
	}
	a := Agreement{ARI: t.ari(), AMI: 1, VMeasure: 1, Errors: misplaced, Scored: t.total}
	if a.ARI != 1 {
		a.AMI = (information - byChance) / (max(clusterEntropy, classEntropy) - byChance)
		a.VMeasure = 2 * max(0, information) / (clusterEntropy + classEntropy)
	}
	return a
}

// informationByChance returns what a cluster of a given size adds to the mutual information that is expected by
// chance. It sums over the hypergeometric law of the cluster's overlap with each class.
func (s *scorer) informationByChance(t contingency, size int) float64 {
	// An overlap whose probability has a lower logarithm than this adds nothing that a float64 keeps.
	const negligible = -50
	if sum, known := s.chanceBySize[size]; known {
		return sum
	}
	sum := 0.0
	n := t.total
	lf := s.logFactorial
	for _, classSize := range t.classSizes {
		margins := lf[size] + lf[classSize] + lf[n-size] + lf[n-classSize] - lf[n]
		for overlap := max(1, size+classSize-n); overlap <= min(size, classSize); overlap++ {
			inNeither := n - size - classSize + overlap
			logProbability := margins - lf[overlap] - lf[size-overlap] - lf[classSize-overlap] - lf[inNeither]
			if logProbability > negligible {
				share := float64(overlap) / float64(n)
				enrichment := float64(n) * float64(overlap) / (float64(size) * float64(classSize))
				sum += share * math.Log(enrichment) * math.Exp(logProbability)
			}
		}
	}
	s.chanceBySize[size] = sum
	return sum
}
