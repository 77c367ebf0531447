package report

import (
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

//go:embed assets
var assets embed.FS

// render fills one of the templates in assets. Package html/template keeps every user's text as text.
func render[Content *page | []indexEntry](w io.Writer, name string, content Content, wording option.Wording) error {
	templates, err := template.New(name).Funcs(template.FuncMap{
		"script":   asset[template.JS],
		"style":    asset[template.CSS],
		"text":     asset[string],
		"image":    inlineImage,
		"fixed":    twoDecimals,
		"estimate": phrase.Score,
		"word":     func(m curve.Message) string { return m.Word(wording) },
	}).ParseFS(assets, "assets/*.html")
	if err != nil {
		return err
	}
	return templates.Execute(w, content)
}

// asset reads an embedded file as the kind of text that its place in the template takes.
func asset[Text template.JS | template.CSS | string](name string) (Text, error) {
	content, err := assets.ReadFile("assets/" + name)
	return Text(content), err
}

// inlineImage puts a figure in the page as an image, in which a browser runs no script.
func inlineImage(f figure.Figure) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(f.SVG)))
}

func twoDecimals(value float64) string { return strconv.FormatFloat(value, 'f', 2, 64) }
