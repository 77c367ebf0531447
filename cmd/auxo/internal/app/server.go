// Package app is Auxo in a browser. It serves one page on this computer alone, turns its requests into command lines,
// and keeps each experiment in a folder. It decides no science.
package app

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/report"
)

//go:embed assets
var assets embed.FS

// DefaultIdle is how long the app outlives its last tab. An open tab calls every minute, but a browser may put a
// hidden one to sleep for a while.
const DefaultIdle = 30 * time.Minute

// Options are those of Listen.
type Options struct {
	Engine Engine
	Shelf  experiment.Shelf
	// Port is 0 for any that is free.
	Port int
	// Idle is how long the app may go without a request or an analysis before it stops.
	Idle time.Duration
	// ShowFolder opens a folder in the system's file manager.
	ShowFolder func(path string) error
}

// Server is one launch of the app.
type Server struct {
	options   Options
	listener  net.Listener
	guard     *guard
	surveys   surveyCache
	jobs      jobs
	checksums checksums
	// lastUsed is when the last request or analysis ended, and busy counts those that are under way.
	lastUsed atomic.Pointer[time.Time]
	busy     atomic.Int64
	// running ends when the app stops.
	running context.Context
	stop    context.CancelFunc
}

// Listen takes a port on the loopback address, which no other computer can reach.
func Listen(ctx context.Context, o Options) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(o.Port)))
	if err != nil {
		return nil, fmt.Errorf("the app cannot start (%w); choose another --port, or leave that out", err)
	}
	s := &Server{options: o, listener: listener, guard: newGuard(listener.Addr().String())}
	s.running, s.stop = context.WithCancel(ctx)
	s.lastUsed.Store(new(time.Now()))
	return s, nil
}

// Address opens the app. It holds the launch's token.
func (s *Server) Address() string { return s.guard.addressWith(s.guard.token) }

// SingleUseAddress opens the app once. It is for starting a browser, whose arguments other users of a computer can see.
func (s *Server) SingleUseAddress() string { return s.guard.addressWith(s.guard.ticket) }

// Serve answers requests until the page stops the app, it has been idle, or the context of Listen ends.
func (s *Server) Serve() error {
	// A request that takes longer than this to say what it wants, or to finish once the app stops, is stuck.
	const patience = 10 * time.Second
	server := &http.Server{
		Handler:           s.guard.protect(s.countingUse(s.routes())),
		ReadHeaderTimeout: patience,
	}
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(s.listener)
		s.stop()
	}()
	s.waitUntilUnwanted()

	s.jobs.wait()
	closing, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if server.Shutdown(closing) != nil {
		_ = server.Close() // every file is saved whole or not at all, so a request may be cut off
	}
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) waitUntilUnwanted() {
	const checksInIdleTime = 20
	ticker := time.NewTicker(s.options.Idle / checksInIdleTime)
	defer ticker.Stop()
	for {
		select {
		case <-s.running.Done():
			return
		case <-ticker.C:
			if s.busy.Load() == 0 && time.Since(*s.lastUsed.Load()) > s.options.Idle {
				s.stop()
			}
		}
	}
}

// beginUse keeps the app from being idle, until the function that it returns is called.
func (s *Server) beginUse() (end func()) {
	s.busy.Add(1)
	return func() {
		s.lastUsed.Store(new(time.Now()))
		s.busy.Add(-1)
	}
}

func (s *Server) countingUse(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer s.beginUse()()
		next.ServeHTTP(w, r)
	})
}

func (s *Server) routes() http.Handler {
	own, _ := fs.Sub(assets, "assets") // the name is valid
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { serveAsset(w, r, own, "index.html") })
	mux.HandleFunc("GET /app/{name...}", assetsOf(own))
	mux.HandleFunc("GET /report/{name...}", assetsOf(report.Components()))
	mux.HandleFunc("GET "+resultsRoute+"{key}/{experiment}/{name...}", s.serveResult)

	mux.Handle("GET /api/home", answering(s.home))
	mux.HandleFunc("GET /api/alive", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	mux.HandleFunc("POST /api/stop", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
		s.stop()
	})
	mux.Handle("POST /api/experiments", answering(s.create))
	mux.Handle("POST /api/examples/{example}", answering(s.createExample))
	mux.Handle("POST /api/imports", answering(s.importArchive))

	const one = "/api/experiments/{experiment}"
	mux.Handle("GET "+one, about(s, s.state))
	mux.Handle("PUT "+one+"/recipe", about(s, s.saveRecipe))
	mux.Handle("POST "+one+"/inputs", about(s, s.addInput))
	mux.Handle("GET "+one+"/survey", about(s, s.survey))
	mux.Handle("GET "+one+"/layout", about(s, s.readLayout))
	mux.Handle("PUT "+one+"/layout", about(s, s.saveLayout))
	mux.Handle("POST "+one+"/layout", about(s, s.importLayout))
	mux.Handle("GET "+one+"/review", about(s, s.review))
	mux.Handle("POST "+one+"/job", about(s, s.startJob))
	mux.Handle("GET "+one+"/job", about(s, s.reportJob))
	mux.Handle("DELETE "+one+"/job", about(s, s.cancelJob))
	mux.Handle("POST "+one+"/show", about(s, s.showFolder))
	mux.HandleFunc("GET "+one+"/layout.csv", s.exportLayout)
	mux.HandleFunc("GET "+one+"/zip", s.exportArchive)
	return mux
}

// mediaTypes is our own, since the system's may be wrong: some Windows computers call a script plain text.
var mediaTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func mediaTypeOf(name string) string {
	return cmp.Or(mediaTypes[path.Ext(name)], "application/octet-stream")
}

func assetsOf(files fs.FS) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { serveAsset(w, r, files, r.PathValue("name")) }
}

func serveAsset(w http.ResponseWriter, r *http.Request, files fs.FS, name string) {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaTypeOf(name))
	_, _ = w.Write(content) // a tab that has closed needs no answer
}
