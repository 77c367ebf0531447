package outdir

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// holding returns a file called a.csv with the given content.
func holding(content string) File {
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
	return File{Name: "a.csv", Write: write}
}

func TestAFailedOrStoppedRunLeavesEarlierResults(t *testing.T) {
	dir := t.TempDir()
	kept := filepath.Join(dir, "a.csv")
	if err := (Folder{Path: dir}).Write(t.Context(), []File{holding("old")}, nil); err != nil {
		t.Fatal(err)
	}
	replacement := holding("new")

	failing := File{Name: "b.csv", Write: func(io.Writer) error { return errors.New("disk full") }}
	err := Folder{Path: dir}.Write(t.Context(), []File{replacement, failing}, nil)
	if err == nil || curve.AsError(err).Code != code.Unwritable {
		t.Errorf("a later file fails: got %v", err)
	}

	stopped, stop := context.WithCancel(t.Context())
	stop()
	err = Folder{Path: dir}.Write(stopped, []File{replacement}, nil)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Ctrl-C: got %v", err)
	}

	err = Folder{Path: dir}.Write(t.Context(), []File{replacement}, []string{kept})
	if err == nil || curve.AsError(err).Code != code.WouldOverwrite {
		t.Errorf("it is an input: got %v", err)
	}

	content, _ := os.ReadFile(kept)
	entries, _ := os.ReadDir(dir)
	if string(content) != "old" || len(entries) != 1 {
		t.Errorf("a.csv holds %q, among %v", content, entries)
	}
}
