package app

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
)

// pagePolicy lets the page load only from the app, and run only the app's own scripts.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"

// resultPolicy puts a report in a sandbox, where it cannot use the app. One in an imported zip could hold anything.
const resultPolicy = "sandbox allow-scripts allow-downloads allow-modals; default-src 'none'; img-src data:; " +
	"style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; " +
	"frame-ancestors 'self'; base-uri 'none'; form-action 'none'"

// resultsRoute starts the address of a file of results. A sandbox sends no cookie, so a key follows it.
const resultsRoute = "/results/"

// guard admits only the browser that was given the launch's token.
type guard struct {
	host   string
	cookie string
	token  string
	// ticket is a second token, which serves once.
	ticket       string
	isTicketUsed atomic.Bool
}

func newGuard(host string) *guard {
	_, port, _ := net.SplitHostPort(host) // it comes from a listener
	// A browser shares its cookies among a computer's ports, so each copy of the app needs a name of its own.
	return &guard{host: host, cookie: "auxo-" + port, token: rand.Text(), ticket: rand.Text()}
}

func (g *guard) addressWith(token string) string { return "http://" + g.host + "/?token=" + token }

// resultsKey is made from the token, and lets its holder read one experiment's results.
func (g *guard) resultsKey(experiment string) string {
	mac := hmac.New(sha256.New, []byte(g.token))
	mac.Write([]byte(experiment))
	return hex.EncodeToString(mac.Sum(nil))
}

// resultsAddress returns the path under which an experiment's results are served.
func (g *guard) resultsAddress(experiment string) string {
	return resultsRoute + g.resultsKey(experiment) + "/" + url.PathEscape(experiment) + "/"
}

func areEqual(a, b string) bool { return hmac.Equal([]byte(a), []byte(b)) }

func (g *guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", pagePolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case r.Host != g.host: // another site has pointed its own name at this computer
			http.Error(w, "Auxo answers only at the address that it gave.", http.StatusForbidden)
		case r.Header.Get("Origin") != "" && r.Header.Get("Origin") != "http://"+g.host:
			http.Error(w, "Auxo does not answer other sites.", http.StatusForbidden)
		case g.hasToken(r):
			http.SetCookie(w, &http.Cookie{
				Name:     g.cookie,
				Value:    g.token,
				Path:     "/",
				HttpOnly: true,
				SameSite: http.SameSiteStrictMode,
			})
			next.ServeHTTP(w, r)
		case g.hasCookie(r) || g.hasResultsKey(r):
			next.ServeHTTP(w, r)
		default:
			http.Error(w, "This address no longer opens Auxo. Start Auxo again, and it will open a new tab.",
				http.StatusForbidden)
		}
	})
}

func (g *guard) hasToken(r *http.Request) bool {
	token := r.URL.Query().Get("token")
	return areEqual(token, g.token) || areEqual(token, g.ticket) && !g.isTicketUsed.Swap(true)
}

// hasCookie reports whether a request has the cookie, and comes from the app's own page or from the user.
// A page at another port of this computer is sent the cookie too.
func (g *guard) hasCookie(r *http.Request) bool {
	cookie, err := r.Cookie(g.cookie)
	site := r.Header.Get("Sec-Fetch-Site")
	return err == nil && areEqual(cookie.Value, g.token) && (site == "" || site == "same-origin" || site == "none")
}

func (g *guard) hasResultsKey(r *http.Request) bool {
	rest, isOfResults := strings.CutPrefix(r.URL.EscapedPath(), resultsRoute)
	key, rest, _ := strings.Cut(rest, "/")
	escaped, _, _ := strings.Cut(rest, "/")
	experiment, err := url.PathUnescape(escaped)
	return isOfResults && err == nil && areEqual(key, g.resultsKey(experiment))
}
