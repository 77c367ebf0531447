package report

import (
	"encoding/json"
	"io/fs"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// Components returns the page's style sheet and scripts, for a front end that shows results as a report does.
// They, and the data that they take, may change in any release.
func Components() fs.FS {
	components, _ := fs.Sub(assets, "assets") // the name is valid
	return components
}

// Samples returns a result's samples with their curves and values, as the Components take them.
func Samples(result *analysis.Result, o Options) (json.RawMessage, error) {
	p := newPage(result, o)
	if p.Explorer == nil {
		return nil, curve.Errorf(code.BadOption, "this result has no samples to show")
	}
	return json.Marshal(p.Explorer)
}
