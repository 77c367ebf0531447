package pangenome_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
)

// A study of simulated strains finds the gene that was given an effect.
func Example() {
	ctx := context.Background()
	s, err := pangenome.Simulate(ctx, pangenome.Options{Strains: 100, Gain: 1e-9, Advantage: 3, Origins: 20})
	if err != nil {
		log.Fatal(err)
	}
	csv := "strain,yield\n"
	for i, strain := range s.Genotypes.Strains {
		csv += fmt.Sprintf("%s,%g\n", strain, s.Trait.Values[i])
	}
	traits, err := genome.ReadTable("traits.csv", strings.NewReader(csv))
	if err != nil {
		log.Fatal(err)
	}
	study, err := genome.NewStudy(ctx, genome.Inputs{Features: []*genome.Genotypes{s.Genotypes}, Traits: traits})
	if err != nil {
		log.Fatal(err)
	}
	explanation, err := genome.Explain(ctx, study, genome.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("planted:", s.Causes[0].Gene)
	fmt.Println("found:", explanation.Accounts[0].Findings[0].Names())
	// Output:
	// planted: causal
	// found: causal
}

func ExamplePower() {
	analysis, err := pangenome.Power(context.Background(), pangenome.PowerOptions{
		Strains:    []int{100},
		Gains:      []float64{1e-9},
		Advantages: []float64{5, 0.1},
		Repeats:    5,
	})
	if err != nil {
		log.Fatal(err)
	}
	if least, found := analysis.Series[0].LeastDetectable(); found {
		fmt.Printf("%d strains reveal an advantage of %g standard deviations\n", least.Strains, least.Advantage)
	}
	// Output:
	// 100 strains reveal an advantage of 5 standard deviations
}
