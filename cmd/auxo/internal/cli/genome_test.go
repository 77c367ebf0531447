package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
)

func TestGenomeFilesMatchTheManifest(t *testing.T) {
	// One has a genotype of 2 at a site with one alternative, and the other has none.
	refused := map[string]string{"variants_missing.vcf.gz": "not among the record's alleles", "variants_no_gt.vcf.gz": "no genotypes"}
	for _, want := range realdata.Records(t, realdata.Path(t, "genome-formats/manifest.tsv")) {
		var stdout, stderr bytes.Buffer
		var found analysis.Inspection
		status := Run(t.Context(), []string{"inspect", "--json", realdata.Path(t, "genome-formats/"+want["file"])}, &stdout, &stderr)
		if reason, bad := refused[filepath.Base(want["file"])]; bad != (status != 0) || !strings.Contains(stderr.String(), reason) {
			t.Errorf("%s: status %d: %s", want["file"], status, &stderr)
		}
		if json.Unmarshal(stdout.Bytes(), &found) != nil {
			continue
		}
		for column, got := range map[string]*int{"samples": &found.Samples, "features": found.Features, "ones": found.Calls} {
			if want[column] != "" && (got == nil || float64(*got) != want.Number(t, column)) {
				t.Errorf("%s: %s is not %s in %.300s", want["file"], column, want[column], &stdout)
			}
		}
	}
	var stderr bytes.Buffer
	if Run(t.Context(), []string{"inspect", realdata.Path(t, "ecoli/resistome_conflicting.csv")}, io.Discard, &stderr); !strings.Contains(stderr.String(), "repeats 23 strains") {
		t.Errorf("got %s", &stderr)
	}
}

func TestScoaryIsReproduced(t *testing.T) {
	file := func(name string) string { return realdata.Path(t, "genome-formats/scoary_example/"+name) }
	want := realdata.Records(t, file("expected.tsv"))[0]
	for _, tree := range [][]string{nil, {"--tree", file("ExampleTree.nwk")}} {
		got := results(t, "features.csv", append([]string{"genome", "--features", file("Gene_presence_absence.csv"), "--traits", file("Tetracycline_resistance.csv")}, tree...)...)[0]
		for _, column := range []string{"pairs", "supporting", "opposing", "best_p", "worst_p"} {
			if got["feature"] != want["gene"] || math.Abs(got.Number(t, column)/want.Number(t, column)-1) > 1e-9 {
				t.Errorf("%s: got %v", column, got)
			}
		}
	}
}

func TestThePapersGenesAreFound(t *testing.T) {
	out, genes := t.TempDir(), map[string]string{"yield_TET_1.25": "tetA", "yield_CAM_2": "cat", "yield_KAN_16": "aacA-aphD", "yield_TRIM_0.5": "dhfrI", "yield_CTX_2": "tnpA_2"}
	args := []string{"genome", "-o", out, "--trait", "yield_TET_0.3", "--trait", "yield_TET_0.6"}
	for trait := range genes {
		args = append(args, "--trait", trait)
	}
	for flag, name := range map[string]string{"--features": "genes.csv.gz", "--traits": "traits.csv", "--lineages": "lineages.csv", "--known": "resistome.csv"} {
		args = append(args, flag, realdata.Path(t, "ecoli/"+name))
	}
	mustRun(t, args...)
	rows := func(name, trait, gene string) []realdata.Record {
		return slice.Keep(realdata.Records(t, filepath.Join(out, name)), func(r realdata.Record) bool {
			return strings.HasPrefix(r["trait"], trait) && (gene == "" || slices.Contains(strings.Split(r["feature"], ";"), gene))
		})
	}
	for trait, gene := range genes {
		if found := rows("features.csv", trait, gene); len(found) != 1 || found[0].Number(t, "rank") > 3 || gene == "tnpA_2" && !strings.HasPrefix(found[0]["known_gene"], "CTX_M") {
			t.Errorf("%s: got %v", trait, found)
		}
		// The rows are the ensemble's two, and then lineage alone.
		if scores := rows("scores.csv", trait, ""); scores[0].Number(t, "rho") < max(0.55, scores[2].Number(t, "rho_high")) || scores[1].Number(t, "rho") < 0.4 {
			t.Errorf("%s: got %v", trait, scores[:3])
		}
	}
	if shares := slice.Map(rows("effects.csv", "yield_TET", "tetA"), func(r realdata.Record) float64 { return r.Number(t, "effect_share") }); len(shares) != 3 || !slices.IsSorted(shares) {
		t.Errorf("the effect of tetA by dose is %v", shares)
	}
}
