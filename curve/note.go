package curve

import "fmt"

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

// Note is one sentence or two for the user.
type Note struct {
	Kind NoteKind
	Text string
}

// Notes collects notes in order.
type Notes []Note

// Addf appends a note.
func (n *Notes) Addf(kind NoteKind, format string, args ...any) {
	*n = append(*n, Note{kind, fmt.Sprintf(format, args...)})
}
