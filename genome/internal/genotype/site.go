package genotype

import (
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

// A variant's name is its site, a colon and its state, such as chr1:2374:A>G, site17:T or chr1:2374:missing.
const (
	// SitePrefix comes before the number of an alignment's column.
	SitePrefix = "site"
	// missingState is the state of the strains that have no call at a site.
	missingState = "missing"
)

// SiteOf returns the part of a variant's name that its site's other features share, with the last colon.
func SiteOf(name string) string { return name[:strings.LastIndexByte(name, ':')+1] }

// MissingAt returns the name of the feature that stands for no call at a variant's site.
func MissingAt(name string) string { return SiteOf(name) + missingState }

// IsMissing reports whether a variant's name stands for the lack of a call.
func IsMissing(name string) bool { return strings.HasPrefix(name[len(SiteOf(name)):], missingState) }

func (f *File) noteMissingCalls(count int) {
	if count > 0 {
		f.Notes.Assumef(code.UnclearCalls,
			"%s: in the %s, a strain has none of the site's alleles, and has its feature %q instead.",
			f.Name, text.Count(count, "missing call"), missingState)
	}
}
