package tree

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// lengthDigits is the number of significant digits in a written branch length, which is more than any is known to.
const lengthDigits = 9

// Write writes the tree in Newick, with the given name for each strain.
func (t Tree) Write(w io.Writer, names []string) error {
	out := bufio.NewWriter(w)
	put := func(s string) { _, _ = out.WriteString(s) } // Flush reports any error
	for at, node := range t {
		nextParent := none
		if at+1 < len(t) {
			nextParent = t[at+1].Parent
		}
		if nextParent == at {
			put("(")
			continue
		}
		if node.Strain >= 0 {
			put(quoted(names[node.Strain]))
		}
		// A tip closes every fork up to the one that the next node hangs from.
		for ; node.Parent >= 0; node = t[node.Parent] {
			put(":" + strconv.FormatFloat(node.Length, 'g', lengthDigits, 64))
			if node.Parent == nextParent {
				put(",")
				break
			}
			put(")")
		}
	}
	put(";\n")
	return out.Flush()
}

// quoted returns a name as Newick must have it. It leaves underscores bare, as the programs that read trees
// expect in practice.
func quoted(name string) string {
	if strings.ContainsAny(name, " \t\r\n()[]':;,\"") {
		return "'" + strings.ReplaceAll(name, "'", "''") + "'"
	}
	return name
}
