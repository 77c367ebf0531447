package experiment

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newExperiment(t *testing.T) (Shelf, Folder) {
	t.Helper()
	shelf := Shelf{Path: filepath.Join(t.TempDir(), "shelf")}
	return shelf, must(shelf.Folder(must(shelf.Create(t.Context(), "day 1"))))
}

func layoutOf(content string) analysis.File {
	return analysis.File{Write: func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

func TestARecipeIsReadAsItWasSaved(t *testing.T) {
	_, folder := newExperiment(t)
	want := Recipe{
		Format:  Format,
		Name:    "Jo's \"Δ\" plate\n[x]",
		Files:   []string{"inputs/a b.csv"},
		Options: Options{"control": {"strain=wild type", `a\b`}},
		Analyses: []Analysis{
			{Name: "traits", Command: "traits", Options: Options{"control": {}}},
			{Name: "dose-2", Command: "dose"},
		},
	}
	got := must(folder.SaveRecipe(t.Context(), must(folder.Read()).Revision, want))
	if !reflect.DeepEqual(got.Recipe, want) {
		t.Errorf("got %+v", got.Recipe)
	}
}

func TestAFaultyRecipeIsExplained(t *testing.T) {
	for content, want := range map[string]string{
		"format = 2\nnovelty = 1":                    "update Auxo",
		"name = 'x'":                                 "format = 1",
		"format = 1\nfils = []":                      "line 2: Auxo does not know the key fils",
		"format = 1\n[options]\nuntil = '18h'":       "line 3",
		"format = 1\nfiles = ['../a.csv']":           "not within the experiment",
		"format = 1\nfiles = ['/a.csv']":             "not within the experiment",
		"format = 1\nfiles = ['--work=x']":           "not within the experiment",
		"format = 1\n[[analysis]]\nname = '../away'": "a name of its own",
	} {
		if _, err := parseRecipe(RecipeName, []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzRecipe(f *testing.F) {
	f.Add("format = 1\nfiles = ['inputs/a']\n[[analysis]]\nname = 'a'\n[analysis.options]\nk = ['3']")
	f.Fuzz(func(t *testing.T, content string) {
		recipe, err := parseRecipe(RecipeName, []byte(content))
		if err != nil {
			return
		}
		if _, err := parseRecipe(RecipeName, must(recipe.encode())); err != nil {
			t.Error(err)
		}
	})
}

func TestOfSeveralEditsOfOneRevisionOnlyOneIsSaved(t *testing.T) {
	_, folder := newExperiment(t)
	seen := must(folder.Read()).Revision
	errs := make([]error, 8)
	var editors sync.WaitGroup
	for i := range errs {
		editors.Go(func() { _, errs[i] = folder.SaveLayout(t.Context(), seen, layoutOf(strconv.Itoa(i))) })
	}
	editors.Wait()
	saved := string(must(folder.ReadFile(LayoutName)))
	for i, err := range errs {
		if isWinner := saved == strconv.Itoa(i); isWinner && err != nil || !isWinner && !errors.Is(err, ErrChanged) {
			t.Errorf("editor %d got %v, and the layout is %s", i, err, saved)
		}
	}
}

func TestOneAnalysisRunsAtATime(t *testing.T) {
	_, folder := newExperiment(t)
	release := must(folder.LockResults())
	if _, err := folder.LockResults(); !errors.Is(err, ErrRunning) {
		t.Errorf("got %v", err)
	}
	release()
	must(folder.LockResults())()
}

func TestAnInputReplacesNothingAndStaysInItsFolder(t *testing.T) {
	_, folder := newExperiment(t)
	for _, c := range []struct{ name, content, want string }{
		{"plate.csv.gz", "a", "inputs/plate.csv.gz"},
		{"plate.csv.gz", "b", "inputs/plate 2.csv.gz"},
		{"plate.csv.gz", "a", "inputs/plate.csv.gz"},
		{"../../experiment.toml", "c", "inputs/_.._experiment.toml"},
		{`C:\x\y.csv`, "d", "inputs/C__x_y.csv"},
		{"PLATE.txt", "g", "inputs/PLATE 3.txt"},
		{"run  1 .csv", "h", "inputs/run 1.csv"},
		{"nul.txt", "e", "inputs/_nul.txt"},
		{"..", "f", "inputs/unnamed"},
	} {
		got := must(folder.AddInput(t.Context(), c.name, strings.NewReader(c.content)))
		if got != c.want || string(must(folder.ReadFile(got))) != c.content {
			t.Errorf("%s became %s, want %s", c.name, got, c.want)
		}
	}
}

func TestALinkDoesNotLeadOutOfTheExperiment(t *testing.T) {
	shelf, folder := newExperiment(t)
	outside := filepath.Join(filepath.Dir(shelf.Path), "outside.csv")
	if err := errors.Join(os.WriteFile(outside, nil, 0o666), os.Symlink(outside, folder.PathOf("link.csv"))); err != nil {
		t.Skip(err)
	}
	if _, err := folder.ReadFile("link.csv"); err == nil {
		t.Error("the link was followed")
	}
	must(0, os.Symlink(filepath.Dir(outside), folder.PathOf(ResultsFolder)))
	if _, err := folder.Read(); err == nil {
		t.Error("the experiment opened, though its results would be written elsewhere")
	}
	for _, name := range []string{"..", "../shelf/day 1", "day 1/../day 1", ""} {
		if _, err := shelf.Folder(name); err == nil {
			t.Errorf("%q named an experiment", name)
		}
	}
}

func TestAnExperimentTravelsAsAZip(t *testing.T) {
	shelf, folder := newExperiment(t)
	input := must(folder.AddInput(t.Context(), "plate.csv", strings.NewReader("readings")))
	before := must(folder.SaveLayout(t.Context(), must(folder.Read()).Revision, layoutOf("well,strain")))
	var archive bytes.Buffer
	if err := folder.Export(&archive); err != nil {
		t.Fatal(err)
	}
	name := must(shelf.Import("x.zip", &archive))
	copied := must(shelf.Folder(name))
	if name != "day 1 2" || must(copied.Read()).Revision != before.Revision {
		t.Errorf("%s is not a second copy", name)
	}
	if string(must(copied.ReadFile(input))) != "readings" || len(shelf.Recent()) != 2 {
		t.Errorf("the input is lost, or the shelf has %v", shelf.Recent())
	}
}

// zipWith returns the zip of an experiment, with some further empty entries.
func zipWith(headers ...zip.FileHeader) io.Reader {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	must(io.WriteString(must(archive.Create("e/"+RecipeName)), "format = 1"))
	for _, header := range headers {
		must(archive.CreateRaw(&header))
	}
	must(0, archive.Close())
	return &content
}

func TestAZipThatIsUnsafeOrTooLargeLeavesNothing(t *testing.T) {
	link := zip.FileHeader{Name: "e/results"}
	link.SetMode(fs.ModeSymlink)
	for want, archives := range map[string][]io.Reader{
		"outside the experiment": {
			zipWith(zip.FileHeader{Name: "e/../../x"}),
			zipWith(zip.FileHeader{Name: "/x"}),
			zipWith(zip.FileHeader{Name: `e\..\..\x`}),
			zipWith(link),
		},
		"too large": {
			zipWith(zip.FileHeader{Name: "e/x", UncompressedSize64: MaxUnpackedBytes}),
			zipWith(make([]zip.FileHeader, MaxArchiveFiles)...),
		},
		"cannot be unpacked": {zipWith(zip.FileHeader{Name: "e/" + RecipeName + "/x"})},
		LayoutName:           {zipWith(zip.FileHeader{Name: "e/layout.csv/x"})},
		"must hold one":      {zipWith(zip.FileHeader{Name: "other/" + RecipeName})},
		"not a whole zip":    {strings.NewReader("PK")},
	} {
		for i, archive := range archives {
			shelf := Shelf{Path: t.TempDir()}
			if _, err := shelf.Import("x.zip", archive); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s, %d: got %v", want, i, err)
			}
			if left := must(os.ReadDir(shelf.Path)); len(left) > 0 {
				t.Errorf("%s, %d: %v is left", want, i, left)
			}
		}
	}
}
