package app

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
)

// home is what the page needs before any experiment is open.
type home struct {
	// Shelf is where the experiments are kept.
	Shelf  string               `json:"shelf"`
	Recent []experiment.Listing `json:"recent"`
	Forms  []Form               `json:"forms"`
}

func (s *Server) home(*http.Request) (home, error) {
	return home{
		Shelf:  s.options.Shelf.Path,
		Recent: s.options.Shelf.Recent(),
		Forms:  s.options.Engine.Forms(),
	}, nil
}

// created names the folder of a new experiment.
type created struct {
	Folder string `json:"folder"`
}

func (s *Server) create(r *http.Request) (created, error) {
	folder, err := s.options.Shelf.Create(r.Context(), cmp.Or(r.URL.Query().Get("name"), "Experiment"))
	return created{Folder: folder}, err
}

func (s *Server) importArchive(r *http.Request) (created, error) {
	name := r.URL.Query().Get("name")
	if r.ContentLength > experiment.MaxArchiveBytes {
		return created{}, experiment.ArchiveTooLarge(name)
	}
	folder, err := s.options.Shelf.Import(name, r.Body)
	return created{Folder: folder}, err
}

// example is an experiment made of two of the demo's files.
type example struct {
	name   string
	plate  string
	layout string
}

var examples = map[string]example{
	"mutants": {name: "Example of mutants in three media", plate: "demo_plate.csv", layout: "demo_layout.csv"},
	"doses":   {name: "Example of a dilution series", plate: "demo_dose.csv", layout: "demo_dose_layout.csv"},
}

func (s *Server) createExample(r *http.Request) (created, error) {
	chosen, found := examples[r.PathValue("example")]
	if !found {
		return created{}, fmt.Errorf("there is no example called %q", r.PathValue("example"))
	}
	name, err := s.options.Shelf.Create(r.Context(), chosen.name)
	if err != nil {
		return created{}, err
	}
	folder, err := s.options.Shelf.Folder(name)
	if err != nil {
		return created{}, err
	}
	return created{Folder: name}, chosen.fill(r.Context(), folder)
}

func (e example) fill(ctx context.Context, folder experiment.Folder) error {
	files := analysis.DemoFiles(analysis.DefaultSeed)
	fileNamed := func(name string) analysis.File {
		return files[slices.IndexFunc(files, func(file analysis.File) bool { return file.Name == name })]
	}
	var readings bytes.Buffer
	if err := fileNamed(e.plate).Write(&readings); err != nil {
		return err
	}
	path, err := folder.AddInput(ctx, e.plate, &readings)
	if err != nil {
		return err
	}
	now, err := folder.Read()
	if err != nil {
		return err
	}
	now.Recipe.Files = []string{path}
	if now, err = folder.SaveRecipe(ctx, now.Revision, now.Recipe); err != nil {
		return err
	}
	_, err = folder.SaveLayout(ctx, now.Revision, fileNamed(e.layout))
	return err
}
