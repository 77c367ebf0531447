package analysis

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/sim"
)

// checkRefused requires an error that blames one option alone.
func checkRefused(t *testing.T, err error, want option.Option) {
	t.Helper()
	if err == nil {
		t.Errorf("a bad value of %v was accepted", want)
		return
	}
	got := curve.AsError(err)
	if got.Code != code.BadOption || len(got.Settings) != 1 || got.Settings[0].Option != want {
		t.Errorf("a bad value of %v gave %s with %v: %v", want, got.Code, got.Settings, err)
	}
}

// The command line cannot give these values, but a program or a form can.
func TestAnalyzeRefusesEachOptionOutOfRange(t *testing.T) {
	for _, c := range []struct {
		option option.Option
		spoil  func(*AnalyzeOptions)
	}{
		{option.TimeUnit, func(o *AnalyzeOptions) { o.Reading.Format.TimeUnit = 60 }},
		{option.Interval, func(o *AnalyzeOptions) { o.Reading.Format.Interval = 10 }},
		{option.Pause, func(o *AnalyzeOptions) { o.Reading.Format.Pause = -time.Minute }},
		{option.Stitch, func(o *AnalyzeOptions) { o.Reading.Format.Stitch = 9 }},
		{option.Decimal, func(o *AnalyzeOptions) { o.Reading.Format.Decimal = ';' }},
		{option.Interval, func(o *AnalyzeOptions) { o.Reading.Interval = -1 }},
		{option.Until, func(o *AnalyzeOptions) { o.Reading.Until = math.NaN() }},
		{option.Background, func(o *AnalyzeOptions) { o.Background.Background = 99 }},
		{option.Background, func(o *AnalyzeOptions) { o.Background.Level = 0.05 }},
		{option.Inoculum, func(o *AnalyzeOptions) { o.Background.Inoculum = -1 }},
		{option.MinRise, func(o *AnalyzeOptions) { o.Background.MinRise = math.Inf(1) }},
		{option.Method, func(o *AnalyzeOptions) { o.Measuring.Method = 99 }},
		{option.Fit, func(o *AnalyzeOptions) { o.Measuring.Fits = []growth.Method{growth.Window} }},
		{option.NoiseFloor, func(o *AnalyzeOptions) { o.Measuring.NoiseFloor = math.NaN() }},
		{option.YieldAt, func(o *AnalyzeOptions) { o.Measuring.YieldAt = -1 }},
		{option.Transform, func(o *AnalyzeOptions) { o.Scale.Transform = new(curve.Transform(9)) }},
		{option.Floor, func(o *AnalyzeOptions) { o.Scale.Floor = -1 }},
		{option.Alpha, func(o *AnalyzeOptions) { o.Clustering.Alpha = new(1.5) }},
		{option.K, func(o *AnalyzeOptions) { o.Clustering.K = -1 }},
		{option.Cost, func(o *AnalyzeOptions) { o.Clustering.Cost = 9 }},
		{option.Window, func(o *AnalyzeOptions) { o.Clustering.Window = -1 }},
		{option.Memory, func(o *AnalyzeOptions) { o.Clustering.Gigabytes = -1 }},
		{option.Encoder, func(o *AnalyzeOptions) { o.Learning.Network.Encoder = 9 }},
		{option.Dim, func(o *AnalyzeOptions) { o.Learning.Network.Dims = []int{2, 0} }},
		{option.Epochs, func(o *AnalyzeOptions) { o.Learning.Network.Epochs = -1 }},
		{option.Validate, func(o *AnalyzeOptions) { o.Learning.Validation.Scheme = 9 }},
	} {
		var o AnalyzeOptions
		c.spoil(&o)
		checkRefused(t, errorOf(Analyze(t.Context(), twoStrains(t), o)), c.option)
	}
}

func TestTheOtherAnalysesRefuseOptionsOutOfRange(t *testing.T) {
	ctx := t.Context()
	in := twoStrains(t)
	study := GenomeSources{Features: in.Files, Traits: in.Layout}
	noMembers := SimulateOptions{Model: "glv", Setting: sim.Setting{Members: -1}}
	for want, err := range map[option.Option]error{
		option.Threshold:   errorOf(Dose(ctx, in, DoseOptions{Column: "strain", Threshold: 2})),
		option.Response:    errorOf(Dose(ctx, in, DoseOptions{Column: "strain", Response: 99})),
		option.Floor:       errorOf(Embed(ctx, in, EmbedOptions{Scale: Scale{Floor: math.NaN()}})),
		option.Background:  errorOf(Embed(ctx, in, EmbedOptions{Background: growth.Correction{Level: 0.1}})),
		option.Simulations: errorOf(Infer(ctx, in, InferOptions{Model: "glv", Simulations: 1})),
		option.Noise:       errorOf(Simulate(ctx, Source{}, SimulateOptions{Model: "glv", Noise: -1})),
		option.Members:     errorOf(Simulate(ctx, Source{}, noMembers)),
		option.Origins:     errorOf(SimulatePangenome(ctx, PangenomeOptions{Strains: 40, Origins: 30})),
		option.Advantage:   errorOf(Power(ctx, Source{}, PowerOptions{Advantages: []float64{math.NaN()}})),
		option.Trees:       errorOf(Genome(ctx, study, GenomeOptions{Trees: -1})),
		option.Model:       errorOf(Genome(ctx, study, GenomeOptions{Methods: []genome.Method{9}})),
	} {
		checkRefused(t, err, want)
	}
}

func TestAnUnknownModelOffersTheKnownOnes(t *testing.T) {
	got := curve.AsError(errorOf(Simulate(t.Context(), Source{}, SimulateOptions{Model: "gompertz"})))
	if len(got.Settings) != 1 || !slices.Equal(got.Settings[0].Choices, sim.Names()) {
		t.Errorf("got %+v", got)
	}
}

func TestALayoutWithoutContentIsNotPassedOver(t *testing.T) {
	for _, layout := range []Source{{Name: "layout.csv"}, FromReader("layout.csv", nil)} {
		in := twoStrains(t)
		in.Layout = layout
		if _, err := Traits(t.Context(), in, TraitsOptions{}); err == nil || curve.AsError(err).Code != code.BadOption {
			t.Errorf("got %v", err)
		}
	}
}
