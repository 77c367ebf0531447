package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/app"
	"github.com/auxo-bio/auxo/curve"
)

func TestEveryAnalysisIsOfferedInTheApp(t *testing.T) {
	// The app's example stands for demo, and its review and clusters for analyze. The rest make inputs.
	notOffered := []string{"analyze", "convert", "demo", "layout"}
	for _, command := range newRoot().Commands() {
		isOffered := slices.ContainsFunc(forms(), func(f app.Form) bool { return f.Command == command.Name() })
		if command.Flag("out") != nil && isOffered == slices.Contains(notOffered, command.Name()) {
			t.Errorf("add %s to the offers, with the question that it answers", command.Name())
		}
	}
}

func TestAFormSpeaksOfNoFlagAndNamesNoFolder(t *testing.T) {
	for _, form := range forms() {
		for _, field := range form.Fields {
			if strings.ContainsAny(field.Help, "`") || strings.Contains(field.Help, "--") {
				t.Errorf("%s, %s: %s", form.Command, field.Label, field.Help)
			}
			command, _, _ := newRoot().Find([]string{form.Command})
			if flag := command.Flag(string(field.Option)); flag != nil && strings.Contains(flag.Usage, "`DIR`") {
				t.Errorf("%s lets a request name the folder of --%s", form.Command, flag.Name)
			}
		}
	}
}

func TestABadValueIsBlamedOnItsField(t *testing.T) {
	_, err := engine{}.Prepare([]string{"traits", "a.csv", "--until=soon"}, analysis.FromFile)
	if got := curve.AsError(err).Word(app.Wording); !strings.HasPrefix(got, `“End time” cannot be "soon": give a time`) {
		t.Errorf("got %s", got)
	}
}
