package outdir

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

const (
	// stagePrefix starts a stage's name. It tells a user what a killed run left behind.
	stagePrefix = ".unfinished-"
	// bufferBytes is large enough that a big table takes few system calls.
	bufferBytes = 64 << 10
)

// stage is a hidden folder in which new files are made, and old ones wait until all the new are in place.
type stage struct {
	folder Folder
	path   string
	// made has the folders that were made to hold the stage, the deepest first.
	made []string
	// checksums has the SHA-256 of each new file, by its name.
	checksums map[string]string
	// holdsResults is set if earlier results could not be moved back, so that the stage must not be removed.
	holdsResults bool
}

func (d Folder) newStage() (*stage, error) {
	s := &stage{folder: d, made: missingFolders(d.Path), checksums: map[string]string{}}
	err := os.MkdirAll(d.Path, folderMode)
	if err == nil {
		s.path, err = os.MkdirTemp(d.Path, stagePrefix)
	}
	if err != nil {
		s.discard()
		return nil, d.closedToWriting(err)
	}
	return s, nil
}

// discard removes the stage, and the folders that were made for it unless they hold something.
func (s *stage) discard() {
	if !s.holdsResults {
		_ = os.RemoveAll(s.path) // nothing in it is a result
	}
	for _, folder := range s.made {
		_ = os.Remove(folder) // it fails for a folder that is not empty
	}
}

// newPath returns where a new file waits. The name's slashes are escaped, so that the stage needs no folders.
func (s *stage) newPath(name string) string {
	return filepath.Join(s.path, "new-"+url.PathEscape(name))
}

// oldPath returns where a file of an earlier run waits.
func (s *stage) oldPath(name string) string {
	return filepath.Join(s.path, "old-"+url.PathEscape(name))
}

// add writes some files through to the disk, in order, and closes them whatever fails. It starts on each while the
// disk takes those before it.
func (s *stage) add(ctx context.Context, files ...File) error {
	const mostOpen = 16 // well within any system's limit
	var syncing errgroup.Group
	syncing.SetLimit(mostOpen)
	for _, file := range files {
		out, err := s.create(ctx, file)
		if err != nil {
			_ = syncing.Wait() // this error is the first to tell
			return s.folder.unwritable(s.folder.pathOf(file.Name), err)
		}
		syncing.Go(func() error {
			if err := cmp.Or(out.Sync(), out.Close()); err != nil {
				return s.folder.unwritable(s.folder.pathOf(file.Name), err)
			}
			return nil
		})
	}
	return syncing.Wait()
}

// create writes a file and keeps its checksum. It leaves the file open, unless it fails.
func (s *stage) create(ctx context.Context, file File) (*os.File, error) {
	out, err := os.Create(s.newPath(file.Name))
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	buffered := bufio.NewWriterSize(Stoppable(ctx, io.MultiWriter(out, digest)), bufferBytes)
	if err := cmp.Or(file.Write(buffered), buffered.Flush()); err != nil {
		_ = out.Close() // the write's error says more
		return nil, err
	}
	s.checksums[file.Name] = hex.EncodeToString(digest.Sum(nil))
	return out, nil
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
