// Package outdir writes a run's files together, so that a run that fails or is stopped leaves an
// earlier run's results as they were.
package outdir

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
)

const (
	// folderMode leaves it to the user's umask to say who may read the results.
	folderMode = 0o777
	// bufferBytes is large enough that a big table takes few system calls.
	bufferBytes = 64 << 10
)

// File is an output: a name with forward slashes, and the function that writes its content.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Folder is where files go, and the option with which a user can choose another place.
type Folder struct {
	Path     string
	ChosenBy option.Option
}

// Check returns an error if the path could not be a folder for results, so that a run can fail before its work.
func (d Folder) Check() error {
	info, err := os.Stat(d.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return d.unwritable(d.Path, err)
	case !info.IsDir():
		return curve.Errorf(code.WouldOverwrite,
			"%s is a file, and %v needs a folder; choose another name", d.Path, d.ChosenBy)
	}
	return nil
}

// Write makes every file in a hidden folder, and only then moves them into this one, in order. It refuses
// to replace any of the inputs.
func (d Folder) Write(ctx context.Context, files []File, inputs []string) error {
	for _, f := range files {
		if err := d.checkTarget(filepath.Join(d.Path, f.Name), inputs); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(d.Path, folderMode); err != nil {
		return d.unwritable(d.Path, err)
	}
	staging, err := os.MkdirTemp(d.Path, ".unfinished-")
	if err != nil {
		return d.unwritable(d.Path, err)
	}
	defer func() { _ = os.RemoveAll(staging) }() // nothing in it is a result
	stagedPath := func(i int) string { return filepath.Join(staging, strconv.Itoa(i)) }

	for i, f := range files {
		target := filepath.Join(d.Path, f.Name)
		writeErr := writeFile(ctx, stagedPath(i), f)
		folderErr := os.MkdirAll(filepath.Dir(target), folderMode)
		if err := cmp.Or(writeErr, folderErr); err != nil {
			return d.unwritable(target, err)
		}
	}
	for i, f := range files {
		target := filepath.Join(d.Path, f.Name)
		if err := os.Rename(stagedPath(i), target); err != nil {
			return d.unwritable(target, err)
		}
	}
	return nil
}

// checkTarget returns an error if a result at path would replace a folder or one of the inputs.
func (d Folder) checkTarget(path string, inputs []string) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // there is nothing to replace
	}
	if target.IsDir() {
		return curve.Errorf(code.WouldOverwrite,
			"%s is a folder, where a result belongs; choose another folder with %v", path, d.ChosenBy)
	}
	for _, input := range inputs {
		source, err := os.Stat(input)
		if err == nil && os.SameFile(source, target) {
			return curve.Errorf(code.WouldOverwrite,
				"%s is an input, and a result would replace it; choose another folder with %v", input, d.ChosenBy)
		}
	}
	return nil
}

func (d Folder) unwritable(path string, err error) error {
	return curve.Errorf(code.Unwritable,
		"cannot write %s (%w); close any program that has it open, free some space, or choose another folder with %v",
		path, err, d.ChosenBy)
}

// writeFile writes a file through to the disk, and closes it whatever fails.
func writeFile(ctx context.Context, path string, f File) error {
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(Stoppable(ctx, out), bufferBytes)
	writeErr := f.Write(buffered)
	flushErr := buffered.Flush()
	syncErr := out.Sync()
	closeErr := out.Close()
	return cmp.Or(writeErr, flushErr, syncErr, closeErr)
}

// Stoppable returns a writer that fails once ctx has ended.
func Stoppable(ctx context.Context, w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return w.Write(p)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
