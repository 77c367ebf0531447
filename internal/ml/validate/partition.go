package validate

import (
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Partition puts each sample in one of Count groups, numbered from 0.
type Partition struct {
	Of    []int
	Count int
}

// PartitionOf groups equal values.
func PartitionOf[T comparable](values []T) Partition {
	codes, distinct := slice.Codes(values)
	return Partition{codes, len(distinct)}
}

func (p Partition) cross(q Partition) Partition {
	return PartitionOf(slice.Map(slice.Indices(len(p.Of)), func(i int) [2]int { return [2]int{p.Of[i], q.Of[i]} }))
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

// Among returns the partition of some of the samples, which are renumbered in the order given.
func (p Partition) Among(samples []int) Partition { return PartitionOf(slice.Pick(p.Of, samples)) }

func (p Partition) entropy() float64 {
	return stats.Entropy(slice.Map(p.Members(), func(members []int) int { return len(members) }), len(p.Of))
}
