package drug_test

import (
	"testing"

	"github.com/auxo-bio/auxo/genome/internal/drug"
)

func TestOneDrugHasOneKey(t *testing.T) {
	drugOfKey := map[string]int{}
	for i, spellings := range [][]string{
		{"AMC", "Amoxicillin/clavulanic acid", "amox-clav"},
		{"AMX", "amoxicillin", "AC-Amoxicillin"},
		{"SXT", "sulfamethoxazole-trimethoprim", "TMP/SMX"},
		{"compound 1", "Compound_1"},
		{"compound 2"},
		{"gentamicin", "GM-Gentamicin"},
		{"HL-Gentamicin"},
	} {
		key := drug.Key(spellings[0])
		drugOfKey[key] = i
		for _, spelling := range spellings {
			if got := drug.Key(spelling); got != key || len(drugOfKey) != i+1 {
				t.Errorf("%s has the key %q, and %s has %q", spelling, got, spellings[0], key)
			}
		}
	}
}

func TestAGeneMayResistTheDrugsOfItsClass(t *testing.T) {
	for _, c := range []struct {
		classes, drug string
		want          bool
	}{
		{classes: "CARBAPENEM", drug: "MEM", want: true},
		{classes: "cephalosporin; penam", drug: "ampicillin", want: true},
		{classes: "AMIKACIN/KANAMYCIN/QUINOLONE/TOBRAMYCIN", drug: "CIP", want: true},
		{classes: "EFFLUX", drug: "CIP", want: true},
		{classes: "CEPHALOSPORIN", drug: "CIP"},
		{classes: "MERCURY", drug: "GEN"},
		{classes: "MERCURY", drug: "compound 7", want: true},
	} {
		if got := drug.MayResist(c.classes, c.drug); got != c.want {
			t.Errorf("%s for %s: got %t", c.classes, c.drug, got)
		}
	}
}
