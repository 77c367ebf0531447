package genome

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// allFeatures is the name of the features of a model that learns from every set.
const allFeatures = "all"

// contender is a model to score. Comparison explains its first four fields.
type contender struct {
	role     Role
	model    string
	features string
	share    float64
	// strains are those that it can take, in order.
	strains []int
	// joint is set if its traits share the work, so that they are learnt in one task.
	joint bool
	learn learner
}

func (c contender) takes(strain int) bool {
	_, found := slices.BinarySearch(c.strains, strain)
	return found
}

// learner learns some targets, which have values only for the training strains.
type learner func(ctx context.Context, train []int, targets []polygenic.Target, workers int) ([]learnt, error)

// learnt is what a learner gives for one target. A shard.Store saves it, so its fields are exported.
type learnt struct {
	// Predicted has a value for every strain.
	Predicted []float64
	// Offsets are those of the target, if the predictions leave them out.
	Offsets []float64
	// Tuning is nil unless the settings were searched.
	Tuning *polygenic.Tuning
}

// learner returns the learner of a method. It takes the function that gives the data for some training strains.
func (o Options) learner(m Method, dataFor func(train []int) *polygenic.Data) learner {
	return func(ctx context.Context, train []int, targets []polygenic.Target, workers int) ([]learnt, error) {
		data := dataFor(train)
		predictor, err := polygenic.Fit(ctx, data, targets, o.spec(m, workers))
		if err != nil {
			return nil, err
		}
		results := make([]learnt, len(targets))
		for t, predicted := range predictor.Predict(data.Genomes, slice.Indices(data.Features.Width)) {
			results[t] = learnt{Predicted: predicted, Offsets: targets[t].Offsets, Tuning: predictor.Heads[t].Tuning}
		}
		return results, nil
	}
}

// contenders returns the chosen model, and all that it is compared with, in the order of their roles.
func (s *Study) contenders(ctx context.Context, o Options) ([]contender, error) {
	chosen := o.chosenMethod()
	list := []contender{s.newContender(o, Chosen, chosen, allFeatures, s.taught)}
	for _, m := range o.otherMethods() {
		list = append(list, s.newContender(o, Other, m, allFeatures, s.taught))
	}
	if len(s.Sets) > 1 {
		for _, set := range s.Sets {
			alone, err := newDesign(ctx, []*FeatureSet{set}, o.Workers)
			if err == nil {
				alone, err = s.withPools(ctx, alone, o.Workers)
			}
			if err != nil {
				return nil, err
			}
			list = append(list, s.newContender(o, OneSet, chosen, set.Name, alone))
		}
	}
	list = append(list, s.baselines()...)
	if s.known != nil {
		known := s.newContender(o, KnownOnly, chosen, "known", s.known)
		known.strains = s.screened
		list = append(list, known)
	}
	for _, components := range o.Components {
		reduced, err := s.reducedContender(o, components)
		if err != nil {
			return nil, err
		}
		list = append(list, reduced)
	}
	if o.LearningCurve {
		for _, share := range []float64{0.125, 0.25, 0.5} {
			smaller := s.newContender(o, Smaller, chosen, allFeatures, s.taught)
			smaller.share = share
			list = append(list, smaller)
		}
	}
	return list, nil
}

// otherMethods returns those after the chosen one. Boosting on components needs boosting on features beside it.
func (o Options) otherMethods() []Method {
	methods := o.methods()
	if len(o.Components) > 0 && !slices.Contains(methods, Boost) {
		methods = append(methods, Boost)
	}
	return methods[1:]
}

func (s *Study) newContender(o Options, role Role, m Method, features string, d *design) contender {
	return contender{
		role:     role,
		model:    m.String(),
		features: features,
		share:    1,
		strains:  s.everyone(),
		joint:    m == Ensemble,
		learn:    o.learner(m, func([]int) *polygenic.Data { return d.Data }),
	}
}

// reducedContender boosts on principal components, which it finds from the training strains alone.
func (s *Study) reducedContender(o Options, components int) (contender, error) {
	trainingLandmarks := len(s.all.Landmarks) * (foldCount - 1) / foldCount
	if most := min(trainingLandmarks-1, s.Patterns()); components > most {
		return contender{}, curve.Errorf(code.BadOption,
			"%v: the training strains have at most %d principal components; give fewer", option.PCA, most)
	}
	c := s.newContender(o, Reduced, Boost, text.Count(components, "component"), s.all)
	c.joint = true
	c.learn = o.learner(Boost, func(train []int) *polygenic.Data { return s.all.Reduced(train, components) })
	return c, nil
}
