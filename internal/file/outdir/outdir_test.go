package outdir

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedOrStoppedRunLeavesEarlierResults(t *testing.T) {
	dir := t.TempDir()
	kept := filepath.Join(dir, "a.csv")
	if err := Write(t.Context(), dir, []File{holding("old")}, nil); err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	replacement := holding("new")
	for name, err := range map[string]error{
		"a later file fails": Write(t.Context(), dir, []File{replacement, {"b.csv", func(io.Writer) error { return errors.New("disk full") }}}, nil),
		"Ctrl-C":             Write(stopped, dir, []File{replacement}, nil),
		"it is an input":     Write(t.Context(), dir, []File{replacement}, []string{filepath.Join(dir, ".", "a.csv")}),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	content, _ := os.ReadFile(kept)
	if entries, _ := os.ReadDir(dir); string(content) != "old" || len(entries) != 1 {
		t.Errorf("a.csv holds %q, among %v", content, entries)
	}
}

func holding(content string) File {
	return File{"a.csv", func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}
