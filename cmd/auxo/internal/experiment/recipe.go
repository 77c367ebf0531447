// Package experiment keeps an experiment as a plain folder: copies of the inputs, a layout, a recipe and the results.
// It knows nothing of what the analyses do.
package experiment

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/auxo-bio/auxo/curve/option"
)

// The names within an experiment's folder.
const (
	RecipeName    = "experiment.toml"
	LayoutName    = "layout.csv"
	InputsFolder  = "inputs"
	ResultsFolder = "results"
)

// Format is the version of experiment.toml that this Auxo writes.
const Format = 1

// Options has the values of some options, as the command line takes them. A switch has the value "true".
type Options map[option.Option][]string

// Recipe is what experiment.toml holds. Its paths have forward slashes, and start from the experiment's folder.
type Recipe struct {
	Format int    `toml:"format" json:"format"`
	Name   string `toml:"name" json:"name"`
	// Files are the files of curves.
	Files []string `toml:"files" json:"files"`
	// Options hold for every analysis of those files that takes them.
	Options  Options    `toml:"options,omitempty" json:"options"`
	Analyses []Analysis `toml:"analysis,omitempty" json:"analyses"`
}

// Analysis is one command, with the options that are its own.
type Analysis struct {
	// Name is that of its folder of results.
	Name    string  `toml:"name" json:"name"`
	Command string  `toml:"command" json:"command"`
	Options Options `toml:"options,omitempty" json:"options"`
}

// Results returns the path of the analysis's folder.
func (a Analysis) Results() string { return path.Join(ResultsFolder, a.Name) }

// analysisName matches the names that are safe for a folder on every system.
var analysisName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,59}$`)

const recipeHeading = `# An Auxo experiment. "auxo run experiment.toml" repeats its analyses.
# Each option is a list of the values that the command line would take.

`

// parseRecipe reads experiment.toml. The file's name is for messages.
func parseRecipe(file string, content []byte) (Recipe, error) {
	var version struct{ Format int }
	if err := toml.Unmarshal(content, &version); err == nil && version.Format > Format {
		return Recipe{}, fmt.Errorf("%s has format %d, which a later Auxo wrote; update Auxo to open it",
			file, version.Format)
	}
	var recipe Recipe
	if err := toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(&recipe); err != nil {
		return Recipe{}, explainTOML(file, err)
	}
	if err := recipe.check(); err != nil {
		return Recipe{}, fmt.Errorf("%s: %w", file, err)
	}
	return recipe, nil
}

func explainTOML(file string, err error) error {
	if unknown, isUnknown := errors.AsType[*toml.StrictMissingError](err); isUnknown {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s, line %d: Auxo does not know the key %s; correct its spelling, or remove it",
			file, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	place := file
	if invalid, hasPlace := errors.AsType[*toml.DecodeError](err); hasPlace {
		line, _ := invalid.Position()
		place = fmt.Sprintf("%s, line %d", file, line)
	}
	return fmt.Errorf("%s cannot be read (%w); write each option as a list of text, such as until = ['18h']", place, err)
}

func (r Recipe) check() error {
	if r.Format != Format {
		return fmt.Errorf("it must start with the line: format = %d", Format)
	}
	for _, file := range r.Files {
		if err := CheckPath(file); err != nil {
			return err
		}
	}
	var names []string
	for _, a := range r.Analyses {
		if !analysisName.MatchString(a.Name) || slices.Contains(names, a.Name) {
			return fmt.Errorf("give each analysis a name of its own, in small letters, digits and hyphens, in place of %q",
				a.Name)
		}
		names = append(names, a.Name)
	}
	return nil
}

// CheckPath refuses a path that does not plainly lie within the experiment's folder.
func CheckPath(file string) error {
	if !fs.ValidPath(file) || strings.ContainsAny(file, `\:`) || strings.HasPrefix(file, "-") {
		return fmt.Errorf("%q is not within the experiment; copy the file into its folder %s, and name it as %s/NAME",
			file, InputsFolder, InputsFolder)
	}
	return nil
}

func (r Recipe) encode() ([]byte, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	content, err := toml.Marshal(r)
	return append([]byte(recipeHeading), content...), err
}

// Analysis returns the one with a name.
func (r Recipe) Analysis(name string) (Analysis, error) {
	place := slices.IndexFunc(r.Analyses, func(a Analysis) bool { return a.Name == name })
	if place < 0 {
		return Analysis{}, fmt.Errorf("the experiment has no analysis called %q", name)
	}
	return r.Analyses[place], nil
}
