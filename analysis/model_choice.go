package analysis

import (
	"context"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/sim"
)

// The text of a mechanistic model, as an output and as an input.
const (
	modelTextName   = "model.toml"
	modelTextFormat = "model as text"
)

// ModelChoice is a mechanistic model: one of sim.Names, or a file of the user's own.
type ModelChoice struct {
	Name string
	// File, if it is given, replaces the Name.
	File Source
}

// readModelText returns the model in a source, or nil if that was not given. It is read before the curves, so that a
// mistake in it shows at once, and the inputs that it returns are for the run that then begins.
func readModelText(ctx context.Context, source Source) (*sim.File, []Input, error) {
	if !source.given() {
		return nil, nil, nil
	}
	file, hash, err := parse(ctx, source, sim.ReadFile)
	if err != nil {
		return nil, nil, err
	}
	input := Input{Name: source.Name, Format: modelTextFormat, SHA256: hash, About: "the equations of " + file.Name()}
	return file, []Input{input}, nil
}

// addModelText adds a model's text to copy and change, unless there is none or the user gave it as a file.
func (r *run) addModelText(file *sim.File) {
	isTheUsers := func(input Input) bool { return input.Format == modelTextFormat }
	if file == nil || slices.ContainsFunc(r.Inputs, isTheUsers) {
		return
	}
	r.addFile(modelTextName, func(w io.Writer) error {
		_, err := io.WriteString(w, file.Text())
		return err
	})
}
