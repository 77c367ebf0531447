package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/shard"
)

// addSharing gives a command the flags with which several processes divide its work.
func (a *app) addSharing(command *cobra.Command) *cobra.Command {
	const mostParts = 100_000
	flags := command.Flags()
	flags.StringVar(&a.work, "work", "", "keep each finished task in the folder `DIR`, and do none that is there already")
	flags.Var(value{"I/N", func(s string) error {
		if _, err := fmt.Sscanf(s+"\n", "%d/%d\n", &a.part.Number, &a.part.Of); err != nil || a.part.Number < 1 || a.part.Number > a.part.Of || a.part.Of > mostParts {
			return errors.New("write it like 2/8")
		}
		return nil
	}}, "part", "do only this share of the tasks, for a later run with the same --work to gather")
	check := command.Args
	command.Args = func(command *cobra.Command, args []string) error {
		if a.part.Of > 0 && a.work == "" {
			return errors.New("--part needs --work, the folder that the parts share")
		}
		a.settings = settingsOf(command, a.args)
		return check(command, args)
	}
	return command
}

// settingsOf returns a command line that has been parsed once, without the flags that change no task's result.
func settingsOf(command *cobra.Command, args []string) (settings []string) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.AddFlagSet(command.Flags())
	_ = flags.ParseAll(args, func(flag *pflag.Flag, value string) error { // it parsed before
		if !slices.Contains([]string{"out", "jobs", "quiet", "work", "part", "figures"}, flag.Name) {
			settings = append(settings, "--"+flag.Name+"="+value)
		}
		return nil
	})
	return append(settings, flags.Args()...)
}

// do runs the work on the inputs that have been read, and writes its results, unless this process has only a part of it.
func (r *run) do(ctx context.Context, work func(context.Context) error) error {
	if r.work != "" {
		key := sha256.Sum256(fmt.Appendf(nil, "%s %q %q", version(), r.settings, slice.Map(r.sources, func(s source) string { return s.SHA256 + s.Path })))
		r.store = shard.NewStore(filepath.Join(r.work, fmt.Sprintf("%x", key[:12])))
	}
	err := work(ctx)
	if err == nil && r.partial() {
		err = r.part.Do(ctx, r.tasks, r.store, r.workers, nil)
	}
	if err != nil {
		return err
	}
	if r.store != nil {
		tally := r.store.Tally()
		r.printf("Did %s, and found %d done, in %s.", text.Count(tally.Done, "task"), tally.Found, tally.Folder)
	}
	if r.partial() {
		return nil
	}
	return r.finish(ctx)
}

// partial reports whether the stages are only to list their tasks.
func (r *run) partial() bool { return r.part.Of > 0 }
