// Package allowed checks an option's value, and words the error, so that every front end refuses the same values.
// Each error names one option. An option's zero stands for its default, and is allowed unless a function says not.
package allowed

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Count requires a whole number from low to high.
func Count(o option.Option, value, low, high int) error {
	if value == 0 {
		return nil
	}
	return Counts(o, []int{value}, low, high)
}

// Counts requires each of a list to be from low to high. Zero is no exception.
func Counts(o option.Option, values []int, low, high int) error {
	for _, value := range values {
		if value < low || value > high {
			return curve.Errorf(code.BadOption, "%v must be from %d to %d, and is %d", o, low, high, value)
		}
	}
	return nil
}

// Positive requires a finite number above zero.
func Positive(o option.Option, value float64) error {
	if value >= 0 && !math.IsInf(value, 0) {
		return nil
	}
	return curve.Errorf(code.BadOption, "%v must be a number above zero, and is %g", o, value)
}

// Between requires a number from low to high. Zero is no exception.
func Between(o option.Option, value, low, high float64) error {
	if low <= value && value <= high {
		return nil
	}
	return curve.Errorf(code.BadOption, "%v must be from %g to %g, and is %g", o, low, high, value)
}

// Duration requires a millisecond or more. No reader is faster, so less is a bare number that Go took for nanoseconds.
func Duration(o option.Option, value time.Duration) error {
	if value == 0 || value >= time.Millisecond {
		return nil
	}
	return curve.Errorf(code.BadOption, "%v must be a millisecond or more, and is %s", o, value.String())
}

// choice is a value of an enumeration.
type choice interface {
	comparable
	fmt.Stringer
}

// OneOf requires one of the choices. Zero is no exception.
func OneOf[T choice](o option.Option, value T, choices ...T) error {
	return EachOf(o, []T{value}, choices...)
}

// EachOf requires each of a list to be one of the choices.
func EachOf[T choice](o option.Option, values []T, choices ...T) error {
	for _, value := range values {
		if !slices.Contains(choices, value) {
			return Unknown(o, slice.Map(choices, T.String)...)
		}
	}
	return nil
}

// Unknown returns the error for a value that is none of the named choices.
func Unknown(o option.Option, choices ...string) error {
	return curve.Errorf(code.BadOption, "%v has an unknown value; choose from %s",
		o.Among(choices...), strings.Join(choices, ", "))
}
