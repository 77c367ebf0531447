package curve

import (
	"errors"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
)

// Message is text for the user, with the data that a front end needs to act on it.
type Message struct {
	// Text names any options in plain words. Word gives it in a front end's own.
	Text string
	// Samples has the names of all the wells, curves or strains concerned, though the text may list only a few.
	Samples []string
	// Settings has the options that the text mentions, in its order.
	Settings []option.Setting

	// reword is nil if the text mentions no option.
	reword func(option.Wording) string
}

// IDs is a list of wells, curves or strains, as an argument of Messagef. It prints as the first few and a count.
type IDs []string

func (ids IDs) String() string { return text.List(ids) }

// Messagef formats a message as fmt.Sprintf does, and keeps the data of these kinds of argument: an option.Option,
// an option.Setting, IDs, another Message, and an error. The arguments must not change afterwards.
func Messagef(format string, args ...any) Message {
	return compose(fmt.Sprintf(format, args...), format, args)
}

// String returns the Text.
func (m Message) String() string { return m.Text }

// Word returns the text with its options in the given wording.
func (m Message) Word(wording option.Wording) string {
	if m.reword == nil {
		return m.Text
	}
	return m.reword(wording)
}

// compose gathers the data of a message's arguments.
func compose(formatted, format string, args []any) Message {
	m := Message{Text: formatted}
	parts := map[int]Message{}
	for i, arg := range args {
		if part, isPart := asMessage(arg); isPart {
			parts[i] = part
			m.Samples = append(m.Samples, part.Samples...)
			m.Settings = append(m.Settings, part.Settings...)
		}
	}
	if len(m.Settings) == 0 {
		return m
	}
	m.reword = func(wording option.Wording) string {
		worded := slices.Clone(args)
		for i, part := range parts {
			worded[i] = errors.New(part.Word(wording)) // an error prints under %w, as well as under %s and %v
		}
		return fmt.Errorf(format, worded...).Error()
	}
	return m
}

// asMessage returns an argument as a message, if it is of a kind that has data.
func asMessage(arg any) (Message, bool) {
	switch arg := arg.(type) {
	case option.Option:
		return asMessage(option.Setting{Option: arg})
	case option.Setting:
		reword := func(wording option.Wording) string { return wording(arg) }
		return Message{Text: arg.String(), Settings: []option.Setting{arg}, reword: reword}, true
	case IDs:
		return Message{Text: arg.String(), Samples: arg}, true
	case Message:
		return arg, true
	case Note:
		return arg.Message, true
	case error:
		return AsError(arg).Message, true
	}
	return Message{}, false
}

// JoinMessages returns the messages as one, with a separator between them.
func JoinMessages(messages []Message, separator string) Message {
	format := ""
	var args []any
	for i, m := range messages {
		if i > 0 {
			format += "%s"
			args = append(args, separator)
		}
		format += "%s"
		args = append(args, m)
	}
	return Messagef(format, args...)
}
