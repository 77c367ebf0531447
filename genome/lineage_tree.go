package genome

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
)

// hierarchy is the average linkage of some landmarks. Every other strain goes with the nearest of them.
type hierarchy struct {
	merges []linkage.Merge
	// condensed has the distance between each pair of landmarks.
	condensed []float64
	// nearest has each strain's landmark.
	nearest []int
}

// newHierarchy takes the distances from each strain to each landmark.
func newHierarchy(ctx context.Context, distances matrix.Matrix, landmarks []int) (hierarchy, error) {
	h := hierarchy{nearest: make([]int, distances.Rows)}
	for strain := range h.nearest {
		row := distances.Row(strain)
		h.nearest[strain] = slices.Index(row, slices.Min(row))
	}
	for k, strain := range landmarks {
		h.nearest[strain] = k // even if it has a twin
		h.condensed = append(h.condensed, matrix.Convert[float64](distances.Row(strain)[k+1:])...)
	}
	h.merges = linkage.Average.Join(ctx, slices.Clone(h.condensed), len(landmarks))
	return h, ctx.Err()
}

// lineages cuts the hierarchy into enough clades for the folds, and returns each strain's.
func (h hierarchy) lineages() []string {
	ofLandmarks := tree.Lineages(h.merges, h.condensed, foldCount)
	return slice.Map(slice.Pick(ofLandmarks, h.nearest), strconv.Itoa)
}

// adoptTree takes a given tree, and numbers its tips as the study's strains.
func (s *Study) adoptTree(t *Tree) error {
	outcome := curve.Messagef("They form no pairs in the pairwise test and, unless %v says otherwise, "+
		"take the lineage of their nearest relative", option.Lineages)
	tipOf, err := s.findStrains(roster{source: t.File, strains: t.Tips}, outcome)
	if err != nil {
		return err
	}
	strainOf := slices.Repeat([]int{-1}, len(t.Tips))
	for strain, tip := range tipOf {
		if tip >= 0 {
			strainOf[tip] = strain
		}
	}
	s.tree = slices.Clone(t.nodes)
	for i, node := range s.tree {
		if node.Strain >= 0 {
			s.tree[i].Strain = strainOf[node.Strain]
		}
	}
	return nil
}

// cutTree makes lineages by the distances along the tree, so that where it is rooted does not matter.
// A strain that the tree lacks is left without one.
func (s *Study) cutTree(ctx context.Context) error {
	nodeOf := s.tree.Tips(len(s.Strains))
	placed := slice.Keep(s.everyone(), func(strain int) bool { return nodeOf[strain] >= 0 })
	landmarks := slice.Spaced(slice.Indices(len(placed)), polygenic.MaxLandmarks)

	distances := matrix.New(len(placed), len(landmarks))
	toNodes := make([]float64, len(s.tree))
	for k, landmark := range landmarks {
		s.tree.Distances(toNodes, nodeOf[placed[landmark]])
		for i, strain := range placed {
			distances.Row(i)[k] = float32(toNodes[nodeOf[strain]])
		}
	}
	h, err := newHierarchy(ctx, distances, landmarks)
	if err != nil {
		return err
	}
	s.Lineages = make([]string, len(s.Strains))
	for i, lineage := range h.lineages() {
		s.Lineages[placed[i]] = lineage
	}
	return nil
}

// inferTree joins the strains by their genotypes. Given lineages become its clades, and otherwise it gives them.
func (s *Study) inferTree(ctx context.Context) error {
	distances := s.all.Distances
	// Strains of different lineages are moved this much further apart, so that each lineage is joined up first.
	penalty := 1 + 2*slices.Max(distances.Data)
	if s.Lineages != nil {
		s.fillLineages()
		distances = s.distancesAcrossLineages(penalty)
	}
	h, err := newHierarchy(ctx, distances, s.all.Landmarks)
	if err != nil {
		return err
	}
	if s.Lineages == nil {
		s.Lineages = h.lineages()
		s.LineageSource = "the genotypes"
	}
	// The penalty comes off again, though no merge may sink below the one before it.
	for k := 1; k < len(h.merges); k++ {
		if gap := h.merges[k].Gap; gap > float64(penalty)/2 {
			h.merges[k].Gap = max(gap-float64(penalty), h.merges[k-1].Gap)
		}
	}
	followers := validate.Partition{Of: h.nearest, Count: len(s.all.Landmarks)}.Members()
	s.tree = tree.FromMerges(h.merges, followers)
	return nil
}

// distancesAcrossLineages returns the distances to the landmarks, with a penalty for those of another lineage.
func (s *Study) distancesAcrossLineages(penalty float32) matrix.Matrix {
	distances := s.all.Distances
	distances.Data = slices.Clone(distances.Data)
	for strain, lineage := range s.Lineages {
		for k, landmark := range s.all.Landmarks {
			if !strings.EqualFold(lineage, s.Lineages[landmark]) {
				distances.Row(strain)[k] += penalty
			}
		}
	}
	return distances
}
