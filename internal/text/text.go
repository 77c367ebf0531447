// Package text compares names as people type them, and words the lists in messages.
package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// maxListed is the number of names that fit in a sentence, and that cover a column of a 96-well plate.
	maxListed = 8
	// maxShortRunes is half a line of a terminal.
	maxShortRunes = 40
)

// Key reduces a column name to its lower-case letters and digits, so that "Well ID" and "well_id"
// are one name.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Find returns the index of want in names: the exact spelling if it is there, else the only name
// with the same Key, else -1.
func Find(names []string, want string) int {
	found := -1
	matches := 0
	for i, name := range names {
		if name == want {
			return i
		}
		if Key(name) == Key(want) {
			found = i
			matches++
		}
	}
	if matches != 1 {
		return -1
	}
	return found
}

// FindValue is Find for a column's values, whose signs and points matter: it returns the exact
// spelling's index, else the first that differs only in letter case, else -1.
func FindValue(values []string, want string) int {
	if i := slices.Index(values, want); i >= 0 {
		return i
	}
	return slices.IndexFunc(values, func(v string) bool { return strings.EqualFold(v, want) })
}

// List joins the first few names, and counts the rest.
func List(names []string) string {
	switch {
	case len(names) == 0:
		return "none"
	case len(names) <= maxListed:
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
}

// Count returns a number with its noun, which must have a regular plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Short cuts a cell's text to a length that suits a message. For names that must stay distinct, use Abbreviate.
func Short(s string) string {
	runes := []rune(s)
	if len(runes) <= maxShortRunes {
		return s
	}
	return string(runes[:maxShortRunes-1]) + ellipsis
}

// ShellWord quotes a word, if it needs that to be safe in a POSIX shell.
func ShellWord(word string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./=,:", r)
	}
	if word != "" && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// And joins a few names as a sentence does, and counts those past the given number.
func And(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Agree returns the form of a word that agrees with a count, such as "is" or "are".
func Agree(n int, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}

// If returns the words if the condition holds, and otherwise nothing.
func If(condition bool, words string) string {
	if condition {
		return words
	}
	return ""
}

// Capitalised gives some words of Auxo's own a capital. They must start with a letter of ASCII.
func Capitalised(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// CommandLine returns the auxo command with some arguments, as a shell takes it.
func CommandLine(arguments []string) string {
	return "auxo " + strings.Join(slice.Map(arguments, ShellWord), " ")
}
