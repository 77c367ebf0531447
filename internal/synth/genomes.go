package synth

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/slice"
)

// The genes of the simulated isolates that matter, and the bases between them.
const (
	// Transposase lies ToLactamase from the Lactamase, which the pangenome leaves unnamed, as it often does.
	Transposase = "tnpA"
	Lactamase   = "blaCTX-M-15"
	ToLactamase = 120
	// Regulator lies ToPump from the Pump, which is too far to be tied to it.
	Regulator = "yedA"
	Pump      = "tet(A)"
	ToPump    = 900
)

const (
	isolateCount   = 100
	isolateClades  = 10
	accessoryGenes = 60
	geneBases      = 900
	spacerBases    = 300
)

// Isolate is a simulated genome with its MICs.
type Isolate struct {
	Name    string
	Contigs []Contig
	// Ceftriaxone and Tetracycline are as a lab writes them, such as <=0.25.
	Ceftriaxone  string
	Tetracycline string
}

// Contig is a piece of an Isolate's assembly.
type Contig struct {
	Name   string
	Length int
	Genes  []Gene
}

// Gene is a gene on a Contig, whose bases count from 1.
type Gene struct {
	// Family is the pangenome's name for it, and Known is a resistance caller's, or is empty.
	Family    string
	Known     string
	Tag       string
	Start     int
	End       int
	IsReverse bool
}

// Genomes returns some clades, in each of which two plasmids come and go. One plasmid in five has lost its Lactamase to
// a break in the assembly, and every other isolate has its contigs the other way round.
func Genomes(random *rand.Rand) []Isolate {
	const (
		// This share of an isolate's genes differ from those of its clade.
		mutated      = 0.05
		withPlasmid  = 0.35
		brokenOneIn  = 5
		resistantBy  = 8 // dilutions
		wildTypeStep = -4
	)
	var isolates []Isolate
	var clade []bool
	for i := range isolateCount {
		if i%(isolateCount/isolateClades) == 0 {
			clade = slice.Map(slice.Indices(accessoryGenes), func(int) bool { return random.IntN(2) == 0 })
		}
		isolate := Isolate{Name: fmt.Sprintf("EC%03d", i+1)}
		var chromosome Contig
		for g, isAncestral := range clade {
			if isAncestral != (random.Float64() < mutated) {
				chromosome.add(Gene{Family: fmt.Sprintf("orf%02d", g+1), IsReverse: g%3 == 0}, spacerBases)
			}
		}
		chromosome.Length += spacerBases
		isolate.Contigs = append(isolate.Contigs, chromosome)

		ceftriaxone, tetracycline := float64(wildTypeStep), 0.0
		if random.Float64() < withPlasmid {
			isolate.Contigs = append(isolate.Contigs, lactamasePlasmid(random.IntN(brokenOneIn) == 0))
			ceftriaxone += resistantBy
		}
		if random.Float64() < withPlasmid {
			isolate.Contigs = append(isolate.Contigs, pumpPlasmid())
			tetracycline += resistantBy / 2
		}
		isolate.Ceftriaxone = readMIC(random, ceftriaxone, -2, 5)
		isolate.Tetracycline = readMIC(random, tetracycline, 0, 4)
		isolate.finish(i%2 == 1)
		isolates = append(isolates, isolate)
	}
	return isolates
}

// add puts a gene so many bases after the contig's present end.
func (c *Contig) add(g Gene, gap int) {
	g.Start = c.Length + gap + 1
	g.End = g.Start + geneBases - 1
	c.Genes = append(c.Genes, g)
	c.Length = g.End
}

func lactamasePlasmid(isBroken bool) Contig {
	const stub = 40
	var c Contig
	c.add(Gene{Family: Transposase}, 4*spacerBases)
	if isBroken {
		c.Length += stub
		return c
	}
	c.add(Gene{Family: "group_1", Known: Lactamase}, ToLactamase)
	c.Length += 4 * spacerBases
	return c
}

func pumpPlasmid() Contig {
	var c Contig
	c.add(Gene{Family: Regulator}, 4*spacerBases)
	c.add(Gene{Family: "tetA", Known: Pump, IsReverse: true}, ToPump)
	c.Length += 4 * spacerBases
	return c
}

// finish names the contigs and tags the genes. It may first turn the contigs round.
func (isolate *Isolate) finish(turns bool) {
	tags := 0
	for k := range isolate.Contigs {
		c := &isolate.Contigs[k]
		c.Name = fmt.Sprint("contig_", k+1)
		for i := range c.Genes {
			g := &c.Genes[i]
			tags++
			g.Tag = fmt.Sprintf("%s_%05d", isolate.Name, tags)
			if turns {
				g.Start, g.End = c.Length+1-g.End, c.Length+1-g.Start
				g.IsReverse = !g.IsReverse
			}
		}
	}
}

// readMIC tests a true log2 MIC on a panel that runs between two steps.
func readMIC(random *rand.Rand, step, lowest, highest float64) string {
	const scatter = 0.5
	switch read := math.Round(step + scatter*random.NormFloat64()); {
	case read <= lowest:
		return fmt.Sprint("<=", math.Exp2(lowest))
	case read > highest:
		return fmt.Sprint(">", math.Exp2(highest))
	default:
		return fmt.Sprint(math.Exp2(read))
	}
}
