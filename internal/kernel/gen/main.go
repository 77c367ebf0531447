// Command gen writes the assembly of package kernel. It is a module of its own so that avo stays
// out of Auxo's dependencies. Run it through `go generate ./internal/kernel`.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa holds all that differs between the AVX2 and the AVX-512 form of a kernel.
type isa struct {
	name   string
	bytes  int // of one vector
	vector func() reg.VecVirtual
}

var isas = []isa{{"AVX2", 32, build.YMM}, {"AVX512", 64, build.ZMM}}

// broadcast returns a vector that holds the float32 at from in every lane.
func (s isa) broadcast(from operand.Mem) reg.VecVirtual {
	v := s.vector()
	build.VBROADCASTSS(from, v)
	return v
}

func main() {
	build.ConstraintExpr("amd64,!noasm")
	generateDTW()
	build.Generate()
}
