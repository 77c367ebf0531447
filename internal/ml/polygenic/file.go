package polygenic

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Renumber makes the predictor take only the features that it uses, and returns their former numbers.
func (p *Predictor) Renumber() []int {
	var used []int
	renumber := func(features []int) (places []int) {
		places, used = slice.Codes(slices.Concat(used, features))
		return places[len(places)-len(features):]
	}
	for _, h := range p.Heads {
		switch {
		case h.Trees != nil:
			used = h.Trees.Renumber(used)
		case h.Lasso != nil:
			h.Lasso.Features = renumber(h.Lasso.Features)
		case h.Net != nil:
			h.Net.Features = renumber(h.Net.Features)
		}
		for k, l := range h.Leaps {
			h.Leaps[k].Feature = renumber([]int{l.Feature})[0]
		}
	}
	return used
}

// Save adds to a file what the predictor's JSON leaves out.
func (p *Predictor) Save(f *modelfile.File) {
	if p.Ridge != nil {
		f.PutMatrix("ridge", p.Ridge.Weights)
	}
	for t, h := range p.Heads {
		if h.Trees != nil {
			f.PutMatrix(fmt.Sprint("trees.", t), h.Trees.Nodes())
		}
		for run := 0; h.Net != nil && run < h.Net.Runs; run++ {
			h.Net.build().Save(f, fmt.Sprint("net.", t, ".", run), h.Net.weights[run])
		}
	}
}

// Load completes a predictor that was read from a file's description, and fails the file if it is unsound.
func (p *Predictor) Load(f *modelfile.File, traits, features, landmarks int) {
	if f.Check(p != nil && len(p.Heads) == traits && traits > 0 && !slices.Contains(p.Heads, nil)); f.Err() != nil {
		return
	}
	f.Check(p.Mix == nil || len(p.Mix) == traits && !slices.ContainsFunc(p.Mix, func(row []float64) bool { return len(row) != traits }))
	if r := p.Ridge; r != nil {
		r.Weights = f.Matrix("ridge", traits)
		f.Check(r.Weights.Rows == len(r.Landmarks) && below(r.Landmarks, landmarks) && r.Typical > 0)
	}
	for t, h := range p.Heads {
		f.Check(h.Scale.sound() && (h.Lasso == nil || below(h.Lasso.Features, features) && len(h.Lasso.Features) == len(h.Lasso.Weights)))
		f.Check(below(slice.Map(h.Leaps, func(l Leap) int { return l.Feature }), features))
		if h.Trees != nil {
			nodes := f.Matrix(fmt.Sprint("trees.", t), boost.NodeWidth)
			f.Check(f.Err() == nil && h.Trees.SetNodes(nodes, features))
		}
		if n := h.Net; n != nil {
			f.Check(n.sound(features))
			for run := 0; run < n.Runs && f.Err() == nil; run++ {
				n.weights = append(n.weights, n.build().Load(f, fmt.Sprint("net.", t, ".", run)))
			}
		}
	}
}

func below(numbers []int, limit int) bool {
	return !slices.ContainsFunc(numbers, func(i int) bool { return i < 0 || i >= limit })
}

func (s Scale) sound() bool { return len(s.Scores) == len(s.Values) && slices.IsSorted(s.Scores) }

func (n *Network) sound(features int) bool {
	sizes := []int{n.Layers - 1, n.Width - 1, n.Runs - 1, len(n.Features) - 1}
	return below(sizes, netInputs) && below(n.Features, features) && len(n.Inputs) == len(n.Features) && n.Scale.sound()
}
