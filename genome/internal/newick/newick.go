// Package newick reads a phylogeny from a file.
package newick

import (
	"bytes"
	"io"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
)

// Read returns the one tree in a file, gzipped or not, and the distinct names of its tips.
// If the file does not start as a tree does, the error wraps tree.ErrNotNewick.
func Read(name string, r io.Reader) (nodes tree.Tree, tips []string, err error) {
	s, err := table.NewStream(name, r)
	if err != nil {
		return nil, nil, err
	}
	var content []byte
	for line := s.Next(); line != nil && worthReadingOn(content); line = s.Next() {
		content = append(content, line...)
	}
	if s.Err() != nil {
		return nil, nil, s.Err()
	}
	nodes, tips, err = tree.Parse(string(content))
	if err != nil {
		return nil, nil, curve.Wrapf("%s: %w", name, err)
	}
	if repeated := strainname.Repeats(tips); len(repeated) > 0 {
		return nil, nil, curve.Errorf(code.RepeatedStrain,
			"%s: more than one tip is named %s; keep one of each", name, curve.IDs(repeated))
	}
	return nodes, tips, nil
}

// worthReadingOn reports whether what has been read is within the limit, and starts with a clade or a comment.
func worthReadingOn(content []byte) bool {
	if content == nil {
		return true
	}
	return len(content) <= table.MaxBytes && bytes.ContainsAny(bytes.TrimSpace(content)[:1], "([")
}
