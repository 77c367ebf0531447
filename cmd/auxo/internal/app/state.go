package app

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"reflect"
	"slices"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

// state is an experiment as the page shows it.
type state struct {
	Path     string              `json:"path"`
	Revision experiment.Revision `json:"revision"`
	Recipe   experiment.Recipe   `json:"recipe"`
	// Inputs has the files that the user added, and Reusable those of the results that an analysis can read.
	Inputs   []string `json:"inputs"`
	Reusable []string `json:"reusable"`
	// Folders has the name of every folder of results, even one that the recipe no longer has.
	Folders []string `json:"folders"`
	// Results has those of the analyses that have been run, by their names. ResultsAddress starts their addresses.
	Results        map[string]results `json:"results"`
	ResultsAddress string             `json:"resultsAddress"`
	// Notes has the warnings about a layout that has just been imported.
	Notes []message `json:"notes,omitempty"`
}

// results is what the page needs of an analysis's run.json.
type results struct {
	Title   string   `json:"title"`
	Summary []string `json:"summary"`
	Figures []struct {
		Name  string   `json:"name"`
		Title string   `json:"title"`
		Axes  []string `json:"axes"`
	} `json:"figures"`
	ColouredBy string          `json:"coloured_by"`
	Arguments  []string        `json:"arguments"`
	Inputs     []recordedInput `json:"inputs"`
	Outputs    []string        `json:"outputs"`

	// Command is the same analysis for a terminal.
	Command string `json:"command"`
	// IsOutOfDate is set if running the analysis now could give something else.
	IsOutOfDate bool `json:"isOutOfDate"`
	// WaitsFor names an analysis whose results this one read, and which is itself out of date.
	WaitsFor string `json:"waitsFor"`
}

type recordedInput struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// reusableNames are the results that are the inputs of other analyses.
var reusableNames = []string{"model.auxo", "traits.csv", "normalised.csv", "normalised_sd.csv"}

func (s *Server) state(_ *http.Request, e opened) (state, error) {
	found := state{
		Path:           e.Path,
		Revision:       e.Revision,
		Recipe:         e.Recipe,
		Inputs:         inputsOf(e),
		Folders:        e.List(experiment.ResultsFolder),
		Results:        map[string]results{},
		ResultsAddress: s.guard.resultsAddress(e.name),
	}
	for _, a := range e.Recipe.Analyses {
		written, exist := s.resultsOf(e, a)
		if !exist {
			continue
		}
		if written.WaitsFor = outOfDateSource(written, found.Results); written.WaitsFor != "" {
			written.IsOutOfDate = true
		}
		found.Results[a.Name] = written
		for _, name := range reusableNames {
			if slices.Contains(written.Outputs, name) {
				found.Reusable = append(found.Reusable, path.Join(a.Results(), name))
			}
		}
	}
	return found, nil
}

// inputsOf returns the paths of the files that the user has added.
func inputsOf(e opened) []string {
	return slice.Map(e.List(experiment.InputsFolder), func(name string) string {
		return path.Join(experiment.InputsFolder, name)
	})
}

func (s *Server) resultsOf(e opened, a experiment.Analysis) (written results, exist bool) {
	record, err := e.ReadFile(path.Join(a.Results(), report.RecordName))
	if err != nil || json.Unmarshal(record, &written) != nil {
		return results{}, false
	}
	args, err := commandLine(s.options.Engine.Forms(), e.Snapshot, a)
	written.Command = text.CommandLine(written.Arguments)
	written.IsOutOfDate = err != nil || !slices.Equal(args, written.Arguments) ||
		slices.ContainsFunc(written.Inputs, func(input recordedInput) bool { return s.hasChanged(e, input) })
	return written, true
}

// outOfDateSource returns the name of an earlier analysis that is out of date, and whose results were read for some.
func outOfDateSource(written results, earlier map[string]results) string {
	for _, input := range written.Inputs {
		folder, name := path.Split(path.Dir(input.Path))
		if folder == experiment.ResultsFolder+"/" && earlier[name].IsOutOfDate {
			return name
		}
	}
	return ""
}

// hasChanged reports whether a file is no longer what an analysis read.
func (s *Server) hasChanged(e opened, input recordedInput) bool {
	if input.Path == experiment.LayoutName {
		return input.SHA256 != e.LayoutSHA256
	}
	return experiment.CheckPath(input.Path) != nil || s.checksums.of(e.PathOf(input.Path)) != input.SHA256
}

func (s *Server) saveRecipe(r *http.Request, e opened) (state, error) {
	recipe, err := readJSON[experiment.Recipe](r)
	if err != nil {
		return state{}, err
	}
	before, _ := newPlan(s.options.Engine, e.Folder, e.Snapshot, reviewing) // the change may be what mends it
	after, fault := newPlan(s.options.Engine, e.Folder, experiment.Snapshot{Recipe: recipe}, reviewing)
	// An option that every analysis shares is checked now, since a bad one would stop them all.
	if fault != nil && len(recipe.Files) > 0 && !maps.EqualFunc(recipe.Options, e.Recipe.Options, slices.Equal) {
		return state{}, fault
	}
	if sheet := before.Reading.Format.Sheet; sheet != "" && sheet != after.Reading.Format.Sheet && e.LayoutSHA256 != "" {
		return state{}, fmt.Errorf("the layout is that of the sheet %q; for another sheet, "+
			"drop the file again and start a new experiment", sheet)
	}
	havePlatesChanged := !slices.Equal(recipe.Files, e.Recipe.Files) ||
		!reflect.DeepEqual(before.Reading.Format, after.Reading.Format) || before.Reading.Interval != after.Reading.Interval

	if e.Snapshot, err = e.SaveRecipe(r.Context(), revisionOf(r), recipe); err != nil {
		return state{}, err
	}
	if havePlatesChanged && fault == nil {
		// A tab that closes now must not leave a new plate with another's layout.
		if e.Snapshot, err = s.admitPlates(context.WithoutCancel(r.Context()), e, after.Reading); err != nil {
			return state{}, err
		}
	}
	return s.state(r, e)
}

func (s *Server) showFolder(r *http.Request, e opened) (state, error) {
	if err := s.options.ShowFolder(e.Path); err != nil {
		return state{}, fmt.Errorf("the folder could not be shown (%w); you will find it at %s", err, e.Path)
	}
	return s.state(r, e)
}
