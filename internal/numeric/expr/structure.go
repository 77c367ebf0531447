package expr

// IsComparison reports whether a value is the 1 or 0 of a comparison, or a product of such.
func (g *Graph) IsComparison(v Value) bool {
	is := make([]bool, v+1)
	for i, n := range g.nodes[:v+1] {
		is[i] = n.compares() || n.operation == multiply && is[n.left] && is[n.right]
	}
	return is[v]
}

func (n node) compares() bool { return n.operation == less || n.operation == lessOrEqual }

// Thresholds lists the constant values that a variable is compared with.
func (g *Graph) Thresholds(variable Value) []Value {
	var thresholds []Value
	for _, n := range g.nodes {
		switch {
		case n.compares() && n.left == variable && !g.varies[n.right]:
			thresholds = append(thresholds, n.right)
		case n.compares() && n.right == variable && !g.varies[n.left]:
			thresholds = append(thresholds, n.left)
		}
	}
	return thresholds
}

// Quotient returns a value with one of its factors taken out. It reports false unless every term has that factor.
func (g *Graph) Quotient(v, factor Value) (Value, bool) {
	hasFactor := make([]bool, v+1)
	for i, n := range g.nodes[:v+1] {
		switch n.operation {
		case add, subtract:
			hasFactor[i] = hasFactor[n.left] && hasFactor[n.right]
		case multiply:
			hasFactor[i] = hasFactor[n.left] || hasFactor[n.right]
		case divide, negate:
			hasFactor[i] = hasFactor[n.left]
		default:
			hasFactor[i] = Value(i) == factor
		}
	}
	if !hasFactor[v] {
		return v, false
	}
	d := division{graph: g, hasFactor: hasFactor, quotients: map[Value]Value{factor: g.Number(1)}}
	return d.quotient(v), true
}

// division takes one factor out of the values that have it.
type division struct {
	graph     *Graph
	hasFactor []bool
	quotients map[Value]Value
}

func (d division) quotient(v Value) Value {
	if known, isKnown := d.quotients[v]; isKnown {
		return known
	}
	n := d.graph.nodes[v]
	switch {
	case n.operation == divide || n.operation == multiply && !d.hasFactor[n.right]:
		n.left = d.quotient(n.left)
	case n.operation == multiply:
		n.right = d.quotient(n.right)
	default:
		n.left = d.quotient(n.left)
		n.right = d.quotient(n.right)
	}
	d.quotients[v] = d.graph.binary(n.operation, n.left, n.right)
	return d.quotients[v]
}

// MayBeBrief reports whether some results could change and change back within one step of a solver, unseen. That is
// so if they use the time, or compare anything, other than by its Thresholds.
func (g *Graph) MayBeBrief(time Value, results ...Value) bool {
	for v, isNeeded := range g.Needs(results...) {
		n := g.nodes[v]
		if !isNeeded || !n.isComputed() || !g.varies[v] {
			continue
		}
		usesTime := n.left == time || n.right == time
		isThreshold := n.compares() && usesTime && g.varies[n.left] != g.varies[n.right]
		if (usesTime || n.compares()) && !isThreshold {
			return true
		}
	}
	return false
}

// Sides returns the two values that a comparison compares, or any other value itself.
func (g *Graph) Sides(v Value) []Value {
	if n := g.nodes[v]; n.compares() {
		return []Value{n.left, n.right}
	}
	return []Value{v}
}
