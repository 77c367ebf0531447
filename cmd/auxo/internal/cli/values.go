package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate"
)

// value is a flag that is checked as it is parsed, so that a bad one is a usage error.
type value struct {
	// kind stands for the value in the help.
	kind string
	set  func(string) error
}

func (v value) Set(s string) error { return v.set(strings.TrimSpace(s)) }
func (v value) Type() string       { return v.kind }
func (value) String() string       { return "" }

// parsed is a value that parse reads into the target.
func parsed[T any](kind string, target *T, parse func(string) (T, error)) pflag.Value {
	return value{kind, func(s string) (err error) {
		*target, err = parse(s)
		return err
	}}
}

func integer(target *int, low, high int) pflag.Value {
	return parsed("N", target, func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		if err != nil || n < low || n > high {
			return 0, fmt.Errorf("give a whole number from %d to %d", low, high)
		}
		return n, nil
	})
}

func parseFinite(s string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(s, 64)
	return number, err == nil && math.Abs(number) < curve.MaxValue
}

// number is a finite number that passes a test. The advice is the error for any other.
func number(kind string, target *float64, allowed func(float64) bool, advice string) pflag.Value {
	return parsed(kind, target, func(s string) (float64, error) {
		x, ok := parseFinite(s)
		if !ok || !allowed(x) {
			return 0, errors.New(advice)
		}
		return x, nil
	})
}

func positive(target *float64) pflag.Value {
	return number("X", target, func(x float64) bool { return x > 0 }, "give a number above zero, such as 0.02")
}

func within(target *float64, low, high float64) pflag.Value {
	inRange := func(x float64) bool { return low <= x && x <= high }
	return number("X", target, inRange, fmt.Sprintf("give a number from %g to %g", low, high))
}

// optional is a value whose target stays nil unless the flag is given.
func optional[T any](kind string, target **T, item func(*T) pflag.Value) pflag.Value {
	return value{kind, func(s string) error {
		*target = new(T)
		return item(*target).Set(s)
	}}
}

// durationTerm matches one count and its unit, such as the 1h of 1h30min.
var durationTerm = regexp.MustCompile(`^([\d.]+) ?([A-Za-z]+) ?`)

// parseHours reads a length of time such as 10m, 8h or 1h30min.
func parseHours(s string) (float64, error) {
	invalid := errors.New("give a time above zero with its unit, such as 10m or 8h")
	total := 0.0
	for s != "" {
		term := durationTerm.FindStringSubmatch(s)
		if term == nil {
			return 0, invalid
		}
		count, isNumber := parseFinite(term[1])
		unit, isUnit := plate.ParseTimeUnit(term[2])
		if !isNumber || !isUnit {
			return 0, invalid
		}
		total += count * unit.Seconds() / time.Hour.Seconds()
		s = s[len(term[0]):]
	}
	if total <= 0 {
		return 0, invalid
	}
	return total, nil
}

func hours(target *float64) pflag.Value { return parsed("TIME", target, parseHours) }

func duration(target *time.Duration) pflag.Value {
	return parsed("TIME", target, func(s string) (time.Duration, error) {
		total, err := parseHours(s)
		return time.Duration(total * float64(time.Hour)), err
	})
}

func parseChoice[T fmt.Stringer](s string, allowed []T) (T, error) {
	for _, candidate := range allowed {
		if strings.EqualFold(s, candidate.String()) {
			return candidate, nil
		}
	}
	return allowed[0], fmt.Errorf("choose from %s", strings.Join(slice.Map(allowed, T.String), ", "))
}

// enumerated is a flag whose values can be listed, as a form does.
type enumerated struct {
	pflag.Value
	names []string
}

func choice[T fmt.Stringer](target *T, allowed ...T) pflag.Value {
	one := parsed("NAME", target, func(s string) (T, error) { return parseChoice(s, allowed) })
	return enumerated{one, slice.Map(allowed, T.String)}
}

// splitAtCommas keeps whole an item that is in double quotes.
func splitAtCommas(s string) []string {
	if items, err := csv.NewReader(strings.NewReader(s)).Read(); err == nil {
		return items
	}
	return strings.Split(s, ",")
}

// list reads items between commas, and adds them to those of any earlier use of the flag.
func list[T any](kind string, target *[]T, item func(*T) pflag.Value) pflag.Value {
	return value{kind, func(s string) error {
		for _, word := range splitAtCommas(s) {
			var next T
			if err := item(&next).Set(word); err != nil {
				return err
			}
			*target = append(*target, next)
		}
		return nil
	}}
}

func choices[T fmt.Stringer](kind string, target *[]T, allowed ...T) pflag.Value {
	several := list(kind, target, func(one *T) pflag.Value { return choice(one, allowed...) })
	return enumerated{several, slice.Map(allowed, T.String)}
}

func integers(target *[]int, low, high int) pflag.Value {
	return list("N,...", target, func(one *int) pflag.Value { return integer(one, low, high) })
}

// conditions reads COL=VALUE or COL!=VALUE, and adds it to those of any earlier use of the flag.
func conditions(target *[]curve.Condition) pflag.Value {
	return value{"COL=VALUE", func(s string) error {
		column, wanted, found := strings.Cut(s, "=")
		if !found || column == "" {
			return errors.New("write it like medium=LB or well=H12")
		}
		column, negated := strings.CutSuffix(column, "!")
		*target = append(*target, curve.Condition{
			Column: strings.TrimSpace(column),
			Value:  strings.TrimSpace(wanted),
			Not:    negated,
		})
		return nil
	}}
}
