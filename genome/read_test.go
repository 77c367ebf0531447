package genome

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/slice"
)

// calls words which strains have each feature.
func calls(g *Genotypes) string {
	return strings.Join(slice.Map(slice.Indices(len(g.Features)), func(f int) string {
		return g.Features[f].Name + "=" + strings.Join(slice.Pick(g.Strains, slice.Keep(slice.Indices(len(g.Strains)), func(i int) bool { return g.Has(i, f) })), "")
	}), " ")
}

func mustRead(t *testing.T, name, content string) *Genotypes {
	t.Helper()
	g, err := ReadGenotypes(name, strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const (
	vcfHeader  = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tA\tB\tC\n"
	amrHeader  = "Contig id\tElement symbol\tElement name\tSubclass\tMethod\n"
	sameAsRest = "x=AB y=C"
)

var samples = []struct {
	format        Format
	content, want string
}{
	{Plain, "strain,x,y\nA,1,0\nB,1,0\nC,0,1\n", sameAsRest},
	{Plain, "\ufeffMy genes;;\r\n\r\nSample ID;x;y\r\n\"A\";TRUE;NA\r\nB; 1 ;\r\nB;1;0\r\n;;\r\nC;0;2\r\n", sameAsRest},
	{Plain, "\"x\" \"y\"\n\"A\" 1 0\n\"B\" 1 0\n\"C\" 0 1\n", sameAsRest},
	{Plain, "strain,x,y\nD,,\nE,NA,NA\nA,1,0\nB,1,0\nC,0,1\n", sameAsRest},
	{VCF, vcfHeader + "c\t5\t.\tAT\tGT,A\t.\t.\t.\tGT\t1\t2\t0\n", "c:5:A>G=A c:5:AT>A=B"},
	{Rtab, "Gene\tA\tB\tC\t\nx\t1\t1\t0\r\ny\t0\t0\t1\r\n", sameAsRest},
	{Rtab, "Gene\tA\tB\tC\nx\t1\t1\t0\nx\t0\t0\t1\n", "x=AB x (2)=C"},
	{Roary, "Gene,Non-unique Gene name,Annotation,No. isolates,QC,A,B,C\nx,,\"a, b\",2,1,A_1,B_1\tB_2,\ny,,,1,0,0,0,1\n", sameAsRest},
	{Panaroo, "Gene,Non-unique Gene name,Annotation,A,B,C\nx,,b,A_1;A_2,3_refound_1,\ny,,,,,C_1_pseudo\n", sameAsRest},
	{VCF, vcfHeader + "c\t5\t.\tA\tG,T\t.\tPASS\t.\tGT\t1\t2\t.\nc\t9\t.\tAT\tA\t.\t.\t.\tGT:DP\t0/1:3\t./.\t1|1:8\n", "c:5:A>G=A c:5:A>T=B c:5:missing=C c:9:AT>A=AC c:9:missing=B"},
	{Alignment, ">A first\nACG\nN\n>B\nATgT\n>C\nAT-T\n", "site2:C=A site3:missing=C site4:missing=A"},
	{ARIBA, "name,x.match,x.pct_id,y.assembled\nA/report.tsv,yes,99.1,no\nB/report.tsv,yes,98,interrupted\nC/report.tsv,no,NA,yes_nonunique\n", "x.match=AB y.assembled=C"},
	{ABRicateSummary, "#FILE\tNUM_FOUND\tx\ty\nin/A.fna\t1\t100.00\t.\nin/B.fna\t1\t99.1;45.2\t.\nC.tab\t1\t.\t87\n", sameAsRest},
	{ABRicate, "#FILE\tSEQUENCE\tGENE\tPRODUCT\nA.fa\t1\tx\tp\nA.fa\t2\tx\tp\n#FILE\tSEQUENCE\tGENE\tPRODUCT\nB.fa\t1\tx\tp\nC.fa\t1\ty\t\n", sameAsRest},
	{ABRicate, "#FILE\tGENE\tPRODUCT\ncontigs.fa\tx\tp\n", "x=S1"},
	{AMRFinderPlus, "Name\t" + amrHeader + "A\t1\tx\tp\ts\tm\nB\t1\tx\tp\ts\tm\nC\t1\ty\tp\ts\tm\n", sameAsRest},
	{RGI, "ORF_ID\tCut_Off\tBest_Hit_ARO\tARO\n1\tStrict\tx\t3\n2\tLoose\ty\t4\n", "x=S1"},
}

func TestEveryFormatIsKnownByItsContent(t *testing.T) {
	for _, c := range samples {
		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		_, _ = z.Write([]byte(c.content))
		_ = z.Close()
		for _, content := range []string{c.content, packed.String()} {
			if g := mustRead(t, "amr/S1_rgi.txt", content); g.Format != c.format || calls(g) != c.want {
				t.Errorf("%q: got %v, %s", c.content, g.Format, calls(g))
			}
		}
		if _, err := ReadGenotypes("f", bytes.NewReader(packed.Bytes()[:packed.Len()-9])); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%q, cut short: got %v", c.content, err)
		}
	}
}

func TestBadGenotypesAreRefusedWithThePlace(t *testing.T) {
	for content, want := range map[string]string{
		"":                                   "empty",
		"\x00\x01\x02\x03\x04\x05\x06":       "not text",
		"time,A1\n0,0.1\n":                   "not a file of genotypes",
		"strain,x,y\nA,1,0\nB,1,0.5\n":       `row 3: column 3 (y) has "0.5"`,
		"strain,x,y\nA,1,0\nB,1":             "row 3: this row has 2 cells",
		"strain,x,y\nA,1,0\nB,1,1,0\n":       "row 3: this row has 4 cells",
		"strain,x,y\nA,1,0\nB,1,1\nA,0,0\n":  "repeats 1 strain with different calls: A",
		"Gene,Non-unique,Annotation,A\nx,,,": "column 2",
		"#FILE\tGENE\tPRODUCT\none/A.fa\tx\tp\ntwo/A.fa\ty\tp\n": "both taken",
		vcfHeader: "no records",
		vcfHeader + "c\t5\t.\tA\tG\t.\t.\t.\tGT\t1\t0":       `genotype of C is ""`,
		vcfHeader + "c\t5\t.\tA\tG\t.\t.\t.\tGT\t2\t0\t0":    `genotype of A is "2"`,
		vcfHeader + "c\t5\t.\tA\tG\t.\t.\t.\tGT\t1\t0\t0\t1": "more genotypes",
		vcfHeader + "c\t5\t.\tA\tG\t.\t.\t.\tDP\t1\t0\t0":    "GT",
		">A\nACGT\n>B\nACG\n":                                "B has 3 bases",
		">A\nMKLV\n":                                         "not a base",
		amrHeader + "1\tx\tp\ts\tm\n" + amrHeader:            "second report",
	} {
		if _, err := ReadGenotypes("f", strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestAVariantKeepsItsOwnAnnotation(t *testing.T) {
	g := mustRead(t, "f", vcfHeader+"c\t5\t.\tA\tG,T\t.\t.\tDP=3;ANN=T|stop_gained|HIGH|gyrA|||||||p.Ser83*,G|missense_variant|LOW|gyrA|||||||p.Ser83Leu\tGT\t1\t2\t0\n")
	if got := fmt.Sprint(g.Features); got != "[{c:5:A>G gyrA missense_variant p.Ser83Leu} {c:5:A>T gyrA stop_gained p.Ser83*}]" {
		t.Errorf("got %s", got)
	}
}

func TestReportsArePooledAndAnEmptyOneIsAStrain(t *testing.T) {
	reports := []*Genotypes{mustRead(t, "A_amrfinder.tsv", amrHeader+"1\tx\tp\ts\tm\n"), mustRead(t, "out/B/report.tsv", amrHeader)}
	if sets, err := pooled(reports); err != nil || len(sets) != 1 || calls(sets[0]) != "x=A" || fmt.Sprint(sets[0].Strains) != "[A B]" {
		t.Errorf("got %v, %v", sets, err)
	}
	if _, err := pooled(append(reports, mustRead(t, "again/A.tsv", amrHeader))); err == nil {
		t.Error("two reports were taken as one strain's")
	}
}

func FuzzReadGenotypes(f *testing.F) {
	for _, c := range samples {
		f.Add(c.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if g, err := ReadGenotypes("f", strings.NewReader(content)); err == nil && (len(g.bits.Rows) != len(g.Features) || g.bits.Width != len(g.Strains)) {
			t.Errorf("%d features and %d strains do not fit %s", len(g.Features), len(g.Strains), calls(g))
		}
	})
}
