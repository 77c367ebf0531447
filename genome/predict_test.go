package genome_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

func TestASavedModelPredictsByNameOrRefuses(t *testing.T) {
	const strains, trained = 260, 200
	truth := simulate(t, pangenome.Options{Strains: strains, Advantage: 4, Origins: 30})
	g := truth.Genotypes
	trait := genome.Trait{Name: "yield", Values: slices.Clone(truth.Trait.Values)}
	fresh := slice.Indices(strains)[trained:]
	for _, strain := range fresh {
		trait.Values[strain] = math.NaN()
	}
	study := newStudy(t, g, genome.Inputs{}, trait)
	genes := slice.Indices(len(g.Features))
	causal := len(genes) - 1
	rng := rand.New(rand.NewPCG(1, 0))

	for _, method := range []genome.Method{genome.Ensemble, genome.Boost, genome.Lasso, genome.Net} {
		fitted := must(genome.Fit(t.Context(), study, genome.Options{Methods: []genome.Method{method}}))
		loaded := must(genome.Load(bytes.NewReader(saved(t, fitted))))

		want := must(predict(t, fitted, g)).Traits[0].Values[trained:]
		got := must(predict(t, loaded, subset(g, fresh, rng.Perm(len(genes))))).Traits[0].Values
		if !floats.EqualApprox(got, want, 1e-4) {
			t.Errorf("%v: got %v, want %v", method, got[:3], want[:3])
		}
		if miss := floats.Distance(got, truth.Trait.Values[trained:], 1) / float64(len(fresh)); miss > 1.3 {
			t.Errorf("%v: the mean error is %v", method, miss)
		}

		_, err := predict(t, loaded, subset(g, fresh, genes[:causal]))
		if !hasCode(err, code.LowCoverage) || !strings.Contains(err.Error(), "they lack causal") {
			t.Errorf("%v, without the causal gene: got %v", method, err)
		}

		renumbered := subset(g, fresh, genes)
		groups := renumbered.Features[pangenome.CoreGenes:causal]
		rng.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		if _, err := predict(t, loaded, renumbered); !hasCode(err, code.IncomparableGenotypes) {
			t.Errorf("%v, from another run: got %v", method, err)
		}
	}
}

func TestAnAlignmentOfOneGenomeGivesItsAlleles(t *testing.T) {
	const strains, sites, letters = 40, 30, "AAACGN"
	rng := rand.New(rand.NewPCG(1, 0))
	sequences := make([]string, strains)
	for i := range sequences {
		bases := make([]byte, sites)
		for site := range bases {
			bases[site] = letters[rng.IntN(len(letters))]
		}
		sequences[i] = fmt.Sprintf(">s%d\n%s\n", i, bases)
	}
	g := readGenotypes("all", strings.Join(sequences, ""))
	trait := noisyTrait("yield", 1, strains, func(i int) float64 { return float64(strings.Count(sequences[i], "C")) })
	m := must(genome.Fit(t.Context(), newStudy(t, g, genome.Inputs{}, trait), genome.Options{Scheme: learn.None}))
	want := must(predict(t, m, g)).Traits[0].Values

	for i, sequence := range sequences[:5] {
		alone := []*genome.Genotypes{readGenotypes("one", sequence)}
		p := must(m.Predict(t.Context(), alone, genome.PredictOptions{SameRun: true}))
		if got := p.Traits[0].Values[0]; math.Abs(got-want[i]) > 1e-4 || p.Novelty[0] != 0 {
			t.Errorf("strain %d: got %v with a novelty of %v, want %v", i, got, p.Novelty[0], want[i])
		}
	}
}

// twoVariants returns a VCF of 40 strains. It takes the first variant's REF and ALT, and its call in the first strain.
func twoVariants(change, firstCall string) *genome.Genotypes {
	header := "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ts0"
	first := "c\t5\t.\t" + change + "\t.\t.\t.\tGT\t" + firstCall
	second := "c\t9\t.\tC\tT\t.\t.\t.\tGT\t0"
	for i := 1; i < 40; i++ {
		header += fmt.Sprintf("\ts%d", i)
		first += fmt.Sprintf("\t%d", i%2)
		second += fmt.Sprintf("\t%d", min(1, i%3))
	}
	return readGenotypes("v", header+"\n"+first+"\n"+second+"\n")
}

func fitBoost(t *testing.T, s *genome.Study) *genome.Model {
	t.Helper()
	return must(genome.Fit(t.Context(), s, genome.Options{Methods: []genome.Method{genome.Boost}}))
}

func TestUnknownCallsAreNotTakenForTheReference(t *testing.T) {
	trait := noisyTrait("yield", 1, 40, func(i int) float64 { return float64(i % 2 * 10) })
	m := fitBoost(t, newStudy(t, twoVariants("A\tG", "0"), genome.Inputs{}, trait))

	p := must(predict(t, m, twoVariants("AT\tGT", ".")))
	if got := p.Traits[0].Values; !math.IsNaN(got[0]) || got[1] < 8 {
		t.Errorf("got %v", got[:2])
	}
	if p.Flags(0, 0) != genome.LowCoverage || p.Flags(0, 1) != 0 {
		t.Errorf("the flags are %q and %q", p.Flags(0, 0), p.Flags(0, 1))
	}
	if _, err := predict(t, m, twoVariants("C\tT", "0")); !hasCode(err, code.LowCoverage) {
		t.Errorf("with another reference: got %v", err)
	}
}

func TestFilesThatShareNamesServeTheirOwnSources(t *testing.T) {
	file := func(period int) *genome.Genotypes {
		rows := twelveLines(func(i int) string { return fmt.Sprintf("s_%d,%d", i, min(1, i%period)) })
		return readGenotypes("g", "strain,x\n"+rows)
	}
	trait := noisyTrait("yield", 1, 12, func(i int) float64 { return float64(i % 2 * 20) })
	m := fitBoost(t, newStudy(t, file(2), genome.Inputs{Features: []*genome.Genotypes{file(3)}}, trait))

	got := must(predict(t, m, file(3), file(2))).Traits[0].Values
	if floats.Distance(got, trait.Values, math.Inf(1)) > 3 {
		t.Errorf("got %v", got)
	}
	if _, err := predict(t, m, file(2)); !hasCode(err, code.IncomparableGenotypes) {
		t.Errorf("with one file for both: got %v", err)
	}
}
