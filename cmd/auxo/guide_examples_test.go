package main

import (
	"strings"
	"testing"
)

// guideExample says how to run one of the manual's commands, and what it must then have written.
type guideExample struct {
	// quicker has flags that shorten a long run.
	quicker string
	check   check
}

// check looks at the folder in which a command ran. The right answers are those that internal/synth and sim simulate.
type check func(t *testing.T, got results)

const (
	// demoCultures is the number of wells on the demo's plate that are not blanks.
	demoCultures = 84
	// harmlessDose and lethalDose are the ids of the rows in conditions.csv.
	harmlessDose = "harmless"
	lethalDose   = "lethal"
)

var guideExamples = map[string]guideExample{
	"analyze plate.xlsx --layout layout.csv -o results": {
		quicker: "--epochs 5",
		check:   allOf(ratesOfTheWildType, clustersOfTheMedia, embedding("results", 10)),
	},
	"traits plate.xlsx --layout layout.csv -o results": {check: ratesOfTheWildType},
	`traits day1.txt day2.txt day3.txt --layout layout.csv --control "strain=wild type"`: {
		check: slowerMutantInEachMedium,
	},
	`traits day1.txt day2.txt day3.txt --layout layout.csv --control "strain=wild type" --normalise`: {
		check: normalisedDoublingTimes,
	},
	"dose mic.xlsx --layout mic_layout.csv --dose amoxicillin --until 18h": {check: halfEffectDoses},

	`reporter gfp.xlsx --layout gfp_layout.csv --signal GFP --negative strain=unlabelled --control "IPTG (µM)=0"`: {
		check: inductionIsTwentyfold,
	},
	`dose gfp.xlsx --layout gfp_layout.csv --dose "IPTG (µM)" --signal GFP --negative strain=unlabelled -o induction`: {
		check: inducersEC50,
	},
	`dose acetate.xlsx --layout acetate_layout.csv --dose "acetate (mM)" -o monod`: {check: monodsConstants},
	"traits sugars.xlsx --layout sugars_layout.csv -o results":                     {check: twoPhasesOnTwoSugars},
	"traits phage.xlsx --layout phage_layout.csv -o results":                       {check: infectedWellsLyse},
	"dose phage.xlsx --layout phage_layout.csv --dose " +
		"MOI": {check: fasterPhageIsMoreVirulent},
	"dose mic.xlsx --layout mic_layout.csv --dose amoxicillin --dose inhibitor":          {check: inhibitorIsSynergistic},
	`screen array.xlsx --layout array_layout.csv --control "substrate=negative control"`: {check: everySeventhIsUsed},
	"traits dense.xlsx --layout dense_layout.csv --calibration dilutions.csv -o results": {check: yieldsAreRestored},

	"cluster plate.xlsx --layout layout.csv -o results":                {check: clustersOfTheMedia},
	"cluster plate.xlsx --layout layout.csv --label medium -o results": {check: clustersOfTheMedia},
	"cluster plate.xlsx --alpha 0.85 --k 3 --distances -o results":     {check: threeClustersWithDistances},

	"embed plate.xlsx --layout layout.csv": {quicker: "--epochs 5", check: embedding("auxo-embedding", 10)},
	"embed plate.xlsx --layout layout.csv --dim 2,5,10": {
		quicker: "--epochs 5",
		check:   embedding("auxo-embedding", 2, 5, 10),
	},
	"embed plate.xlsx --layout layout.csv -o results": {quicker: "--epochs 5", check: embedding("results", 10)},
	"predict results/model.auxo new_plate.xlsx --layout new_layout.csv -o predicted": {
		check: newPlateIsEmbeddedBesideTheOld,
	},
	"embed plate.xlsx --dim 2,5 --work work --part 1/2": {quicker: "--epochs 5", check: tasksAndNoResults},
	"embed plate.xlsx --dim 2,5 --work work --part 2/2": {quicker: "--epochs 5", check: tasksAndNoResults},
	"embed plate.xlsx --dim 2,5 --work work -o results": {
		quicker: "--epochs 5",
		check:   allOf(printed("Did 0 tasks"), embedding("results", 2, 5)),
	},

	"classify plate.xlsx --layout layout.csv --label medium -o results": {
		quicker: "--epochs 2",
		check:   mediaNamedIn("results"),
	},
	"predict results/model.auxo new_plate.xlsx": {check: mediaNamedIn("auxo-predictions")},

	"simulate glv --members 3 -o sim":                   {quicker: "--n 120", check: simulatedRuns(120, 3)},
	"simulate glv --members 4 --vary parameters -o sim": {quicker: "--n 120", check: simulatedRuns(120, 4)},
	"forecast sim/curves.csv --from initial --dim 3": {
		quicker: "--epochs 30",
		check:   forecastBeatsTheNearestCondition("auxo-forecast"),
	},
	"forecast sim/curves.csv --layout sim/layout.csv --from all --dim 2,3,4,6,8,12": {
		quicker: "--epochs 5",
		check:   allOf(forecastBeatsTheNearestCondition("auxo-forecast"), printed("effective dimension E* is")),
	},
	"forecast mic.xlsx --layout mic_layout.csv --from amoxicillin,inhibitor -o results": {
		quicker: "--epochs 30",
		check:   forecastBeatsTheNearestCondition("results"),
	},
	"predict results/model.auxo conditions.csv": {check: growthAtTheHarmlessDoseAlone},

	"infer curves.csv --model beta-lactam -o results": {
		quicker: "--simulations 1000 --epochs 2 --where id=run01 --where id=run03",
		check:   parametersRecovered("results", "curves_truth.csv"),
	},
	"infer species.csv --model glv": {
		quicker: "--simulations 1000 --epochs 2 --where id=run001 --where id=run200 --where id=run400",
		check:   parametersRecovered("auxo-inference", "species_truth.csv"),
	},
	"simulate mine.toml --n 20 --noise 0.005 -o tried": {check: printed("20 runs of the Monod model")},
	"infer tried/curves.csv --layout tried/layout.csv --model mine.toml -o fitted": {
		quicker: "--simulations 1000 --epochs 2",
		check:   allOf(mostlyRecovered("fitted", "tried/layout.csv"), printed("do not show the readings' scale")),
	},
	"infer tried/curves.csv --layout tried/layout.csv --model mine.toml,logistic -o compared": {
		quicker: "--simulations 500 --epochs 2",
		check:   printed("The Monod model was chosen"),
	},
	"forecast communities.csv --from initial -o results": {
		quicker: "--epochs 10",
		check:   allOf(forecastBeatsTheNearestCondition("results"), printed("and butyrate for metabolites")),
	},
	"infer communities.csv --model glv -o network":        {check: theDemosRivalsAreFound},
	"rank results/model.auxo --output butyrate -o ranked": {check: aProducerRanksFirst},

	"simulate pangenome --n 400 --advantage 1 -o sim": {check: causalGeneAddsOneDeviation},
	"simulate pangenome --curves -o sim":              {quicker: "--n 120", check: simulatedRuns(120, 3)},
	"power --features genes.csv --n 75,150 -o power":  {quicker: "--repeats 4", check: onlyLargeAdvantagesAreFound},
	"genome --features gene_presence_absence.csv --traits traits.csv --lineages st.csv -o results": {
		check: causalGeneComesFirst,
	},
	"predict results/model.auxo new_genes.csv -o predicted": {check: yieldsArePredicted},
	"genome --features sim/genes.csv --curves sim/curves.csv -o results": {
		quicker: "--epochs 2",
		check:   curvesBeatTheMeanCurve,
	},
	"genome --features isolates.csv --traits mic.csv --breakpoints breakpoints.csv -o mics": {check: micsAgree},
	"genome --features isolates.csv --traits mic.csv --known amrfinder.tsv --gff annotations -o screened": {
		check: onlyTheNearGeneIsTied,
	},
}

func allOf(checks ...check) check {
	return func(t *testing.T, got results) {
		t.Helper()
		for _, one := range checks {
			one(t, got)
		}
	}
}

func printed(words string) check {
	return func(t *testing.T, got results) {
		t.Helper()
		if !strings.Contains(got.stdout, words) {
			t.Errorf("%q is not in %s", words, got.stdout)
		}
	}
}
