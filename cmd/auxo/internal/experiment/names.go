package experiment

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"
)

var (
	// unsafeInName matches what some system does not allow in the name of a file, and what cannot be seen in one.
	unsafeInName = regexp.MustCompile(`[<>:"/\\|?*\pC]`)
	// deviceName matches the names that Windows keeps for itself.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)
)

// safeName returns a name that a file or a folder can have on every system, and that does not hide it.
func safeName(name string) string {
	// This many letters stay under any system's limit of 255 bytes, with room for a number.
	const mostLetters = 60
	// A layout's cells lose their extra spaces, and a plate goes by its file's name.
	name = strings.ReplaceAll(strings.Join(strings.Fields(name), " "), " .", ".")
	name = strings.Trim(unsafeInName.ReplaceAllString(name, "_"), ". ")
	if letters := []rune(name); len(letters) > mostLetters { // the middle says least
		name = string(letters[:mostLetters/2]) + "~" + string(letters[len(letters)-mostLetters/2:])
	}
	if deviceName.MatchString(name) {
		name = "_" + name
	}
	return cmp.Or(name, "unnamed")
}

// numberedName returns the name itself for the first attempt, and then such as "plate 2.csv.gz".
func numberedName(name string, attempt int) string {
	if attempt == 1 {
		return name
	}
	stem := stemOf(name)
	return stem + " " + strconv.Itoa(attempt) + name[len(stem):]
}

// stemOf returns a file's name without its extensions.
func stemOf(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
