package genome

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/slice"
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

// Methods lists them all.
func Methods() []Method { return []Method{Ensemble, Boost, Lasso, Net} }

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

// The defaults of the options.
const (
	defaultTop = 20
	defaultDim = 8
)

// Options are those of Fit, Evaluate, EvaluateCurves and Explain. The zero value cross-validates the Ensemble.
type Options struct {
	// Methods are compared, and the first is the model. A repeat counts once. The Paper's default is Boost.
	Methods  []Method
	Protocol Protocol
	// Scheme can leave out the held-out lineages, or all validation.
	Scheme learn.Scheme
	// Trees replaces the number of trees in each boosted model, and the paper's grid of them.
	Trees int
	// Depth does the same for their depth.
	Depth int
	// LearningCurve also scores the model on an eighth, a quarter and a half of each training set.
	LearningCurve bool
	// Components also scores boosting on each of these numbers of principal components.
	Components []int
	// Resistant says where resistant strains lie on every trait.
	Resistant Direction
	// Top is how many findings Explain gives for each trait, 20 by default.
	Top int
	// Genes names features whose effects Explain measures on every trait, alone and in pairs.
	Genes []string
	// Dim is the length of the curves' embedding, 8 by default.
	Dim int
	// Epochs is the number of passes that train each autoencoder. By default a budget sets it.
	Epochs int
	Seed   uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
	// Store, if set, keeps each finished task of Evaluate and Explain, and supplies those that it has. See Tasks.
	Store *shard.Store
}

// Check reports options that are out of range, or that do not go together.
func (o Options) Check() error {
	err := cmp.Or(
		allowed.EachOf(option.Model, o.Methods, Methods()...),
		allowed.OneOf(option.Protocol, o.Protocol, CrossValidation, Paper),
		o.Scheme.Check(),
		allowed.Count(option.Trees, o.Trees, 1, MaxTrees),
		allowed.Count(option.Depth, o.Depth, 1, MaxDepth),
		allowed.Counts(option.PCA, o.Components, 1, MaxComponents),
		allowed.OneOf(option.Resistant, o.Resistant, ByName, Higher, Lower),
		allowed.Count(option.Top, o.Top, 1, MaxTop),
		allowed.Count(option.Dim, o.Dim, 1, learn.MaxDim),
		allowed.Count(option.Epochs, o.Epochs, 1, learn.MaxEpochs),
	)
	switch {
	case err != nil:
		return err
	case len(o.Genes) > MaxGenes:
		return curve.Errorf(code.BadOption, "%v names %d genes, and the limit is %d", option.Gene, len(o.Genes), MaxGenes)
	case o.Protocol == Paper && slices.Contains(o.Methods, Ensemble):
		return curve.Errorf(code.ConflictingOptions, "the paper has no ensemble; choose boost, lasso or net")
	case o.Scheme == learn.None && o.comparesModels():
		return curve.Errorf(code.ConflictingOptions,
			"without validation, nothing can be compared; leave out %v, or give one model and no comparisons",
			option.Validate.Set("none"))
	}
	return nil
}

// comparesModels reports whether the options ask for models beside the chosen one.
func (o Options) comparesModels() bool {
	return o.LearningCurve || len(o.Components) > 0 || len(o.methods()) > 1
}

// methods returns the distinct methods, or the default.
func (o Options) methods() []Method {
	switch {
	case len(o.Methods) > 0:
		_, distinct := slice.Codes(o.Methods)
		return distinct
	case o.Protocol == Paper:
		return []Method{Boost}
	}
	return []Method{Ensemble}
}

// chosenMethod returns the method of the model that is kept.
func (o Options) chosenMethod() Method { return o.methods()[0] }

func (o Options) spec(m Method, workers int) polygenic.Spec {
	return polygenic.Spec{
		Method:  polygenic.Method(m),
		Trees:   o.Trees,
		Depth:   o.Depth,
		Paper:   o.Protocol == Paper,
		Seed:    o.Seed,
		Workers: workers,
	}
}
