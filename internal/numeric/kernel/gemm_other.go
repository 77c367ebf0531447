//go:build !(amd64 || arm64) || noasm

package kernel

// Available lists the instruction sets that this CPU runs, slowest first.
func Available() []ISA { return []ISA{Go} }

func (ISA) gemm(*product) int { return 0 }
