package plate

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/scan"
	"github.com/auxo-bio/auxo/plate/internal/stitch"
)

// Join makes one experiment of the files. Each of several files is a plate named after the file, unless it names
// several plates of its own.
func Join(files []*File) (*curve.Set, error) {
	if len(files) == 1 {
		return files[0].Set, nil
	}
	names, err := plateNames(slice.Map(files, func(f *File) string { return f.Path }))
	if err != nil {
		return nil, err
	}
	parts := make([]*stitch.Part, len(files))
	for i, f := range files {
		parts[i] = &stitch.Part{Set: f.Set, Name: names[i]}
	}
	set := asPlates(parts)
	assignIDs(set)
	return set, nil
}

// asPlates makes each part a plate of its name. Where a part has several plates, its name goes before theirs.
func asPlates(parts []*stitch.Part) *curve.Set {
	set := &curve.Set{}
	for _, p := range parts {
		hasSeveral := len(p.Plates()) > 1
		for _, sample := range p.Samples {
			if hasSeveral {
				sample.Plate = p.Name + "/" + sample.Plate
			} else {
				sample.Plate = p.Name
			}
			set.Samples = append(set.Samples, sample)
		}
		set.Channels = scan.Union(set.Channels, p.Channels)
		set.Columns = scan.Union(set.Columns, p.Columns)
	}
	return set
}

// assignIDs gives each sample its name as its id, after that of its plate if there are several.
func assignIDs(set *curve.Set) {
	hasSeveral := len(set.Plates()) > 1
	for i := range set.Samples {
		sample := &set.Samples[i]
		sample.ID = sample.Name
		if hasSeveral && sample.Plate != "" {
			sample.ID = sample.Plate + ":" + sample.Name
		}
	}
}

// plateNames returns the shortest kind of name that tells the files apart.
func plateNames(paths []string) ([]string, error) {
	repeated := ""
	for _, nameOf := range []func(string) string{fileStem, folderAndStem, filepath.Base, filepath.Clean} {
		names := slice.Map(paths, nameOf)
		repeated = scan.FirstRepeated(names)
		if repeated == "" {
			return names, nil
		}
	}
	return nil, curve.Errorf(code.FileGivenTwice, "%s is given twice; name each file once", repeated)
}

// fileStem returns a file's name without its folder and extensions.
func fileStem(path string) string {
	name := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}

// folderAndStem returns a file's stem after the name of its own folder.
func folderAndStem(path string) string {
	return filepath.Base(filepath.Dir(path)) + "/" + fileStem(path)
}
