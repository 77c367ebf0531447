package cli

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"auxo": func() { os.Exit(Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr)) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", RequireExplicitExec: true})
}

// mustRun returns a command's standard output.
func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := Run(t.Context(), args, &stdout, &stderr); status != 0 {
		t.Fatalf("auxo %v: status %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestExitStatus(t *testing.T) {
	good, out := writeFile(t, "a.csv", "time_h,A1\n0,1\n1,2\n2,3\n3,4\n"), filepath.Join(t.TempDir(), "out")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for want, lines := range map[int][][]string{
		0:           {{"--help"}, {"--version"}, {"inspect", good}},
		exitBadData: {{"inspect", good + ".gone"}, {"cluster", good, "-o", out}, {"embed", good, "-o", out}, {"predict", good, good, "-o", out}, {"traits", good, "-o", good}, {"traits", good, "-o", out, "--where", "x=1"}},
		exitBadUsage: {
			{"frobnicate"}, {"traits"}, {"traits", good, "--nope"}, {"cluster", good, "--alpha", "1.5"}, {"cluster", good, "--k", "1"},
			{"cluster", good, "--interval", "10"}, {"traits", good, "--method", "spline"}, {"traits", good, "--where", "x"}, {"traits", good, "--background", "NaN"},
			{"classify", good}, {"embed", good, "--dim", "2,0"}, {"embed", good, "--validate", "random", "--group", "x"}, {"predict", good},
		},
		exitInterrupted: {{"traits", good, "-o", out}},
	} {
		ctx := t.Context()
		if want == exitInterrupted {
			ctx = stopped
		}
		for _, args := range lines {
			if got := Run(ctx, args, io.Discard, io.Discard); got != want {
				t.Errorf("auxo %v: status %d, want %d", args, got, want)
			}
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a run that failed left a folder")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = "</script><img src=x onerror=alert(1)>&"
	curves := writeFile(t, "a.csv", "time_h,"+markup+",=1+1,c,d,e,f\n0,.01,.01,.01,.01,.01,.02\n1,.1,.1,.03,.02,.1,.03\n2,.5,.6,.1,.1,.4,.1\n3,.9,.9,.3,.4,.8,.3\n4,1,1,.5,.6,1,.5\n")
	layout := writeFile(t, "l.csv", "id,"+markup+"\n"+markup+","+markup+"\n=1+1,"+markup+"\ne,"+markup+"\nc,@SUM(A1)\nd,@SUM(A1)\nf,@SUM(A1)\n")
	out := t.TempDir()
	mustRun(t, "analyze", curves, "--layout", layout, "--distances", "-o", filepath.Join(out, "a"))
	mustRun(t, "classify", curves, "--layout", layout, "--label", markup, "--epochs", "1", "-o", filepath.Join(out, "b"))
	mustRun(t, "predict", filepath.Join(out, "b", "model.auxo"), curves, "--layout", layout, "-o", filepath.Join(out, "c"))
	genes := "strain," + markup + ",=1+1," + markup + "_y\n"
	for i := range 40 {
		genes += fmt.Sprintf("@SUM(%d)%s,%d,%d,%d\n", i, markup, i%2, i/20, i%2*9+i/20)
	}
	both := writeFile(t, "g.csv", genes)
	mustRun(t, "genome", "--features", both, "--traits", both, "--trait", markup+"_y", "--resistant", "higher", "-o", filepath.Join(out, "d"))
	mustRun(t, "predict", filepath.Join(out, "d", "model.auxo"), both, "-o", filepath.Join(out, "e"))
	reports, _ := filepath.Glob(filepath.Join(out, "*", "report.html"))
	tables, _ := filepath.Glob(filepath.Join(out, "*", "*.csv"))
	figures, _ := filepath.Glob(filepath.Join(out, "*", "figures", "*.svg"))
	if len(tables) < 12 || len(figures) < 10 {
		t.Fatalf("got only %v and %v", tables, figures)
	}
	read := func(path string) string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	for _, path := range tables {
		if content := read(path); strings.Count(content, "=1+1")+strings.Count(content, "@SUM") != strings.Count(content, "'=1+1")+strings.Count(content, "'@SUM") {
			t.Errorf("%s holds a formula", path)
		}
	}
	for _, path := range append(figures, reports...) {
		if strings.Contains(read(path), "<img src=x") {
			t.Errorf("%s holds the user's markup", path)
		}
	}
	for _, path := range figures {
		var root struct{}
		if err := xml.Unmarshal([]byte(read(path)), &root); err != nil && !errors.Is(err, io.EOF) || strings.Contains(read(path), "NaN") {
			t.Errorf("%s is not sound: %v", path, err)
		}
	}
}

// FuzzAnalyze takes whatever can be read through to the report.
func FuzzAnalyze(f *testing.F) {
	f.Add("time_h,A1,A2,A3,blank\n0,.1,.1,.1,.1\n1,.12,.11,.1,.1\n2,.2,.15,.1,.1\n3,.5,.3,OVER,.1\n4,.9,.5,,.1\n5,1,.6,.1,.1\n6,1,.7,.1,.1\n")
	f.Add("time_h,a,b,c,d,e,f,g\n0,0,0,1,0,1e9,0,0\n1,1,0,1,2,0,0,1\n2,2,0,1,,0,1e-9,2\n3,3,0,1,5,0,0,3\n5,4,0,1,6,0,0,4\n")
	f.Add("time_h,a,b,c\n0,0,0,-1\n1,0,0,-1\n2,0,5e3,-1\n3,0,0,-1\n")
	f.Add("id,channel,time_h,value\na,OD,0,1\na,OD,1,2\na,OD,2,4\na,OD,3,8\na,GFP,0,NA\nb,GFP,1,7\n")
	f.Fuzz(func(t *testing.T, content string) {
		var stderr strings.Builder
		args := []string{"analyze", writeFile(t, "f.csv", content), "--fit", "all", "--epochs", "2", "-o", t.TempDir()}
		if status := Run(t.Context(), args, io.Discard, &stderr); status != 0 && (status != exitBadData || !strings.Contains(stderr.String(), "f.csv") || strings.Contains(stderr.String(), "cannot write")) {
			t.Errorf("status %d: %s", status, &stderr)
		}
	})
}
