package expr

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// step computes one value from two others.
type step struct {
	operation operation
	result    Value
	left      Value
	right     Value
}

// Program computes some of a graph's values. It never changes, and may be run on several registers at once.
type Program []step

// Registers returns room for every value, with the numbers filled in. The graph must not grow after that.
func (g *Graph) Registers() []float64 {
	registers := make([]float64, len(g.nodes))
	for v, n := range g.nodes {
		registers[v] = n.number
	}
	return registers
}

// Setup returns the program for all the values that depend on no Variable.
func (g *Graph) Setup() Program { return g.stepsOf(func(v Value) bool { return !g.varies[v] }) }

// Program returns the program for some values, which expects that Setup has been run.
func (g *Graph) Program(results ...Value) Program {
	needed := g.Needs(results...)
	return g.stepsOf(func(v Value) bool { return needed[v] && g.varies[v] })
}

// Needs marks every value that some results depend on, and the results themselves.
func (g *Graph) Needs(results ...Value) []bool {
	needed := make([]bool, len(g.nodes))
	for _, v := range results {
		needed[v] = true
	}
	for v := len(g.nodes) - 1; v >= 0; v-- { // a node's arguments always stand before it
		if n := g.nodes[v]; needed[v] && n.isComputed() {
			needed[n.left] = true
			needed[n.right] = true
		}
	}
	return needed
}

func (n node) isComputed() bool { return n.operation != number && n.operation != input }

func (g *Graph) stepsOf(isWanted func(Value) bool) Program {
	var p Program
	for v, n := range g.nodes {
		if n.isComputed() && isWanted(Value(v)) {
			p = append(p, step{operation: n.operation, result: Value(v), left: n.left, right: n.right})
		}
	}
	return p
}

// Run computes the program's values from the inputs in the registers.
func (p Program) Run(registers []float64) {
	for i := range p {
		s := &p[i]
		left, right := registers[s.left], registers[s.right]
		switch s.operation {
		case multiply:
			registers[s.result] = left * right
		case add:
			registers[s.result] = left + right
		case subtract:
			registers[s.result] = left - right
		case divide:
			registers[s.result] = left / right
		default:
			registers[s.result] = s.operation.applyRare(left, right)
		}
	}
}

// applyRare computes any operation but the four of arithmetic.
func (o operation) applyRare(left, right float64) float64 {
	switch o {
	case power:
		return raise(left, right)
	case negate:
		return -left
	case exponential:
		return kernel.Exp(left)
	case logarithm:
		return math.Log(left)
	case squareRoot:
		return math.Sqrt(left)
	case absolute:
		return math.Abs(left)
	case least:
		return min(left, right)
	case most:
		return max(left, right)
	case sine:
		return math.Sin(left)
	case cosine:
		return math.Cos(left)
	case hyperbolicTangent:
		return math.Tanh(left)
	case less:
		return oneIf(left < right)
	default:
		return oneIf(left <= right)
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
