package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Six rows of two vectors are twelve sums, which with two vectors of B and two broadcasts of A fill
// AVX2's sixteen registers.
const tileRows = 6

func generateGemm() {
	ones := build.GLOBL("laneMask", build.RODATA|build.NOPTR)
	for i := range 8 { // eight lanes that are set, then eight that are clear
		build.DATA(8*i, operand.U64(^uint64(0)*uint64(1-i/4)))
	}
	for _, s := range isas {
		for rows := 1; rows <= tileRows; rows++ {
			(&tile{isa: s, rows: rows, vectors: 2}).generate(ones)
			(&tile{isa: s, rows: rows, vectors: 1}).generate(ones)
		}
	}
}

// tile describes one routine, which computes a column of tiles of C. A wide tile is two whole vectors
// across. A narrow one is a single vector, of which a mask keeps the first lanes.
type tile struct {
	isa
	rows, vectors int
	mask          reg.Register
}

func (t *tile) generate(ones operand.Mem) {
	shape := map[int]string{1: "Narrow", 2: "Wide"}[t.vectors]
	build.TEXT(fmt.Sprintf("gemm%s%d%s", shape, t.rows, t.name), build.NOSPLIT,
		"func(c, start, a, b *float32, stride, startRow, aRow, aColumn, aJump, k, taps, tiles, lanes int)")
	build.Pragma("noescape")
	if t.vectors == 1 {
		t.loadMask(ones)
	}
	c, start, a := argument("c"), argument("start"), argument("a")
	tiles, _ := build.Param("tiles").Resolve() // counted down in place, for want of registers
	stride, aRow, aColumn := inBytes("stride"), inBytes("aRow"), inBytes("aColumn")
	aRow3, aRow5 := build.GP64(), build.GP64()
	build.LEAQ(operand.Mem{Base: aRow, Index: aRow, Scale: 2}, aRow3)
	build.LEAQ(operand.Mem{Base: aRow, Index: aRow, Scale: 4}, aRow5)

	build.Label("tile")
	sums := make([][]reg.VecVirtual, t.rows)
	startRow := inBytes("startRow")
	for r := range sums {
		sums[r] = t.loadRow(start)
		build.ADDQ(startRow, start)
	}
	b, taps, at := argument("b"), argument("taps"), build.GP64()
	build.MOVQ(a, at)
	rowOfA := []operand.Mem{
		{Base: at}, {Base: at, Index: aRow, Scale: 1}, {Base: at, Index: aRow, Scale: 2},
		{Base: at, Index: aRow3, Scale: 1}, {Base: at, Index: aRow, Scale: 4}, {Base: at, Index: aRow5, Scale: 1},
	}

	build.Label("tap")
	k := argument("k")
	build.Label("term")
	rowOfB := t.loadRow(b)
	for r := range sums {
		factor := t.broadcast(rowOfA[r])
		for v, sum := range sums[r] {
			build.VFMADD231PS(rowOfB[v], factor, sum)
		}
	}
	build.ADDQ(aColumn, at)
	build.ADDQ(stride, b)
	build.DECQ(k)
	build.JNZ(operand.LabelRef("term"))
	build.ADDQ(inBytes("aJump"), at)
	build.DECQ(taps)
	build.JNZ(operand.LabelRef("tap"))

	for _, row := range sums {
		t.storeRow(row, c)
		build.ADDQ(stride, c)
		build.ADDQ(aRow, a)
	}
	build.DECQ(tiles.Addr)
	build.JNZ(operand.LabelRef("tile"))
	build.VZEROUPPER()
	build.RET()
}

// inBytes loads an argument that counts float32s.
func inBytes(name string) reg.Register {
	r := argument(name)
	build.SHLQ(operand.U8(2), r)
	return r
}

func (t *tile) loadMask(ones operand.Mem) {
	lanes, bits := argument("lanes"), build.GP64()
	if t.hasMaskRegisters() {
		t.mask = build.K()
		build.XORQ(bits, bits)
		build.BTSQ(lanes, bits)
		build.DECQ(bits)
		build.KMOVW(bits.As32(), t.mask)
		return
	}
	t.mask = t.vector()
	build.LEAQ(ones, bits)
	build.NEGQ(lanes)
	build.VMOVUPS(operand.Mem{Base: bits, Index: lanes, Scale: 4, Disp: t.bytes}, t.mask)
}

func (t *tile) loadRow(from reg.Register) []reg.VecVirtual {
	row := make([]reg.VecVirtual, t.vectors)
	for v := range row {
		row[v] = t.vector()
		switch at := (operand.Mem{Base: from, Disp: v * t.bytes}); {
		case t.mask == nil:
			build.VMOVUPS(at, row[v])
		case t.hasMaskRegisters():
			build.VMOVUPS_Z(at, t.mask, row[v])
		default:
			build.VMASKMOVPS(at, t.mask, row[v])
		}
	}
	return row
}

func (t *tile) storeRow(row []reg.VecVirtual, to reg.Register) {
	for v, sum := range row {
		switch at := (operand.Mem{Base: to, Disp: v * t.bytes}); {
		case t.mask == nil:
			build.VMOVUPS(sum, at)
		case t.hasMaskRegisters():
			build.VMOVUPS(sum, t.mask, at)
		default:
			build.VMASKMOVPS(sum, t.mask, at)
		}
	}
}
