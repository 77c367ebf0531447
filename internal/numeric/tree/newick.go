package tree

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

const maxNodes = 2_000_000

// ErrNotNewick is the error for other text.
var ErrNotNewick = curve.Errorf(code.WrongFileType,
	"this is not a Newick tree, which starts with a bracket; save the tree as Newick")

// Parse reads one tree in Newick, and the names of its tips, to which each Strain refers. Without branch
// lengths, a fork's height is its number of tips less one. A negative length counts as zero.
func Parse(newick string) (t Tree, names []string, err error) {
	p := parser{text: newick}
	if p.skip(); !strings.HasPrefix(p.text[p.at:], "(") {
		return nil, nil, ErrNotNewick
	}
	if err := p.parse(); err != nil {
		return nil, nil, curve.Wrapf("character %d: %w", p.at+1, err)
	}
	if !slices.ContainsFunc(p.tree, func(n Node) bool { return n.Parent >= 0 && n.Length > 0 }) {
		tips := make([]float64, len(p.tree))
		for at, node := range slices.Backward(p.tree[1:]) {
			tips[at+1] = max(1, tips[at+1])
			tips[node.Parent] += tips[at+1]
		}
		for at, node := range p.tree[1:] {
			p.tree[at+1].Length = tips[node.Parent] - tips[at+1]
		}
	}
	return p.tree, p.names, nil
}

type parser struct {
	text  string
	at    int
	tree  Tree
	names []string
}

var errCut = curve.Errorf(code.BadNewick,
	"the tree is cut short, or its brackets or quotation marks do not pair; save it again")

func (p *parser) parse() error {
	for open := -1; ; {
		if len(p.tree) == maxNodes {
			return curve.Errorf(code.PastLimit, "the tree has over %d nodes; prune it to the strains in the study", maxNodes)
		}
		node := len(p.tree)
		if p.tree = append(p.tree, Node{Parent: open, Strain: -1}); p.take('(') {
			open = node
			continue
		}
		if name := p.label(); name != "" {
			p.tree[node].Strain, p.names = len(p.names), append(p.names, name)
		}
		for {
			if err := p.length(node); err != nil {
				return err
			}
			if open < 0 {
				return p.end()
			}
			if p.take(',') {
				break
			}
			if !p.take(')') {
				return errCut
			}
			node, open = open, p.tree[open].Parent
			p.label() // such as its support
		}
	}
}

func (p *parser) end() error {
	closed := p.take(';')
	switch p.skip(); {
	case p.at == len(p.text):
		return nil
	case closed:
		return curve.Errorf(code.BadNewick, "more follows the tree; give a file that holds one tree")
	}
	return errCut
}

// skip passes over spaces and comments.
func (p *parser) skip() {
	for {
		rest := strings.TrimLeft(p.text[p.at:], " \t\r\n")
		if p.at = len(p.text) - len(rest); !strings.HasPrefix(rest, "[") {
			return
		}
		_, rest, _ = strings.Cut(rest, "]")
		p.at = len(p.text) - len(rest)
	}
}

func (p *parser) take(c byte) bool {
	p.skip()
	found := p.at < len(p.text) && p.text[p.at] == c
	if found {
		p.at++
	}
	return found
}

func (p *parser) label() string {
	p.skip()
	rest := p.text[p.at:]
	if rest == "" || rest[0] != '\'' && rest[0] != '"' {
		end := strings.IndexAny(rest, "()[:,;")
		if end < 0 {
			end = len(rest)
		}
		p.at += end
		return strings.TrimSpace(rest[:end])
	}
	var parts []string
	for quote := rest[:1]; strings.HasPrefix(p.text[p.at:], quote); { // a doubled mark stands for itself
		part, _, _ := strings.Cut(p.text[p.at+1:], quote)
		parts, p.at = append(parts, part), min(len(p.text), p.at+len(part)+2)
	}
	return strings.Join(parts, rest[:1])
}

func (p *parser) length(node int) error {
	if !p.take(':') {
		return nil
	}
	word := p.label()
	length, err := strconv.ParseFloat(word, 64)
	if p.tree[node].Length = max(0, length); err != nil || !(math.Abs(length) < 1e15) {
		return curve.Errorf(code.BadNewick,
			"%q is not a branch length; put names that hold a colon in quotation marks", text.Short(word))
	}
	return nil
}
