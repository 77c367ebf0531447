package app

import (
	"os"
	"sync"
	"time"

	"github.com/auxo-bio/auxo/internal/file/outdir"
)

// checksums spares reading every input again at each click.
type checksums struct {
	mutex sync.Mutex
	known map[fileVersion]string
}

type fileVersion struct {
	path     string
	size     int64
	modified time.Time
}

// of returns a file's SHA-256, or nothing if it cannot be read.
func (c *checksums) of(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	version := fileVersion{path: path, size: info.Size(), modified: info.ModTime()}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.known == nil {
		c.known = map[fileVersion]string{}
	}
	if c.known[version] == "" {
		c.known[version], _ = outdir.Checksum(path) // without a checksum, the file counts as changed
	}
	return c.known[version]
}
