package main

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/cli"
	"github.com/auxo-bio/auxo/report"
)

// demoReports is the number of analyses that the demo runs.
const demoReports = 25

// runDemo runs a bare `auxo demo` for the first test that asks, since it is slow. No test may change its files.
var runDemo = sync.OnceValues(func() (results, error) {
	got, err := runIn(context.Background(), sharedFolder, "demo")
	return results{outcome: got, folder: filepath.Join(sharedFolder, "auxo-demo")}, err
})

// sharedDemo returns the results of runDemo.
func sharedDemo(t *testing.T) results {
	t.Helper()
	demo, err := runDemo()
	if err != nil {
		t.Fatal(err)
	}
	return demo
}

// saveDemoPlates writes the plates and layouts of the demo with the given seed, and analyses none.
func saveDemoPlates(ctx context.Context, folder string, seed uint64) error {
	return report.Save(ctx, folder, analysis.DemoFiles(seed)...)
}

// stopOnWrite is an output that interrupts the command which prints to it.
type stopOnWrite context.CancelFunc

func (stop stopOnWrite) Write(text []byte) (int, error) {
	stop()
	return len(text), nil
}

// The demo is stopped as it names its first analysis, when it has written its plates.
func TestTheDemoTakesASeedAndAFolderAndCanBeStopped(t *testing.T) {
	t.Parallel()
	got, want := t.TempDir(), t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	status := cli.Run(ctx, []string{"demo", "--seed", "2", "-o", got}, stopOnWrite(stop), io.Discard)
	if status != statusInterrupted {
		t.Errorf("status %d, want %d", status, statusInterrupted)
	}

	if err := saveDemoPlates(t.Context(), want, 2); err != nil {
		t.Fatal(err)
	}
	if readText(t, filepath.Join(got, "demo_plate.csv")) != readText(t, filepath.Join(want, "demo_plate.csv")) {
		t.Error("the plate is not that of the seed")
	}
}

func TestTheDemosIndexLinksToEveryReport(t *testing.T) {
	t.Parallel()
	index := readText(t, sharedDemo(t).path("index.html"))
	if strings.Count(index, "report.html") != demoReports {
		t.Errorf("got %s", index)
	}
}
