package report

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/slice"
)

// CheckFolder reports whether a path could not be a folder of results. Call it before a long analysis.
func CheckFolder(folder string) error { return resultsFolder(folder).Check() }

func resultsFolder(path string) outdir.Folder { return outdir.Folder{Path: path, ChosenBy: option.Out} }

// Save writes files into a folder, which it makes if need be. Nothing there changes unless all can be written.
func Save(ctx context.Context, folder string, files ...analysis.File) error {
	return save(ctx, folder, files, nil)
}

// save refuses to replace any of the inputs, which are paths.
func save(ctx context.Context, folder string, files []analysis.File, inputs []string) error {
	outputs := slice.Map(files, func(file analysis.File) outdir.File { return outdir.File(file) })
	return resultsFolder(folder).Write(ctx, outputs, inputs)
}

// staleFiles lists what the folder's last run wrote, and a run with the given outputs will not replace.
func staleFiles(folder string, outputs []string) []string {
	content, err := os.ReadFile(filepath.Join(folder, RecordName))
	if err != nil {
		return nil
	}
	var last struct {
		Outputs []string `json:"outputs"`
	}
	if json.Unmarshal(content, &last) != nil {
		return nil
	}
	var stale []string
	for _, name := range last.Outputs {
		_, err := os.Stat(filepath.Join(folder, name))
		if err == nil && !slices.Contains(outputs, name) {
			stale = append(stale, name)
		}
	}
	return stale
}
