package experiment

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Shelf is the folder that holds a user's experiments, each in a folder of its own.
type Shelf struct {
	Path string
}

// DefaultShelf returns the folder Auxo among the user's documents or, failing those, in their home.
func DefaultShelf() (Shelf, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Shelf{}, fmt.Errorf("%w; name a folder for the experiments with --folder", err)
	}
	if info, err := os.Stat(filepath.Join(home, "Documents")); err == nil && info.IsDir() {
		home = filepath.Join(home, "Documents")
	}
	return Shelf{Path: filepath.Join(home, "Auxo")}, nil
}

// Listing is one experiment among others.
type Listing struct {
	// Folder is its folder's name.
	Folder  string    `json:"folder"`
	Name    string    `json:"name"`
	Changed time.Time `json:"changed"`
}

// Folder returns the experiment whose folder has a name.
func (s Shelf) Folder(name string) (Folder, error) {
	folder := Folder{Path: filepath.Join(s.Path, name)}
	isPlain := filepath.IsLocal(name) && filepath.Base(name) == name && !isHidden(name)
	if isPlain {
		if _, err := os.Stat(folder.PathOf(RecipeName)); err == nil {
			return folder, nil
		}
	}
	return Folder{}, fmt.Errorf("%s has no experiment called %q; it may have been moved or renamed", s.Path, name)
}

// Recent lists the experiments, from the one that was changed last.
func (s Shelf) Recent() []Listing {
	listings := []Listing{}
	for _, name := range Folder(s).List(".") {
		if folder, err := s.Folder(name); err == nil {
			listings = append(listings, folder.listing())
		}
	}
	slices.SortStableFunc(listings, func(a, b Listing) int { return b.Changed.Compare(a.Changed) })
	return listings
}

// listing describes even an experiment that cannot be read, so that opening it can say what is wrong.
func (f Folder) listing() Listing {
	listing := Listing{Folder: filepath.Base(f.Path), Name: filepath.Base(f.Path)}
	if now, err := f.Read(); err == nil && now.Recipe.Name != "" {
		listing.Name = now.Recipe.Name
	}
	for _, name := range []string{RecipeName, LayoutName} {
		if info, err := os.Stat(f.PathOf(name)); err == nil && info.ModTime().After(listing.Changed) {
			listing.Changed = info.ModTime()
		}
	}
	return listing
}

// Create makes an empty experiment, and returns its folder's name.
func (s Shelf) Create(ctx context.Context, name string) (string, error) {
	return s.add(name, func(staged Folder) error {
		return staged.putRecipe(ctx, Recipe{Format: Format, Name: strings.ToValidUTF8(name, "")})
	})
}

// add fills a hidden folder, and then gives it a name that is free. So the shelf never has half an experiment.
func (s Shelf) add(name string, fill func(Folder) error) (string, error) {
	staged := filepath.Join(s.Path, ".incoming-"+rand.Text())
	if err := os.MkdirAll(staged, 0o777); err != nil {
		return "", fmt.Errorf("no folder can be made in %s (%w); check that you may write there", s.Path, err)
	}
	defer func() { _ = os.RemoveAll(staged) }() // it is gone if it was moved
	if err := fill(Folder{Path: staged}); err != nil {
		return "", err
	}
	for attempt := 1; ; attempt++ {
		candidate := safeName(name)
		if attempt > 1 {
			candidate += " " + strconv.Itoa(attempt)
		}
		// Rename replaces no folder that holds anything.
		err := os.Rename(staged, filepath.Join(s.Path, candidate))
		if err == nil {
			return candidate, nil
		}
		if _, absence := os.Lstat(filepath.Join(s.Path, candidate)); absence != nil {
			return "", err
		}
	}
}
