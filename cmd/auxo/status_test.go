package main

import (
	"context"
	"os"
	"path/filepath"
	"testing"
)

func TestExitStatus(t *testing.T) {
	t.Parallel()
	good := tempFile(t, "a.csv", "time_h,A1\n0,1\n1,2\n2,3\n3,4\n")
	out := filepath.Join(t.TempDir(), "out")
	expect := func(ctx context.Context, want int, lines [][]string) {
		t.Helper()
		for _, args := range lines {
			if got := run(ctx, args...); got.status != want {
				t.Errorf("auxo %v: status %d, want %d: %s", args, got.status, want, got.stderr)
			}
		}
	}

	expect(t.Context(), statusDone, [][]string{
		{"--help"},
		{"--version"},
		{"inspect", good},
	})
	expect(t.Context(), statusBadData, [][]string{
		{"inspect", good + ".gone"},
		{"cluster", good, "-o", out},
		{"embed", good, "-o", out},
		{"predict", good, good, "-o", out},
		{"traits", good, "-o", good},
		{"traits", good, "-o", out, "--where", "x=1"},
	})
	expect(t.Context(), statusBadUsage, [][]string{
		{"frobnicate"},
		{"traits"},
		{"traits", good, "--nope"},
		{"traits", good, "--method", "spline"},
		{"traits", good, "--where", "x"},
		{"traits", good, "--background", "NaN"},
		{"cluster", good, "--alpha", "1.5"},
		{"cluster", good, "--k", "1"},
		{"cluster", good, "--interval", "10"},
		{"classify", good},
		{"embed", good, "--dim", "2,0"},
		{"embed", good, "--validate", "random", "--group", "x"},
		{"predict", good},
	})
	stopped, stop := context.WithCancel(t.Context())
	stop()
	expect(stopped, statusInterrupted, [][]string{{"traits", good, "-o", out}})

	if _, err := os.Stat(out); err == nil {
		t.Error("a run that failed left a folder")
	}
}
