// Command release builds an archive of Auxo for each system, in dist. Run it from the repository's root.
// Arguments such as linux/amd64 choose some of the systems.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	systems := os.Args[1:]
	if len(systems) == 0 {
		systems = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	}
	if err := release(systems); err != nil {
		log.Fatal(err)
	}
}

func release(systems []string) error {
	stage, err := os.MkdirTemp("", "auxo-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }() // it holds only copies
	folder := filepath.Join(stage, "auxo")
	version, err := gather(folder)
	if err = cmp.Or(err, os.MkdirAll("dist", 0o777)); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, system := range systems {
		goos, arch, _ := strings.Cut(system, "/")
		binary, name, pack := filepath.Join(folder, "auxo"), fmt.Sprintf("auxo_%s_%s_%s", version, goos, arch), packTar
		if goos == "windows" {
			binary, name, pack = binary+".exe", name+".zip", packZip
		} else {
			name += ".tar.gz"
		}
		var archive bytes.Buffer
		_, err := goTool([]string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + arch}, "build", "-buildvcs=true", "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/auxo")
		if err = cmp.Or(err, pack(&archive, os.DirFS(stage)), os.Remove(binary)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join("dist", name), archive.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		log.Println("wrote", filepath.Join("dist", name))
	}
	return os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums.Bytes(), 0o666)
}

// gather puts in a folder all that every archive has, and returns the version.
func gather(folder string) (string, error) {
	files := map[string]string{"README.md": "README.md", "CHANGELOG.md": "CHANGELOG.md", "LICENSE": "LICENSE", "workflow/Snakefile": "workflow/Snakefile", "licenses/uplot/LICENSE": "report/assets/uplot/LICENSE"}
	modules, err := goTool(nil, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/auxo")
	for _, line := range slices.Compact(strings.Split(strings.TrimSpace(modules), "\n")) {
		module, dir, _ := strings.Cut(line, " ")
		licences, _ := filepath.Glob(filepath.Join(dir, "[LC][IO][CP][EY][NI][CSN]*")) // the pattern is sound
		for _, licence := range licences {
			files[filepath.Join("licenses", module, filepath.Base(licence))] = licence
		}
	}
	err = cmp.Or(err, os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")))
	put := func(name, content string, failed error) {
		path := filepath.Join(folder, name)
		err = cmp.Or(err, failed, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
	}
	for name, source := range files {
		content, failed := os.ReadFile(source)
		put(name, string(content), failed)
	}
	auxo := func(args ...string) (string, error) {
		return goTool(nil, append([]string{"run", "-buildvcs=true", "./cmd/auxo"}, args...)...)
	}
	for shell, name := range map[string]string{"bash": "auxo.bash", "zsh": "_auxo", "fish": "auxo.fish", "powershell": "auxo.ps1"} {
		script, failed := auxo("completion", shell)
		put(filepath.Join("completions", name), script, failed)
	}
	version, failed := auxo("--version")
	return strings.TrimSpace(strings.TrimPrefix(version, "auxo version")), cmp.Or(err, failed)
}

func goTool(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	return string(out), err
}

func packTar(w io.Writer, files fs.FS) error {
	packed := gzip.NewWriter(w)
	archive := tar.NewWriter(packed)
	return cmp.Or(archive.AddFS(files), archive.Close(), packed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return cmp.Or(archive.AddFS(files), archive.Close())
}
