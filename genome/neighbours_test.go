package genome_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
)

// plasmid is a contig of 6,000 bases, with one gene of the pangenome and one that a caller knows.
type plasmid struct {
	gene  [2]int
	known [2]int
	// strands has that of each.
	strands    string
	isCircular bool
}

func prokka(tag string, p plasmid) string {
	const row = "gnl|Prokka|X_2\tprokka\t%s\t%d\t%d\t.\t%c\t0\tID=%s;locus_tag=%s;product=a%%2C b\n"
	return "##gff-version 3\n" +
		fmt.Sprintf(row, "gene", p.gene[0], p.gene[1], p.strands[0], tag+"_gene", tag) +
		fmt.Sprintf(row, "CDS", p.gene[0], p.gene[1], p.strands[0], tag, tag) +
		fmt.Sprintf(row, "CDS", p.known[0], p.known[1], p.strands[1], tag+"9", tag+"9") +
		"##FASTA\n>gnl|Prokka|X_2\n" + strings.Repeat(strings.Repeat("A", 60)+"\n", 100)
}

// bakta has a first contig that has taken the name by which the caller knew the plasmid.
func bakta(tag string, p plasmid) string {
	const row = "contig_2\tPyrodigal\tCDS\t%d\t%d\t.\t%c\t0\tID=%s;Name=protein;locus_tag=%[4]s;Dbxref=SO:0001217\r\n"
	return "##gff-version 3\r\n# Annotated with Bakta\r\n##sequence-region contig_1 1 9000\r\n" +
		fmt.Sprintf("contig_2\tBakta\tregion\t1\t6000\t.\t+\t.\tID=contig_2;Is_circular=%t\r\n", p.isCircular) +
		fmt.Sprintf(row, p.gene[0], p.gene[1], p.strands[0], tag) +
		fmt.Sprintf(row, p.known[0], p.known[1], p.strands[1], tag+"9")
}

// screenOf returns a screen of twelve strains, and its one finding. The even strains have the plasmid.
func screenOf(t *testing.T, p plasmid) (*genome.Screen, *genome.Group) {
	t.Helper()
	var names, cells []string
	hits := "#FILE\tSEQUENCE\tSTART\tEND\tSTRAND\tGENE\tPRODUCT\n"
	for i := range 12 {
		names = append(names, fmt.Sprint("s", i))
		cells = append(cells, either(i%2 == 0, fmt.Sprintf("T%d_pseudo;0_refound_1", i), ""))
		hits += fmt.Sprintf("s%d.fna\tnode_9\t1\t500\t+\tmdfA\tpump\n", i)
		if i%2 == 0 {
			hits += fmt.Sprintf("s%d.fna\tcontig_1\t%d\t%d\t%c\tblaX\tlactamase\n", i, p.known[0], p.known[1], p.strands[1])
		}
	}
	table := "Gene,Non-unique Gene name,Annotation," + strings.Join(names, ",") + "\ntnpA,,," + strings.Join(cells, ",")
	g := must(genome.ReadGenotypesWithLoci("genes.csv", strings.NewReader(table+"\n")))
	in := genome.Inputs{Known: []*genome.Genotypes{readGenotypes("hits.tsv", hits)}}
	s := newStudy(t, g, in, noisyTrait("yield", 1, 12, raisedBy(9, oneIn(2))))
	finding := &must(genome.Explain(t.Context(), s, genome.Options{Trees: 1})).Accounts[0].Findings[0].Group

	screen := must(genome.NewScreen(s, slice.Map(names, func(name string) string { return name + "/PROKKA.gff" })))
	screen.LookFor(finding)
	return screen, finding
}

func annotation(strain int, content string) *genome.Annotation {
	return must(genome.ReadAnnotation(fmt.Sprintf("s%d/PROKKA.gff", strain), strings.NewReader(content)))
}

func TestAKnownGeneIsTiedOnlyWithin200Bases(t *testing.T) {
	t.Parallel()
	middle := [2]int{3000, 3500}
	for _, c := range []struct {
		plasmid
		want string
	}{
		{plasmid: plasmid{gene: middle, known: [2]int{3621, 4200}}, want: "blaX 120"},
		{plasmid: plasmid{gene: middle, known: [2]int{2000, 2879}}, want: "blaX 120"},
		{plasmid: plasmid{gene: middle, known: [2]int{3701, 4200}}, want: "blaX 200"},
		{plasmid: plasmid{gene: middle, known: [2]int{3497, 4200}}, want: "blaX 0"},
		{plasmid: plasmid{gene: middle, known: [2]int{3702, 4200}}},
		{plasmid: plasmid{gene: middle, known: [2]int{4401, 5000}}},
		{plasmid: plasmid{gene: middle, known: [2]int{1500, 2099}}},
		{plasmid: plasmid{gene: [2]int{5000, 5950}, known: [2]int{71, 900}}, want: "hidden"},
		{plasmid: plasmid{gene: [2]int{5000, 5950}, known: [2]int{71, 900}, isCircular: true}, want: "blaX 120"},
	} {
		for dialect, write := range map[string]func(string, plasmid) string{"Prokka": prokka, "Bakta": bakta} {
			if c.isCircular && dialect == "Prokka" {
				continue
			}
			for _, c.strands = range []string{"++", "+-", "-+", "--"} {
				screen, finding := screenOf(t, c.plasmid)
				for strain := range 12 {
					screen.Add(annotation(strain, write(fmt.Sprint("T", strain), c.plasmid)))
				}
				if got := wordNeighbourhood(screen.Neighbourhood(finding)); got != c.want {
					t.Errorf("%s, %+v: got %q, want %q", dialect, c.plasmid, got, c.want)
				}
			}
		}
	}
}

// wordNeighbourhood gives what all six carriers show.
func wordNeighbourhood(n genome.Neighbourhood) string {
	words := either(n.Shown().Hidden == 6, "hidden", "")
	for _, known := range n.Known() {
		words += fmt.Sprint(known.Known, " ", known.Distance, either(known.Carriers == 6 && known.Share == 1, "", " in some"))
	}
	return words
}

func TestAnAnnotationOfAnotherRunIsRefused(t *testing.T) {
	t.Parallel()
	p := plasmid{gene: [2]int{3000, 3500}, known: [2]int{3621, 4200}, strands: "++"}
	screen, _ := screenOf(t, p)
	if err := screen.Check(annotation(0, prokka("OTHER", p))); !hasCode(err, code.BadAnnotation) {
		t.Errorf("got %v", err)
	}
	if err := screen.Check(annotation(0, prokka("T0", p))); err != nil {
		t.Error(err)
	}
}

func FuzzAnnotation(f *testing.F) {
	p := plasmid{gene: [2]int{3000, 3500}, known: [2]int{3621, 4200}, strands: "+-", isCircular: true}
	f.Add(prokka("T0", p))
	f.Add(bakta("T0", p))
	f.Fuzz(func(t *testing.T, content string) {
		a, err := genome.ReadAnnotation("s0/PROKKA.gff", strings.NewReader(content))
		if err != nil {
			return
		}
		screen, finding := screenOf(t, p)
		screen.Add(a)
		for _, known := range screen.Neighbourhood(finding).Known() {
			if known.Distance < 0 || known.Distance > genome.NearbyBases {
				t.Errorf("got %+v", known)
			}
		}
	})
}
