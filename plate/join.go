package plate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Join makes one experiment of the files. Each of several files is a plate named after the file,
// unless it names several plates of its own.
func Join(files []*File) (*curve.Set, error) {
	if len(files) == 1 {
		return files[0].Set, nil
	}
	names, err := plateNames(slice.Map(files, func(f *File) string { return f.Path }))
	if err != nil {
		return nil, err
	}
	set := asPlates(slice.Map(slice.Indices(len(files)), func(i int) *part { return &part{Set: files[i].Set, name: names[i]} }))
	assignIDs(set)
	return set, nil
}

// asPlates makes each part a plate of its name, or several.
func asPlates(parts []*part) *curve.Set {
	set := &curve.Set{}
	for _, p := range parts {
		several := len(p.Plates()) > 1
		for _, sample := range p.Samples {
			if several {
				sample.Plate = p.name + "/" + sample.Plate
			} else {
				sample.Plate = p.name
			}
			set.Samples = append(set.Samples, sample)
		}
		set.Channels, set.Columns = union(set.Channels, p.Channels), union(set.Columns, p.Columns)
	}
	return set
}

// assignIDs prefixes names with their plates when there are several.
func assignIDs(set *curve.Set) {
	several := len(set.Plates()) > 1
	for i := range set.Samples {
		s := &set.Samples[i]
		s.ID = s.Name
		if several && s.Plate != "" {
			s.ID = s.Plate + ":" + s.Name
		}
	}
}

// plateNames returns the shortest kind of name that tells the files apart.
func plateNames(paths []string) ([]string, error) {
	inFolder := func(path string) string { return filepath.Base(filepath.Dir(path)) + "/" + stem(path) }
	var twice string
	for _, name := range []func(string) string{stem, inFolder, filepath.Base, filepath.Clean} {
		names := slice.Map(paths, name)
		if twice = repeated(names); twice == "" {
			return names, nil
		}
	}
	return nil, fmt.Errorf("%s is given twice; name each file once", twice)
}

// stem returns a file's name without its folder and extensions.
func stem(path string) string {
	name := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	if bare := strings.TrimSuffix(name, filepath.Ext(name)); bare != "" {
		return bare
	}
	return name
}

// repeated returns the first name, not empty, that occurs twice.
func repeated(names []string) string {
	seen := map[string]bool{}
	for _, name := range names {
		if name != "" && seen[name] {
			return name
		}
		seen[name] = true
	}
	return ""
}

func union(a, b []string) []string { return curve.Levels(slices.Concat(a, b)) }
