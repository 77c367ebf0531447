package genome_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/genome"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	genes, traits := "strain,pump,phage\n", "strain,yield\n"
	for i := range 40 {
		genes += fmt.Sprintf("s%d,%d,%d\n", i, i%2, i/20)
		traits += fmt.Sprintf("s%d,%.1f\n", i, float64(i%2)+float64(i%5)/10)
	}
	g, err := genome.ReadGenotypes("genes.csv", strings.NewReader(genes))
	check(err)
	t, err := genome.ReadTable("traits.csv", strings.NewReader(traits))
	check(err)
	ctx := context.Background()
	study, err := genome.NewStudy(ctx, genome.Inputs{Features: []*genome.Genotypes{g}, Traits: t})
	check(err)
	e, err := genome.Evaluate(ctx, study, genome.Options{})
	check(err)
	x, err := genome.Explain(ctx, study, genome.Options{})
	check(err)
	first := x.Accounts[0].Findings[0]
	fmt.Println(e.Find(genome.Chosen, genome.Random).Scores[0].BeatsChance())
	fmt.Printf("%s adds %.1f\n", first.Names(), first.Effect())
	// Output:
	// true
	// pump adds 1.0
}
