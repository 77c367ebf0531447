package main

import (
	"maps"
	"os"
	"path/filepath"
)

// ownFiles has the source of each of the repository's files in an archive, by its name there.
var ownFiles = map[string]string{
	"README.md":           "README.md",
	"CHANGELOG.md":        "CHANGELOG.md",
	"LICENSE":             "LICENSE",
	"examples/plate.csv":  "examples/plate.csv",
	"examples/layout.csv": "examples/layout.csv",
	"workflow/Snakefile":  "workflow/Snakefile",
}

// completionFiles has the name that each shell expects.
var completionFiles = map[string]string{
	"bash":       "auxo.bash",
	"zsh":        "_auxo",
	"fish":       "auxo.fish",
	"powershell": "auxo.ps1",
}

// gather puts in a folder all that the archive of each system has.
func gather(folder string, systems []string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	sources, err := licences(systems)
	if err != nil {
		return err
	}
	maps.Copy(sources, ownFiles)
	for name, source := range sources {
		content, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		if err := save(filepath.Join(folder, name), content); err != nil {
			return err
		}
	}

	for shell, name := range completionFiles {
		script, err := runAuxo("completion", shell)
		if err != nil {
			return err
		}
		if err := save(filepath.Join(folder, "completions", name), []byte(script)); err != nil {
			return err
		}
	}
	return nil
}
