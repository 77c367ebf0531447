package analysis

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/shard"
)

func errorOf(_ *Result, err error) error { return err }

func TestErrorsCarryTheirRemedies(t *testing.T) {
	ctx := t.Context()
	plate := fromText("plate.csv", "time_h,A1,A2\n0,.1,.1\n1,.2,.2\n2,.4,.4\n3,.8,.8\n")
	in := Experiment{Files: []Source{plate}, Layout: fromText("layout.csv", "well,strain\nA1,wt\nA2,mutant\n")}
	withControl := Comparing{Control: []curve.Condition{{Column: "well", Value: "A1"}}}
	groupedAndRandom := Learning{Validation: learn.Validation{Scheme: learn.Random, Group: "strain"}}

	for name, c := range map[string]struct {
		err    error
		code   code.Code
		option option.Option
		choice string
	}{
		"an unknown channel": {
			err:  errorOf(Traits(ctx, in, TraitsOptions{Reading: Reading{Channels: []string{"GFP"}}})),
			code: code.NoSuchChannel, option: option.Channel, choice: "value",
		},
		"an unknown label": {
			err:  errorOf(Cluster(ctx, in, ClusterOptions{Clustering: Clustering{Label: "medium"}})),
			code: code.NoSuchColumn, option: option.Label, choice: "strain",
		},
		"no column of doses": {
			err:  errorOf(Dose(ctx, in, DoseOptions{})),
			code: code.MissingOption, option: option.Dose, choice: "strain",
		},
		"too few readings": {
			err:  errorOf(Traits(ctx, in, TraitsOptions{Reading: Reading{Until: 1}})),
			code: code.NoCurveToMeasure, option: option.Until,
		},
		"controls without a layout": {
			err:  errorOf(Traits(ctx, Experiment{Files: in.Files}, TraitsOptions{Comparing: withControl})),
			code: code.MissingOption, option: option.Layout,
		},
		"a part without a folder": {
			err:  errorOf(Traits(ctx, in, TraitsOptions{Sharing: Sharing{Part: shard.Part{Number: 1, Of: 2}}})),
			code: code.MissingOption, option: option.Work,
		},
		"groups with random folds": {
			err:  errorOf(Embed(ctx, in, EmbedOptions{Learning: groupedAndRandom})),
			code: code.ConflictingOptions, option: option.Group,
		},
		"a genome study of nothing": {
			err:  errorOf(Genome(ctx, GenomeSources{Features: in.Files}, GenomeOptions{})),
			code: code.MissingOption, option: option.Traits,
		},
		"an option for curves with traits": {
			err:  errorOf(Genome(ctx, GenomeSources{Features: in.Files, Traits: plate}, GenomeOptions{Dim: 2})),
			code: code.ConflictingOptions, option: option.Dim,
		},
		"genes to sample without genotypes": {
			err:  errorOf(Power(ctx, Source{}, PowerOptions{Genes: []int{10}})),
			code: code.ConflictingOptions, option: option.Genes,
		},
	} {
		if c.err == nil {
			t.Errorf("%s: no error", name)
			continue
		}
		got := curve.AsError(c.err)
		i := slices.IndexFunc(got.Settings, func(s option.Setting) bool { return s.Option == c.option })
		if got.Code != c.code || i < 0 || c.choice != "" && !slices.Contains(got.Settings[i].Choices, c.choice) {
			t.Errorf("%s: got %s with %#v: %v", name, got.Code, got.Settings, c.err)
		}
		if strings.Contains(got.Text, "--") || !strings.Contains(got.Word(option.AsFlag), "--"+string(c.option)) {
			t.Errorf("%s: only the command line's wording should name a flag: %v", name, c.err)
		}
	}
}

func TestAnalysesWithoutInputFailWithACode(t *testing.T) {
	ctx := t.Context()
	unopenable := Experiment{Files: []Source{{Name: "nothing"}}}
	for name, err := range map[string]error{
		"Analyze":  errorOf(Analyze(ctx, Experiment{}, AnalyzeOptions{})),
		"Classify": errorOf(Classify(ctx, unopenable, ClassifyOptions{})),
		"Convert":  errorOf(Convert(ctx, Experiment{Files: FromFiles("no-such-file.csv")}, Reading{})),
		"Predict":  errorOf(Predict(ctx, Source{}, Experiment{}, PredictOptions{})),
		"Simulate": errorOf(Simulate(ctx, Source{}, SimulateOptions{})),
	} {
		if err == nil || curve.AsError(err).Code == code.Other {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAStoppedAnalysisSaysSo(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Analyze(stopped, twoStrains(t), AnalyzeOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
