package report

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// mostExplored is the most samples that the explorer holds whole. A page of 200,000 would be too slow to use.
	mostExplored = 20_000
	// partExplored is how many it holds of more.
	partExplored = 10_000
)

// addExplorerOfSome is addExplorer for what may be a whole screen. Of that it takes whole plates, evenly spread, or
// else single samples. It returns the indices of those that it took.
func (p *page) addExplorerOfSome(title, noun string, samples []curve.Sample, columns []string) (*explorer, []int) {
	taken := slice.Indices(len(samples))
	// A reporter's wells go by their place among all the samples.
	if len(samples) <= mostExplored || p.result.Reporters != nil {
		return p.addExplorer(title, noun, samples, columns), taken
	}
	p.isWholeScreen = true
	plates := (&curve.Set{Samples: samples}).Plates()
	taken = slices.Concat(slice.Spaced(plates, max(1, len(plates)*partExplored/len(samples)))...)
	if len(taken) > mostExplored {
		taken = slice.Spaced(taken, partExplored)
	}
	e := p.addExplorer(title, noun, slice.Pick(samples, taken), columns)
	remark := fmt.Sprintf(
		"To keep the page quick, this shows %d of the %d %ss, spread over the experiment. The CSV files have them all.",
		len(taken), len(samples), noun)
	s := p.Sections[len(p.Sections)-1]
	s.Exhibits = slices.Insert(s.Exhibits, 0, exhibit{Remark: remark})
	return e, taken
}
