package validate

import (
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Partition puts each sample in one of Count groups, numbered from 0.
type Partition struct {
	// Of has each sample's group.
	Of    []int
	Count int
}

// PartitionOf groups equal values, and numbers the groups in order of first appearance.
func PartitionOf[T comparable](values []T) Partition {
	codes, distinct := slice.Codes(values)
	return Partition{Of: codes, Count: len(distinct)}
}

// oneGroup puts n samples together.
func oneGroup(n int) Partition { return Partition{Of: make([]int, n), Count: 1} }

// eachAlone gives each of n samples a group of its own.
func eachAlone(n int) Partition { return Partition{Of: slice.Indices(n), Count: n} }

// cross returns the groups of samples that are together in both p and q.
func (p Partition) cross(q Partition) Partition {
	pairs := make([][2]int, len(p.Of))
	for i := range pairs {
		pairs[i] = [2]int{p.Of[i], q.Of[i]}
	}
	return PartitionOf(pairs)
}

// Spans reports whether each of p's groups has some of every one of q's.
func (p Partition) Spans(q Partition) bool { return p.cross(q).Count == p.Count*q.Count }

// Within reports whether each of p's groups lies inside one of q's.
func (p Partition) Within(q Partition) bool { return p.cross(q).Count == p.Count }

// Members lists each group's samples.
func (p Partition) Members() [][]int {
	members := make([][]int, p.Count)
	for i, group := range p.Of {
		members[group] = append(members[group], i)
	}
	return members
}

// Firsts returns the first sample of each group.
func (p Partition) Firsts() []int {
	return slice.Map(p.Members(), func(members []int) int { return members[0] })
}

// Among returns the partition of some of the samples, which are renumbered in the order given.
func (p Partition) Among(samples []int) Partition { return PartitionOf(slice.Pick(p.Of, samples)) }

// entropy returns the information, in nats, that a sample's group gives.
func (p Partition) entropy() float64 {
	sizes := make([]int, p.Count)
	for _, group := range p.Of {
		sizes[group]++
	}
	return stats.Entropy(sizes, len(p.Of))
}

// mutualInformation returns what a sample's group in p says of its group in q, in nats.
func (p Partition) mutualInformation(q Partition) float64 {
	return p.entropy() + q.entropy() - p.cross(q).entropy()
}

// pairs returns the number of pairs of samples that share a group.
func (p Partition) pairs() float64 {
	pairs := 0
	for _, members := range p.Members() {
		pairs += len(members) * (len(members) - 1) / 2
	}
	return float64(pairs)
}
