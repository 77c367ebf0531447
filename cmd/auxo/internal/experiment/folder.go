package experiment

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/outdir"
)

// The system releases these locks when their process ends, so a kill leaves none held.
const (
	editLockName = ".edit.lock"
	runLockName  = ".run.lock"
)

// ErrChanged is the error for an edit of an experiment that has changed since it was read.
var ErrChanged = errors.New("the experiment was changed in another window or program, so this change was not saved")

// ErrRunning is the error for an analysis that would run beside another of the same experiment.
var ErrRunning = errors.New("another analysis of this experiment is running; wait for it to finish, or cancel it")

// Folder is an experiment on the disk. Any number of goroutines and processes may use it at once.
type Folder struct {
	Path string
}

// Revision stands for what the recipe and the layout hold at one moment.
type Revision string

// Snapshot is an experiment as it was when it was read.
type Snapshot struct {
	Recipe   Recipe
	Revision Revision
	// LayoutSHA256 is empty if there is no layout.
	LayoutSHA256 string
}

// Open returns a file of the experiment. It follows no link that leads out of the folder.
func (f Folder) Open(name string) (*os.File, error) {
	if err := CheckPath(name); err != nil {
		return nil, err
	}
	return os.OpenInRoot(f.Path, filepath.FromSlash(name))
}

// ReadFile returns the content of a file that Open takes.
func (f Folder) ReadFile(name string) ([]byte, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(file)
	return content, errors.Join(err, file.Close())
}

// Source returns a file of the experiment as the input of an analysis.
func (f Folder) Source(name string) analysis.Source {
	return analysis.Source{Name: name, Open: func() (io.ReadCloser, error) {
		file, err := f.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, curve.Errorf(code.NoSuchFile, "the experiment has no file %s; add it again, or choose another", name)
		}
		if err != nil {
			return nil, err
		}
		return file, nil
	}}
}

// PathOf returns where a file of the experiment is on the disk.
func (f Folder) PathOf(name string) string { return filepath.Join(f.Path, filepath.FromSlash(name)) }

// CheckNoLinks refuses a link at any of some paths, through which a write would leave the experiment.
func (f Folder) CheckNoLinks(names ...string) error {
	for _, name := range names {
		if info, err := os.Lstat(f.PathOf(name)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a link to another place; put the files themselves there", f.PathOf(name))
		}
	}
	return nil
}

// Read returns the experiment as it is now.
func (f Folder) Read() (Snapshot, error) {
	if err := f.CheckNoLinks(InputsFolder, ResultsFolder, editLockName, runLockName); err != nil {
		return Snapshot{}, err
	}
	content, err := f.ReadFile(RecipeName)
	if errors.Is(err, fs.ErrNotExist) {
		return Snapshot{}, fmt.Errorf("%s: there is no such file; check the experiment's folder", f.PathOf(RecipeName))
	}
	if err != nil {
		return Snapshot{}, err
	}
	var now Snapshot
	if now.Recipe, err = parseRecipe(f.PathOf(RecipeName), content); err != nil {
		return Snapshot{}, err
	}
	layout, err := f.ReadFile(LayoutName)
	if err == nil {
		now.LayoutSHA256 = fmt.Sprintf("%x", sha256.Sum256(layout))
	} else if !errors.Is(err, fs.ErrNotExist) {
		return Snapshot{}, err
	}
	now.Revision = Revision(fmt.Sprintf("%x", sha256.Sum256(append(content, now.LayoutSHA256...))))
	return now, nil
}

// SaveRecipe replaces the recipe, unless the experiment has changed since the given revision.
func (f Folder) SaveRecipe(ctx context.Context, since Revision, recipe Recipe) (Snapshot, error) {
	return f.edit(ctx, since, func() error { return f.putRecipe(ctx, recipe) })
}

func (f Folder) putRecipe(ctx context.Context, recipe Recipe) error {
	content, err := recipe.encode()
	if err != nil {
		return err
	}
	return f.put(ctx, analysis.File{Name: RecipeName, Write: func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}})
}

// SaveLayout replaces the layout, unless the experiment has changed since the given revision.
func (f Folder) SaveLayout(ctx context.Context, since Revision, layout analysis.File) (Snapshot, error) {
	return f.edit(ctx, since, func() error { return f.put(ctx, analysis.File{Name: LayoutName, Write: layout.Write}) })
}

// put saves one file whole, or not at all.
func (f Folder) put(ctx context.Context, file analysis.File) error {
	return outdir.Folder{Path: f.Path}.Put(ctx, outdir.File{Name: file.Name, Write: file.Write})
}

func (f Folder) edit(ctx context.Context, since Revision, change func() error) (Snapshot, error) {
	var after Snapshot
	err := f.whileLocked(ctx, func() error {
		before, err := f.Read()
		if err != nil {
			return err
		}
		if before.Revision != since {
			return ErrChanged
		}
		if err := change(); err != nil {
			return err
		}
		after, err = f.Read()
		return err
	})
	return after, err
}

// whileLocked does some work while no other goroutine or process edits the experiment.
func (f Folder) whileLocked(ctx context.Context, work func() error) error {
	const retryDelay = 10 * time.Millisecond
	lock := flock.New(f.PathOf(editLockName))
	if _, err := lock.TryLockContext(ctx, retryDelay); err != nil {
		return err
	}
	return errors.Join(work(), lock.Unlock())
}

// LockResults claims the folders of results for one analysis, until the function that it returns is called.
func (f Folder) LockResults() (release func(), err error) {
	lock := flock.New(f.PathOf(runLockName))
	isLocked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !isLocked {
		return nil, ErrRunning
	}
	return func() { _ = lock.Unlock() }, nil // the end of the process releases it in any case
}

// List returns the names of what one of the experiment's folders holds, bar hidden files.
func (f Folder) List(folder string) []string {
	entries, _ := os.ReadDir(f.PathOf(folder)) // a folder that is yet to be made holds nothing
	names := []string{}
	for _, entry := range entries {
		if !isHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}
