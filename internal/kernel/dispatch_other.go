//go:build !amd64 || noasm

package kernel

// Available lists the instruction sets that this CPU runs, slowest first.
func Available() []ISA { return []ISA{Go} }

func dtwRoutine(_ ISA, cost Cost) (advance advanceFunc, lanes int) { return dtwTwin(cost) }
