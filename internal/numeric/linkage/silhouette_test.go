package linkage

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func sumsOf(points []point, fine []int) Sums {
	distances := condensed(points, distance)
	return Sum(fine, func(pair int) float64 { return distances[pair] })
}

func TestSilhouettesWorkedByHand(t *testing.T) {
	line := []point{{x: 0}, {x: 1}, {x: 4}, {x: 5}}
	cases := []struct {
		name     string
		points   []point
		clusters []int
		want     float64
	}{
		{name: "two pairs", points: line, clusters: []int{1, 1, 2, 2}, want: (7.0/9 + 5.0/7) / 2},
		{name: "the wrong pairs", points: line, clusters: []int{1, 2, 1, 2}, want: (-1.0/4 - 1.0/2) / 2},
		{name: "two are alone", points: line, clusters: []int{1, 1, 2, 3}, want: (3.0/4 + 2.0/3) / 4},
		{name: "all are alone", points: line, clusters: []int{1, 2, 3, 4}, want: 0},
		{name: "all are identical", points: make([]point, 4), clusters: []int{1, 1, 2, 2}, want: 0},
	}
	for _, c := range cases {
		got := sumsOf(c.points, []int{1, 2, 3, 4}).Silhouette(c.clusters)
		if !(math.Abs(got-c.want) < 1e-12) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

// naiveSilhouette follows Rousseeuw's definition.
func naiveSilhouette(points []point, clusters []int) float64 {
	total := 0.0
	for i, p := range points {
		others := map[int][]point{}
		for j, q := range points {
			if j != i {
				others[clusters[j]] = append(others[clusters[j]], q)
			}
		}
		if len(others[clusters[i]]) == 0 {
			continue
		}
		within := averageGap([]point{p}, others[clusters[i]])
		between := math.Inf(1)
		for cluster, members := range others {
			if cluster != clusters[i] {
				between = min(between, averageGap([]point{p}, members))
			}
		}
		total += (between - within) / max(within, between)
	}
	return total / float64(len(points))
}

func TestEveryCoarserCutMatchesTheDefinition(t *testing.T) {
	const finest = 7
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		points := randomPoints(rng, finest+rng.IntN(20))
		fine := rng.Perm(len(points))
		for i := range fine {
			fine[i] = 1 + fine[i]%finest
		}
		sums := sumsOf(points, fine)

		for k := 2; k <= finest; k++ {
			coarse := slices.Clone(fine)
			for i := range coarse {
				coarse[i] = 1 + coarse[i]%k
			}
			got, want := sums.Silhouette(coarse), naiveSilhouette(points, coarse)
			if !(math.Abs(got-want) < 1e-12) {
				t.Fatalf("seed %d, %d clusters: got %v, want %v", seed, k, got, want)
			}
		}
	}
}
