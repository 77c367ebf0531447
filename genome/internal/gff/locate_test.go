package gff_test

import (
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/genome/internal/gff"
)

func TestAHitIsPlacedByItsGeneWhereTheContigsWereRenamed(t *testing.T) {
	f, err := gff.Read("a.gff", strings.NewReader("##gff-version 3\n"+
		"contig_1\tx\tCDS\t100\t880\t.\t+\t0\tID=innocent\n"+
		"contig_2\tx\tCDS\t1030\t1860\t.\t+\t0\tID=bla\n"))
	if err != nil {
		t.Fatal(err)
	}
	otherStart := gff.Hit{Contig: "contig_1", Start: 1000, End: 1860}
	unannotated := gff.Hit{Contig: "contig_1", Start: 950, End: 1000}
	keepsNames := f.KeepsNames([]gff.Hit{otherStart, unannotated})
	if span, found := f.Locate(otherStart, keepsNames); !found || span.Contig.Name != "contig_2" {
		t.Errorf("got %+v", span)
	}
	if span, found := f.Locate(unannotated, keepsNames); found {
		t.Errorf("a hit without a gene was put at %+v", span)
	}
	if _, found := f.Locate(unannotated, f.KeepsNames([]gff.Hit{unannotated})); !found {
		t.Error("a contig's name was doubted without a reason")
	}
}

func TestOneRenamedContigOutweighsAnyThatKeptTheirNames(t *testing.T) {
	f, err := gff.Read("a.gff", strings.NewReader("##gff-version 3\n"+
		"contig_1\tx\tCDS\t100\t880\t.\t+\t0\tID=kept\n"+
		"contig_2\tx\tCDS\t9000\t9900\t.\t+\t0\tID=innocent\n"+
		"contig_3\tx\tCDS\t5000\t5875\t.\t+\t0\tID=bla\n"))
	if err != nil {
		t.Fatal(err)
	}
	kept := gff.Hit{Contig: "contig_1", Start: 100, End: 877}
	moved := gff.Hit{Contig: "contig_2", Start: 5000, End: 5872}
	keepsNames := f.KeepsNames([]gff.Hit{kept, kept, moved})
	for want, hit := range map[string]gff.Hit{"contig_1": kept, "contig_3": moved} {
		if span, found := f.Locate(hit, keepsNames); !found || span.Contig.Name != want {
			t.Errorf("got %+v, want %s", span, want)
		}
	}
}
