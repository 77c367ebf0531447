package curve

import (
	"fmt"
	"slices"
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

// Note is one sentence or two for the user.
type Note struct {
	Kind NoteKind
	Text string
}

// Notes collects notes in order.
type Notes []Note

// Add appends the notes that are not there yet.
func (n *Notes) Add(notes ...Note) {
	for _, note := range notes {
		if !slices.Contains(*n, note) {
			*n = append(*n, note)
		}
	}
}

// Addf formats a note and adds it.
func (n *Notes) Addf(kind NoteKind, format string, args ...any) {
	n.Add(Note{kind, fmt.Sprintf(format, args...)})
}
