package modeltext

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

// entry is a key of a TOML file and its value. Unlike a decoded map, it keeps the order and the lines of the keys.
type entry struct {
	// key is empty for an item of a list.
	key  string
	line int
	kind unstable.Kind
	// text is that of a string, a number or a boolean.
	text     string
	children []*entry
}

// mistake is a fault in a model's text, at a line or, if that is 0, in the whole.
type mistake struct {
	line int
	err  error
}

func (m *mistake) Error() string { return m.err.Error() }

func (e *entry) errorf(format string, args ...any) error {
	return &mistake{line: e.line, err: curve.Errorf(code.BadModelFile, format, args...)}
}

// readTree returns the root of a TOML document.
func readTree(source string) (*entry, error) {
	content := []byte(source)
	if err := toml.Unmarshal(content, &struct{}{}); err != nil {
		return nil, explainSyntax(source, err)
	}
	r := treeReader{}
	for offset, character := range content {
		if character == '\n' {
			r.lineEnds = append(r.lineEnds, offset)
		}
	}

	root := &entry{kind: unstable.Table}
	section := root
	var parser unstable.Parser
	parser.Reset(content)
	for parser.NextExpression() {
		node := parser.Expression()
		switch node.Kind {
		case unstable.Table:
			section = r.descend(root, node.Key())
		case unstable.ArrayTable:
			list := r.descend(root, node.Key())
			list.kind = unstable.Array
			section = &entry{kind: unstable.Table, line: r.lineOf(node.Child())}
			list.children = append(list.children, section)
		default:
			r.fill(r.descend(section, node.Key()), node.Value())
		}
	}
	return root, nil
}

// explainSyntax gives a remedy for a text that is not TOML.
func explainSyntax(source string, err error) error {
	place := &entry{}
	if invalid, hasPlace := errors.AsType[*toml.DecodeError](err); hasPlace {
		place.line, _ = invalid.Position()
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	remedy := `write each line like N = { start = "0.01", rate = "mu * N" }, with formulas and words in quotes`
	line := strings.Split(source, "\n")[max(0, place.line-1)]
	key, _, _ := strings.Cut(line, "=")
	switch {
	case strings.HasPrefix(source, `{\rtf`) || strings.HasPrefix(source, "PK"):
		return place.errorf("this is a word processor's document; save the model as plain text")
	case strings.Contains(cause, "already"):
		remedy = "give each name, and each heading, only once"
	case strings.ContainsAny(line, "“”‘’„"):
		remedy = `use straight quotes ("), and not the curly ones of a word processor`
	case !isASCII(key):
		remedy = `put a name that is not in plain letters in quotes, as in "μ" = 0.5`
	}
	return place.errorf("this line cannot be read (%s); %s", cause, remedy)
}

func isASCII(s string) bool { return len(s) == len([]rune(s)) }

type treeReader struct {
	// lineEnds has the offset of each line's end.
	lineEnds []int
}

func (r treeReader) lineOf(key *unstable.Node) int {
	before, _ := slices.BinarySearch(r.lineEnds, int(key.Raw.Offset))
	return before + 1
}

// descend returns the entry that a dotted key names within a table, and makes those that are missing.
func (r treeReader) descend(table *entry, keys unstable.Iterator) *entry {
	for keys.Next() {
		if table.kind == unstable.Array && len(table.children) > 0 {
			table = table.children[len(table.children)-1]
		}
		key := string(keys.Node().Data)
		i := slices.IndexFunc(table.children, func(child *entry) bool { return child.key == key })
		if i < 0 {
			i = len(table.children)
			table.children = append(table.children, &entry{key: key, line: r.lineOf(keys.Node()), kind: unstable.Table})
		}
		table = table.children[i]
	}
	return table
}

// fill gives an entry its value.
func (r treeReader) fill(e *entry, value *unstable.Node) {
	e.kind = value.Kind
	e.text = string(value.Data)
	for children := value.Children(); children.Next(); {
		if child := children.Node(); value.Kind == unstable.InlineTable {
			r.fill(r.descend(e, child.Key()), child.Value())
		} else {
			item := &entry{line: e.line}
			r.fill(item, child)
			e.children = append(e.children, item)
		}
	}
}

func (e *entry) isTable() bool { return e.kind == unstable.Table || e.kind == unstable.InlineTable }

// fields returns a table's entries by the keys that it may have, which may be written in any letter case.
// The example shows how the table is written.
func (e *entry) fields(example string, keys ...string) (map[string]*entry, error) {
	if !e.isTable() {
		return nil, e.errorf("write this line like %s", example)
	}
	fields := map[string]*entry{}
	for _, child := range e.children {
		i := text.Find(keys, child.key)
		if i < 0 && text.Find(firstKeys, child.key) >= 0 {
			return nil, child.misplaced()
		}
		if i < 0 {
			return nil, child.errorf("Auxo does not know the key %q here; correct it, or move it under its heading "+
				"(the keys here are: %s)", text.Short(child.key), strings.Join(keys, ", "))
		}
		if fields[keys[i]] != nil {
			return nil, child.errorf("%s is given twice; remove one", keys[i])
		}
		fields[keys[i]] = child
	}
	return fields, nil
}

// misplaced returns the error for one of the firstKeys under a heading.
func (e *entry) misplaced() error {
	return e.errorf("%s belongs among the first lines; move it above the first heading", e.key)
}

// members returns the entries under a heading, which may be missing, if there are at most so many.
func (e *entry) members(most int) ([]*entry, error) {
	switch {
	case e == nil:
		return nil, nil
	case !e.isTable():
		return nil, e.errorf("%s must be a heading; write [%[1]s], and its entries on the lines below", e.key)
	case len(e.children) > most:
		return nil, e.pastLimit(most, "entries under ["+e.key+"]")
	default:
		return e.children, nil
	}
}

func (e *entry) pastLimit(most int, what string) error {
	err := curve.Errorf(code.PastLimit, "a model can have up to %d %s; simplify it", most, what)
	return &mistake{line: e.line, err: err}
}

// items returns the items of a list, or a single value as the only item. The entry may be missing.
func (e *entry) items() []*entry {
	switch {
	case e == nil:
		return nil
	case e.kind == unstable.Array:
		return e.children
	default:
		return []*entry{e}
	}
}

// words returns the text of an entry, which is empty if that is missing.
func (e *entry) words() (string, error) {
	switch {
	case e == nil:
		return "", nil
	case e.kind != unstable.String:
		return "", e.errorf("%s takes words; put them in quotes", e.key)
	default:
		return strings.Join(strings.Fields(e.text), " "), nil
	}
}

// number returns the number of an entry, which may be in quotes.
func (e *entry) number() (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(strings.ReplaceAll(e.text, "_", "")), 64)
	if isInRange := math.Abs(x) <= curve.MaxValue; err != nil || !isInRange {
		return 0, e.errorf("%s needs a number of at most %g in size; write it like 0.5 or 2e-9",
			e.describe(), curve.MaxValue)
	}
	return x, nil
}

// formula returns the text of a formula, which may be a bare number.
func (e *entry) formula() (string, error) {
	if e.kind == unstable.String {
		return e.text, nil
	}
	if e.kind != unstable.Float && e.kind != unstable.Integer {
		return "", e.errorf(`%s needs a number, or a formula in quotes such as "mu * N"`, e.describe())
	}
	x, err := e.number()
	return strconv.FormatFloat(x, 'g', -1, 64), err
}

func (e *entry) describe() string {
	if e.key == "" {
		return "each item of this list"
	}
	return text.Short(e.key)
}
