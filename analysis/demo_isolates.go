package analysis

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// DemoIsolatesFolder holds the files of DemoIsolates.
const DemoIsolatesFolder = "demo_isolates"

// DemoIsolates returns a simulated study of resistance, as examples of input: mic.csv, breakpoints.csv,
// gene_presence_absence.csv, amrfinder.tsv, and a GFF3 file for each isolate. Their names start with their folder.
func DemoIsolates(seed uint64) []File {
	isolates := synth.Genomes(rand.New(rand.NewPCG(seed, 1)))
	files := []File{
		csvFile("mic.csv", func(out *csvWriter) { writeMICs(out, isolates) }),
		// These are made up, and no one's clinical breakpoints.
		textFile("breakpoints.csv", "drug,S<=,R>\nCRO,1,4\nTET,4,4\n"),
		csvFile("gene_presence_absence.csv", func(out *csvWriter) { writePangenome(out, isolates) }),
		textFile("amrfinder.tsv", resistanceReport(isolates)),
	}
	for _, isolate := range isolates {
		files = append(files, textFile(isolate.Name+".gff", annotationOf(isolate)))
	}
	for i := range files {
		files[i].Name = path.Join(DemoIsolatesFolder, files[i].Name)
	}
	return files
}

func textFile(name, content string) File {
	return File{Name: name, Write: func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

func writeMICs(out *csvWriter, isolates []synth.Isolate) {
	out.header("isolate", "ceftriaxone", "tetracycline")
	out.endRow()

	for _, isolate := range isolates {
		out.text(isolate.Name, isolate.Ceftriaxone, isolate.Tetracycline)
		out.endRow()
	}
}

// writePangenome writes a table as Panaroo does.
func writePangenome(out *csvWriter, isolates []synth.Isolate) {
	out.header("Gene", "Non-unique Gene name", "Annotation")
	tagsOf := map[string][]string{}
	for i, isolate := range isolates {
		out.header(isolate.Name)
		for _, contig := range isolate.Contigs {
			for _, gene := range contig.Genes {
				if tagsOf[gene.Family] == nil {
					tagsOf[gene.Family] = make([]string, len(isolates))
				}
				tagsOf[gene.Family][i] = gene.Tag
			}
		}
	}
	out.endRow()

	for _, family := range slices.Sorted(maps.Keys(tagsOf)) {
		out.text(family, "", "")
		out.text(tagsOf[family]...)
		out.endRow()
	}
}

// resistanceReport has the main columns of AMRFinderPlus. An isolate without hits has a row with only its name.
func resistanceReport(isolates []synth.Isolate) string {
	classOf := map[string]string{synth.Lactamase: "CEPHALOSPORIN", synth.Pump: "TETRACYCLINE"}
	var report strings.Builder
	report.WriteString("Name\tContig id\tStart\tStop\tStrand\tElement symbol\tSubclass\tMethod\n")
	for _, isolate := range isolates {
		before := report.Len()
		for _, contig := range isolate.Contigs {
			for _, g := range slice.Keep(contig.Genes, func(g synth.Gene) bool { return g.Known != "" }) {
				fmt.Fprintf(&report, "%s\t%s\t%d\t%d\t%s\t%s\t%s\tEXACTX\n",
					isolate.Name, contig.Name, g.Start, g.End, strandOf(g), g.Known, classOf[g.Known])
			}
		}
		if report.Len() == before {
			report.WriteString(isolate.Name + "\n")
		}
	}
	return report.String()
}

// annotationOf returns GFF3 as Prokka writes it, less the sequences.
func annotationOf(isolate synth.Isolate) string {
	var gff strings.Builder
	gff.WriteString("##gff-version 3\n")
	for _, contig := range isolate.Contigs {
		fmt.Fprintf(&gff, "##sequence-region %s 1 %d\n", contig.Name, contig.Length)
	}
	for _, contig := range isolate.Contigs {
		for _, g := range contig.Genes {
			fmt.Fprintf(&gff, "%s\tsimulated\tCDS\t%d\t%d\t.\t%s\t0\tID=%s;gene=%s;locus_tag=%[5]s\n",
				contig.Name, g.Start, g.End, strandOf(g), g.Tag, g.Family)
		}
	}
	return gff.String()
}

func strandOf(g synth.Gene) string {
	if g.IsReverse {
		return "-"
	}
	return "+"
}
