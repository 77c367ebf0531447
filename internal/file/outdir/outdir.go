// Package outdir writes a run's files into a folder, and loses nothing that is there.
//
// A hidden Ledger in the folder lists what Auxo wrote, with checksums. Only a file that still matches it is ever
// replaced or removed, and the folder changes from one run to the next whole or not at all.
package outdir

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
)

// folderMode leaves it to the user's umask to say who may read the results.
const folderMode = 0o777

// File is an output: a name with forward slashes, and the function that writes its content.
type File struct {
	Name  string
	Write func(io.Writer) error
	// Lasting marks what later commands read, such as a model. Only the command that wrote it may discard it.
	Lasting bool
}

// Input is a file that a run read.
type Input struct {
	Path   string
	SHA256 string
}

// Run is what one command writes.
type Run struct {
	// Command tells a repeat of an earlier run from another kind of analysis.
	// A run without one only adds its files, and removes none.
	Command string
	// Inputs starts with the measurements that the run is about. A simulation may have none.
	Inputs []Input
	Files  []File
	// Optional names the files that the command writes only with some options.
	// Those of an earlier run are stale, whichever command wrote them.
	Optional []string
}

// Folder is where files go, and the option with which a user can choose another place.
type Folder struct {
	Path     string
	ChosenBy option.Option
	// Reconstruct may be nil. Otherwise it says what Auxo wrote in a folder that has no ledger.
	Reconstruct func() Ledger

	// rename stands in for os.Rename in the tests of a file that cannot be moved.
	rename func(from, to string) error
}

// Write saves a run's files, removes the stale files of earlier runs, and brings the ledger up to date.
// If it fails, the folder is as it was.
func (d Folder) Write(ctx context.Context, run Run) error {
	stage, err := d.newStage()
	if err != nil {
		return err
	}
	defer stage.discard()
	if err := stage.add(ctx, run.Files...); err != nil {
		return err
	}

	// The plan is made last, since a user or another run may have changed the folder in the meantime.
	unlock, err := d.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	plan, err := d.plan(run, stage)
	if err != nil {
		return err
	}
	if err := stage.add(ctx, plan.ledgerAfter(stage.checksums).file()); err != nil {
		return err
	}
	return d.swap(plan, stage)
}

// Put saves one file whole, in place of any with its name, and keeps no ledger.
// The caller must know that the name is free, or that the folder is Auxo's alone.
func (d Folder) Put(ctx context.Context, file File) error {
	stage, err := d.newStage()
	if err != nil {
		return err
	}
	defer stage.discard()
	if err := stage.add(ctx, file); err != nil {
		return err
	}
	if err := os.Rename(stage.newPath(file.Name), d.pathOf(file.Name)); err != nil {
		return d.unwritable(d.pathOf(file.Name), err)
	}
	return nil
}

func (d Folder) pathOf(name string) string { return filepath.Join(d.Path, filepath.FromSlash(name)) }

func (d Folder) unwritable(path string, err error) error {
	return curve.Errorf(code.Unwritable,
		"cannot write %s (%w); close any program that has it open, free some space, or choose another folder with %v",
		path, systemReason(err), d.ChosenBy)
}

// systemReason leaves out the paths that the system adds to an error, since those of hidden files would only confuse.
func systemReason(err error) error {
	switch withPaths := err.(type) { //nolint:errorlint // an error that has been wrapped has words worth keeping
	case *os.PathError:
		return withPaths.Err
	case *os.LinkError:
		return withPaths.Err
	default:
		return err
	}
}
