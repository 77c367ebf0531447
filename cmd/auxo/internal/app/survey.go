package app

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report"
)

// reviewing is the analysis whose options the experiment shares, and whose traits the page reviews.
// It compares nothing, so that it works while the controls are still being painted.
var reviewing = experiment.Analysis{
	Name:    "review",
	Command: "traits",
	Options: experiment.Options{option.Control: nil, option.Normalise: nil},
}

// survey is the curves as they were read, with their layout.
type survey struct {
	// Read says what each file was recognised to be.
	Read     map[string]string       `json:"read"`
	Notes    []message               `json:"notes"`
	Samples  json.RawMessage         `json:"samples"`
	Columns  []analysis.LayoutColumn `json:"columns"`
	Channels []string                `json:"channels"`
	// LayoutProblem is set if the layout does not fit the curves, and so was left out.
	LayoutProblem *message `json:"layoutProblem,omitempty"`
}

// surveyed is the result of a survey.
type surveyed struct {
	*analysis.Result
	layoutProblem error
}

// surveyCache keeps the samples of the last survey, so that painting a well does not read every file again.
type surveyCache struct {
	mutex sync.Mutex
	// path and revision say what they are of.
	path     string
	revision experiment.Revision
	last     surveyed
}

func (c *surveyCache) keep(e opened, found surveyed) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.path = e.Path
	c.revision = e.Revision
	c.last = found
}

func (c *surveyCache) get(e opened) (last surveyed, found bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.last, c.path == e.Path && c.revision == e.Revision
}

// surveyWith reads the experiment's curves with the layout at a path, or with none.
func (s *Server) surveyWith(ctx context.Context, e opened, layout string) (*analysis.Result, error) {
	p, err := newPlan(s.options.Engine, e.Folder, e.Snapshot, reviewing)
	if err != nil {
		return nil, err
	}
	in := analysis.Experiment{Files: slice.Map(e.Recipe.Files, e.Source)}
	if layout != "" {
		in.Layout = e.Source(layout)
	}
	return analysis.Survey(ctx, in, p.Reading)
}

// surveyed reads the curves with the experiment's layout or, if that is the only obstacle, without it.
func (s *Server) surveyed(ctx context.Context, e opened) (surveyed, error) {
	var layoutProblem error
	if e.LayoutSHA256 != "" {
		result, err := s.surveyWith(ctx, e, experiment.LayoutName)
		if err == nil {
			return surveyed{Result: result}, nil
		}
		layoutProblem = err
	}
	result, err := s.surveyWith(ctx, e, "")
	return surveyed{Result: result, layoutProblem: layoutProblem}, err
}

func (s *Server) survey(r *http.Request, e opened) (survey, error) {
	found, err := s.surveyed(r.Context(), e)
	if err != nil {
		return survey{}, err
	}
	s.surveys.keep(e, found)
	described := survey{
		Read:     map[string]string{},
		Notes:    messagesOf(found.Notes),
		Columns:  analysis.LayoutColumns(found.Readings.Set),
		Channels: found.Readings.Channels,
	}
	for _, input := range found.Inputs {
		described.Read[input.Name] = input.About
	}
	if found.layoutProblem != nil {
		described.LayoutProblem = messageOf(found.layoutProblem)
	}
	described.Samples, err = report.Samples(found.Result, report.Options{Wording: Wording})
	return described, err
}
