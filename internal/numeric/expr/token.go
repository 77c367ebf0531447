package expr

import (
	"regexp"
	"strings"
)

const (
	namePattern   = `[\pL_][\pL\pN_]*`
	numberPattern = `(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?`
)

var (
	wholeName = regexp.MustCompile(`^` + namePattern + `$`)
	// anyToken takes any other character singly, so that the parser can name it.
	anyToken = regexp.MustCompile(numberPattern + `|` + namePattern + `|\*\*|<=|>=|[^\s\pZ]`)
	// plainSigns has the signs that come with an equation that is copied from a paper.
	plainSigns = strings.NewReplacer(
		"−", "-", "–", "-", "×", "*", "·", "*", "⋅", "*", "÷", "/", "≤", "<=", "≥", ">=", "²", "^2", "³", "^3")
)

// IsName reports whether a word can stand for a value in an expression.
func IsName(word string) bool { return wholeName.MatchString(word) && plainSigns.Replace(word) == word }

func tokensOf(text string) []string { return anyToken.FindAllString(plainSigns.Replace(text), -1) }
