package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// studyFlags name the files that relate strains to genotypes.
type studyFlags struct {
	features, known                      []string
	traits, sd, clinical, lineages, tree string
	strain                               string
	only                                 []string
}

func (f *studyFlags) add(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.features, "features", nil, "learn from the genes, variants or resistance calls in `FILE`, or in a folder of reports (required; repeatable)")
	flags.StringVar(&f.traits, "traits", "", "predict the columns of `FILE`, which hold numbers or two classes; it may be a traits.csv")
	flags.StringArrayVar(&f.only, "trait", nil, "use only the trait in column `COL` (repeatable; default all)")
	flags.StringVar(&f.strain, "strain", "", "take the strains from column `COL` of the traits or the layout (default the one that matches the genotypes)")
	flags.StringVar(&f.sd, "sd", "", "read each trait's standard deviation between replicates from `FILE`, for the noise ceiling")
	flags.StringArrayVar(&f.known, "known", nil, "compare with the known resistance genes in `FILE`, or in a folder of reports (repeatable)")
	flags.StringVar(&f.lineages, "lineages", "", "read each strain's lineage from `FILE` (default cut from --tree, or from the genotypes)")
	flags.StringVar(&f.tree, "tree", "", "read the strains' phylogeny from the Newick `FILE` (default inferred from the genotypes)")
	flags.StringVar(&f.clinical, "clinical", "", "compare the resistance calls with the R and S labels in `FILE`, which has a column for each drug")
}

func readGenotypes(ctx context.Context, path string) (*genome.Genotypes, string, error) {
	return streamFile(ctx, path, func(r io.Reader) (*genome.Genotypes, error) { return genome.ReadGenotypes(path, r) })
}

func readTable(ctx context.Context, path string) (*genome.Table, string, error) {
	return readFile(ctx, path, func(r io.Reader) (*genome.Table, error) { return genome.ReadTable(path, r) })
}

func readTree(ctx context.Context, path string) (*genome.Tree, string, error) {
	return readFile(ctx, path, func(r io.Reader) (*genome.Tree, error) { return genome.ReadTree(path, r) })
}

// expand returns the files in a folder and below it, or those that a pattern matches, or else the path itself.
// Reading that says what is wrong with it.
func expand(path string) []string {
	paths, _ := filepath.Glob(path)
	if _, err := os.Stat(path); err == nil {
		paths = nil
		entries, _ := os.ReadDir(path)
		for _, e := range entries {
			if !strings.HasPrefix(e.Name(), ".") {
				paths = append(paths, expand(filepath.Join(path, e.Name()))...)
			}
		}
	}
	if len(paths) == 0 {
		return []string{path}
	}
	return paths
}

func (r *run) readGenotypes(ctx context.Context, paths []string) ([]*genome.Genotypes, error) {
	var files []*genome.Genotypes
	for _, given := range paths {
		for _, path := range expand(given) {
			g, hash, err := readGenotypes(ctx, path)
			if err != nil {
				return nil, err
			}
			files, r.sources = append(files, g), append(r.sources, source{path, g.Format.String(), hash, g.Format.String()})
		}
	}
	return files, nil
}

// readInputs reads the small files first, so that a mistake in one shows at once.
func (r *run) readInputs(ctx context.Context, f *studyFlags) (in genome.Inputs, err error) {
	in = genome.Inputs{Strain: f.strain, Only: f.only, Workers: r.workers}
	for _, t := range []struct {
		path, about string
		table       **genome.Table
	}{{f.traits, "traits", &in.Traits}, {f.sd, "standard deviations", &in.SD}, {f.clinical, "clinical labels", &in.Clinical}, {f.lineages, "lineages", &in.Lineages}} {
		if t.path == "" {
			continue
		}
		var hash string
		if *t.table, hash, err = readTable(ctx, t.path); err != nil {
			return in, err
		}
		r.sources = append(r.sources, source{t.path, "table", hash, t.about})
	}
	if f.tree != "" {
		var hash string
		if in.Tree, hash, err = readTree(ctx, f.tree); err != nil {
			return in, err
		}
		r.sources = append(r.sources, source{f.tree, "Newick", hash, "a tree with " + text.Count(len(in.Tree.Tips), "tip")})
	}
	if in.Known, err = r.readGenotypes(ctx, f.known); err == nil {
		in.Features, err = r.readGenotypes(ctx, f.features)
	}
	return in, err
}

// addStudy reports how the strains were matched and grouped.
func (r *run) addStudy(s *genome.Study) {
	r.notes.Add(s.Notes...)
	r.summarise("Matched %s. Of their features, %s vary, in %s. They form %s, by %s.", text.Count(len(s.Strains), "strain"),
		text.List(slice.Map(s.Sets, func(set *genome.FeatureSet) string {
			return fmt.Sprint(len(set.Features), " in ", filepath.Base(set.Name))
		})),
		text.Count(s.Patterns(), "pattern"), text.Count(s.LineageCount(), "lineage"), filepath.Base(s.LineageSource))
	r.record.Genome = &genomeRecord{Strains: len(s.Strains), Patterns: s.Patterns(), Lineages: s.LineageCount()}
	r.add("strains.csv", func(w io.Writer) error { return writeStrains(w, s) })
	if len(s.Unmatched) > 0 {
		r.add("unmatched.csv", func(w io.Writer) error { return writeUnmatched(w, s) })
	}
}
