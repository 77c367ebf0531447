package genome_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/slice"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func hasCode(err error, c code.Code) bool { return err != nil && curve.AsError(err).Code == c }

func readGenotypes(name, content string) *genome.Genotypes {
	return must(genome.ReadGenotypes(name, strings.NewReader(content)))
}

func readTable(content string) *genome.Table {
	return must(genome.ReadTable("t.csv", strings.NewReader(content)))
}

// twelveLines joins a line for each of twelve strains.
func twelveLines(line func(i int) string) string {
	return strings.Join(slice.Map(slice.Indices(12), line), "\n") + "\n"
}

// simulate gives a small pangenome, which is quick to learn from.
func simulate(t *testing.T, o pangenome.Options) *pangenome.Simulation {
	t.Helper()
	o.Gain = 2e-9
	return must(pangenome.Simulate(t.Context(), o))
}

// traitTable has a column for each trait.
func traitTable(strains []string, traits ...genome.Trait) *genome.Table {
	var content strings.Builder
	content.WriteString("strain")
	for _, trait := range traits {
		content.WriteString("," + trait.Name)
	}
	for i, strain := range strains {
		content.WriteString("\n" + strain)
		for _, trait := range traits {
			fmt.Fprint(&content, ",", trait.Values[i])
		}
	}
	return readTable(content.String())
}

// newStudy adds genotypes, and traits of their strains, to some inputs.
func newStudy(t *testing.T, g *genome.Genotypes, in genome.Inputs, traits ...genome.Trait) *genome.Study {
	t.Helper()
	in.Features = append(in.Features, g)
	in.Traits = traitTable(g.Strains, traits...)
	return must(genome.NewStudy(t.Context(), in))
}

// noisyTrait returns a trait that is a value for each strain, plus standard normal noise.
func noisyTrait(name string, seed uint64, strains int, value func(i int) float64) genome.Trait {
	rng := rand.New(rand.NewPCG(seed, 7))
	trait := genome.Trait{Name: name, Values: make([]float64, strains)}
	for i := range trait.Values {
		trait.Values[i] = value(i) + rng.NormFloat64()
	}
	return trait
}

// raisedBy returns the value of a strain, which is the effect if it has a gene, and otherwise 0.
func raisedBy(effect float64, has func(strain int) bool) func(strain int) float64 {
	return func(strain int) float64 {
		if has(strain) {
			return effect
		}
		return 0
	}
}

// oneIn returns a gene that every so many strains have, starting with the first.
func oneIn(period int) func(strain int) bool {
	return func(strain int) bool { return strain%period == 0 }
}

func addGene(g *genome.Genotypes, name string, has func(strain int) bool) {
	g.Add(genome.Feature{Name: name}, slices.Values(slice.Keep(slice.Indices(len(g.Strains)), has)))
}

// subset returns some of the strains and features, in the given order.
func subset(g *genome.Genotypes, strains, features []int) *genome.Genotypes {
	part := genome.NewGenotypes("part", slice.Pick(g.Strains, strains))
	for _, feature := range features {
		addGene(part, g.Features[feature].Name, func(i int) bool { return g.Has(strains[i], feature) })
	}
	return part
}

func predict(t *testing.T, m *genome.Model, files ...*genome.Genotypes) (*genome.Predictions, error) {
	t.Helper()
	return m.Predict(t.Context(), files, genome.PredictOptions{})
}

func saved(t *testing.T, m *genome.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
