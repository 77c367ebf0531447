package app

import (
	"context"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
)

// role is what a file that was added is most likely for.
type role string

const (
	asCurves role = "curves"
	// asUnclear is a file that is not recognised, or that cannot be read without an answer.
	asUnclear role = "unclear"
	asLayout  role = "layout"
	asOther   role = "other"
)

// added is a file that has been copied into an experiment.
type added struct {
	Path string `json:"path"`
	Role role   `json:"role"`
}

func (s *Server) addInput(r *http.Request, e opened) (added, error) {
	name := r.URL.Query().Get("name")
	if r.ContentLength > experiment.MaxInputBytes {
		return added{}, experiment.InputTooLarge(name)
	}
	copied, err := e.AddInput(r.Context(), name, r.Body)
	if err != nil {
		return added{}, err
	}
	return added{Path: copied, Role: roleOf(r.Context(), e.Source(copied))}, nil
}

func roleOf(ctx context.Context, source analysis.Source) role {
	if name := strings.ToLower(source.Name); path.Ext(name) == ".auxo" || strings.Contains(name, ".toml") {
		return asOther
	}
	found, err := analysis.Inspect(ctx, source, analysis.Reading{})
	switch {
	case err != nil:
		return asUnclear
	case len(found.Channels) > 0:
		return asCurves
	case strings.HasPrefix(found.Format, "layout"):
		return asLayout
	default:
		return asOther
	}
}

func offerAs(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// serveResult shows a report or a figure, and offers any other file of the results for saving.
func (s *Server) serveResult(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	folder, err := s.options.Shelf.Folder(r.PathValue("experiment"))
	if err != nil || experiment.CheckPath(name) != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", resultPolicy)
	if _, isShown := mediaTypes[path.Ext(name)]; !isShown {
		offerAs(w, path.Base(name))
	}
	serveFile(w, r, folder, path.Join(experiment.ResultsFolder, name))
}

func serveFile(w http.ResponseWriter, r *http.Request, folder experiment.Folder, name string) {
	file, err := folder.Open(name)
	if err != nil {
		w.Header().Del("Content-Disposition")
		http.Error(w, "This file has not been written. Run the analysis again.", http.StatusNotFound)
		return
	}
	defer func() { _ = file.Close() }() // it was only read
	w.Header().Set("Content-Type", mediaTypeOf(name))
	http.ServeContent(w, r, name, time.Time{}, file)
}

func (s *Server) exportArchive(w http.ResponseWriter, r *http.Request) {
	e, err := s.open(r)
	if err != nil {
		refuse(w, err)
		return
	}
	offerAs(w, e.name+".zip")
	w.Header().Set("Content-Type", "application/zip")
	if e.Export(w) != nil {
		panic(http.ErrAbortHandler) // which breaks the connection, so that the browser says that the download failed
	}
}
