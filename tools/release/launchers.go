package main

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// launchers has a folder for each system on which the program itself cannot be double-clicked.
//
//go:embed launchers
var launchers embed.FS

// bundledProgram is where Auxo.app has its own copy of the program, so that it can be moved alone.
const bundledProgram = "Auxo.app/Contents/Resources/auxo"

// addLauncher adds what a user of a system double-clicks, to a folder that has the program.
func addLauncher(folder, goos string) error {
	if goos == "windows" {
		return nil
	}
	files, _ := fs.Sub(launchers, "launchers/"+goos) // the name is valid
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if strings.HasPrefix(string(content), "#!") {
			return saveProgram(filepath.Join(folder, name), content)
		}
		return save(filepath.Join(folder, name), content)
	})
	if err != nil || goos != "darwin" {
		return err
	}
	binary, err := os.ReadFile(filepath.Join(folder, "auxo"))
	if err != nil {
		return err
	}
	return saveProgram(filepath.Join(folder, bundledProgram), binary)
}

func saveProgram(path string, content []byte) error {
	if err := save(path, content); err != nil {
		return err
	}
	return os.Chmod(path, 0o755)
}
