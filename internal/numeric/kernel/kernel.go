// Package kernel holds all of Auxo's assembly, a plain Go twin of each routine, and the choice
// between them. The noasm build tag leaves only the twins.
package kernel

import (
	"slices"
	"unsafe"
)

//go:generate go run -C gen . -out ../kernel_amd64.s -stubs ../stubs_amd64.go -pkg kernel

// ISA is an instruction set that kernels are written for.
type ISA int

// The instruction sets, with each processor's slowest first.
const (
	Go ISA = iota
	AVX2
	AVX512
	// NEON has only the matrix product.
	NEON
)

func (s ISA) String() string { return [...]string{"Go", "AVX2", "AVX-512", "NEON"}[s] }

// Best returns the fastest instruction set that this CPU runs.
func Best() ISA { return best }

var best = slices.Max(Available())

// Aligned returns n zeros that start on a cache line, so that no vector load straddles two.
func Aligned(n int) []float32 { return aligned[float32](n) }

// AlignedDoubles is Aligned for double precision.
func AlignedDoubles(n int) []float64 { return aligned[float64](n) }

func aligned[T float32 | float64 | int32](n int) []T {
	const line = 64
	size := unsafe.Sizeof(T(0))
	buf := make([]T, n+int(line/size))
	skip := int(-uintptr(unsafe.Pointer(&buf[0])) % line / size)
	return buf[skip : skip+n]
}
