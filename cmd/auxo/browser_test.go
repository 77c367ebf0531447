package main

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

func TestTheDemosReportsOpenInABrowser(t *testing.T) {
	t.Parallel()
	program := browserProgram(t)
	demo := sharedDemo(t)
	reports := append(glob(t, demo.folder, "*", "report.html"), demo.path("report.html"))
	if len(reports) != demoReports {
		t.Errorf("got only %q", reports)
	}
	page := openBrowser(t, program)
	for _, report := range reports {
		page.openReport(report)
	}
}

func TestAReportWithAwkwardNamesCanBeClickedAndFiltered(t *testing.T) {
	t.Parallel()
	const (
		script  = "<script>throw 1</script>🦠"
		formula = "=1+1"
	)
	program := browserProgram(t)
	demo := sharedDemo(t)
	rename := strings.NewReplacer("wild type", script, "ΔrpoS", formula)
	layout := tempFile(t, "layout.csv", rename.Replace(readText(t, demo.path("demo_layout.csv"))))
	named := results{folder: t.TempDir()}
	mustRun(t, "analyze", demo.path("demo_plate.csv"), "--layout", layout, "--epochs", "1", "-o", named.folder)
	for name, escaped := range map[string]string{"summary.csv": `,'=1+1,`, "figures/bands.csv": `"'=1+1, LB"`} {
		if !strings.Contains(readText(t, named.path(name)), escaped) {
			t.Errorf("%s has a name as a formula", name)
		}
	}

	page := openBrowser(t, program)
	page.openReport(named.path("report.html"))
	page.expect(`document.querySelector("#table tbody").textContent`, script)

	page.do(chromedp.Click(chromedp.CSS("#plate")))
	page.expect(`document.querySelector("#chosen").textContent.slice(0, 2)`, "D6")

	page.do(chromedp.SendKeys(chromedp.CSS("#filter"), formula))
	page.expect(`document.querySelector("#count").textContent`, "12 of 96")

	page.do(chromedp.SendKeys(chromedp.CSS("#gallery0 .filter"), formula))
	page.expect(`document.querySelectorAll("#gallery0 .filter + div tbody tr:not([hidden])")[2].textContent`, "=1+1M9")
}

// browserProgram returns the browser that AUXO_CHROMIUM names, and skips the test if that is not set.
func browserProgram(t *testing.T) string {
	t.Helper()
	program := os.Getenv("AUXO_CHROMIUM")
	if program == "" {
		t.Skip("AUXO_CHROMIUM is not set")
	}
	return program
}

// browserTab fails its test if a page throws, logs anything, or asks for anything outside itself.
type browserTab struct {
	t   *testing.T
	ctx context.Context

	lock   sync.Mutex
	faults []string
}

func openBrowser(t *testing.T, program string) *browserTab {
	t.Helper()
	const patience = 3 * time.Minute
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program),
		chromedp.NoSandbox,
		chromedp.WindowSize(1250, 900),
	})
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	tab := &browserTab{t: t, ctx: ctx}
	if err := chromedp.Listen(ctx, tab.recordFault); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.reportFaults)
	return tab
}

func (tab *browserTab) recordFault(event any) {
	tab.lock.Lock()
	defer tab.lock.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		tab.faults = append(tab.faults, e.ExceptionDetails.Text)
	case *runtime.EventConsoleAPICalled:
		tab.faults = append(tab.faults, "console."+e.Type.String())
	case *log.EventEntryAdded:
		tab.faults = append(tab.faults, e.Entry.Text)
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") && e.Type != network.ResourceTypeDocument {
			tab.faults = append(tab.faults, e.Request.URL)
		}
	}
}

func (tab *browserTab) reportFaults() {
	tab.lock.Lock()
	defer tab.lock.Unlock()
	if len(tab.faults) > 0 {
		tab.t.Errorf("the browser saw %q", tab.faults)
	}
}

func (tab *browserTab) do(action chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if err := chromedp.Do(tab.ctx, action); err != nil {
		tab.t.Fatal(err)
	}
}

// expect requires a JavaScript expression's value to hold some text.
func (tab *browserTab) expect(expression, want string) {
	tab.t.Helper()
	got, err := chromedp.Run(tab.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil || !strings.Contains(got, want) {
		tab.t.Errorf("%s: got %q, %v, want %q", expression, got, err, want)
	}
}

// openReport requires a report to show its methods and all its figures.
func (tab *browserTab) openReport(path string) {
	tab.t.Helper()
	tab.do(chromedp.Navigate("file://" + path))
	tab.expect(`document.querySelector("#methods p").textContent`, "used Auxo")
	tab.expect(`[...document.images].every((image) => image.naturalWidth > 0)`, "true")
}
