package genome_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

const labStrains = 120

// hasLactamase and hasPump say which of the lab's strains have those genes.
var hasLactamase, hasPump = oneIn(3), oneIn(4)

// labReport is that of a resistance caller. A few of the lactamases are each of an allele of their own.
func labReport(extra ...string) *genome.Genotypes {
	const rareOneIn = 15
	rng := rand.New(rand.NewPCG(1, 0))
	rows := []string{"Name\tGene symbol\tSubclass\tMethod"}
	for i := range labStrains {
		add := func(gene, class string) { rows = append(rows, fmt.Sprintf("s%d\t%s\t%s\tEXACTX", i, gene, class)) }
		add("fimH", "NA")
		for gene := range 8 {
			if rng.IntN(2) == 0 {
				add(fmt.Sprint("vir", gene), "NA")
			}
		}
		if oneIn(rareOneIn)(i) {
			add(fmt.Sprint("blaTEM-", 100+i), "BETA-LACTAM")
		} else if hasLactamase(i) {
			add("blaTEM-1", "BETA-LACTAM")
		}
		if hasPump(i) {
			add("tet(A)", "TETRACYCLINE")
		}
	}
	return readGenotypes("amr.tsv", strings.Join(append(rows, extra...), "\n")+"\n")
}

// labTable has a header, and then the lines of each strain.
func labTable(header string, lines func(i int) string) *genome.Table {
	return readTable(header + "\n" + strings.Join(slice.Map(slice.Indices(labStrains), lines), "\n") + "\n")
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func ampicillin(i int) string { return either(hasLactamase(i), ">16", either(i%7 == 0, "8", "<=4")) }

func labStudy(t *testing.T, in genome.Inputs) *genome.Study {
	t.Helper()
	in.Features = []*genome.Genotypes{labReport()}
	return must(genome.NewStudy(t.Context(), in))
}

func labStudyError(t *testing.T, in genome.Inputs) error {
	t.Helper()
	in.Features = []*genome.Genotypes{labReport()}
	_, err := genome.NewStudy(t.Context(), in)
	return err
}

func evaluateRandom(t *testing.T, s *genome.Study, methods ...genome.Method) *genome.Evaluation {
	t.Helper()
	return must(genome.Evaluate(t.Context(), s, genome.Options{Scheme: learn.Random, Methods: methods}))
}

func TestEveryShapeOfTableGivesTheSameMICsAndLabels(t *testing.T) {
	t.Parallel()
	label := func(i int) string { return either(hasLactamase(i), "R", "S") }
	split := func(cell string) string {
		return strings.TrimRight(cell, "0123456789") + "," + strings.TrimLeft(cell, "<=>")
	}
	tables := map[string]*genome.Table{
		"in one cell": labTable("id,AMP", func(i int) string { return fmt.Sprintf("s%d,%s %s", i, ampicillin(i), label(i)) }),
		"in two columns": labTable("id;ampicillin SIR;AMP_MIC", func(i int) string {
			return fmt.Sprintf("s%d;%s;%s/0,5", i, label(i), ampicillin(i))
		}),
		"long": labTable("id,Antibiotic,Resistance phenotype,Measurement sign,MIC (mg/L)", func(i int) string {
			return fmt.Sprintf("s%d,%s,%s,%s", i, either(i%2 == 0, "ampicillin", "AMP"), label(i), split(ampicillin(i)))
		}),
		"with its signs apart": labTable("id,AMP Equiv,AMP Rslt,AMP Concl", func(i int) string {
			return fmt.Sprintf("s%d,%s,%s", i, split(ampicillin(i)), label(i))
		}),
		"with other methods": labTable("id,drug,operator,result,method,sir", func(i int) string {
			return fmt.Sprintf("s%d,AMP,,32,Disk,\ns%[1]d,AMP,,64,Computational,R\ns%[1]d,AMP,%s,Broth,%s",
				i, split(ampicillin(i)), label(i))
		}),
		"with a type of specimen": labTable("id,drug,mic,type,sir", func(i int) string {
			return fmt.Sprintf("s%d,AMP,%s,wound discharge,%s", i, ampicillin(i), label(i))
		}),
		"with repeats and discs": labTable("id,drug,value,unit,sir", func(i int) string {
			return fmt.Sprintf("s%d,AMP,<=4,mg/L,S\ns%[1]d,AMP,%s,mg/L,%s\ns%[1]d,AMP,21,mm,%[3]s", i, ampicillin(i), label(i))
		}),
	}
	for name, traits := range tables {
		s := labStudy(t, genome.Inputs{Traits: traits})
		dilutions := []string{"≤4", "8", "16", ">16"}
		if len(s.Traits) != 1 || s.Covariates != nil || !slices.Equal(s.Traits[0].Dilutions(), dilutions) {
			t.Fatalf("%s: got %+v", name, s.Traits)
		}
		calling := evaluateRandom(t, s, genome.Boost).Callings[0]
		for i := range labStrains {
			got := strings.Replace(s.Traits[0].WordOf(i), "≤", "<=", 1)
			if got != ampicillin(i) || calling.Truth[i].String() != label(i) {
				t.Fatalf("%s, strain %d: got %s and %v", name, i, got, calling.Truth[i])
			}
		}
	}
}

func TestEachColumnOfSignsGoesWithItsOwnNumbers(t *testing.T) {
	t.Parallel()
	// In each row, the first trait is above 32 and the second is 8.
	for header, row := range map[string]string{
		"AMP_MIC,sign,CIP_MIC,sign":                 "32,>,8,=",
		"sign,AMP_MIC,sign,CIP_MIC":                 ">,32,=,8",
		"AMP_MIC_sign,AMP_MIC,AMP_MBC_sign,AMP_MBC": ">,32,=,8",
		"AMC_op,AMX_op,AMC,amoxicillin":             ">,=,32/16,8",
		"AMC_sign,AMX_sign,AMC_MIC,AMX_MIC":         ">,=,32/16,8",
		"AMP_sign,AMP_MIC,AMP_zone":                 ">,32,8",
		"AMP,sign,yield":                            "32,>,8",
	} {
		lower := strings.NewReplacer(">", "=", "32", "2", "8", "4").Replace(row)
		traits := labTable("id,"+header, func(i int) string {
			return fmt.Sprintf("s%d,%s", i, either(hasLactamase(i), row, lower))
		})
		s := labStudy(t, genome.Inputs{Traits: traits})
		got := slice.Map(s.Traits, func(trait genome.Trait) string { return trait.WordOf(0) })
		if !slices.Equal(got, []string{">32", "8"}) {
			t.Errorf("%s: got %v", header, got)
		}
	}
}

func TestABoundKeepsItsVoteAmongRepeatedTests(t *testing.T) {
	t.Parallel()
	for repeats, want := range map[string]string{
		"<=8 1":              "1",
		"<=2 1 32":           "1",
		"<=2 <=2 <=2 2 32":   "2",
		">16 >16 >16 32 2 2": "32",
		"<=2 32 32":          "32",
	} {
		traits := labTable("id,drug,mic", func(i int) string {
			tests := strings.Fields(either(i == 0, repeats, ampicillin(i)))
			return strings.Join(slice.Map(tests, func(test string) string { return fmt.Sprintf("s%d,AMP,%s", i, test) }), "\n")
		})
		if got := labStudy(t, genome.Inputs{Traits: traits}).Traits[0].WordOf(0); got != want {
			t.Errorf("%s: got %s, want %s", repeats, got, want)
		}
	}
}

func TestATableThatIsNoSusceptibilityTableIsRefused(t *testing.T) {
	t.Parallel()
	withSlip := func(header, slip string) *genome.Table {
		return labTable(header, func(i int) string { return fmt.Sprintf("s%d,%s", i, either(i == 9, slip, ampicillin(i))) })
	}
	withCodes := func(header string, codes ...string) *genome.Table {
		cells := slices.Concat(codes, slices.Repeat([]string{"1", "2", "4", "16"}, labStrains))
		return labTable(header, func(i int) string { return fmt.Sprintf("s%d,%s", i, cells[i]) })
	}
	for want, traits := range map[string]*genome.Table{
		"made a date":              withSlip("id,AMC", "04-Aug"),
		`"0" is none`:              withSlip("id,AMP", "0"),
		`"-9" is none`:             withSlip("id,AMP", "-9"),
		`"-1" is none`:             withCodes("id,ampicillin", "-1"),
		`"-2" is none`:             withCodes("id,AMP_MIC", "-2", "0"),
		"which column these signs": labTable("id,AMP,sign,CIP", func(i int) string { return fmt.Sprintf("s%d,4,>,2", i) }),
		"several units": labTable("id,drug,mic,unit", func(i int) string {
			return fmt.Sprintf("s%d,AMP,%s,%s", i, ampicillin(i), either(i == 9, "µM", "mg/L"))
		}),
		"is a bound": withSlip("id,lag", "8"),
		"differ in medium": labTable("id,drug,mic,medium", func(i int) string {
			return fmt.Sprintf("s%d,AMP,4,MH\ns%[1]d,AMP,8,urine", i)
		}),
	} {
		if err := labStudyError(t, genome.Inputs{Traits: traits}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMICsAreLearntAlikeInEitherUnit(t *testing.T) {
	t.Parallel()
	step := func(i int) float64 {
		return raisedBy(7, hasLactamase)(i) + raisedBy(2, hasPump)(i) - 6 + float64(i/5%2)
	}
	in := func(unit func(float64) float64) *genome.Evaluation {
		traits := labTable("id,MIC", func(i int) string { return fmt.Sprintf("s%d,%g", i, unit(step(i))) })
		return evaluateRandom(t, labStudy(t, genome.Inputs{Traits: traits}))
	}
	plain, logged := in(math.Exp2), in(func(step float64) float64 { return step })
	if !slices.Equal(plain.Comparisons[0].Predicted[0], slice.Map(logged.Comparisons[0].Predicted[0], math.Exp2)) {
		t.Error("the predictions differ")
	}
	// The rare alleles are learnt only through their class.
	got := plain.Comparisons[0].Scores[0].Agreement.Essential.Value
	baseline := plain.Find(genome.Commonest, genome.Random).Scores[0].Agreement.Essential.Value
	if got < 0.97 || baseline > 0.65 {
		t.Errorf("the essential agreement is %.3f, and that of the commonest MIC %.3f", got, baseline)
	}
}

func TestABoundIsNotLearntAsAValue(t *testing.T) {
	t.Parallel()
	// Most of the resistant strains were tested on a panel that ends far below their MIC.
	traits := labTable("id,AMP", func(i int) string {
		resistant := either(i%5 < 3, []string{">4", ">8", ">16"}[i%5%3], "128")
		return fmt.Sprintf("s%d,%s", i, either(hasLactamase(i), resistant, "1"))
	})
	e := evaluateRandom(t, labStudy(t, genome.Inputs{Traits: traits}))
	if got := e.Comparisons[0].Predicted[0][3]; got < 64 {
		t.Errorf("a resistant strain has %g", got)
	}
}

func TestErrorsAreCountedAgainstTheBreakpoints(t *testing.T) {
	t.Parallel()
	// Two strains resist without the gene, and one has it in vain.
	traits := labTable("id,ampicillin", func(i int) string {
		return fmt.Sprintf("s%d,%s", i, either(i == 1 || i == 2 || hasLactamase(i) && i != 3, ">16", "<=4"))
	})
	for _, table := range []string{
		"drug,S<=,R>\nAMP,8,16\n",
		"Agent;S;R\nAmpicillin;≤8;≥32\nCIP;-;-\n",
		"drug,S,R\nAMP,8,16\nGEN,2,2\n",
		"drug,Zone S>=,Zone R<,MIC S<=,MIC R>\nAmpicillin iv (systemic),14,14,(8),(16)\n",
		"drug,S<=,R>\nAMP (meningitis),1,1\nAMP,8,16\n",
		"drug,S<=,R>\nAMP iv,8,16\nAMP (high level),128,128\n",
	} {
		breakpoints := must(genome.ReadBreakpoints("b.csv", strings.NewReader(table), 0))
		e := evaluateRandom(t, labStudy(t, genome.Inputs{Traits: traits, Breakpoints: breakpoints}))
		a, c := e.Comparisons[0].Scores[0].Agreement, e.Callings[0]
		if c.Basis != genome.GivenBreakpoints || !slices.Equal(c.Breakpoints, []float64{8, 32}) {
			t.Fatalf("%q: got %+v", table, c)
		}
		// Wilson's interval of 2 in 41 ends at 16.1%.
		if a.VeryMajor.Value != 2./41 || a.Major.Value != 1./79 || math.Abs(a.VeryMajor.High-0.161) > 0.005 {
			t.Errorf("%q: got %+v", table, a)
		}
	}
	_, err := genome.ReadBreakpoints("b.csv", strings.NewReader("drug,S,R\nAMP,8,32\n"), 0)
	if !hasCode(err, code.BadBreakpoints) || !strings.Contains(err.Error(), "R>=") {
		t.Errorf("without a sign, got %v", err)
	}
}

func TestPredictSaysWhatItCannotCall(t *testing.T) {
	t.Parallel()
	const amp, tet, mem = 0, 1, 2
	traits := labTable("id,AMP,TET,MEM", func(i int) string {
		return fmt.Sprintf("s%d,%s,%s,%s", i, ampicillin(i), either(hasPump(i), ">8", "<=2"), either(i < 4, ">8", "<=0.25"))
	})
	// The report holds a genome that has no MICs, so training never sees its genes. One strain alone has blaOXA-1.
	report := labReport("new\tfimH\tNA\tEXACTX", "new\tblaKPC-2\tCARBAPENEM\tEXACTX",
		"s7\tblaOXA-1\tBETA-LACTAM\tEXACTX", "allele\tfimH\tNA\tEXACTX",
		"allele\tblaTEM-999\tBETA-LACTAM\tEXACTX")
	s := must(genome.NewStudy(t.Context(), genome.Inputs{Features: []*genome.Genotypes{report}, Traits: traits}))
	model := must(genome.Load(bytes.NewReader(saved(t, evaluateRandom(t, s).Model))))
	p := must(predict(t, model, report))

	calls := func(strain string) string {
		i := slices.Index(p.Strains, strain)
		return fmt.Sprint(p.Call(amp, i), "|", p.Call(tet, i), "|", p.Call(mem, i), "|", p.Flags(mem, i)&^genome.Unlike)
	}
	for strain, want := range map[string]string{
		"s12":    "R|R||too_few_to_call",
		"s5":     "S|S||too_few_to_call",
		"s7":     "|S||too_few_to_call",
		"new":    "|S||unseen_gene;too_few_to_call",
		"allele": "R|S||unseen_gene;too_few_to_call",
	} {
		if got := calls(strain); got != want {
			t.Errorf("%s: got %s, want %s", strain, got, want)
		}
	}
	if got := p.Traits[amp].Word(p.Traits[amp].Values[12]); got != ">16" {
		t.Errorf("the MIC of s12 is %s", got)
	}
}

func TestAFoldThatHoldsEveryResistantStrainCountsThemAsMissed(t *testing.T) {
	t.Parallel()
	g, _ := clades()
	isResistant := func(i int) bool { return i < cladeSize }
	in := genome.Inputs{
		Clinical: labTable("id,AMP", func(i int) string {
			return fmt.Sprintf("s%d,%s", i, either(isResistant(i), "R", "S"))
		}),
		Lineages: labTable("id,lineage", func(i int) string { return fmt.Sprintf("s%d,L%d", i, i/cladeSize) }),
	}
	s := newStudy(t, g, in, noisyTrait("yield_AMP", 1, labStrains, raisedBy(9, isResistant)))
	e := must(genome.Evaluate(t.Context(), s, genome.Options{Methods: []genome.Method{genome.Boost}, Trees: 20}))
	if got := e.Find(genome.Chosen, genome.Lineage).Scores[0].Agreement.VeryMajor.Value; got != 1 {
		t.Errorf("in new lineages, the very major errors are %g", got)
	}
	if c := e.Callings[0]; c.Basis != genome.GivenLabels || c.Recall.Value < 0.8 {
		t.Errorf("got %+v", c)
	}
}

func TestLabelsWithAnIAreLearntAndCalled(t *testing.T) {
	t.Parallel()
	traits := labTable("id,AMP", func(i int) string {
		return fmt.Sprintf("s%d,%s", i, either(hasLactamase(i), "R", either(i < 6, "I", "S")))
	})
	a := evaluateRandom(t, labStudy(t, genome.Inputs{Traits: traits})).Comparisons[0].Scores[0].Agreement
	if a.Categorical.Value != 116./120 || a.VeryMajor.Value != 0 || a.Major.Value != 0 {
		t.Errorf("got %+v", a)
	}
}

func FuzzBreakpoints(f *testing.F) {
	f.Add("drug,S<=,R>\nAMP,8,16\n")
	f.Add("Agent;S;R\nampicillin;≤8/4;≥32\nCIP;IE;-\n")
	traits := labTable("id,AMP", func(i int) string { return fmt.Sprintf("s%d,%s", i, ampicillin(i)) })
	f.Fuzz(func(t *testing.T, content string) {
		b, err := genome.ReadBreakpoints("b", strings.NewReader(content), 0)
		if err != nil {
			return
		}
		err = labStudyError(t, genome.Inputs{Traits: traits, Breakpoints: b})
		if err != nil && !hasCode(err, code.BadBreakpoints) {
			t.Error(err)
		}
	})
}
