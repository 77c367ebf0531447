package cli

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

func newRoot() *cobra.Command {
	return (&invocation{stdout: io.Discard, stderr: io.Discard}).rootCommand()
}

// commandsBelow returns every subcommand at any depth, each before its own.
func commandsBelow(parent *cobra.Command) []*cobra.Command {
	var all []*cobra.Command
	for _, command := range parent.Commands() {
		all = append(all, command)
		all = append(all, commandsBelow(command)...)
	}
	return all
}

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	const path = "../../../../docs/commands.md"
	want := commandReference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("run: go test ./cmd/auxo/internal/cli -run CommandReference -update")
	}
}

// commandReference returns the help of every command, as Markdown.
func commandReference() string {
	const columns = 120
	root := newRoot()
	var page strings.Builder
	page.WriteString("# Commands\n\nThis page is made from `auxo COMMAND --help`. Every command takes these flags:\n\n")
	fmt.Fprintf(&page, "```text\n%s```\n", root.PersistentFlags().FlagUsagesWrapped(columns))
	for _, command := range commandsBelow(root) {
		description := strings.TrimSpace(command.Short + ". " + command.Long)
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n", command.CommandPath(), description)
		fmt.Fprintf(&page, "```text\n%s\n\n%s```\n", command.UseLine(), command.LocalFlags().FlagUsagesWrapped(columns))
	}
	return page.String()
}
