package app

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
)

// noAnalyses is an engine for the tests of the server alone. The browser's tests have the real one.
type noAnalyses struct{}

func (noAnalyses) Forms() []Form { return nil }

func (noAnalyses) Prepare([]string, func(string) analysis.Source) (Task, error) { return Task{}, nil }

// launch starts an app with one experiment, called e.
func launch(t *testing.T) *Server {
	t.Helper()
	shelf := experiment.Shelf{Path: t.TempDir()}
	if _, err := shelf.Create(t.Context(), "e"); err != nil {
		t.Fatal(err)
	}
	s, err := Listen(t.Context(), Options{Engine: noAnalyses{}, Shelf: shelf, Idle: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = s.Serve() }()
	return s
}

// ask returns the answer to a request such as "GET /", with some headers such as "Origin: null".
func ask(s *Server, request string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequestWithContext(context.Background(), method, "http://"+s.guard.host+path, nil)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host = cmp.Or(r.Header.Get("Host"), r.Host)
	r.ContentLength, _ = strconv.ParseInt(r.Header.Get("Content-Length"), 10, 64)
	w := httptest.NewRecorder()
	s.guard.protect(s.routes()).ServeHTTP(w, r)
	return w
}

func cookieOf(s *Server) string { return "Cookie: " + s.guard.cookie + "=" + s.guard.token }

func TestTheAppListensOnLoopbackWithATokenOfItsOwn(t *testing.T) {
	first := launch(t)
	second := launch(t)
	if !strings.HasPrefix(first.Address(), "http://127.0.0.1:") || first.guard.token == second.guard.token {
		t.Fatalf("got %s and %s", first.Address(), second.Address())
	}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, first.Address(), nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	page, _ := io.ReadAll(response.Body)
	_ = response.Body.Close()
	cookies := response.Cookies()
	if len(cookies) != 1 || !cookies[0].HttpOnly || cookies[0].SameSite != http.SameSiteStrictMode {
		t.Errorf("got the cookies %v", cookies)
	}
	policy := response.Header.Get("Content-Security-Policy")
	if !strings.Contains(string(page), "main.js") || !strings.HasPrefix(policy, "default-src 'none'") ||
		strings.Contains(policy, "unsafe") {
		t.Errorf("got the policy %q, for %s", policy, page)
	}
}

func TestEveryRequestNeedsTheTokenAndTheAppsOwnHostAndOrigin(t *testing.T) {
	s := launch(t)
	key := s.guard.resultsKey("e")
	for _, request := range []string{
		"GET /", "GET /app/app.css", "GET /report/report.css", "GET /api/home", "GET /api/experiments/e/zip",
		"POST /api/experiments", "GET /nothing", "GET /results/wrong/e/traits/report.html",
		"GET /results/" + key + "/other/traits/report.html",
	} {
		if code := ask(s, request, cookieOf(s)).Code; code == http.StatusForbidden {
			t.Errorf("%s is refused with the cookie", request)
		}
		for _, headers := range [][]string{
			nil,
			{"Cookie: " + s.guard.cookie + "=" + key},
			{cookieOf(s), "Host: rebound.invalid"},
			{cookieOf(s), "Origin: http://127.0.0.1:1"},
			{cookieOf(s), "Origin: null"},
			{cookieOf(s), "Sec-Fetch-Site: same-site"},
		} {
			if code := ask(s, request+"?token=wrong", headers...).Code; code != http.StatusForbidden {
				t.Errorf("%s with %q got %d", request, headers, code)
			}
		}
	}
}

func TestTheAddressThatStartsABrowserServesOnce(t *testing.T) {
	s := launch(t)
	request := "GET " + strings.TrimPrefix(s.SingleUseAddress(), "http://"+s.guard.host)
	if first, second := ask(s, request).Code,
		ask(s, request).Code; first != http.StatusOK || second != http.StatusForbidden {
		t.Errorf("got %d and %d", first, second)
	}
}

func TestTheKeyOfResultsReadsOnlyResultsAndInASandbox(t *testing.T) {
	s := launch(t)
	folder, _ := s.options.Shelf.Folder("e")
	if err := os.CopyFS(folder.PathOf("results"), fstest.MapFS{"a/report.html": {Data: []byte("found")}}); err != nil {
		t.Fatal(err)
	}
	address := "GET " + s.guard.resultsAddress("e")
	report := ask(s, address+"a/report.html")
	policy := report.Header().Get("Content-Security-Policy")
	if report.Body.String() != "found" || !strings.HasPrefix(policy, "sandbox") || strings.Contains(policy,
		"same-origin") {
		t.Errorf("got %q, under %q", report.Body, policy)
	}
	for _, path := range []string{"../experiment.toml",
		"..%2Fexperiment.toml", `..%5Cexperiment.toml`, "../../../api/home"} {
		if got := ask(s, address+path); got.Code == http.StatusOK {
			t.Errorf("%s gave %s", path, got.Body)
		}
	}
}

func TestNoRequestNamesAPathOutsideTheExperiment(t *testing.T) {
	s := launch(t)
	for _, request := range []string{
		"GET /api/experiments/..%2F..", "GET /api/experiments/e%2F..%2Fe", "GET /app/..%2Fserver.go",
		"POST /api/experiments/e/layout?path=../x.csv",
	} {
		if got := ask(s, request, cookieOf(s)); got.Code == http.StatusOK {
			t.Errorf("%s gave %s", request, got.Body)
		}
	}
}

func TestAnUploadPastItsLimitIsRefusedUnread(t *testing.T) {
	s := launch(t)
	for _, request := range []string{"POST /api/experiments/e/inputs?name=big.csv", "POST /api/imports?name=big.zip"} {
		got := ask(s, request, cookieOf(s), "Content-Length: 9000000000")
		if got.Code != http.StatusRequestEntityTooLarge || !strings.Contains(got.Body.String(), "GiB") {
			t.Errorf("%s got %d: %s", request, got.Code, got.Body)
		}
	}
}

func TestTheAppStopsByItselfOnceItIsNoLongerUsed(t *testing.T) {
	const idle = 20 * time.Millisecond
	s, err := Listen(t.Context(), Options{Engine: noAnalyses{}, Idle: idle})
	if err != nil {
		t.Fatal(err)
	}
	endUse := s.beginUse()
	ended := make(chan error, 1)
	go func() { ended <- s.Serve() }()
	select {
	case err := <-ended:
		t.Fatal("the app stopped while it was in use:", err)
	case <-time.After(10 * idle):
	}
	endUse()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
