// Package role tells from a layout column's name what the column says of a sample.
package role

import (
	"regexp"

	"github.com/auxo-bio/auxo/internal/text"
)

// Role is what a layout column says of a sample, judged by its name.
type Role int

// The roles. Unit and Treatment columns make up an experiment's design.
const (
	// Treatment is any column that has no other role.
	Treatment Role = iota
	// Unit names the isolate or strain.
	Unit
	// Replicate numbers the repeats of one culture.
	Replicate
	// Batch is the plate, or when or how it was run.
	Batch
	// Aside is a position, a remark or a limit of a rate's window.
	Aside
)

// IsOfDesign reports whether the role says what was grown, or how.
func (r Role) IsOfDesign() bool { return r == Treatment || r == Unit }

// roleNames has the pattern that the text.Key of a column's name matches, for each role but Treatment.
var roleNames = [...]*regexp.Regexp{
	Unit: namePattern(`(clinical|bacterial)?(isolate|strain|clone)`),
	Replicate: namePattern(
		`(bio|biol|biological|tech|technical)?(rep|repl|replicate|replica|repeat|repetition)`),
	Batch: namePattern(
		`plate|barcode|batch|(run|read|plate|experiment)?(date|day)|run|experiment|reader|instrument|operator`),
	Aside: namePattern(`(plate|well)?(row|col|column|pos|position)|well|note|comment|remark|fit(from|until)`),
}

var (
	identifierName = regexp.MustCompile(`^(sample|curve)?(id|name|label|sample)$`)
	mediumName     = regexp.MustCompile(`medi(um|a)|broth|dye|substrate|carbon|supplement|additive|` +
		`drug|antibiotic|compound|extract|treatment|dose|conc`)
	conditionName = namePattern(`(growth|culture)?(medium|media|condition|temperature|temp|ph)|broth|substrate|sugar|` +
		`(carbon|nitrogen)(source)?|supplement|additive|inducer|drug|antibiotic|compound|treatment|dose|conc(entration)?`)
	constructName = namePattern(`plasmid|vector|construct|genotype|mutant|mutation|knockout`)
	hostName      = namePattern(`patient|donor|subject|participant|volunteer|mouse|animal`)
	cloneName     = namePattern(`clone`)
	inoculumName  = regexp.MustCompile(
		`inoc|cells|cell(count|number|conc|$)|cfu|densit|dilution|^(start|starting|initial)?od`)
)

// namePattern matches any of some words, also as a plural or with an ending such as "id".
func namePattern(words string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + words + `)s?(id|name|no|nr|num|number|code|label)?$`)
}

// Of returns the role that a column's name suggests.
func Of(name string) Role {
	key := text.Key(name)
	for role := Unit; role <= Aside; role++ {
		if roleNames[role].MatchString(key) {
			return role
		}
	}
	return Treatment
}

// IsIdentifier reports whether a column is named as one that only tells samples apart.
func IsIdentifier(name string) bool { return identifierName.MatchString(text.Key(name)) }

// IsInoculum reports whether a column is named as one that says how many cells went into a well.
func IsInoculum(name string) bool { return inoculumName.MatchString(text.Key(name)) }

// IsMedium reports whether a column is named as one that says what liquid a well holds.
func IsMedium(name string) bool { return mediumName.MatchString(text.Key(name)) && !IsInoculum(name) }

// IsCondition reports whether a column's whole name is that of something which each well is given, such as its medium.
func IsCondition(name string) bool { return conditionName.MatchString(text.Key(name)) }

// IsConstruct reports whether a column's whole name is that of how a strain was made, such as its plasmid.
func IsConstruct(name string) bool { return constructName.MatchString(text.Key(name)) }

// IsHost reports whether a column's whole name is that of the person or animal that a sample came from.
func IsHost(name string) bool { return hostName.MatchString(text.Key(name)) }

// IsClone reports whether a column's whole name is that of a clone, which is a copy of some strain.
func IsClone(name string) bool { return cloneName.MatchString(text.Key(name)) }
