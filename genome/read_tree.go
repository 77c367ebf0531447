package genome

import (
	"bytes"
	"fmt"
	"io"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/text"
)

// Tree is a phylogeny.
type Tree struct {
	File string
	// Tips has the names.
	Tips  []string
	nodes tree.Tree
}

// ErrNotTree is in the error for a file that does not start as a tree does.
var ErrNotTree = tree.ErrNotNewick

// ReadTree reads one tree in Newick.
func ReadTree(name string, r io.Reader) (*Tree, error) {
	s, err := table.NewStream(name, r)
	if err != nil {
		return nil, err
	}
	var newick []byte
	for line := s.Next(); line != nil && len(newick) <= table.MaxBytes && (newick == nil || bytes.ContainsAny(bytes.TrimSpace(newick)[:1], "([")); line = s.Next() {
		newick = append(newick, line...)
	}
	if s.Err() != nil {
		return nil, s.Err()
	}
	t := &Tree{File: name}
	if t.nodes, t.Tips, err = tree.Parse(string(newick)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if twice := repeats(t.Tips); len(twice) > 0 {
		return nil, fmt.Errorf("%s: more than one tip is named %s; keep one of each", name, text.List(twice))
	}
	return t, nil
}

// Write writes the tree in Newick.
func (t *Tree) Write(w io.Writer) error { return t.nodes.Write(w, t.Tips) }
