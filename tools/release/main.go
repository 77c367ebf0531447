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
	"strings"
)

const program = "./cmd/auxo"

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
	version, err := runAuxo("--version")
	if err != nil {
		return err
	}
	version = strings.TrimSpace(strings.TrimPrefix(version, "auxo version"))

	stage, err := os.MkdirTemp("", "auxo-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }() // it holds only copies
	common := filepath.Join(stage, "common")
	if err := gather(common, systems); err != nil {
		return err
	}

	var sums bytes.Buffer
	for _, system := range systems {
		name, archive, err := buildArchive(common, version, system)
		if err != nil {
			return err
		}
		if err := save(filepath.Join("dist", name), archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		log.Println("wrote", filepath.Join("dist", name))
	}
	return save(filepath.Join("dist", "SHA256SUMS"), sums.Bytes())
}

// buildArchive packs the common files with the program and the launcher for one system.
func buildArchive(common, version, system string) (name string, content []byte, err error) {
	goos, arch, _ := strings.Cut(system, "/")
	stage := filepath.Join(filepath.Dir(common), goos+"_"+arch)
	folder := filepath.Join(stage, "auxo")
	binary := filepath.Join(folder, "auxo")
	extension := ".tar.gz"
	pack := packTar
	if goos == "windows" {
		binary += ".exe"
		extension = ".zip"
		pack = packZip
	}

	if err := os.CopyFS(folder, os.DirFS(common)); err != nil {
		return "", nil, err
	}
	build := []string{"build", "-buildvcs=true", "-trimpath", "-ldflags=-s -w", "-o", binary, program}
	if _, err := goTool(environmentOf(system), build...); err != nil {
		return "", nil, err
	}
	if err := addLauncher(folder, goos); err != nil {
		return "", nil, err
	}
	var archive bytes.Buffer
	if err := pack(&archive, os.DirFS(stage)); err != nil {
		return "", nil, err
	}
	return fmt.Sprintf("auxo_%s_%s_%s%s", version, goos, arch, extension), archive.Bytes(), nil
}

// environmentOf returns the variables with which go builds for a system such as linux/amd64.
func environmentOf(system string) []string {
	goos, arch, _ := strings.Cut(system, "/")
	return []string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + arch}
}

// goTool runs go with some more environment variables, and returns what it printed.
func goTool(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), env...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	return string(printed), err
}

func runAuxo(args ...string) (string, error) {
	return goTool(nil, append([]string{"run", "-buildvcs=true", program}, args...)...)
}

// save writes a file, and makes its folder.
func save(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o666)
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
