package genome

import (
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A resistance gene has many alleles, most of them too rare to learn one by one. So a model of MICs or labels also
// learns from pools, each of which says that a strain has at least so many genes of one of the caller's classes.

// mostInPool is the highest count that has a pool. A third mutation still raises the MIC of a quinolone.
const mostInPool = 3

// pool is such a feature.
type pool struct {
	Classes string `json:"classes"`
	Least   int    `json:"least"`
}

func (p pool) name() string { return fmt.Sprintf("%d or more for %s", p.Least, p.Classes) }

// carriers takes the carriers of each of the pool's genes, among so many strains.
func (p pool) carriers(genes []bitmat.Row, strains int) bitmat.Row {
	counts := make([]int, strains)
	carriers := bitmat.NewRow(strains)
	for _, gene := range genes {
		for strain := range gene.Members() {
			if counts[strain]++; counts[strain] >= p.Least {
				carriers.Set(strain)
			}
		}
	}
	return carriers
}

// withPools returns a design with the pools of its sets, or the same design if no trait needs them or no set has any.
func (s *Study) withPools(ctx context.Context, d *design, workers int) (*design, error) {
	needsPools := slices.ContainsFunc(s.Traits, Trait.isSusceptibility)
	hasClasses := slices.ContainsFunc(d.sets, func(set *FeatureSet) bool { return len(set.classified) > 0 })
	if !needsPools || !hasClasses {
		return d, nil
	}
	return newDesign(ctx, slice.Map(d.sets, (*FeatureSet).withPools), workers)
}

// withPools returns a copy of the set, with the pools that vary after its own features.
func (set *FeatureSet) withPools() *FeatureSet {
	pooled := *set
	pooled.Features = slices.Clone(set.Features)
	pooled.bits.Rows = slices.Clone(set.bits.Rows)
	pooled.source.Pools = map[string]pool{}
	pooled.source.Classes = map[string]string{}
	for _, genes := range slice.Group(set.classified, func(g classifiedGene) string { return g.classes }) {
		for _, gene := range genes {
			pooled.source.Classes[gene.name] = gene.classes
		}
		rows := slice.Map(genes, func(g classifiedGene) bitmat.Row { return g.carriers })
		for least := 1; least <= mostInPool; least++ {
			p := pool{Classes: genes[0].classes, Least: least}
			if carriers := p.carriers(rows, set.bits.Width); carriers.Count() > 0 && carriers.Count() < set.bits.Width {
				pooled.Features = append(pooled.Features, Feature{Name: p.name()})
				pooled.bits.Rows = append(pooled.bits.Rows, carriers)
				pooled.source.Pools[p.name()] = p
			}
		}
	}
	return &pooled
}

// classifiedGene is a gene that its caller says resists something.
type classifiedGene struct {
	name     string
	classes  string
	carriers bitmat.Row
}

// carriersOfPool counts the genes that a model knows by the classes which they had in training, so that a newer
// database cannot move them. It returns nil if the file does not say of them all.
func (s standIn) carriersOfPool(p pool) bitmat.Row {
	var genes []bitmat.Row
	for name, classes := range s.source.Classes {
		if classes != p.Classes {
			continue
		}
		carriers := s.carriers(name)
		if carriers == nil {
			return nil
		}
		genes = append(genes, carriers)
	}
	for name, classes := range s.file.Classes {
		row, isListed := s.rowOf[name]
		if _, isKnown := s.source.Classes[name]; isListed && !isKnown && classes == p.Classes {
			genes = append(genes, s.calls.Rows[row])
		}
	}
	return p.carriers(genes, s.calls.Width)
}

// poolsAPool reports whether a source, as only a damaged file could have it, counts a pool among the genes of one.
func (s source) poolsAPool() bool {
	for name := range s.Pools {
		if _, isGene := s.Classes[name]; isGene {
			return true
		}
	}
	return false
}
