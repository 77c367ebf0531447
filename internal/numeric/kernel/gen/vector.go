package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// elementwise describes a routine that treats each element of its arrays alike. The body gets one
// vector's place in each array, and each scalar in every lane.
type elementwise struct {
	name            string
	arrays, scalars string // as parameter lists
	body            func(s isa, at []operand.Mem, k []reg.VecVirtual)
}

var routines = []elementwise{
	{"add", "dst, x, y", "", func(s isa, at []operand.Mem, _ []reg.VecVirtual) {
		build.VMOVUPS(s.do(build.VADDPS, at[2], s.load(at[1])), at[0])
	}},
	{"max", "dst, x, y", "", func(s isa, at []operand.Mem, _ []reg.VecVirtual) {
		build.VMOVUPS(s.do(build.VMAXPS, at[2], s.load(at[1])), at[0])
	}},
	{"leaky", "dst, x", "slope", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		x := s.load(at[1])
		build.VMOVUPS(s.do(build.VMAXPS, s.do(build.VMULPS, x, k[0]), x), at[0])
	}},
	{"leakyGradient", "dst, grad, y", "drop", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		negative := s.do(build.VPSRAD, operand.U8(31), s.load(at[2]))
		g := s.load(at[1])
		build.VFNMADD231PS(s.do(build.VANDPS, negative, k[0]), g, g)
		build.VMOVUPS(g, at[0])
	}},
	{"adam", "w, grad, m, v", "gain1, gain2, rate, epsilon, keep", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		g, m, v := s.load(at[1]), s.load(at[2]), s.load(at[3])
		build.VFMADD231PS(s.do(build.VSUBPS, m, g), k[0], m)
		build.VFMSUB213PS(v, g, g)
		build.VFMADD231PS(g, k[1], v)
		build.VMOVUPS(m, at[2])
		build.VMOVUPS(v, at[3])
		build.VSQRTPS(v, v)
		w := s.do(build.VMULPS, at[0], k[4])
		build.VFNMADD231PS(s.do(build.VDIVPS, s.do(build.VADDPS, k[3], v), m), k[2], w)
		build.VMOVUPS(w, at[0])
	}},
	{"addGap", "dst, x", "from", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		x := s.load(at[1])
		gap := s.do(build.VMAXPS, s.do(build.VSUBPS, x, k[0]), s.do(build.VSUBPS, k[0], x))
		build.VMOVUPS(s.do(build.VADDPS, at[0], gap), at[0])
	}},
	{"addSquaredGap", "dst, x", "from", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		gap := s.do(build.VSUBPS, at[1], k[0])
		build.VFMADD213PS(at[0], gap, gap)
		build.VMOVUPS(gap, at[0])
	}},
	{"addDifference", "dst, x, y", "scale", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		gap := s.do(build.VSUBPS, at[2], s.load(at[1]))
		build.VFMADD213PS(at[0], k[0], gap)
		build.VMOVUPS(gap, at[0])
	}},
	{"shortfall", "dst, x, offset, curvature", "top, least", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		gap := s.do(build.VSUBPS, s.do(build.VADDPS, at[2], s.load(at[1])), k[0])
		build.VMAXPS(s.do(build.VXORPS, k[0], k[0]), gap, gap)
		build.VMOVUPS(s.do(build.VDIVPS, s.do(build.VMAXPS, at[3], k[1]), s.do(build.VMULPS, gap, gap)), at[0])
	}},
}

func generateVector() {
	for _, s := range isas {
		for _, e := range routines {
			e.generate(s)
		}
	}
	generateArgMax()
}

func names(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

// generate writes a routine that takes n elements: one whole vector or more.
func (e elementwise) generate(s isa) {
	signature := e.arrays + " *float32, n int"
	if e.scalars != "" {
		signature += ", " + e.scalars + " float32"
	}
	e.generateTyped(s, signature)
}

// generateTyped is generate for parameters of any types of four bytes.
func (e elementwise) generateTyped(s isa, signature string) {
	build.TEXT(e.name+s.name, build.NOSPLIT, fmt.Sprintf("func(%s)", signature))
	build.Pragma("noescape")
	i, n := build.GP64(), argument("n")
	var at []operand.Mem
	for _, name := range names(e.arrays) {
		at = append(at, operand.Mem{Base: argument(name), Index: i, Scale: 4})
	}
	var scalars []reg.VecVirtual
	for _, name := range names(e.scalars) {
		scalar, _ := build.Param(name).Resolve()
		scalars = append(scalars, s.broadcast(scalar.Addr))
	}
	build.XORQ(i, i)
	build.Label("vector")
	e.body(s, at, scalars)
	s.advance(i, n, "vector")
	build.VZEROUPPER()
	build.RET()
}

// advance moves an index on by one vector, and goes back to the label while it is below n.
func (s isa) advance(i, n reg.Register, label string) {
	build.ADDQ(operand.U8(s.bytes/4), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef(label))
}

// generateArgMax writes the routine that returns the first index of the largest of n elements. It
// has no AVX-512 form, since comparisons there work otherwise and the arrays are short.
func generateArgMax() {
	s := isas[0]
	build.TEXT("argMax"+s.name, build.NOSPLIT, "func(x *float32, n int) int")
	build.Pragma("noescape")
	x, n, i := argument("x"), argument("n"), build.GP64()
	at := operand.Mem{Base: x, Index: i, Scale: 4}
	build.XORQ(i, i)
	top := s.load(at)
	build.Label("largest")
	build.VMAXPS(at, top, top)
	s.advance(i, n, "largest")
	other := s.vector()
	build.VPERM2F128(operand.U8(1), top, top, other)
	build.VMAXPS(other, top, top)
	for _, order := range []operand.U8{0x4e, 0xb1} { // swaps pairs, then neighbours
		build.VPERMILPS(order, top, other)
		build.VMAXPS(other, top, top)
	}

	const notLess = 5 // true of NaN too, so that the search always ends
	hits := build.GP64()
	build.MOVQ(operand.I32(-s.bytes/4), i)
	build.Label("find")
	build.ADDQ(operand.U8(s.bytes/4), i)
	build.VCMPPS(operand.U8(notLess), top, s.load(at), other)
	build.VMOVMSKPS(other, hits.As32())
	build.BSFL(hits.As32(), hits.As32())
	build.JZ(operand.LabelRef("find"))
	build.ADDQ(hits, i)
	build.Store(i, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}
