package app

import (
	"encoding/json"
	"net/http"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/report"
)

// review is the traits as they would be measured now.
type review struct {
	Notes   []message       `json:"notes"`
	Samples json.RawMessage `json:"samples"`
}

func (s *Server) review(r *http.Request, e opened) (review, error) {
	p, err := newPlan(s.options.Engine, e.Folder, e.Snapshot, reviewing)
	if err != nil {
		return review{}, err
	}
	result, err := p.Analyse(r.Context(), nil)
	if err != nil {
		return review{}, err
	}
	samples, err := report.Samples(result, p.Report)
	return review{Notes: messagesOf(result.Notes.OfKind(curve.Warning)), Samples: samples}, err
}
