package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// A cell waits for its left neighbour. Two vectors by three rows give the CPU six such chains
	// to overlap, and still fit AVX2's sixteen registers.
	vectors   = 2
	stripRows = 3
)

func generateDTW() {
	inf := build.ConstData("infinity", operand.U32(0x7f800000))
	magnitude := build.ConstData("magnitude", operand.U32(0x7fffffff))
	for _, s := range isas {
		for _, squared := range []bool{false, true} {
			for _, rows := range []int{1, stripRows} {
				strip{isa: s, squared: squared, rows: rows, inf: inf, magnitude: magnitude}.generate()
			}
		}
	}
}

// strip describes one DTW routine, which advances the cost table by `rows` rows per pass.
type strip struct {
	isa
	squared        bool
	rows           int
	inf, magnitude operand.Mem
}

func (s strip) generate() {
	cost := "Abs"
	if s.squared {
		cost = "Squared"
	}
	name := fmt.Sprintf("dtw%s%d%s", cost, s.rows, s.name)
	build.TEXT(name, build.NOSPLIT, "func(table, y, x *float32, columns, passes int)")
	build.Pragma("noescape")
	table := argument("table")
	y := argument("y")
	x := argument("x")
	end := argument("columns")
	passes := argument("passes")
	stride := vectors * s.bytes
	build.IMUL3Q(operand.U32(stride), end, end)
	var mask reg.VecVirtual
	if !s.squared {
		mask = s.broadcast(s.magnitude)
	}

	build.Label("pass")
	xs := make([]reg.VecVirtual, s.rows)
	for r := range xs {
		xs[r] = s.broadcast(operand.Mem{Base: x, Disp: 4 * r})
	}
	// previous[v] is the column to the left: the row above the strip, then the strip's own rows.
	var previous [vectors][]reg.VecVirtual
	for v := range previous {
		edge := operand.Mem{Base: table, Disp: v * s.bytes}
		corner := s.vector()
		build.VMOVUPS(edge, corner)
		previous[v] = append(previous[v], corner)
		for range s.rows {
			previous[v] = append(previous[v], s.broadcast(s.inf))
		}
		build.VMOVUPS(previous[v][1], edge)
	}
	offset := build.GP64()
	build.XORQ(offset, offset)

	build.Label("column")
	cell := operand.Mem{Base: table, Index: offset, Scale: 1, Disp: stride}
	s.column(previous, xs, mask, cell, operand.Mem{Base: y, Index: offset, Scale: 1})
	build.ADDQ(operand.U32(stride), offset)
	build.CMPQ(offset, end)
	build.JLT(operand.LabelRef("column"))

	build.ADDQ(operand.U32(4*s.rows), x)
	build.DECQ(passes)
	build.JNZ(operand.LabelRef("pass"))
	build.VZEROUPPER()
	build.RET()
}

// column moves the registers in previous one column to the right, in place, and stores the last row.
// Costs are never negative, so they order like integers, whose minimum more execution ports can take.
func (s strip) column(
	previous [vectors][]reg.VecVirtual, xs []reg.VecVirtual, mask reg.VecVirtual, cell, y operand.Mem,
) {
	// best is the smaller of a cell's diagonal and left neighbours. It is taken one row early,
	// because the row above then overwrites the diagonal.
	var best [vectors]reg.VecVirtual
	for v, d := range previous {
		best[v] = s.vector()
		build.VPMINSD(d[0], d[1], best[v])
		build.VMOVUPS(cell.Offset(v*s.bytes), d[0])
	}
	for r, x := range xs {
		for v, d := range previous {
			cost, next := s.vector(), s.vector()
			build.VSUBPS(y.Offset(v*s.bytes), x, cost)
			if s.squared {
				build.VMULPS(cost, cost, cost)
			} else {
				build.VANDPS(mask, cost, cost)
			}
			if r+1 < s.rows {
				build.VPMINSD(d[r+1], d[r+2], next)
			}
			build.VPMINSD(d[r], best[v], best[v])
			build.VADDPS(cost, best[v], d[r+1])
			best[v] = next
		}
	}
	for v, d := range previous {
		build.VMOVUPS(d[s.rows], cell.Offset(v*s.bytes))
	}
}
