package cli

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/sim"
)

// modelPlaceholder stands for the name of a mechanistic model, or for its file.
const modelPlaceholder = "NAME|FILE"

// parseModel takes a word with a dot or a slash for a file, since no model's name has either.
func (a *invocation) parseModel(word string) (analysis.ModelChoice, error) {
	if strings.ContainsAny(word, `./\`) {
		return analysis.ModelChoice{File: a.source(word)}, nil
	}
	_, err := sim.New(word, sim.Setting{})
	return analysis.ModelChoice{Name: word}, err
}

func (a *invocation) model(target *analysis.ModelChoice) pflag.Value {
	return enumerated{parsed(modelPlaceholder, target, a.parseModel), sim.Names()}
}

// models reads models between commas, and adds them to those of any earlier use of the flag.
func (a *invocation) models(target *[]analysis.ModelChoice) pflag.Value {
	return enumerated{list(modelPlaceholder+",...", target, a.model), sim.Names()}
}

func addChannelOfModel(flags *pflag.FlagSet, target map[string]string) {
	flags.Var(value{"CONDITION=CHANNEL", func(s string) error {
		condition, channel, found := strings.Cut(s, "=")
		if !found {
			return errors.New("write it like drug=amoxicillin")
		}
		target[strings.TrimSpace(condition)] = strings.TrimSpace(channel)
		return nil
	}}, "condition", "which channel, or value of --join, is one of the model's, as in drug=AMX or OD=Abs600 "+
		"(repeatable; default the same names)")
}

func addKindsOfChannel(flags *pflag.FlagSet, species, metabolites *[]string) {
	flags.StringArrayVar(species, "species", nil,
		"a `CHANNEL` of a community that is a species (repeatable; default told from the readings)")
	flags.StringArrayVar(metabolites, "metabolite", nil,
		"a `CHANNEL` of a community that is no species (repeatable; default told from the readings)")
}

// sharing reads PARAMETER or PARAMETER=COL, and adds it to those of any earlier use of the flag.
func sharing(target map[string]sim.Sharing) pflag.Value {
	return value{"PARAMETER[=COL]", func(s string) error {
		names, by, hasColumn := strings.Cut(s, "=")
		if !hasColumn {
			by = sim.SharedByAll
		}
		for name := range strings.SplitSeq(names, ",") {
			name, by := strings.TrimSpace(name), strings.TrimSpace(by)
			if name == "" || by == "" || strings.Contains(by, "=") {
				return errors.New("write it like ks, mu=strain or mu,ks=strain, and repeat it for another column")
			}
			if text.Key(name) == infer.EveryConstant {
				name = infer.EveryConstant
			}
			target[name] = sim.ParseSharing(by)
		}
		return nil
	}}
}
