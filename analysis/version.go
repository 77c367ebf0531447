package analysis

import (
	"runtime/debug"
)

const modulePath = "github.com/auxo-bio/auxo"

// Version returns Auxo's version, whether it is the program itself or a library within another.
// A build that has none gives "devel".
func Version() string {
	info, found := debug.ReadBuildInfo()
	if !found {
		return "devel"
	}
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		versioned := module.Version != "" && module.Version != "(devel)"
		if module.Path == modulePath && module.Replace == nil && versioned {
			return module.Version
		}
	}
	return "devel"
}
