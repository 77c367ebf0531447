package forest

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// mostSamples is the most that one tree learns from, which bounds its time and its size. Each tree draws its own.
const mostSamples = 6000

// grower grows one tree at a time. It is not safe for concurrent use.
type grower struct {
	Samples
	// tries is the number of features that are tried at each node.
	tries int
	rng   *rand.Rand
	nodes tree

	// These describe the node in hand. Its samples' classes are numbered among those that it has.
	localClasses []int32
	classSizes   []int32
	// localOf has the number of each class in the node, plus one. It is all zeros between nodes.
	localOf []int32

	values    []float32
	leftSizes []int32
}

func newGrower(s Samples) *grower {
	return &grower{
		Samples:      s,
		tries:        max(1, int(math.Sqrt(float64(s.Features.Rows)))),
		localClasses: make([]int32, len(s.Used)),
		localOf:      make([]int32, s.Count),
		values:       make([]float32, len(s.Used)),
		leftSizes:    make([]int32, s.Count),
	}
}

// grow returns one of a seed's trees.
func (g *grower) grow(seed uint64, number int) tree {
	g.rng = rand.New(rand.NewPCG(seed, uint64(number)))
	samples := slices.Clone(g.Used)
	if len(samples) > mostSamples {
		samples = slice.Pick(samples, g.rng.Perm(len(samples))[:mostSamples])
		slices.Sort(samples)
	}
	g.nodes = append(g.nodes[:0], node{})
	g.divide(0, samples, slice.Indices(g.Features.Rows))
	return slices.Clone(g.nodes)
}

// divide makes a node of some samples, and all the nodes below it. It reorders the samples and the features.
func (g *grower) divide(index int, samples, features []int) {
	best, isSplit := g.bestSplit(samples, features)
	if !isSplit {
		// Equal samples of several classes give the class of any one, so that the trees vote in their proportions.
		class := g.Classes[samples[g.rng.IntN(len(samples))]]
		g.nodes[index] = node{feature: leaf, next: int32(class)}
		return
	}
	values := g.Features.Row(int(best.feature))
	left := 0
	for i, sample := range samples {
		if values[sample] <= best.threshold {
			samples[i], samples[left] = samples[left], sample
			left++
		}
	}
	child := len(g.nodes)
	best.next = int32(child)
	g.nodes[index] = best
	g.nodes = append(g.nodes, node{}, node{})
	g.divide(child, samples[:left], features)
	g.divide(child+1, samples[left:], features)
}

// bestSplit cuts some features, each at a random point of its range, and returns the cut that leaves the purest
// sides. It reports false if the samples have one class, or no feature parts them.
func (g *grower) bestSplit(samples, features []int) (best node, isSplit bool) {
	g.countClasses(samples)
	if len(g.classSizes) == 1 {
		return best, false
	}
	values := g.values[:len(samples)]
	highestPurity := 0.0
	tried := 0
	for drawn := 0; drawn < len(features) && tried < g.tries; drawn++ {
		pick := drawn + g.rng.IntN(len(features)-drawn)
		features[drawn], features[pick] = features[pick], features[drawn]
		least, most := gather(values, g.Features.Row(features[drawn]), samples)
		threshold := least + g.rng.Float32()*(most-least)
		if !(threshold < most) { // the feature does not vary here
			continue
		}
		tried++
		if purity := g.purity(values, threshold); purity > highestPurity {
			highestPurity = purity
			best = node{feature: int32(features[drawn]), threshold: threshold}
		}
	}
	return best, tried > 0
}

// countClasses sets localClasses and classSizes for a node's samples.
func (g *grower) countClasses(samples []int) {
	g.classSizes = g.classSizes[:0]
	for i, sample := range samples {
		class := g.Classes[sample]
		if g.localOf[class] == 0 {
			g.classSizes = append(g.classSizes, 0)
			g.localOf[class] = int32(len(g.classSizes))
		}
		g.localClasses[i] = g.localOf[class] - 1
		g.classSizes[g.localClasses[i]]++
	}
	for _, sample := range samples {
		g.localOf[g.Classes[sample]] = 0
	}
}

// gather copies some samples' values of a feature to dst, and returns their range.
func gather(dst, feature []float32, samples []int) (least, most float32) {
	least = feature[samples[0]]
	most = least
	for i, sample := range samples {
		v := feature[sample]
		dst[i] = v
		if v < least {
			least = v
		}
		if v > most {
			most = v
		}
	}
	return least, most
}

// purity is the node's samples less the Gini impurity of each side of a threshold, weighted by that side's size.
// Neither side may be empty.
func (g *grower) purity(values []float32, threshold float32) float64 {
	leftSizes := g.leftSizes[:len(g.classSizes)]
	clear(leftSizes)
	for i, class := range g.localClasses[:len(values)] {
		// Adding 0 or 1 is several times as fast as a branch that goes either way at random.
		var isLeft int32
		if values[i] <= threshold {
			isLeft = 1
		}
		leftSizes[class] += isLeft
	}
	var left, leftSquares, rightSquares int
	for class, size := range leftSizes {
		onLeft, onRight := int(size), int(g.classSizes[class]-size)
		left += onLeft
		leftSquares += onLeft * onLeft
		rightSquares += onRight * onRight
	}
	return float64(leftSquares)/float64(left) + float64(rightSquares)/float64(len(values)-left)
}
