package cli

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"testing"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve/option"
)

// A message that named an option with no flag would give advice that nobody could follow.
func TestEveryOptionThatAMessageCanNameIsAFlag(t *testing.T) {
	options := declaredOptions(t)
	if !slices.Contains(options, option.TimeUnit) || !slices.Contains(options, option.Work) {
		t.Fatalf("found only %q", options)
	}
	commands := commandsBelow(newRoot())
	for _, name := range options {
		hasFlag := func(command *cobra.Command) bool { return command.Flag(string(name)) != nil }
		if !slices.ContainsFunc(commands, hasFlag) {
			t.Errorf("no command has the flag --%s", string(name))
		}
	}
}

// declaredOptions reads every constant of the type Option from its package's source.
func declaredOptions(t *testing.T) []option.Option {
	t.Helper()
	paths, err := filepath.Glob("../../../../curve/option/*.go")
	if err != nil {
		t.Fatal(err)
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		if file.Name.Name == "option" {
			files = append(files, file)
		}
	}

	// The constants need no import, so the errors that come of loading none are passed over.
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := config.Check("option", positions, files, nil)
	var options []option.Option
	for _, name := range checked.Scope().Names() {
		declared, isConstant := checked.Scope().Lookup(name).(*types.Const)
		if isConstant && declared.Type().String() == "option.Option" {
			options = append(options, option.Option(constant.StringVal(declared.Val())))
		}
	}
	return options
}
