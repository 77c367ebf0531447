package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func generateScan() {
	for _, s := range isas {
		generateAddSelected(s)
		generateDots(s)
	}
}

// generateAddSelected writes the routine of kernel.Square.AddSelected.
func generateAddSelected(s isa) {
	const (
		groups     = 8
		lineBytes  = 256
		groupBytes = 256 * lineBytes
		// halfBytes of a line are the columns that 32 bits select.
		halfBytes = lineBytes / 2
	)
	build.TEXT("addSelected"+s.name, build.NOSPLIT,
		"func(sums *int64, table, shifts *int32, rows, columns *uint64, n int)")
	build.Pragma("noescape")
	sums, table := argument("sums"), argument("table")
	shifts := argument("shifts")
	rows, columns := argument("rows"), argument("columns")
	n := argument("n")
	i, line := build.GP64(), build.GP64()
	build.XORQ(i, i)

	build.Label("word")
	rowWord := operand.Mem{Base: rows, Index: i, Scale: 8}
	columnWord := operand.Mem{Base: columns, Index: i, Scale: 8}
	for _, word := range []operand.Mem{rowWord, columnWord} {
		build.CMPQ(word, operand.U8(0))
		build.JEQ(operand.LabelRef("next"))
	}
	var byColumn []reg.VecVirtual
	for group := range groups {
		build.MOVBQZX(rowWord.Offset(group), line)
		build.SHLQ(operand.U8(8), line)
		build.ADDQ(table, line)
		for v := range lineBytes / s.bytes {
			part := operand.Mem{Base: line, Disp: group*groupBytes + v*s.bytes}
			if group == 0 {
				byColumn = append(byColumn, s.load(part))
			} else {
				build.VPADDD(part, byColumn[v], byColumn[v])
			}
		}
	}
	for v, sum := range byColumn {
		half := s.broadcast(columnWord.Offset(4 * (v * s.bytes / halfBytes)))
		atTop := s.do(build.VPSLLVD, operand.Mem{Base: shifts, Disp: v * s.bytes % halfBytes}, half)
		build.VANDPS(s.do(build.VPSRAD, operand.U8(31), atTop), sum, sum)
		if v > 0 {
			build.VPADDD(sum, byColumn[0], byColumn[0])
		}
	}
	total := s.foldToXMM(build.VPADDD, byColumn[0])
	for _, order := range []uint8{0b01_00_11_10, 0b10_11_00_01} { // These swap the pairs, and then within each pair.
		swapped := build.XMM()
		build.VPSHUFD(operand.U8(order), total, swapped)
		build.VPADDD(swapped, total, total)
	}
	build.VMOVD(total, line.As32())
	build.MOVLQSX(line.As32(), line)
	build.ADDQ(line, operand.Mem{Base: sums, Index: i, Scale: 8})

	build.Label("next")
	build.INCQ(i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("word"))
	build.VZEROUPPER()
	build.RET()
}

// foldToXMM adds the halves of a vector together until 16 bytes are left.
func (s isa) foldToXMM(add func(...operand.Op), v reg.VecVirtual) reg.VecVirtual {
	if s.hasMaskRegisters() {
		upper := build.YMM()
		build.VEXTRACTI64X4(operand.U8(1), v, upper)
		add(v.AsY(), upper, upper)
		v = upper
	}
	upper := build.XMM()
	build.VEXTRACTI128(operand.U8(1), v, upper)
	add(v.AsX(), upper, upper)
	return upper
}

// generateDots writes the routine of kernel.ISA.Dots.
func generateDots(s isa) {
	const rows, columns, size = 4, 2, 8
	build.TEXT("dots"+s.name, build.NOSPLIT, "func(tile, a, b *float64, stride, length int)")
	build.Pragma("noescape")
	tile := argument("tile")
	stride, length := argument("stride"), argument("length")
	rowsOf := func(name string, count int) []reg.Register {
		starts := []reg.Register{argument(name)}
		for r := 1; r < count; r++ {
			next := build.GP64()
			build.LEAQ(operand.Mem{Base: starts[r-1], Index: stride, Scale: size}, next)
			starts = append(starts, next)
		}
		return starts
	}
	a, b := rowsOf("a", rows), rowsOf("b", columns)
	var sums [rows][columns]reg.VecVirtual
	for r := range rows {
		for c := range columns {
			sums[r][c] = s.vector()
			build.VXORPD(sums[r][c], sums[r][c], sums[r][c])
		}
	}
	k := build.GP64()
	build.XORQ(k, k)

	build.Label("step")
	at := func(row reg.Register) reg.VecVirtual { return s.load(operand.Mem{Base: row, Index: k, Scale: size}) }
	ofB := [columns]reg.VecVirtual{at(b[0]), at(b[1])}
	for r := range rows {
		ofA := at(a[r])
		for c := range columns {
			build.VFMADD231PD(ofA, ofB[c], sums[r][c])
		}
	}
	build.ADDQ(operand.U8(s.bytes/size), k)
	build.CMPQ(k, length)
	build.JLT(operand.LabelRef("step"))

	for r := range rows {
		first, second := s.foldToXMM(build.VADDPD, sums[r][0]), s.foldToXMM(build.VADDPD, sums[r][1])
		build.VHADDPD(second, first, first)
		build.VMOVUPD(first, operand.Mem{Base: tile, Disp: r * columns * size})
	}
	build.VZEROUPPER()
	build.RET()
}
