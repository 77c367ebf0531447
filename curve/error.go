package curve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
)

// Error is a reason why an analysis cannot go on, and its remedy. AsError finds it in any error of the library's.
type Error struct {
	Code code.Code
	Message

	// choices are the values that would have been right, for an option that only the caller knows.
	choices []string
	// formatted is what fmt.Errorf made of the arguments, so it wraps any %w among them.
	formatted error
}

// Errorf returns an error with a code. It takes its arguments as Messagef does, and wraps a %w as fmt.Errorf does.
// To add to an error and keep its code, use Wrapf.
func Errorf(c code.Code, format string, args ...any) error {
	formatted := fmt.Errorf(format, args...)
	return &Error{Code: c, Message: compose(formatted.Error(), format, args), formatted: formatted}
}

// Wrapf adds words to the error that is given for a %w, and keeps its code and data.
func Wrapf(format string, args ...any) error {
	formatted := fmt.Errorf(format, args...)
	cause := AsError(formatted)
	return &Error{
		Code:      cause.Code,
		Message:   compose(formatted.Error(), format, args),
		choices:   cause.choices,
		formatted: formatted,
	}
}

// Blame says that an error arose from an option's value. If the error lists the columns, channels or values that
// exist, those become the option's choices.
func Blame(o option.Option, err error) error {
	return Wrapf("%v: %w", o.Among(AsError(err).choices...), err)
}

// Offer adds an option that would settle an error, where the text has no need to name it.
func Offer(err error, setting option.Setting) error {
	e := *AsError(err)
	e.Settings = append(slices.Clone(e.Settings), setting)
	return &e
}

// withChoices adds the values that would have been right to an error from Errorf.
func withChoices(err error, choices []string) error {
	e := *AsError(err)
	e.choices = choices
	return &e
}

// Error returns the Text.
func (e *Error) Error() string { return e.Text }

// Unwrap lets errors.Is and errors.As see what the error wraps.
func (e *Error) Unwrap() error { return e.formatted }

// AsError returns an error's whole text, with the code and the data of the first Error that it wraps.
// If it wraps none, the code is code.Other. The error must not be nil.
func AsError(err error) *Error {
	inner, found := errors.AsType[*Error](err)
	if !found {
		return &Error{Code: code.Other, Message: Message{Text: err.Error()}, formatted: err}
	}
	whole := *inner
	whole.Text = err.Error()
	whole.formatted = err
	whole.reword = func(wording option.Wording) string {
		return strings.Replace(err.Error(), inner.Text, inner.Word(wording), 1)
	}
	return &whole
}
