// Package expr compiles arithmetic that users write. An expression can compute a number, and do nothing else.
//
// Expressions are parsed into one graph, in which what they have in common stands once. A program then takes only
// the steps that some of them need, and leaves out those that do not change from one call to the next.
package expr

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Value is a number that a graph computes. It is also that number's index in the graph's Registers.
type Value int32

type operation uint8

const (
	number operation = iota
	input
	add
	subtract
	multiply
	divide
	power
	negate
	exponential
	logarithm
	squareRoot
	absolute
	least
	most
	sine
	cosine
	hyperbolicTangent
	less
	lessOrEqual
)

// node is one operation. One of a single argument has it on both sides.
type node struct {
	operation operation
	left      Value
	right     Value
	number    float64
}

// Graph holds expressions. Its zero value is empty.
type Graph struct {
	nodes []node
	known map[node]Value
	// varies marks the values that depend on a Variable.
	varies []bool
}

// Size returns the number of values.
func (g *Graph) Size() int { return len(g.nodes) }

// Constant returns a new input, which is set before the Setup program is run.
func (g *Graph) Constant() Value { return g.append(node{operation: input}, false) }

// Variable returns a new input, which may be set anew before each run of a Program.
func (g *Graph) Variable() Value { return g.append(node{operation: input}, true) }

// Number returns the value that is always the given number.
func (g *Graph) Number(x float64) Value { return g.find(node{operation: number, number: x}, false) }

// Varies reports whether a value depends on a Variable.
func (g *Graph) Varies(v Value) bool { return g.varies[v] }

// IsZero reports whether a value is written as the number 0.
func (g *Graph) IsZero(v Value) bool { return g.nodes[v] == node{operation: number} }

func (g *Graph) append(n node, varies bool) Value {
	g.nodes = append(g.nodes, n)
	g.varies = append(g.varies, varies)
	return Value(len(g.nodes) - 1)
}

// find returns the value of a node, which it adds if it is new.
func (g *Graph) find(n node, varies bool) Value {
	if v, isKnown := g.known[n]; isKnown {
		return v
	}
	if g.known == nil {
		g.known = map[node]Value{}
	}
	g.known[n] = g.append(n, varies)
	return g.known[n]
}

func (g *Graph) unary(o operation, v Value) Value { return g.binary(o, v, v) }

func (g *Graph) binary(o operation, left, right Value) Value {
	one := node{operation: number, number: 1}
	switch {
	case o == multiply && g.nodes[left] == one:
		return right
	case o == multiply && g.nodes[right] == one:
		return left
	case o == divide && g.varies[left] && !g.varies[right]: // a product is quicker, and the inverse is found only once
		return g.binary(multiply, left, g.binary(divide, g.Number(1), right))
	case o == multiply && !g.varies[right] && g.hasConstantFactor(left):
		n := g.nodes[left]
		return g.binary(multiply, n.left, g.binary(multiply, n.right, right))
	case o == multiply && !g.varies[left] && g.varies[right]:
		return g.binary(multiply, right, left)
	case o == power && g.isSmallCount(right):
		product := left
		for range int(g.nodes[right].number) - 1 {
			product = g.binary(multiply, product, left)
		}
		return product
	default:
		return g.find(node{operation: o, left: left, right: right}, g.varies[left] || g.varies[right])
	}
}

// hasConstantFactor reports whether a value is a variable one times a constant, which then always stands second.
func (g *Graph) hasConstantFactor(v Value) bool {
	n := g.nodes[v]
	return n.operation == multiply && g.varies[n.left] && !g.varies[n.right]
}

// isSmallCount reports whether a value is a power that is quicker to multiply out.
func (g *Graph) isSmallCount(v Value) bool {
	const mostFactors = 8
	n := g.nodes[v]
	return n.operation == number && n.number >= 1 && n.number <= mostFactors && n.number == math.Trunc(n.number)
}

// raise is math.Pow, and quicker for a positive base.
func raise(base, exponent float64) float64 {
	if base > 0 {
		return kernel.Exp(exponent * kernel.Log(base))
	}
	return math.Pow(base, exponent)
}
