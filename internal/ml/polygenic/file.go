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
		for k, major := range h.Major {
			h.Major[k].Feature = renumber([]int{major.Feature})[0]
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
			f.PutMatrix(treesTensor(t), h.Trees.Nodes())
		}
		if h.Net != nil {
			for run, weights := range h.Net.weights {
				h.Net.build().Save(f, netTensors(t, run), weights)
			}
		}
	}
}

func treesTensor(trait int) string { return fmt.Sprint("trees.", trait) }

func netTensors(trait, run int) string { return fmt.Sprint("net.", trait, ".", run) }

// Load completes a predictor that was read from a file's description, and fails the file if it is unsound.
func (p *Predictor) Load(f *modelfile.File, traits, features, landmarks int) {
	f.Check(p != nil && len(p.Heads) == traits && traits > 0 && !slices.Contains(p.Heads, nil))
	if f.Err() != nil {
		return
	}
	f.Check(p.Mix == nil || len(p.Mix) == traits)
	for _, weights := range p.Mix {
		f.Check(len(weights) == traits)
	}
	if r := p.Ridge; r != nil {
		r.Weights = f.Matrix("ridge", traits)
		f.Check(r.Weights.Rows == len(r.Landmarks) && allBelow(r.Landmarks, landmarks) && r.Typical > 0)
	}
	for t, head := range p.Heads {
		head.load(f, t, features)
	}
}

func (h *Head) load(f *modelfile.File, trait, features int) {
	f.Check(h.Scale.sound())
	f.Check(allBelow(slice.Map(h.Major, func(major MajorFeature) int { return major.Feature }), features))
	if h.Lasso != nil {
		f.Check(allBelow(h.Lasso.Features, features) && len(h.Lasso.Features) == len(h.Lasso.Weights))
	}
	if h.Trees != nil {
		nodes := f.Matrix(treesTensor(trait), boost.NodeWidth)
		f.Check(f.Err() == nil && h.Trees.SetNodes(nodes, features))
	}
	if n := h.Net; n != nil {
		f.Check(n.sound(features))
		for run := 0; run < n.Runs && f.Err() == nil; run++ {
			n.weights = append(n.weights, n.build().Load(f, netTensors(trait, run)))
		}
	}
}

// allBelow reports whether every number is an index into something of the given length.
func allBelow(numbers []int, limit int) bool {
	return !slices.ContainsFunc(numbers, func(i int) bool { return i < 0 || i >= limit })
}

func (s Scale) sound() bool { return len(s.Scores) == len(s.Values) && slices.IsSorted(s.Scores) }

func (n *Network) sound(features int) bool {
	for _, size := range []int{n.Layers, n.Width, n.Runs, len(n.Features)} {
		if size < 1 || size > netInputs {
			return false
		}
	}
	return allBelow(n.Features, features) && len(n.Inputs) == len(n.Features) && n.Scale.sound()
}
