package genome

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/straintable"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	lineageHeader = regexp.MustCompile(
		`^(lineage|clade|cluster|st|sequencetype|mlst|cc|clonalcomplex|phylogroup|gpsc|baps|group)s?$`)
	// untyped matches what typing programs write for strains that need not be related.
	untyped = regexp.MustCompile(
		`^(st)?(|novel|new|unknown|none|nf|nt|notfound|other|unassigned|unclassified|untyp.*|nontyp.*|singleton)$`)
)

func namesLineages(header string) bool { return lineageHeader.MatchString(text.Key(header)) }

// addTreeAndLineages takes the tree and the lineages that are given, and derives whichever is not.
func (s *Study) addTreeAndLineages(ctx context.Context, in Inputs) error {
	if in.Tree != nil {
		if err := s.adoptTree(in.Tree); err != nil {
			return err
		}
	}
	if in.Lineages != nil {
		if err := s.readLineages(in.Lineages); err != nil {
			return err
		}
	}
	var err error
	switch {
	case in.Tree == nil:
		err = s.inferTree(ctx)
	case in.Lineages == nil:
		s.LineageSource = in.Tree.File
		err = s.cutTree(ctx)
	}
	if err != nil {
		return err
	}
	s.fillLineages()
	s.lineages = validate.PartitionOf(slice.Map(s.Lineages, strings.ToLower))
	return nil
}

// readLineages takes each strain's lineage from a table. It is left empty where the table gives none.
func (s *Study) readLineages(t *Table) error {
	k, rows, err := s.findRows(t, curve.Messagef("They take the lineage of their nearest relative"))
	if err != nil {
		return err
	}
	column, err := lineageColumn(k)
	if err != nil {
		return err
	}
	s.Lineages = k.Cells(rows, column)
	s.LineageSource = k.Source()

	lacking := 0
	var listedWithout curve.IDs
	for strain, lineage := range s.Lineages {
		if !untyped.MatchString(text.Key(lineage)) {
			continue
		}
		s.Lineages[strain] = ""
		lacking++
		if rows[strain] >= 0 {
			listedWithout = append(listedWithout, s.Strains[strain])
		}
	}
	if 2*lacking > len(s.Strains) {
		return k.Errorf(code.MissingLineages, k.HeaderRow, column,
			"most of the strains have no lineage in this column; fill it in, or leave the file out")
	}
	if len(listedWithout) > 0 {
		s.Notes.Assumef(code.MissingLineages,
			"%s gives no lineage for %s, which take that of their nearest relative.", k.Source(), listedWithout)
	}
	return nil
}

// lineageColumn returns the column called lineage, or the only column, or the only one that is named like it.
func lineageColumn(k *straintable.Keyed) (int, error) {
	if column := slices.Index(slice.Map(k.Header, text.Key), "lineage"); column >= 0 {
		return column, nil
	}
	columns := k.OtherColumns()
	if len(columns) > 1 {
		columns = slice.Keep(columns, func(column int) bool { return namesLineages(k.Header[column]) })
	}
	if len(columns) != 1 {
		return 0, curve.Errorf(code.BadStrainTable,
			"%s: it is not clear which column holds the lineages (it has %s); name one lineage",
			k.Source(), text.List(k.Header))
	}
	return columns[0], nil
}

// fillLineages gives a strain without a lineage that of the nearest landmark which has one.
// In a lineage of its own, it could be held out from its twin.
func (s *Study) fillLineages() {
	ofLandmarks := slice.Pick(s.Lineages, s.all.Landmarks)
	for strain := range s.Lineages {
		if s.Lineages[strain] != "" {
			continue
		}
		nearest := float32(math.MaxFloat32)
		for landmark, distance := range s.all.Distances.Row(strain) {
			if ofLandmarks[landmark] != "" && distance < nearest {
				s.Lineages[strain] = ofLandmarks[landmark]
				nearest = distance
			}
		}
	}
}
