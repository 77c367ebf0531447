package app

import (
	"cmp"
	"net/http"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
)

// home is what the page needs before any experiment is open.
type home struct {
	// Shelf is where the experiments are kept.
	Shelf    string               `json:"shelf"`
	Recent   []experiment.Listing `json:"recent"`
	Forms    []Form               `json:"forms"`
	Examples []example            `json:"examples"`
}

func (s *Server) home(*http.Request) (home, error) {
	return home{
		Shelf:    s.options.Shelf.Path,
		Recent:   s.options.Shelf.Recent(),
		Forms:    s.options.Engine.Forms(),
		Examples: examples,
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
