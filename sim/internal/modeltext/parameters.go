package modeltext

import (
	"cmp"
	"math"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// wideRatio is the span of a positive range, from least to most, from which it is by default one of factors.
const wideRatio = 100

func (c *compiler) readParameter(e *entry) error {
	p := Parameter{Name: e.key, value: c.graph.Constant()}
	if err := c.scope.declare(e, p.value); err != nil {
		return err
	}
	example := e.key + " = { min = 0.1, max = 2 }, or " + e.key + " = 0.5 for a known value"
	fields := map[string]*entry{"value": e}
	var err error
	if e.isTable() || e.kind == unstable.Array {
		fields, err = e.fields(example, "min", "max", "value", "unit", "meaning", "log", "shared")
		if err != nil {
			return err
		}
	}
	hasRange := fields["min"] != nil && fields["max"] != nil
	isFixed := fields["min"] == nil && fields["max"] == nil && fields["value"] != nil
	switch {
	case hasRange:
		err = p.readRange(fields)
	case isFixed:
		p.Usual, err = fields["value"].number()
		p.Low, p.High = p.Usual, p.Usual
	default:
		return e.errorf("the parameter %s needs both a min and a max, or a value; write it like %s", e.key, example)
	}
	if err := cmp.Or(err, p.readWords(fields)); err != nil {
		return err
	}
	c.Parameters = append(c.Parameters, p)
	return nil
}

// readRange takes a parameter's fields, which have a min and a max.
func (p *Parameter) readRange(fields map[string]*entry) (err error) {
	if p.Low, err = fields["min"].number(); err != nil {
		return err
	}
	if p.High, err = fields["max"].number(); err != nil {
		return err
	}
	if p.Low > p.High {
		return fields["min"].errorf("the min of %s, %g, is above its max, %g; swap them", p.Name, p.Low, p.High)
	}

	p.Logarithmic = p.Low > 0 && p.High >= wideRatio*p.Low
	if given := fields["log"]; given != nil {
		p.Logarithmic = given.text == "true"
		if given.kind != unstable.Bool || p.Logarithmic && p.Low <= 0 {
			return given.errorf("log takes true or false, without quotes, and true needs a min above 0; correct it")
		}
	}

	p.Usual = (p.Low + p.High) / 2
	if p.Logarithmic {
		p.Usual = math.Sqrt(p.Low) * math.Sqrt(p.High)
	}
	if given := fields["value"]; given != nil {
		if p.Usual, err = given.number(); err == nil && (p.Usual < p.Low || p.Usual > p.High) {
			return given.errorf("the value of %s lies outside its range of %g to %g; change one of them",
				p.Name, p.Low, p.High)
		}
	}
	return err
}

func (p *Parameter) readWords(fields map[string]*entry) (err error) {
	if p.Unit, err = fields["unit"].words(); err != nil {
		return err
	}
	if p.Meaning, err = fields["meaning"].words(); err != nil {
		return err
	}
	if shared := fields["shared"]; shared != nil && shared.kind != unstable.String {
		return shared.errorf(`shared takes "all", "none" or a column of the layout; write it like shared = "strain"`)
	}
	p.Shared, err = fields["shared"].words()
	return err
}

// readLayoutValue reads a name that stands for a column of the layout.
func (c *compiler) readLayoutValue(e *entry) error {
	p := Parameter{FromLayout: true, value: c.graph.Constant()}
	if err := c.scope.declare(e, p.value); err != nil {
		return err
	}
	fields := map[string]*entry{"column": e}
	var err error
	if e.kind != unstable.String {
		example := e.key + ` = { column = "` + e.key + `", values = [0, 1, 2] }`
		if fields, err = e.fields(example, "column", "values", "unit", "meaning"); err != nil {
			return err
		}
	}
	column, err := fields["column"].words()
	if err := cmp.Or(err, p.readWords(fields)); err != nil {
		return err
	}
	p.Name = cmp.Or(column, e.key)
	if slices.ContainsFunc(c.Parameters, func(other Parameter) bool { return other.Name == p.Name }) {
		return e.errorf("%s is already a parameter or a column of the model; give it only once", text.Short(p.Name))
	}
	for _, item := range fields["values"].items() {
		level, err := item.number()
		if err != nil {
			return err
		}
		p.Levels = append(p.Levels, level)
	}
	c.Parameters = append(c.Parameters, p)
	return nil
}

// readCondition reads one culture's settings. The first condition declares their names.
func (c *compiler) readCondition(e *entry) error {
	if !e.isTable() || text.Key(e.key) == "" {
		return e.errorf("write each condition like treated = { drug = 10 }")
	}
	if len(c.Conditions) == 0 {
		for _, setting := range e.children {
			c.switches = append(c.switches, c.graph.Constant())
			if err := c.scope.declare(setting, c.switches[len(c.switches)-1]); err != nil {
				return err
			}
		}
		c.switchNames = slice.Map(e.children, func(setting *entry) string { return setting.key })
	}

	condition := Condition{Name: e.key, settings: make([]float64, len(c.switches))}
	for _, setting := range e.children {
		k := slices.Index(c.switchNames, setting.key)
		if k < 0 {
			return c.unlikeConditions(e)
		}
		var err error
		if condition.settings[k], err = setting.number(); err != nil {
			return err
		}
	}
	if len(e.children) < len(c.switches) {
		return c.unlikeConditions(e)
	}
	c.Conditions = append(c.Conditions, condition)
	return nil
}

func (c *compiler) unlikeConditions(e *entry) error {
	return e.errorf("every condition must set the same names, and the first sets %s; give %s just those",
		text.List(c.switchNames), text.Short(e.key))
}
