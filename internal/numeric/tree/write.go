package tree

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// Write writes the tree in Newick, with the given name for each strain.
func (t Tree) Write(w io.Writer, names []string) error {
	out := bufio.NewWriter(w)
	put := func(s string) { _, _ = out.WriteString(s) } // Flush reports any error
	for at, node := range t {
		next := -1
		if at+1 < len(t) {
			next = t[at+1].Parent
		}
		if next == at {
			put("(")
			continue
		}
		if node.Strain >= 0 {
			put(quoted(names[node.Strain]))
		}
		for ; node.Parent >= 0; node = t[node.Parent] {
			if put(":" + strconv.FormatFloat(node.Length, 'g', 9, 64)); node.Parent == next {
				put(",")
				break
			}
			put(")")
		}
	}
	put(";\n")
	return out.Flush()
}

// quoted leaves underscores bare, as the programs that read trees expect in practice.
func quoted(name string) string {
	if strings.ContainsAny(name, " \t\r\n()[]':;,\"") {
		return "'" + strings.ReplaceAll(name, "'", "''") + "'"
	}
	return name
}
