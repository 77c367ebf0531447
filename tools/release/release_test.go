package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func TestTheLicencesAreThoseOfEverySystemAndEveryDepth(t *testing.T) {
	t.Chdir("../..")
	sources, err := licences([]string{"linux/amd64", "windows/amd64"})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"go/LICENSE",
		"github.com/golang/freetype/licenses/ftl.txt",
		"github.com/inconshreveable/mousetrap/LICENSE",
		"gonum.org/v1/gonum/THIRD_PARTY_LICENSES/Cephes-LICENSE",
	} {
		if _, err := os.Stat(sources["licenses/"+name]); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestALauncherStartsTheAppFromAnyFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the launchers are shell scripts")
	}
	for goos, launcher := range map[string]string{"linux": "start-auxo.sh", "darwin": "Auxo.app/Contents/MacOS/start"} {
		folder := filepath.Join(t.TempDir(), "my programs")
		heard := filepath.Join(t.TempDir(), "arguments")
		standIn := "#!/bin/sh\necho \"$@\" > '" + heard + "'\n"
		if err := saveProgram(filepath.Join(folder, "auxo"), []byte(standIn)); err != nil {
			t.Fatal(err)
		}
		if err := addLauncher(folder, goos); err != nil {
			t.Fatal(err)
		}
		if err := exec.CommandContext(t.Context(), filepath.Join(folder, launcher)).Run(); err != nil {
			t.Fatal(err)
		}
		if got := awaitContent(heard); got != "app\n" {
			t.Errorf("on %s, the program got %q", goos, got)
		}
	}
}

// awaitContent gives a program in the background some seconds to write a file.
func awaitContent(path string) string {
	for range 500 {
		if content, _ := os.ReadFile(path); len(content) > 0 {
			return string(content)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return ""
}
