package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate"
)

// value is a flag that is checked as it is parsed, so that a bad one is a usage error.
type value struct {
	kind string // as the help shows it
	set  func(string) error
}

func (v value) Set(s string) error { return v.set(strings.TrimSpace(s)) }
func (v value) Type() string       { return v.kind }
func (value) String() string       { return "" }

func integer(target *int, lo, hi int) pflag.Value {
	return value{"N", func(s string) (err error) {
		if *target, err = strconv.Atoi(s); err != nil || *target < lo || *target > hi {
			return fmt.Errorf("give a whole number from %d to %d", lo, hi)
		}
		return nil
	}}
}

func parseFinite(s string) (float64, bool) {
	v, err := strconv.ParseFloat(s, 64)
	return v, err == nil && math.Abs(v) < 1e15
}

func positive(target *float64) pflag.Value {
	return value{"X", func(s string) error {
		v, ok := parseFinite(s)
		if *target = v; !ok || v <= 0 {
			return errors.New("give a number above zero, such as 0.02")
		}
		return nil
	}}
}

func within(target *float64, lo, hi float64) pflag.Value {
	return value{"X", func(s string) error {
		v, ok := parseFinite(s)
		if *target = v; !ok || v < lo || v > hi {
			return fmt.Errorf("give a number from %g to %g", lo, hi)
		}
		return nil
	}}
}

var durationTerm = regexp.MustCompile(`^([\d.]+) ?([A-Za-z]+) ?`)

// hours reads a length of time such as 10m, 8h or 1h30min.
func hours(target *float64) pflag.Value {
	return value{"TIME", func(s string) error {
		*target = 0
		for m := durationTerm.FindStringSubmatch(s); m != nil; m = durationTerm.FindStringSubmatch(s) {
			count, isNumber := parseFinite(m[1])
			unit, isUnit := plate.ParseTimeUnit(m[2])
			if !isNumber || !isUnit {
				break
			}
			*target, s = *target+count*unit.Seconds()/3600, s[len(m[0]):]
		}
		if s != "" || *target <= 0 {
			return errors.New("give a time above zero with its unit, such as 10m or 8h")
		}
		return nil
	}}
}

func parseChoice[T fmt.Stringer](s string, choices []T) (T, error) {
	for _, c := range choices {
		if strings.EqualFold(s, c.String()) {
			return c, nil
		}
	}
	return choices[0], fmt.Errorf("choose from %s", strings.Join(slice.Map(choices, T.String), ", "))
}

func choice[T fmt.Stringer](target *T, choices ...T) pflag.Value {
	return value{"NAME", func(s string) (err error) {
		*target, err = parseChoice(s, choices)
		return err
	}}
}

func conditions(target *[]curve.Condition) pflag.Value {
	return value{"COL=VALUE", func(s string) error {
		column, wanted, found := strings.Cut(s, "=")
		if !found || column == "" {
			return errors.New("write it like medium=LB or well=H12")
		}
		column, not := strings.CutSuffix(column, "!")
		*target = append(*target, curve.Condition{Not: not, Column: strings.TrimSpace(column), Value: strings.TrimSpace(wanted)})
		return nil
	}}
}

// list reads items between commas.
func list[T any](kind string, target *[]T, item func(*T) pflag.Value) pflag.Value {
	return value{kind, func(s string) error {
		for word := range strings.SplitSeq(s, ",") {
			var v T
			if err := item(&v).Set(word); err != nil {
				return err
			}
			*target = append(*target, v)
		}
		return nil
	}}
}
