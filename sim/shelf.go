package sim

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

//go:embed shelf/*.toml
var shelf embed.FS

// ShelfNames lists the models that come with Auxo as text, to use or to copy.
func ShelfNames() []string {
	files, _ := fs.Glob(shelf, "shelf/*.toml") // it fails only for a malformed pattern
	return slice.Map(files, func(file string) string { return strings.TrimSuffix(path.Base(file), ".toml") })
}

// FromShelf returns the model that has one of the ShelfNames.
func FromShelf(name string) (*File, error) {
	names := ShelfNames()
	i := text.Find(names, name)
	if i < 0 {
		err := curve.Errorf(code.NoSuchModel, "there is no model %q on the shelf; choose from %s",
			name, strings.Join(names, ", "))
		return nil, curve.Offer(err, option.Model.Among(names...))
	}
	content, err := shelf.Open("shelf/" + names[i] + ".toml")
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }() // it was only read
	return ReadFile(names[i]+".toml", content)
}
