// Package strainname recognises one strain under the names that different programs give it.
package strainname

import (
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/text"
)

var (
	// extensions matches the endings of files of sequences and of reports, such as .fna.gz.
	extensions = regexp.MustCompile(
		`(?i)(\.(fna|fa|fas|fasta|faa|gbk|gb|gbff|gff3?|bam|vcf|tsv|tab|csv|txt|out|xlsx|gz))+$`)
	// toolWords matches the words that pipelines add to a file's name, such as _amrfinder_report.
	toolWords = regexp.MustCompile(`(?i)((^|[-_.])(amrfinder(plus)?|amr|rgi|card|abricate|ariba|report|results?|` +
		`out|output|contigs|scaffolds|assembly|spades|shovill|skesa|unicycler|flye))+$`)
	// strainHeader matches the text.Key of a header that can only mean strains.
	strainHeader = regexp.MustCompile(
		`^(clinical|bacterial)?(strain|isolate|sample|genome|clone|assembly|taxon|accession)s?(id|name|no|number)?$`)
)

// IsHeader reports whether a column's header says that it holds strains, as "Isolate ID" does.
func IsHeader(header string) bool { return strainHeader.MatchString(text.Key(header)) }

// MayBeHeader reports whether a header suits a column of strains. Unlike IsHeader, it accepts "name" and "id".
func MayBeHeader(header string) bool {
	key := text.Key(header)
	return strainHeader.MatchString(key) || key == "name" || key == "id"
}

// OfPath returns the strain that a file is named after, such as S1 for amr/S1_rgi.txt or S1/report.tsv.
// A name without a file's extension stays as it is.
func OfPath(path string) string {
	if !extensions.MatchString(path) {
		return path
	}
	stem := extensions.ReplaceAllString(path, "")
	parts := strings.Split(strings.ReplaceAll(stem, `\`, "/"), "/")
	for _, part := range slices.Backward(parts) {
		strain := toolWords.ReplaceAllString(part, "")
		if strings.Trim(strain, ".") != "" {
			return strain
		}
	}
	return parts[len(parts)-1]
}

// IsGeneric reports whether a name, such as contigs.fa, tells no strain.
func IsGeneric(name string) bool { return toolWords.ReplaceAllString(OfPath(name), "") == "" }

// relaxed reduces a strain's name to what programs keep of it. They change its letter case, put underscores
// for spaces, and add the folder and extension of its file.
func relaxed(name string) string {
	return strings.ToLower(strings.ReplaceAll(OfPath(name), " ", "_"))
}

// Among returns the test of whether a name is one of some strains, once both are relaxed.
func Among(strains []string) func(name string) bool {
	known := make(map[string]bool, len(strains))
	for _, strain := range strains {
		known[relaxed(strain)] = true
	}
	return func(name string) bool { return name != "" && known[relaxed(name)] }
}

// Repeats returns, once each, the names that occur more than once.
func Repeats(names []string) []string {
	var repeated []string
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
		if counts[name] == 2 {
			repeated = append(repeated, name)
		}
	}
	return repeated
}
