package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows one stage at a time on a terminal, and nothing anywhere else.
type progress struct {
	terminal *os.File
	bar      *progressbar.ProgressBar
}

func (a *invocation) newProgress() *progress {
	file, isFile := a.stderr.(*os.File)
	if isFile && !a.quiet && term.IsTerminal(int(file.Fd())) {
		return &progress{terminal: file}
	}
	return &progress{}
}

// stage is a learn.Progress. It starts a bar, or a spinner if the total is -1.
func (p *progress) stage(name string, total int) func(done int) {
	p.clear()
	if p.terminal == nil || total == 0 {
		return func(int) {}
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(p.terminal),
		progressbar.OptionSetDescription(name),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetWidth(30),
	)
	p.bar = bar
	return func(done int) { _ = bar.Add(done) } // a bar that cannot be drawn spoils no result
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}
