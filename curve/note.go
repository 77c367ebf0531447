package curve

import (
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
)

// NoteKind sorts what an analysis has to tell its user.
type NoteKind int

// The kinds of note.
const (
	// Assumed is a choice made on the user's behalf.
	Assumed NoteKind = iota
	// Skipped is input that no result uses, and that the user is unlikely to miss.
	Skipped
	// Warning is something that may change what the results mean.
	Warning
)

func (k NoteKind) String() string { return [...]string{"assumed", "skipped", "warning"}[k] }

// Note is a sentence or two for the user, with a code for its cause.
type Note struct {
	Kind NoteKind
	Code code.Code
	Message
}

// Notes collects notes in order.
type Notes []Note

// Add appends the notes that are not there yet.
func (n *Notes) Add(notes ...Note) {
	for _, note := range notes {
		same := func(other Note) bool {
			return other.Kind == note.Kind && other.Text == note.Text
		}
		if !slices.ContainsFunc(*n, same) {
			*n = append(*n, note)
		}
	}
}

// Assumef adds a note of the kind Assumed. It takes its arguments as Messagef does.
func (n *Notes) Assumef(c code.Code, format string, args ...any) {
	n.Add(Note{Kind: Assumed, Code: c, Message: Messagef(format, args...)})
}

// Skipf adds a note of the kind Skipped. It takes its arguments as Messagef does.
func (n *Notes) Skipf(c code.Code, format string, args ...any) {
	n.Add(Note{Kind: Skipped, Code: c, Message: Messagef(format, args...)})
}

// Warnf adds a note of the kind Warning. It takes its arguments as Messagef does.
func (n *Notes) Warnf(c code.Code, format string, args ...any) {
	n.Add(Note{Kind: Warning, Code: c, Message: Messagef(format, args...)})
}

// OfKind returns the notes of one kind.
func (n Notes) OfKind(kind NoteKind) Notes {
	return slices.DeleteFunc(slices.Clone(n), func(note Note) bool { return note.Kind != kind })
}

// Has reports whether any of the notes has a code.
func (n Notes) Has(c code.Code) bool {
	return slices.ContainsFunc(n, func(note Note) bool { return note.Code == c })
}
