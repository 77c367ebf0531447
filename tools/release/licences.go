package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// licenceName matches the name of a file that a licence asks us to pass on, or of a folder of such files.
var licenceName = regexp.MustCompile(`(?i)licen[cs]e|^(copying|notice|patents|authors)`)

// licences returns the source of each licence that binds the program on any of some systems, by its name in an archive.
func licences(systems []string) (map[string]string, error) {
	root, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	sources := map[string]string{"licenses/go/LICENSE": filepath.Join(strings.TrimSpace(root), "LICENSE")}
	modules, err := modulesOf(systems)
	if err != nil {
		return nil, err
	}
	for module, folder := range modules {
		names, err := licenceFiles(module, os.DirFS(folder))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			sources[path.Join("licenses", module, name)] = filepath.Join(folder, name)
		}
	}
	return sources, nil
}

// modulesOf returns the folder of each module that the program uses on any of some systems.
func modulesOf(systems []string) (map[string]string, error) {
	const pathAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules := map[string]string{}
	for _, system := range systems {
		listed, err := goTool(environmentOf(system), "list", "-deps", "-f", pathAndFolder, program)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(listed) {
			if module, folder, found := strings.Cut(strings.TrimSpace(line), " "); found {
				modules[module] = folder
			}
		}
	}
	return modules, nil
}

// licenceFiles finds a module's licences at any depth, and refuses a module that has none.
func licenceFiles(module string, files fs.FS) ([]string, error) {
	var names []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		isNamed := slices.ContainsFunc(strings.Split(name, "/"), licenceName.MatchString)
		if !entry.IsDir() && isNamed && path.Ext(name) != ".go" {
			names = append(names, name)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s has no licence file; find its terms before a release", module)
	}
	if strings.Contains(module, "bitmapfont") { // its glyphs' licences are in its README
		names = append(names, "README.md")
	}
	return names, err
}
