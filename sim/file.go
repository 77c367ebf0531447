package sim

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim/internal/modeltext"
)

// What a simulation of a model's file has, unless the file or the user says otherwise: a plate, read for a day.
const (
	fileHours  = 24
	filePoints = 97
	fileRuns   = 96
)

// File is the text of a model, which has been checked and compiled. docs/own-models.md has its format.
type File struct {
	name     string
	text     string
	compiled *modeltext.Model
}

// ReadFile reads a model's text. The path is for messages, and names a model that does not name itself.
func ReadFile(path string, r io.Reader) (*File, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	content, err := io.ReadAll(io.LimitReader(decoded, modeltext.MaxBytes+1))
	if err != nil {
		return nil, curve.Wrapf("%s: %w", path, err)
	}
	compiled, err := modeltext.Parse(path, string(content))
	if err != nil {
		return nil, err
	}
	name := cmp.Or(compiled.Name, strings.TrimSuffix(filepath.Base(path), ".toml"))
	return &File{name: name, text: string(content), compiled: compiled}, nil
}

// Name returns the name of the model.
func (f *File) Name() string { return f.name }

// About returns the model's own description, which may be empty.
func (f *File) About() string { return f.compiled.About }

// Text returns the model as it was written.
func (f *File) Text() string { return f.text }

// New returns the file's model. Its Setting has the defaults filled in.
func (f *File) New(s Setting) (*Model, error) { return build(f.name, f.model, s) }

// NewOrFile returns the model of a file or, if that is nil, the one that has one of the Names.
func NewOrFile(name string, file *File, s Setting) (*Model, error) {
	if file != nil {
		return file.New(s)
	}
	return New(name, s)
}

// Recipe is all that it takes to build a model again. Saved models hold it as JSON.
type Recipe struct {
	Model string `json:"model"`
	// Text is that of a model from a file or from the shelf.
	Text    string  `json:"text,omitempty"`
	Setting Setting `json:"setting"`
}

// Recipe returns that of the model under another setting.
func (m *Model) Recipe(s Setting) Recipe {
	r := Recipe{Model: m.Name, Setting: s}
	if m.File != nil {
		r.Text = m.File.Text()
	}
	return r
}

// Build returns the recipe's model.
func (r Recipe) Build() (*Model, error) {
	if r.Text == "" {
		return New(r.Model, r.Setting)
	}
	file, err := ReadFile(r.Model+".toml", strings.NewReader(r.Text))
	if err != nil {
		return nil, err
	}
	return file.New(r.Setting)
}

func (f *File) model(s Setting) *Model {
	compiled := f.compiled
	m := &Model{
		Setting:      s.withDefaults(Setting{Vary: Both, Hours: cmp.Or(compiled.Hours, fileHours)}),
		File:         f,
		Signals:      slice.Map(compiled.Observed, func(o modeltext.Observed) string { return o.Name }),
		Conditions:   len(compiled.Conditions) > 0,
		Parameters:   slice.Map(compiled.Parameters, fileParameter),
		Points:       cmp.Or(compiled.Points, filePoints),
		Runs:         fileRuns,
		newEquations: func() equations { return compiled.NewRun().Solve },
	}
	if !m.Conditions {
		m.Channels = m.Signals
	}
	for _, condition := range compiled.Conditions {
		for _, signal := range m.Signals {
			if len(m.Signals) == 1 {
				m.Channels = append(m.Channels, condition.Name)
			} else {
				m.Channels = append(m.Channels, signal+curve.ChannelJoiner+condition.Name)
			}
		}
	}
	return m
}

// The values that a file's parameter can be given, whatever its range.
var (
	anyInFile         = interval{low: -curve.MaxValue, high: curve.MaxValue, inWords: "at most 1e15 in size"}
	notNegativeInFile = interval{low: 0, high: curve.MaxValue, inWords: "from 0 to 1e15"}
)

func fileParameter(written modeltext.Parameter) Parameter {
	p := constant(written.Name, anyInFile).meaning(written.Meaning, written.Unit)
	if written.FromLayout {
		p.FromLayout = true
		p.levels = slices.Clone(written.Levels)
		return p
	}
	if written.Low >= 0 {
		p.possible = notNegativeInFile
	}
	p.Initial = written.Initial
	p.Logarithmic = written.Logarithmic
	p.Sharing = ParseSharing(written.Shared)
	return p.between(written.Low, written.High).usually(written.Usual)
}

// StartOf returns the index of the parameter that a channel measures at time 0, or -1 if that is no single parameter.
func (m *Model) StartOf(channel int) int {
	if m.File != nil {
		if m.Conditions {
			return -1
		}
		return m.File.compiled.Observed[channel].Start
	}
	return slices.IndexFunc(m.Parameters, func(p Parameter) bool { return p.Name == m.Channels[channel]+"_0" })
}
