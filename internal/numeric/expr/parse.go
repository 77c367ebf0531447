package expr

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// MaxDepth bounds how deeply the brackets, signs and powers of one expression may nest.
const MaxDepth = 100

// Names returns the value that a name stands for, or an error that says why there is none.
type Names func(name string) (Value, error)

// function is an operation that is written by name.
type function struct {
	operation operation
	// takesSeveral is set if it has two arguments or more, and otherwise it has one.
	takesSeveral bool
}

const commonLogarithm = "log10"

var functions = map[string]function{
	"abs":           {operation: absolute},
	"cos":           {operation: cosine},
	"exp":           {operation: exponential},
	"ln":            {operation: logarithm},
	"log":           {operation: logarithm},
	commonLogarithm: {operation: logarithm},
	"max":           {operation: most, takesSeveral: true},
	"min":           {operation: least, takesSeveral: true},
	"sin":           {operation: sine},
	"sqrt":          {operation: squareRoot},
	"tanh":          {operation: hyperbolicTangent},
}

// Parse adds an expression to the graph. Its errors say what is wrong and how to mend it, and name no file.
func (g *Graph) Parse(expression string, names Names) (Value, error) {
	p := &parser{graph: g, names: names, tokens: tokensOf(expression)}
	v := p.comparison()
	if p.err == nil && p.next() != "" {
		p.unexpected()
	}
	return v, p.err
}

// parser reads one expression. After its first error it reads nothing more, and its values mean nothing.
type parser struct {
	graph  *Graph
	names  Names
	tokens []string
	read   int
	depth  int
	err    error
}

// next returns the token that is to be read, which is "" at the end.
func (p *parser) next() string {
	if p.err != nil || p.read == len(p.tokens) {
		return ""
	}
	return p.tokens[p.read]
}

// take reads the next token if it is one of those given.
func (p *parser) take(tokens ...string) bool {
	if !slices.Contains(tokens, p.next()) {
		return false
	}
	p.read++
	return true
}

// fail keeps the first error, and returns a value to go on with.
func (p *parser) fail(err error) Value {
	if p.err == nil {
		p.err = err
	}
	return p.graph.Number(0)
}

func (p *parser) comparison() Value {
	left := p.sum()
	switch {
	case p.take("<"):
		return p.graph.binary(less, left, p.sum())
	case p.take("<="):
		return p.graph.binary(lessOrEqual, left, p.sum())
	case p.take(">"):
		return p.graph.binary(less, p.sum(), left)
	case p.take(">="):
		return p.graph.binary(lessOrEqual, p.sum(), left)
	default:
		return left
	}
}

func (p *parser) sum() Value {
	v := p.product()
	for {
		switch {
		case p.take("+"):
			v = p.graph.binary(add, v, p.product())
		case p.take("-"):
			v = p.graph.binary(subtract, v, p.product())
		default:
			return v
		}
	}
}

func (p *parser) product() Value {
	v := p.signed()
	for {
		switch {
		case p.take("*"):
			v = p.graph.binary(multiply, v, p.signed())
		case p.take("/"):
			v = p.graph.binary(divide, v, p.signed())
		default:
			return v
		}
	}
}

// signed reads a term with its sign and its power. As on paper, -x^2 is -(x^2), and a^b^c is a^(b^c).
func (p *parser) signed() Value {
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.depth > MaxDepth:
		return p.fail(fmt.Errorf("it is nested over %d deep; give some of its parts a name under [definitions]", MaxDepth))
	case p.take("-"):
		return p.graph.unary(negate, p.signed())
	case p.take("+"):
		return p.signed()
	}
	base := p.term()
	if p.take("^", "**") {
		return p.graph.binary(power, base, p.signed())
	}
	return base
}

func (p *parser) term() Value {
	token := p.next()
	switch {
	case p.take("("):
		v := p.comparison()
		p.closeBracket()
		return v
	case IsName(token):
		p.read++
		if p.take("(") {
			return p.call(token)
		}
		v, err := p.names(token)
		if err != nil {
			return p.fail(err)
		}
		return v
	case isNumber(token):
		p.read++
		x, err := strconv.ParseFloat(token, 64)
		if err != nil {
			return p.fail(fmt.Errorf("the number %s is too large; use other units", text.Short(token)))
		}
		return p.graph.Number(x)
	default:
		return p.unexpected()
	}
}

func isNumber(token string) bool { return strings.ContainsAny(token, "0123456789") && !IsName(token) }

// call reads the arguments of a function, whose opening bracket has been read.
func (p *parser) call(name string) Value {
	f, isKnown := functions[strings.ToLower(name)]
	if strings.EqualFold(name, "if") {
		return p.fail(errors.New("there is no if; a comparison is 1 or 0, so write it like (t > 3) * a + (t <= 3) * b"))
	}
	if !isKnown {
		return p.fail(fmt.Errorf("there is no function %s; to multiply, write %[1]s * (...) (the functions are: %s)",
			text.Short(name), strings.Join(slices.Sorted(maps.Keys(functions)), ", ")))
	}
	v := p.comparison()
	if !f.takesSeveral {
		p.closeBracket()
		v = p.graph.unary(f.operation, v)
		if strings.EqualFold(name, commonLogarithm) {
			return p.graph.binary(divide, v, p.graph.Number(math.Ln10))
		}
		return v
	}
	if p.next() != "," {
		return p.fail(fmt.Errorf("%s takes two values or more; write it like %[1]s(0, S)", name))
	}
	for p.take(",") {
		if p.isAmidBareNumbers() {
			return p.fail(errDecimalComma)
		}
		v = p.graph.binary(f.operation, v, p.comparison())
	}
	p.closeBracket()
	return v
}

// isAmidBareNumbers reports whether the comma that was just read parts two arguments that are mere numbers.
// No one takes the least of those, so it is a decimal comma.
func (p *parser) isAmidBareNumbers() bool {
	around := slice.First(p.tokens[p.read-3:], 5)
	return len(around) == 5 && isNumber(around[1]) && isNumber(around[3]) &&
		strings.ContainsAny(around[0], "(,") && strings.ContainsAny(around[4], ",)")
}

func (p *parser) closeBracket() {
	switch {
	case p.take(")"):
	case p.next() == "":
		p.fail(errors.New("a bracket is never closed; add a )"))
	default:
		p.unexpected()
	}
}

var errDecimalComma = errors.New("a comma stands between two numbers; write a decimal with a point, as in 0.5")

// unexpected fails at the next token, with the likeliest remedy.
func (p *parser) unexpected() Value {
	token := text.Short(p.next())
	if p.read == 0 {
		if token == "" {
			return p.fail(errors.New("it is empty; write a number or a formula"))
		}
		return p.fail(fmt.Errorf("it cannot begin with %q; begin with a number, a name or a bracket", token))
	}
	before := text.Short(p.tokens[p.read-1])
	switch {
	case token == "":
		return p.fail(fmt.Errorf("it ends after %q; finish the formula", before))
	case token == "," && isNumber(before):
		return p.fail(errDecimalComma)
	case isNumber(before) && slices.Contains([]string{"s", "min", "h", "d", "hours", "days"}, token):
		return p.fail(fmt.Errorf("%s %s has a unit; write times in hours as bare numbers, and products with *",
			before, token))
	case token == "(" || IsName(p.next()) || isNumber(token):
		return p.fail(fmt.Errorf("nothing joins %q and %q; to multiply them, write %[1]s * %[2]s", before, token))
	case token == "=":
		return p.fail(errors.New("it has an equals sign; write only the right-hand side, and compare with <, <=, > or >="))
	case strings.ContainsAny(token, "<>"):
		return p.fail(errors.New("comparisons cannot be chained; write them like (1 < t) * (t < 2)"))
	default:
		return p.fail(fmt.Errorf("%q cannot follow %q; check the brackets, and use only ( ) + - * / ^ < and >",
			token, before))
	}
}
