//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

// Available lists the instruction sets that this CPU runs, slowest first.
func Available() []ISA {
	all := []ISA{Go}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		all = append(all, AVX2)
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		all = append(all, AVX512)
	}
	return all
}

// stripRows is the number of rows in one pass of the taller routines.
const stripRows = 3

type stripFunc func(table, y, x *float32, columns, passes int)

func dtwRoutine(isa ISA, cost Cost) (advance advanceFunc, lanes int) {
	switch {
	case isa == AVX2 && cost == Absolute:
		return byStrips(dtwAbs3AVX2, dtwAbs1AVX2, 16)
	case isa == AVX2:
		return byStrips(dtwSquared3AVX2, dtwSquared1AVX2, 16)
	case isa == AVX512 && cost == Absolute:
		return byStrips(dtwAbs3AVX512, dtwAbs1AVX512, 32)
	case isa == AVX512:
		return byStrips(dtwSquared3AVX512, dtwSquared1AVX512, 32)
	}
	return dtwTwin(cost)
}

func byStrips(tall, single stripFunc, lanes int) (advanceFunc, int) {
	return func(table, y, x []float32) {
		_ = table[len(y)+lanes-1] // the assembly checks no bounds
		columns := len(y) / lanes
		if passes := len(x) / stripRows; passes > 0 {
			tall(&table[0], &y[0], &x[0], columns, passes)
			x = x[passes*stripRows:]
		}
		if len(x) > 0 {
			single(&table[0], &y[0], &x[0], columns, len(x))
		}
	}, lanes
}
