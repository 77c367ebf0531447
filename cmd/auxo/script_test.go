package main

import (
	"context"
	"io"
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"copy-demo":   copyDemoCommand,
			"demo-plates": demoPlatesCommand,
		},
	})
}

// copyDemoCommand copies the shared demo to a folder, and repeats what it printed.
func copyDemoCommand(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		script.Fatalf("usage: copy-demo FOLDER")
	}
	demo, err := runDemo()
	script.Check(err)
	script.Check(os.CopyFS(script.MkAbs(args[0]), os.DirFS(demo.folder)))
	_, err = io.WriteString(script.Stdout(), demo.stdout)
	script.Check(err)
	_, err = io.WriteString(script.Stderr(), demo.stderr)
	script.Check(err)
}

// demoPlatesCommand writes the demo's plates for a seed to a folder.
func demoPlatesCommand(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		script.Fatalf("usage: demo-plates SEED FOLDER")
	}
	seed, err := strconv.ParseUint(args[0], 10, 64)
	script.Check(err)
	script.Check(saveDemoPlates(context.Background(), script.MkAbs(args[1]), seed))
}
