// Command gen writes the assembly of package kernel. It is a module of its own so that avo stays
// out of Auxo's dependencies. Run it through `go generate ./internal/numeric/kernel`.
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

func (s isa) load(from operand.Mem) reg.VecVirtual {
	v := s.vector()
	build.VMOVUPS(from, v)
	return v
}

// do returns a new vector that holds the result of an instruction, whose operands are in Go's order:
// VSUBPS x, y gives y - x.
func (s isa) do(instruction func(...operand.Op), x, y operand.Op) reg.VecVirtual {
	v := s.vector()
	instruction(x, y, v)
	return v
}

func (s isa) hasMaskRegisters() bool { return s.bytes == 64 }

// argument loads a pointer or an integer.
func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func main() {
	build.ConstraintExpr("amd64,!noasm")
	generateDTW()
	generateGemm()
	generateVector()
	generateSplit()
	generateScan()
	build.Generate()
}
