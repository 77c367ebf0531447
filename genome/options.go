package genome

import (
	"errors"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/shard"
)

// Method is a kind of model.
type Method int

// The methods.
const (
	// Ensemble blends boosted trees with a kernel model, and shares strength between the traits.
	Ensemble = Method(polygenic.Ensemble)
	Boost    = Method(polygenic.Boost)
	Lasso    = Method(polygenic.Lasso)
	Net      = Method(polygenic.Net)
)

func (m Method) String() string { return [...]string{"ensemble", "boost", "lasso", "net"}[m] }

// Protocol is a way to tune and to test.
type Protocol int

// The protocols.
const (
	// CrossValidation holds out every strain once at random, and once with its lineage.
	CrossValidation Protocol = iota
	// Paper holds out a random fifth for each trait, and searches the paper's grids on the rest.
	Paper
)

func (p Protocol) String() string { return [...]string{"default", "paper"}[p] }

// The limits of the options.
const (
	MaxTrees      = 10_000
	MaxDepth      = 10
	MaxComponents = 1000
	MaxTop        = 200
	MaxGenes      = 20
)

// Options are those of Fit, Evaluate, EvaluateCurves and Explain. The zero value cross-validates the Ensemble.
type Options struct {
	// Methods are compared, and the first is the model. The Paper's default is Boost.
	Methods  []Method
	Protocol Protocol
	// Scheme can leave out the held-out lineages, or all validation.
	Scheme learn.Scheme
	// Trees and Depth replace boosting's defaults, and the paper's grid of them.
	Trees, Depth int
	// LearningCurve also scores the model on an eighth, a quarter and a half of each training set.
	LearningCurve bool
	// Components also scores boosting on each of these numbers of principal components.
	Components []int
	// Resistant says where resistant strains lie on every trait.
	Resistant Direction
	// Top is how many findings Explain gives for each trait, 20 by default. Genes names features whose effects
	// it measures on every trait, alone and in pairs.
	Top   int
	Genes []string
	// Dim is the length of the curves' embedding, 8 by default, and Epochs replaces the autoencoder's budget.
	Dim, Epochs int
	Seed        uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
	// Store, if set, keeps each finished task of Evaluate and Explain, and supplies those that it has already. See Tasks.
	Store *shard.Store
}

// Check reports options that are out of range, or that do not go together.
func (o Options) Check() error {
	for _, limit := range []struct {
		name        string
		value, most int
	}{
		{"trees", o.Trees, MaxTrees}, {"depth", o.Depth, MaxDepth}, {"findings", o.Top, MaxTop}, {"genes", len(o.Genes), MaxGenes},
		{"dimensions", o.Dim, learn.MaxDim}, {"epochs", o.Epochs, learn.MaxEpochs},
		{"protocol", int(o.Protocol), int(Paper)}, {"scheme", int(o.Scheme), int(learn.None)}, {"direction", int(o.Resistant), int(Lower)},
	} {
		if limit.value < 0 || limit.value > limit.most {
			return fmt.Errorf("%s: %d is not from 0 to %d", limit.name, limit.value, limit.most)
		}
	}
	switch {
	case slices.ContainsFunc(o.Components, func(n int) bool { return n < 1 || n > MaxComponents }):
		return fmt.Errorf("the components must number from 1 to %d", MaxComponents)
	case slices.ContainsFunc(o.Methods, func(m Method) bool { return m < Ensemble || m > Net }):
		return errors.New("a method is unknown")
	case o.Protocol == Paper && slices.Contains(o.Methods, Ensemble):
		return errors.New("the paper has no ensemble; choose boost, lasso or net")
	case o.Scheme == learn.None && (o.LearningCurve || len(o.Components) > 0 || len(o.Methods) > 1):
		return errors.New("without validation, nothing can be compared; leave out --validate none, or give one model and no comparisons")
	}
	return nil
}

func (o Options) methods() []Method {
	switch {
	case len(o.Methods) > 0:
		return o.Methods
	case o.Protocol == Paper:
		return []Method{Boost}
	}
	return []Method{Ensemble}
}

func (o Options) spec(m Method, workers int) polygenic.Spec {
	return polygenic.Spec{Method: polygenic.Method(m), Trees: o.Trees, Depth: o.Depth, Paper: o.Protocol == Paper, Seed: o.Seed, Workers: workers}
}
