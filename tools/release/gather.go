package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// ownFiles has the source of each of the repository's files in an archive, by its name there.
var ownFiles = map[string]string{
	"README.md":          "README.md",
	"CHANGELOG.md":       "CHANGELOG.md",
	"LICENSE":            "LICENSE",
	"workflow/Snakefile": "workflow/Snakefile",
}

// completionFiles has the name that each shell expects.
var completionFiles = map[string]string{
	"bash":       "auxo.bash",
	"zsh":        "_auxo",
	"fish":       "auxo.fish",
	"powershell": "auxo.ps1",
}

// gather puts in a folder all that every archive has.
func gather(folder string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	sources, err := moduleLicences()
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

// moduleLicences returns the licence files of the modules that the program uses, by their names in an archive.
func moduleLicences() (map[string]string, error) {
	const pathAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	listed, err := goTool(nil, "list", "-deps", "-f", pathAndFolder, program)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{}
	for line := range strings.Lines(listed) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		patterns := []string{"LICEN[CS]*", "COPYIN*"}
		if strings.Contains(module, "bitmapfont") { // its glyphs' licences are in its README
			patterns = append(patterns, "README.md")
		}
		for _, pattern := range patterns {
			licences, _ := filepath.Glob(filepath.Join(folder, pattern)) // the patterns are sound
			for _, licence := range licences {
				sources[filepath.Join("licenses", module, filepath.Base(licence))] = licence
			}
		}
	}
	return sources, nil
}
