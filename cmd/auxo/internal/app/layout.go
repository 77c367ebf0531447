package app

import (
	"context"
	"net/http"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

// layoutAsRead is the layout as an analysis would see it. That is not always as it was painted: a file of readings
// may have values of its own, and Auxo mends a slip in a value's spelling.
type layoutAsRead struct {
	IsBlank []bool                  `json:"isBlank"`
	Columns []analysis.LayoutColumn `json:"columns"`
}

func (s *Server) readLayout(r *http.Request, e opened) (layoutAsRead, error) {
	result, err := s.surveyWith(r.Context(), e, experiment.LayoutName)
	if err != nil {
		return layoutAsRead{}, err
	}
	isBlank := slice.Map(result.Readings.Samples, func(one curve.Sample) bool { return one.Blank })
	return layoutAsRead{Columns: analysis.LayoutColumns(result.Readings.Set), IsBlank: isBlank}, nil
}

// paintedLayout is what the page says of each sample.
type paintedLayout struct {
	IDs     []string                `json:"ids"`
	Columns []analysis.LayoutColumn `json:"columns"`
}

func (s *Server) saveLayout(r *http.Request, e opened) (state, error) {
	painted, err := readJSON[paintedLayout](r)
	if err != nil {
		return state{}, err
	}
	found, isKept := s.surveys.get(e)
	if !isKept {
		if found, err = s.surveyed(r.Context(), e); err != nil {
			return state{}, err
		}
	}
	if !slices.Equal(painted.IDs, curve.IDsOf(found.Readings.Samples)) {
		return state{}, experiment.ErrChanged
	}
	wouldLoseRows := found.layoutProblem != nil || found.Notes.Has(code.LayoutRowsUnused)
	if wouldLoseRows && e.LayoutSHA256 != "" {
		if err := e.KeepLayout(r.Context()); err != nil {
			return state{}, err
		}
	}
	return s.replaceLayout(r, e, found.Readings, painted.Columns)
}

// importLayout makes one of the inputs the layout. The one that it replaces stays among the inputs.
func (s *Server) importLayout(r *http.Request, e opened) (state, error) {
	path := r.URL.Query().Get("path")
	if err := experiment.CheckPath(path); err != nil {
		return state{}, err
	}
	result, err := s.surveyWith(r.Context(), e, path)
	if err != nil {
		return state{}, err
	}
	if e.LayoutSHA256 != "" {
		if err := e.KeepLayout(r.Context()); err != nil {
			return state{}, err
		}
		if earlier, err := s.surveyWith(r.Context(), e, experiment.LayoutName); err == nil {
			result.Readings.KeepPlatesOf(earlier.Readings)
		}
	}
	after, err := s.replaceLayout(r, e, result.Readings, analysis.LayoutColumns(result.Readings.Set))
	after.Notes = messagesOf(result.Notes.OfKind(curve.Warning))
	return after, err
}

func (s *Server) replaceLayout(
	r *http.Request, e opened, samples *analysis.Readings, columns []analysis.LayoutColumn,
) (state, error) {
	layout, err := samples.LayoutFile(columns)
	if err != nil {
		return state{}, err
	}
	if e.Snapshot, err = e.SaveLayout(r.Context(), revisionOf(r), layout); err != nil {
		return state{}, err
	}
	s.surveys.keep(e, surveyed{Result: &analysis.Result{Readings: samples}})
	return s.state(r, e)
}

func (s *Server) exportLayout(w http.ResponseWriter, r *http.Request) {
	e, err := s.open(r)
	if err != nil {
		refuse(w, err)
		return
	}
	surveyed, err := s.surveyed(r.Context(), e)
	if err != nil {
		refuse(w, err)
		return
	}
	layout, err := surveyed.Readings.LayoutFile(analysis.LayoutColumns(surveyed.Readings.Set))
	if err != nil {
		refuse(w, err)
		return
	}
	offerAs(w, layout.Name)
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	_ = layout.Write(w) // a tab that has closed needs no answer
}

// admitPlates gives the layout rows for any plate that is new to it, and returns the experiment as it then is.
// Files or a layout that cannot be read yet are left for the survey to explain.
func (s *Server) admitPlates(ctx context.Context, e opened, reading analysis.Reading) (experiment.Snapshot, error) {
	in := analysis.Experiment{Files: slice.Map(e.Recipe.Files, e.Source), Layout: e.Source(experiment.LayoutName)}
	leftOut := slice.Keep(inputsOf(e), func(input string) bool { return !slices.Contains(e.Recipe.Files, input) })
	if layout, isNeeded, _ := analysis.AdmitPlates(ctx, in, leftOut, reading); isNeeded {
		return e.SaveLayout(ctx, e.Revision, layout)
	}
	return e.Snapshot, nil
}
