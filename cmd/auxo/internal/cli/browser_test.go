package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// TestReportsInABrowser needs AUXO_CHROMIUM to name the browser.
func TestReportsInABrowser(t *testing.T) {
	browser := os.Getenv("AUXO_CHROMIUM")
	if browser == "" {
		t.Skip("AUXO_CHROMIUM is not set")
	}
	const hostile = "<script>throw 1</script>🦠"
	dir := t.TempDir()
	mustRun(t, "demo", "--figures", "svg", "-o", dir)
	layout := strings.NewReplacer("wild type", hostile, "ΔrpoS", "=1+1").Replace(read(t, filepath.Join(dir, "demo_layout.csv")))
	mustRun(t, "analyze", filepath.Join(dir, "demo_plate.csv"), "--layout", writeFile(t, "layout.csv", layout), "--epochs", "1", "-o", filepath.Join(dir, "names"))
	if !strings.Contains(read(t, filepath.Join(dir, "names/summary.csv")), ",'=1+1,") || !strings.Contains(read(t, filepath.Join(dir, "names/figures/bands.csv")), `"'=1+1, LB"`) {
		t.Error("a name is written as a formula")
	}

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.NoSandbox, chromedp.WindowSize(1250, 900))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	var lock sync.Mutex
	var faults []string
	err := chromedp.Listen(ctx, func(event any) {
		lock.Lock()
		defer lock.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Text)
		case *runtime.EventConsoleAPICalled:
			faults = append(faults, "console."+e.Type.String())
		case *log.EventEntryAdded:
			faults = append(faults, e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "data:") && e.Type != network.ResourceTypeDocument {
				faults = append(faults, e.Request.URL)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	do := func(actions ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, actions...); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(script, want string) {
		t.Helper()
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+script+")")); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, %v, want %q", script, got, err, want)
		}
	}
	reports, _ := filepath.Glob(filepath.Join(dir, "*/report.html"))
	for _, report := range reports {
		do(chromedp.Navigate("file://" + report))
		expect(`document.querySelector("#methods p").textContent`, "used Auxo")
		expect(`[...document.images].every((image) => image.naturalWidth > 0)`, "true")
	}
	do(chromedp.Navigate("file://" + filepath.Join(dir, "names/report.html")))
	expect(`document.querySelector("#table tbody").textContent`, hostile)
	do(chromedp.Click(chromedp.CSS("#plate")))
	expect(`document.querySelector("#chosen").textContent.slice(0, 2)`, "D6")
	do(chromedp.SendKeys(chromedp.CSS("#filter"), "=1+1"), chromedp.SendKeys(chromedp.CSS("#gallery0 .filter"), "=1+1"))
	expect(`document.querySelector("#count").textContent`, "12 of 96")
	expect(`document.querySelectorAll("#gallery0 .filter + div tbody tr:not([hidden])")[2].textContent`, "=1+1M9")
	lock.Lock()
	defer lock.Unlock()
	if len(faults) > 0 || len(reports) < len(demoSteps) {
		t.Errorf("%d reports: %q", len(reports), faults)
	}
}
