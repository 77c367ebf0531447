package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

// maxRequestBytes is the size of the largest recipe or layout that the page may send: that of some million values.
const maxRequestBytes = 64 << 20

// message is a note or an error, with the options that would settle it.
type message struct {
	Text      string           `json:"text"`
	IsWarning bool             `json:"isWarning,omitempty"`
	Settings  []option.Setting `json:"settings,omitempty"`
}

func messageOf(err error) *message {
	found := curve.AsError(err)
	return &message{Text: found.Word(Wording), Settings: found.Settings}
}

func messagesOf(notes curve.Notes) []message {
	return slice.Map(notes, func(note curve.Note) message {
		return message{Text: note.Word(Wording), IsWarning: note.Kind == curve.Warning, Settings: note.Settings}
	})
}

// answer is all that a request can get as JSON.
type answer interface {
	home | created | state | added | survey | layoutAsRead | review | jobStatus | *message
}

// answering serves what a function returns, or its error.
func answering[Answer answer](handle func(*http.Request) (Answer, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		found, err := handle(r)
		if err != nil {
			refuse(w, err)
			return
		}
		writeJSON(w, http.StatusOK, found)
	})
}

// opened is the experiment that a request is about, as it was when the request came.
type opened struct {
	experiment.Folder
	experiment.Snapshot
	// name is that of its folder.
	name string
}

func (s *Server) open(r *http.Request) (opened, error) {
	name := r.PathValue("experiment")
	folder, err := s.options.Shelf.Folder(name)
	if err != nil {
		return opened{}, err
	}
	now, err := folder.Read()
	return opened{Folder: folder, Snapshot: now, name: name}, err
}

// about is answering for a request that names an experiment.
func about[Answer answer](s *Server, handle func(*http.Request, opened) (Answer, error)) http.Handler {
	return answering(func(r *http.Request) (none Answer, err error) {
		e, err := s.open(r)
		if err != nil {
			return none, err
		}
		return handle(r, e)
	})
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if errors.Is(err, experiment.ErrChanged) {
		status = http.StatusConflict
	} else if errors.Is(err, experiment.ErrTooLarge) {
		status = http.StatusRequestEntityTooLarge
	}
	writeJSON(w, status, messageOf(err))
}

func writeJSON[Answer answer](w http.ResponseWriter, status int, content Answer) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(content) // a tab that has closed needs no answer
}

func readJSON[Request experiment.Recipe | paintedLayout](r *http.Request) (Request, error) {
	var request Request
	err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxRequestBytes)).Decode(&request)
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		err = fmt.Errorf("this change %w: the limit is %d MiB", experiment.ErrTooLarge, maxRequestBytes>>20)
	}
	return request, err
}

// revisionOf returns the revision that the page last saw.
func revisionOf(r *http.Request) experiment.Revision {
	return experiment.Revision(r.URL.Query().Get("revision"))
}
