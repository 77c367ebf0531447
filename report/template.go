package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"io/fs"
	"path"
	"regexp"
)

//go:embed assets/*.html assets/*.css assets/js/*.js
var assets embed.FS

// render fills one of the templates in assets. Package html/template keeps every user's text as text.
func render[Content *page | []indexEntry](w io.Writer, name string, content Content) error {
	templates, err := template.New(name).Funcs(template.FuncMap{
		"style":     style,
		"importMap": importMap,
		"pieces":    splitAtFlags,
	}).ParseFS(assets, "assets/*.html")
	if err != nil {
		return err
	}
	return templates.Execute(w, content)
}

func style(name string) (template.CSS, error) {
	content, err := assets.ReadFile("assets/" + name)
	return template.CSS(content), err
}

func dataURL(mediaType string, content []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content))
}

// modulePrefix stands for the folder of the scripts, which a page of one file does not have.
const modulePrefix = "auxo/"

// importMap returns the element that holds every script as a module. A module within a page has no folder, so it
// imports the others by their names in this map.
func importMap() (template.HTML, error) {
	paths, err := fs.Glob(assets, "assets/js/*.js")
	if err != nil {
		return "", err
	}
	modules := map[string]template.URL{}
	for _, name := range paths {
		source, err := assets.ReadFile(name)
		if err != nil {
			return "", err
		}
		source = bytes.ReplaceAll(source, []byte(`from "./`), []byte(`from "`+modulePrefix))
		modules[modulePrefix+path.Base(name)] = dataURL("text/javascript", source)
	}
	encoded, err := json.Marshal(map[string]map[string]template.URL{"imports": modules})
	return template.HTML(`<script type="importmap">` + string(encoded) + `</script>`), err
}

// piece is part of a sentence.
type piece struct {
	Text string
	// IsFlag is set for a flag of the command line, which must not be broken over two lines.
	IsFlag bool
}

var flagPattern = regexp.MustCompile(`\B--[a-z]+(-[a-z]+)*`)

func splitAtFlags(sentence string) []piece {
	var pieces []piece
	end := 0
	for _, span := range flagPattern.FindAllStringIndex(sentence, -1) {
		pieces = append(pieces, piece{Text: sentence[end:span[0]]}, piece{Text: sentence[span[0]:span[1]], IsFlag: true})
		end = span[1]
	}
	return append(pieces, piece{Text: sentence[end:]})
}
