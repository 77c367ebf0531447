package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/realdata"
)

func TestGenomeFilesMatchTheManifest(t *testing.T) {
	t.Parallel()
	// One has a genotype of 2 at a site with one alternative, and the other has none.
	refusals := map[string]string{
		"variants_missing.vcf.gz": "not among the record's alleles",
		"variants_no_gt.vcf.gz":   "no genotypes",
	}
	for _, want := range realdata.Records(t, realdata.Path(t, "genome-formats/manifest.tsv")) {
		t.Run(want["file"], func(t *testing.T) {
			path := realdata.Path(t, "genome-formats/"+want["file"])
			if reason, refused := refusals[filepath.Base(path)]; refused {
				checkRefused(t, path, reason)
				return
			}
			found := inspect(t, path)
			checkCount(t, want, "samples", &found.Samples)
			checkCount(t, want, "features", found.Features)
			checkCount(t, want, "ones", found.Calls)
		})
	}
}

func TestAResistomeThatContradictsItselfIsRefused(t *testing.T) {
	t.Parallel()
	checkRefused(t, realdata.Path(t, "ecoli/resistome_conflicting.csv"), "repeats 23 strains")
}

func checkRefused(t *testing.T, path, reason string) {
	t.Helper()
	got := run(t.Context(), "inspect", "--json", path)
	if got.status != statusBadData || !strings.Contains(got.stderr, reason) {
		t.Errorf("status %d: %s", got.status, got.stderr)
	}
}

// checkCount compares a count with a column of the manifest, unless the manifest leaves that empty.
func checkCount(t *testing.T, want realdata.Record, column string, got *int) {
	t.Helper()
	switch {
	case want[column] == "":
	case got == nil:
		t.Errorf("%s is missing, want %s", column, want[column])
	case float64(*got) != want.Number(t, column):
		t.Errorf("%s is %d, want %s", column, *got, want[column])
	}
}

func TestScoaryIsReproduced(t *testing.T) {
	t.Parallel()
	const tolerance = 1e-9
	example := realdata.Path(t, "genome-formats/scoary_example")
	want := realdata.Records(t, filepath.Join(example, "expected.tsv"))[0]
	study := []string{
		"genome",
		"--features", filepath.Join(example, "Gene_presence_absence.csv"),
		"--traits", filepath.Join(example, "Tetracycline_resistance.csv"),
	}
	for _, tree := range [][]string{nil, {"--tree", filepath.Join(example, "ExampleTree.nwk")}} {
		got := analyse(t, slices.Concat(study, tree)...).table(t, "features.csv")[0]
		if got["feature"] != want["gene"] {
			t.Errorf("the first finding is %s, want %s", got["feature"], want["gene"])
		}
		for _, column := range []string{"pairs", "supporting", "opposing", "best_p", "worst_p"} {
			checkNear(t, column, got.Number(t, column), want.Number(t, column), tolerance)
		}
	}
}
