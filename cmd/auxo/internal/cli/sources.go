package cli

import (
	"io"
	"os"
	"runtime/debug"
	"sync/atomic"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/internal/slice"
)

// largeInput is the size of all the files past which memory counts for more than the collector's time.
// By default the collector would let the heap grow to twice what is in use.
const largeInput = 8 << 20

// thriftyGCPercent keeps the heap within a tenth of what is in use.
const thriftyGCPercent = 10

// source returns the source at a path. An empty path is a flag that was not given.
func (a *invocation) source(path string) analysis.Source {
	if path == "" {
		return analysis.Source{}
	}
	return a.sources([]string{path})[0]
}

func (a *invocation) sources(paths []string) []analysis.Source {
	if a.open != nil {
		return slice.Map(paths, a.open)
	}
	return slice.Map(analysis.FromFiles(paths...), new(tally).watch)
}

func (a *invocation) experiment(paths []string, layout string) analysis.Experiment {
	return analysis.Experiment{Files: a.sources(paths), Layout: a.source(layout), Calibration: a.source(a.calibration)}
}

// tally adds up the sizes of the files that have been opened.
type tally struct{ bytes atomic.Int64 }

// watch makes the process save memory once the files opened are large. A library must not do that to its host.
func (t *tally) watch(file analysis.Source) analysis.Source {
	watched := file
	watched.Open = func() (io.ReadCloser, error) {
		if info, err := os.Stat(file.Name); err == nil && t.bytes.Add(info.Size()) > largeInput {
			debug.SetGCPercent(thriftyGCPercent)
		}
		return file.Open()
	}
	watched.Members = func() []analysis.Source { return slice.Map(file.Members(), t.watch) }
	return watched
}
