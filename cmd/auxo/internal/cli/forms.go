package cli

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/app"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/sim"
)

// offer is all that the app needs to know of a command, besides its flags.
type offer struct {
	command  string
	question string
	// main has the options that its form shows at first, besides those that it requires.
	main []option.Option
	// arguments are the fields that stand for its arguments, if those are not just the experiment's curves.
	arguments []app.Field
}

var offers = []offer{
	{
		command:  "traits",
		question: "Which strains or conditions grow differently?",
		main:     []option.Option{option.Control, option.By, option.Calibration},
	},
	{
		command:  "dose",
		question: "What are the MIC and the IC50, or the effects of other doses?",
		main:     []option.Option{option.Agent, option.Response, option.Until, option.By},
	},
	{
		command:  "reporter",
		question: "How strongly is a reporter expressed?",
		main:     []option.Option{option.Negative, option.Control},
	},
	{command: "screen", question: "Which of many substrates or mutants are hits?",
		main: []option.Option{option.Response, option.FDR}},
	{command: "cluster", question: "Which curves have the same shape?", main: []option.Option{option.K}},
	{command: "embed", question: "How do the samples lie on a map of their curves?"},
	{command: "classify", question: "Can a curve tell the strain, or its resistance?"},
	{
		command:  "forecast",
		question: "What would the curve be in an untested condition?",
		main:     []option.Option{option.Model},
	},
	{
		command:  "rank",
		question: "Which untested community or condition is best, and what should I measure next?",
		main:     []option.Option{option.Output, option.Lowest, option.Members},
		arguments: []app.Field{
			{Option: app.SavedModel, Help: "The model.auxo of a forecast.", IsRequired: true},
			{Option: app.Files, Help: "A table of the conditions to rank. Without one, Auxo makes them up."},
		},
	},
	{
		command:  "infer",
		question: "What are the parameters of a growth model?",
		main:     []option.Option{option.Share, option.Scale, option.Join},
	},
	{
		command:  "simulate",
		question: "What curves does a growth model give?",
		main:     []option.Option{option.N, option.Until, option.Noise},
		arguments: []app.Field{{
			Option:     app.SimulatedModel,
			Help:       "One of Auxo's models, or a .toml file of yours.",
			Choices:    sim.Names(),
			IsRequired: true,
		}},
	},
	{
		command:  "genome",
		question: "Which genes predict growth or resistance?",
		main:     []option.Option{option.Features, option.Traits, option.Curves, option.Breakpoints, option.Lineages},
	},
	{command: "power", question: "How many strains would it take to find a gene?", main: []option.Option{option.N}},
	{command: "predict", question: "What does a saved model say of new data?", arguments: []app.Field{
		{
			Option:     app.SavedModel,
			Help:       "A model.auxo, from this experiment or another.",
			IsRequired: true,
		},
		{
			Option:       app.Files,
			Help:         "Curves, conditions or genotypes to use in place of this experiment's curves.",
			IsRepeatable: true,
		},
	}},
}

// labelsByCommand has the label of an option that means something else in other commands.
var labelsByCommand = map[string]map[option.Option]string{"simulate": {option.N: "Number of runs"}}

// notInForms are the flags that say where and how a process works. The app decides those itself.
var notInForms = []string{"help", "jobs", "out", "part", "quiet", "work"}

// forms returns a form for each offer, made from its command's flags.
func forms() []app.Form {
	root := new(invocation).rootCommand()
	var all []app.Form
	for _, o := range offers {
		command, _, _ := root.Find([]string{o.command}) // a test holds each offer to a command
		all = append(all, o.form(command))
	}
	return all
}

func (o offer) form(command *cobra.Command) app.Form {
	form := app.Form{
		Command:     o.command,
		Question:    o.question,
		About:       command.Short + ".",
		TakesCurves: strings.Contains(command.Use, " FILE..."),
	}
	for _, field := range o.arguments {
		field.Label = app.Label(field.Option)
		field.Kind = app.File
		field.IsMain = true
		form.Fields = append(form.Fields, field)
	}
	add := func(flag *pflag.Flag) {
		if !slices.Contains(notInForms, flag.Name) {
			field := fieldOf(flag)
			field.Label = cmp.Or(labelsByCommand[o.command][field.Option], field.Label)
			field.IsMain = field.IsRequired || slices.Contains(o.main, field.Option)
			if o.command == "classify" && field.Option == option.Group {
				field.Choices = []string{"id", "well"} // besides the layout's columns
			}
			form.Fields = append(form.Fields, field)
		}
	}
	command.Flags().VisitAll(add)
	command.Root().PersistentFlags().VisitAll(add)
	return form
}

// kinds has the kind of field for a flag's placeholder. Any other gives a box for text.
var kinds = map[string]app.Kind{
	"":          app.Switch,
	"CHANNEL":   app.Channel,
	"COL":       app.Column,
	"COL,...":   app.Column,
	"COL=VALUE": app.Condition,
	"FILE":      app.File,
	"X":         app.Number,
	"A":         app.Number,
}

func fieldOf(flag *pflag.Flag) app.Field {
	placeholder, _ := pflag.UnquoteUsage(flag)
	o := option.Option(flag.Name)
	isList := strings.HasSuffix(placeholder, ",...")
	field := app.Field{
		Option:         o,
		Label:          app.Label(o),
		Help:           helpInApp(flag.Usage),
		Kind:           cmp.Or(kinds[placeholder], app.Text),
		IsRequired:     flag.Annotations[cobra.BashCompOneRequiredFlag] != nil || strings.Contains(flag.Usage, "(required"),
		IsRepeatable:   strings.Contains(flag.Usage, "repeatable") || strings.Contains(flag.Usage, "repeated"),
		SplitsAtCommas: placeholder == "COL,..." || placeholder == "VALUE,...",
	}
	if listed, isListed := flag.Value.(enumerated); isListed {
		field.Kind = app.Choice
		field.Choices = listed.names
	}
	if strings.HasPrefix(placeholder, modelPlaceholder) {
		field.Kind = app.File
		field.SplitsAtCommas = isList
	}
	if isList && field.Kind != app.Text {
		field.IsRepeatable = true
	}
	switch o {
	case option.From:
		field.Choices = []string{forecast.FromInitial, forecast.FromAll}
	case option.Output:
		field.Choices = []string{forecast.Total}
	case option.Trait, option.Strain, option.Covariate, option.TimeColumn:
		// These can be columns of a file, and not of the layout.
		field.Kind = app.Text
	case option.Since, option.Until, option.YieldAt, option.At: // times on the charts' axis, which is in hours
		field.Kind = app.Hours
	case option.ID:
		field.Kind = app.Text
		field.SplitsAtCommas = false
	default:
	}
	return field
}

var (
	flagInHelp = regexp.MustCompile(`--[a-z]+(-[a-z]+)*`)
	// helpRewriter drops what only a command line needs to say.
	helpRewriter = strings.NewReplacer(
		" `COL,...`", "", "in column `COL`", "in this column", "from column `COL`", "from this column",
		"the layout column `COL`", "this column of the layout", "`COL`", "this column",
		"`CHANNEL`", "channel", "`FILE`",
		"this file", "this `NAME`", "this name", "`NAME`", "of this name", "`TEXT`", "this text",
		", or in a folder of reports", "", ", or in a folder of them", "",
		" (required; repeatable)", "", " (required)", "", " (repeatable)", "",
		"repeatable; ", "", "(default ", "(by default ", "(default: ", "(by default ",
		" or, with != for =, the others", "", ": --stitch, or --stitch=no", "",
		"; the flags below, bar --decimal, are for them", "",
	)
)

// helpInApp turns a flag's help into a sentence for its field.
func helpInApp(usage string) string {
	help := flagInHelp.ReplaceAllStringFunc(helpRewriter.Replace(usage), func(flag string) string {
		return app.Wording(option.Setting{Option: option.Option(strings.TrimPrefix(flag, "--"))})
	})
	return text.Capitalised(help) + "."
}
