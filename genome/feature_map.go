package genome

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
)

// FeatureMap lays a study's features along one line, as a Manhattan plot has them.
type FeatureMap struct {
	// Along has where each feature lies, counting through all the Sets.
	Along []float64
	// Stretches are the contigs or, if the names give no positions, the files.
	Stretches []Stretch
	// HasPositions is set if the line is in base pairs. Otherwise the features are one apart, in their files' order.
	HasPositions bool
}

// Stretch is a part of a FeatureMap.
type Stretch struct {
	Name  string
	Start float64
	End   float64
}

// Map places the features by names such as chr1:2374:A>G or chrI_33070, if all have such names.
func (s *Study) Map() FeatureMap {
	if m, hasPositions := s.mapByPosition(); hasPositions {
		return m
	}
	var m FeatureMap
	for _, set := range s.Sets {
		start := float64(len(m.Along))
		for range set.Features {
			m.Along = append(m.Along, float64(len(m.Along)+1))
		}
		m.Stretches = append(m.Stretches, Stretch{Name: filepath.Base(set.Name), Start: start, End: float64(len(m.Along))})
	}
	return m
}

func (s *Study) mapByPosition() (m FeatureMap, hasPositions bool) {
	// The numbers in names such as tnpA_2 or group_17 are small, or their stems are many.
	const (
		leastPerContig = 5
		leastSpacing   = 10
	)
	var contigs []string
	for _, set := range s.Sets {
		for _, f := range set.Features {
			contig, position, found := positionIn(f.Name)
			if !found {
				return FeatureMap{}, false
			}
			contigs = append(contigs, contig)
			m.Along = append(m.Along, float64(position))
		}
	}
	end := 0.0
	for _, features := range slice.Group(slice.Indices(len(contigs)), func(f int) string { return contigs[f] }) {
		start := end
		for _, f := range features {
			m.Along[f] += start
			end = max(end, m.Along[f])
		}
		m.Stretches = append(m.Stretches, Stretch{Name: contigs[features[0]], Start: start, End: end})
	}
	areSpread := len(contigs) >= leastPerContig*len(m.Stretches) && end >= leastSpacing*float64(len(contigs))
	areSites := !slices.ContainsFunc(s.Sets, func(set *FeatureSet) bool { return set.Format != VCF })
	m.HasPositions = areSites || areSpread && !serialName.MatchString(s.Sets[0].Features[0].Name)
	return m, m.HasPositions
}

// positionIn takes the last part of a name that is a number for a position, and what comes before it for a contig.
func positionIn(name string) (contig string, position int, found bool) {
	for {
		cut := strings.LastIndexAny(name, ":_")
		if cut < 1 {
			return "", 0, false
		}
		if last := name[cut+1:]; last != "" && last[0] <= '9' {
			if position, err := strconv.Atoi(last); err == nil {
				return name[:cut], position, true
			}
		}
		name = name[:cut]
	}
}
