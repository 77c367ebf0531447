// Package caveat carries the warnings of a model's training, through its file, to whoever applies it.
package caveat

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Texts returns the notes as a model's file holds them, which is in the wording of the manual.
func Texts(notes curve.Notes) []string {
	return slice.Map(notes, func(note curve.Note) string { return note.Word(option.AsFlag) })
}

// Notes returns a warning for each of the texts that a model's file holds.
func Notes(texts []string) curve.Notes {
	var notes curve.Notes
	for _, stored := range texts {
		notes.Warnf(code.TrainingCaveat, "From the model's training: %s", stored)
	}
	return notes
}

// WarnNotValidated adds the warning that a model was trained without holding anything out.
func WarnNotValidated(notes *curve.Notes) {
	notes.Warnf(code.NotValidated, "With %v, nothing shows how well the model predicts.", option.Validate.Set("none"))
}
