// Command auxo takes a plate reader's file to growth traits, clusters and a report.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	args := os.Args[1:]
	if ofDoubleClick := cli.DoubleClickArguments(); len(args) == 0 {
		args = ofDoubleClick
	}
	os.Exit(cli.Run(ctx, args, os.Stdout, os.Stderr))
}
