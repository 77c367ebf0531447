package sim

import "github.com/auxo-bio/auxo/internal/text"

// Sharing says which samples have one value of a parameter. With the zero value each has its own.
type Sharing struct {
	// All is set if all the samples share a value.
	All bool `json:"all,omitempty"`
	// Column, if set, names a layout column. Samples that agree in it share a value.
	Column string `json:"column,omitempty"`
}

// The words that ParseSharing takes besides the names of columns.
const (
	SharedByAll  = "all"
	SharedByNone = "none"
)

// ParseSharing reads SharedByAll, SharedByNone, or the name of a layout column.
func ParseSharing(word string) Sharing {
	switch text.Key(word) {
	case SharedByAll:
		return Sharing{All: true}
	case SharedByNone:
		return Sharing{}
	default:
		return Sharing{Column: word}
	}
}

// IsShared reports whether any samples share a value.
func (s Sharing) IsShared() bool { return s != Sharing{} }
