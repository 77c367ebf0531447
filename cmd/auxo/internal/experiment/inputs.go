package experiment

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/internal/file/outdir"
)

// MaxInputBytes is the size of the largest file that can be added.
const MaxInputBytes = 1 << 30

// ErrTooLarge is wrapped by the error for a file or an archive that is past its limit.
var ErrTooLarge = errors.New("is too large")

// AddInput copies a file into the experiment, and returns its path there. It replaces no other. A file that is there
// already, with the same name and content, is kept as it is.
func (f Folder) AddInput(ctx context.Context, name string, content io.Reader) (string, error) {
	if err := os.MkdirAll(f.PathOf(InputsFolder), 0o777); err != nil {
		return "", err
	}
	// The copy is hidden until it is whole.
	incoming := ".incoming-" + rand.Text()
	err := f.put(ctx, analysis.File{Name: incoming, Write: func(w io.Writer) error {
		copied, err := io.Copy(w, io.LimitReader(content, MaxInputBytes+1))
		if copied > MaxInputBytes {
			return InputTooLarge(name)
		}
		return err
	}})
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(f.PathOf(incoming)) }() // it is gone if it was moved

	var added string
	err = f.whileLocked(ctx, func() (err error) {
		added, err = f.moveToInputs(incoming, safeName(name))
		return err
	})
	return added, err
}

// InputTooLarge returns the error for a file of more than MaxInputBytes.
func InputTooLarge(name string) error {
	return fmt.Errorf("%s %w: the limit is %d GiB; compress it with gzip, or use the command line",
		name, ErrTooLarge, MaxInputBytes>>30)
}

// moveToInputs gives no two files one stem, since a plate goes by that.
func (f Folder) moveToInputs(incoming, name string) (string, error) {
	checksum, err := outdir.Checksum(f.PathOf(incoming))
	if err != nil {
		return "", err
	}
	taken := f.List(InputsFolder)
	for attempt := 1; ; attempt++ {
		numbered := numberedName(name, attempt)
		candidate := path.Join(InputsFolder, numbered)
		if existing, err := outdir.Checksum(f.PathOf(candidate)); err == nil && existing == checksum {
			return candidate, nil
		}
		hasStem := func(other string) bool { return strings.EqualFold(stemOf(other), stemOf(numbered)) }
		if _, absence := os.Lstat(f.PathOf(candidate)); absence != nil && !slices.ContainsFunc(taken, hasStem) {
			return candidate, os.Rename(f.PathOf(incoming), f.PathOf(candidate))
		}
	}
}

// KeepLayout copies the layout into the inputs, so that it outlasts the next SaveLayout.
func (f Folder) KeepLayout(ctx context.Context) error {
	content, err := f.ReadFile(LayoutName)
	if err != nil {
		return err
	}
	_, err = f.AddInput(ctx, "earlier "+LayoutName, bytes.NewReader(content))
	return err
}
