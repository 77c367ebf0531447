package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"

	"github.com/inconshreveable/mousetrap"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/app"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
)

func (a *invocation) appCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "app",
		Short: "Open Auxo in your browser: drop a file, paint the plate, and choose an analysis",
		Long: "Serves the app to this computer alone, and prints its address. " +
			"It stops from its own page, or half an hour after its last tab closes.",
		Example: "  auxo app",
		Args:    cobra.NoArgs,
	}
	o := app.Options{ShowFolder: browser.OpenFile}
	flags := command.Flags()
	noBrowser := flags.Bool("no-browser", false, "only print the address")
	flags.Var(integer(&o.Port, 0, math.MaxUint16), "port", "listen on this port (default any that is free)")
	folder := flags.String("folder", "", "keep the experiments in the folder `DIR` (default Auxo, in your Documents)")

	command.RunE = a.action(func(ctx context.Context, _ []string) (err error) {
		if o.Shelf, err = shelfAt(*folder); err != nil {
			return err
		}
		o.Engine = a.newEngine()
		o.Idle = app.DefaultIdle
		server, err := app.Listen(ctx, o)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(a.stdout, server.Address()) // even --quiet needs it, and a double-click has no terminal
		a.printf("Auxo is running at that address, and keeps your experiments in %s.", o.Shelf.Path)
		a.printf("To stop it, choose Quit on its page, or press Ctrl-C here.")
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		if !*noBrowser {
			go a.openBrowser(server.SingleUseAddress())
		}
		return server.Serve()
	})
	return command
}

func shelfAt(folder string) (experiment.Shelf, error) {
	if folder == "" {
		return experiment.DefaultShelf()
	}
	path, err := filepath.Abs(folder)
	return experiment.Shelf{Path: path}, err
}

// openBrowser may not return until the browser closes.
func (a *invocation) openBrowser(address string) {
	if browser.OpenURL(address) != nil {
		a.warnf("Auxo could not start a browser. Copy the address above into yours.")
	}
}

// DoubleClickArguments returns the command line that a double-click on the program stands for, or nil if it was
// started in another way. Only Windows can tell. The other systems' launchers name the command themselves.
func DoubleClickArguments() []string {
	cobra.MousetrapHelpText = "" // which would tell the user to open a terminal
	if mousetrap.StartedByExplorer() {
		return []string{"app"}
	}
	return nil
}
