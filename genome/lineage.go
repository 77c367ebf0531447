package genome

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const foldCount = 5

var lineageWord = regexp.MustCompile(`^(lineage|clade|cluster|st|sequencetype|mlst|cc|clonalcomplex|phylogroup|gpsc|baps|group)s?$`)

// untyped is what typing programs write for strains that need not be related.
var untyped = regexp.MustCompile(`^(st)?(|novel|new|unknown|none|nf|nt|notfound|other|unassigned|unclassified|untyp.*|nontyp.*|singleton)$`)

// hierarchy is the average linkage of some landmarks.
type hierarchy struct {
	merges    []linkage.Merge
	condensed []float64
	// nearest has each strain's landmark.
	nearest []int
}

// newHierarchy takes the distances from each strain to each landmark.
func newHierarchy(ctx context.Context, distances matrix.Matrix, landmarks []int) (hierarchy, error) {
	h := hierarchy{nearest: slice.Map(slice.Indices(distances.Rows), func(i int) int { return slices.Index(distances.Row(i), slices.Min(distances.Row(i))) })}
	for k, strain := range landmarks {
		h.condensed, h.nearest[strain] = append(h.condensed, matrix.Convert[float64](distances.Row(strain)[k+1:])...), k
	}
	h.merges = linkage.Average.Join(ctx, slices.Clone(h.condensed), len(landmarks))
	return h, ctx.Err()
}

func (h hierarchy) lineages() []string {
	return slice.Map(slice.Pick(tree.Lineages(h.merges, h.condensed, foldCount), h.nearest), strconv.Itoa)
}

// relate gives the study its tree and its lineages.
func (s *Study) relate(ctx context.Context, in Inputs) error {
	var err error
	if in.Tree != nil {
		err = s.adopt(in.Tree)
	}
	switch {
	case err != nil:
	case in.Lineages != nil:
		err = s.readLineages(in.Lineages)
	case in.Tree != nil:
		s.LineageSource, err = in.Tree.File, s.cutTree(ctx)
	}
	if err == nil && in.Tree == nil {
		err = s.inferTree(ctx)
	}
	if err != nil {
		return err
	}
	s.fillLineages()
	s.lineages = validate.PartitionOf(slice.Map(s.Lineages, strings.ToLower))
	return nil
}

// inferTree joins the strains by their genotypes. Given lineages become its clades, and otherwise it gives them.
func (s *Study) inferTree(ctx context.Context) error {
	distances, landmarks := s.all.Distances, s.all.Landmarks
	apart := 1 + 2*slices.Max(distances.Data)
	if s.Lineages != nil {
		s.fillLineages()
		distances.Data = slices.Clone(distances.Data)
		for i, lineage := range s.Lineages {
			for k, landmark := range landmarks {
				if !strings.EqualFold(lineage, s.Lineages[landmark]) {
					distances.Row(i)[k] += apart
				}
			}
		}
	}
	h, err := newHierarchy(ctx, distances, landmarks)
	if err != nil {
		return err
	}
	if s.Lineages == nil {
		s.Lineages, s.LineageSource = h.lineages(), "the genotypes"
	}
	for k := 1; k < len(h.merges); k++ {
		if gap := &h.merges[k].Gap; *gap > float64(apart)/2 {
			*gap = max(*gap-float64(apart), h.merges[k-1].Gap)
		}
	}
	s.tree = tree.FromMerges(h.merges, validate.Partition{Of: h.nearest, Count: len(landmarks)}.Members())
	return nil
}

func (s *Study) adopt(t *Tree) error {
	places, err := s.lookUp(t.Tips, t.File, "They form no pairs in the pairwise test and, unless --lineages says otherwise, take the lineage of their nearest relative")
	strainOf := slices.Repeat([]int{-1}, len(t.Tips)+1)
	for strain, tip := range places {
		if tip >= 0 {
			strainOf[tip+1] = strain
		}
	}
	s.tree = slice.Map(t.nodes, func(n tree.Node) tree.Node {
		return tree.Node{Parent: n.Parent, Strain: strainOf[n.Strain+1], Length: n.Length}
	})
	return err
}

// cutTree groups the strains by their distances along the tree, so that where it is rooted does not matter.
func (s *Study) cutTree(ctx context.Context) error {
	tips := s.tree.Tips(len(s.Strains))
	placed := slice.Keep(slice.Indices(len(tips)), func(i int) bool { return tips[i] >= 0 })
	landmarks := slice.Spaced(slice.Indices(len(placed)), polygenic.MaxLandmarks)
	distances, along := matrix.New(len(placed), len(landmarks)), make([]float64, len(s.tree))
	for k, landmark := range landmarks {
		s.tree.Distances(along, tips[placed[landmark]])
		for i, strain := range placed {
			distances.Row(i)[k] = float32(along[tips[strain]])
		}
	}
	h, err := newHierarchy(ctx, distances, landmarks)
	if err != nil {
		return err
	}
	s.Lineages = make([]string, len(tips))
	for i, lineage := range h.lineages() {
		s.Lineages[placed[i]] = lineage
	}
	return nil
}

func (s *Study) readLineages(t *Table) error {
	k, rows, err := s.beside(t, "They take the lineage of their nearest relative")
	if err != nil {
		return err
	}
	columns := k.others()
	if len(columns) > 1 {
		columns = slice.Keep(columns, func(column int) bool { return lineageWord.MatchString(text.Key(k.header[column])) })
	}
	if own := slices.IndexFunc(k.header, func(name string) bool { return text.Key(name) == "lineage" }); own >= 0 {
		columns = []int{own}
	}
	if len(columns) != 1 {
		return fmt.Errorf("%s: it is not clear which column holds the lineages (it has %s); name one lineage", k.Source(), text.List(k.header))
	}
	s.Lineages, s.LineageSource = k.cells(rows, columns[0]), k.Source()
	blank := slice.Keep(slice.Indices(len(rows)), func(i int) bool { return untyped.MatchString(text.Key(s.Lineages[i])) })
	for _, i := range blank {
		s.Lineages[i] = ""
	}
	if 2*len(blank) > len(rows) {
		return k.Errorf(code.Todo, k.top, columns[0], "most of the strains have no lineage in this column; fill it in, or leave the file out")
	}
	if blank = slice.Keep(blank, func(i int) bool { return rows[i] >= 0 }); len(blank) > 0 {
		s.Notes.Assumef(code.Todo, "%s gives no lineage for %s, which take that of their nearest relative.", k.Source(), text.List(slice.Pick(s.Strains, blank)))
	}
	return nil
}

// fillLineages gives a strain without one that of the nearest landmark. Alone, it could be held out from its twin.
func (s *Study) fillLineages() {
	given := slice.Pick(s.Lineages, s.all.Landmarks)
	for i := range s.Lineages {
		if s.Lineages[i] != "" {
			continue
		}
		least := float32(math.MaxFloat32)
		for k, distance := range s.all.Distances.Row(i) {
			if given[k] != "" && distance < least {
				s.Lineages[i], least = given[k], distance
			}
		}
	}
}
