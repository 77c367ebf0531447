package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/sim"
)

func (a *invocation) modelsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "models [NAME]",
		Short: "List the models on the shelf, or print one to copy and change",
		Long: "A model is a short text with its parameters and its equations. auxo simulate, auxo infer and " +
			"auxo forecast take one of these by its name, or a changed copy by its file.",
		Example:   "  auxo models\n  auxo models monod > mine.toml",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: sim.ShelfNames(),
	}
	command.RunE = a.action(func(_ context.Context, names []string) error {
		if len(names) == 0 {
			return a.listShelf()
		}
		file, err := sim.FromShelf(names[0])
		if err != nil {
			return err
		}
		_, err = io.WriteString(a.stdout, file.Text())
		return err
	})
	return command
}

func (a *invocation) listShelf() error {
	for _, name := range sim.ShelfNames() {
		file, err := sim.FromShelf(name)
		if err != nil {
			return err
		}
		a.printf("%-18s %s", name, file.About())
	}
	return nil
}
