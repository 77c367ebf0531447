package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	addMultiple = elementwise{"addMultiple", "dst, x, y", "times", func(s isa, at []operand.Mem, k []reg.VecVirtual) {
		build.VMOVUPS(s.do(build.VPADDD, at[1], s.do(build.VPMULLD, at[2], k[0])), at[0])
	}}
	gains = elementwise{"gains", "dst, sums, counts", "sum, count, penalty, least", gainsOfVector}
)

// gainsOfVector computes what kernel.ISA.Gains does. A and B are the two sides of a split.
func gainsOfVector(s isa, at []operand.Mem, constants []reg.VecVirtual) {
	dst := at[0]
	sums := at[1]
	counts := at[2]
	parentSum, parentCount := constants[0], constants[1]
	penalty, least := constants[2], constants[3]
	float := func(whole operand.Op) reg.VecVirtual {
		v := s.vector()
		build.VCVTDQ2PS(whole, v)
		return v
	}
	sumA := float(sums)
	sumB := float(s.do(build.VPSUBD, sums, parentSum))
	countA := float(counts)
	countB := float(s.do(build.VPSUBD, counts, parentCount))

	// The sign bit of the smaller count less the least fills each lane whose split is too uneven.
	spare := s.do(build.VSUBPS, least, s.do(build.VMINPS, countA, countB))
	tooSmall := s.do(build.VPSRAD, operand.U8(31), spare)

	a := s.do(build.VADDPS, penalty, countA)
	b := s.do(build.VADDPS, penalty, countB)
	termA := s.do(build.VMULPS, s.do(build.VMULPS, sumA, sumA), b)
	termB := s.do(build.VMULPS, s.do(build.VMULPS, sumB, sumB), a)
	numerator := s.do(build.VADDPS, termA, termB)
	gain := s.do(build.VDIVPS, s.do(build.VMULPS, a, b), numerator)
	build.VMOVUPS(s.do(build.VANDNPS, gain, tooSmall), dst)
}

func generateSplit() {
	for _, s := range isas {
		addMultiple.generateTyped(s, "dst, x, y *int32, n int, times int32")
		gains.generateTyped(s, "dst *float32, sums, counts *int32, n int, sum, count int32, penalty, least float32")
		generateTally(s)
	}
}

// generateTally writes the routine for one vector of each of a panel's lines. A pass over the terms takes
// a few bits of every word, as many as leave their sums and counts in registers.
func generateTally(s isa) {
	const lineBytes, wordBits = 64, 32
	bits := s.bytes / 8
	build.TEXT("tally"+s.name, build.NOSPLIT, "func(sums, counts *int32, panel *uint32, terms *int32, n int)")
	build.Pragma("noescape")
	outputs := []reg.Register{argument("sums"), argument("counts")}
	panel := argument("panel")
	terms := argument("terms")
	n := argument("n")
	done, shift := build.GP64(), build.XMM()
	build.XORQ(done, done)

	build.Label("pass")
	build.VMOVQ(done, shift)
	var totals [2][]reg.VecVirtual
	for o, output := range outputs {
		for bit := range bits {
			totals[o] = append(totals[o], s.load(operand.Mem{Base: output, Disp: bit * lineBytes}))
		}
	}
	i, line := build.GP64(), build.GP64()
	build.XORQ(i, i)

	build.Label("term")
	term := operand.Mem{Base: terms, Index: i, Scale: 8}
	build.MOVL(term, line.As32())
	build.SHLQ(operand.U8(6), line)
	words := s.do(build.VPSLLD, shift, s.load(operand.Mem{Base: panel, Index: line, Scale: 1}))
	value := s.broadcast(term.Offset(4))
	for bit := range bits {
		if bit > 0 {
			build.VPADDD(words, words, words)
		}
		has := s.do(build.VPSRAD, operand.U8(wordBits-1), words)
		build.VPSUBD(has, totals[1][bit], totals[1][bit])
		build.VPADDD(s.do(build.VANDPS, has, value), totals[0][bit], totals[0][bit])
	}
	build.INCQ(i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("term"))

	for o, output := range outputs {
		for bit, total := range totals[o] {
			build.VMOVUPS(total, operand.Mem{Base: output, Disp: bit * lineBytes})
		}
		build.ADDQ(operand.U32(bits*lineBytes), output)
	}
	build.ADDQ(operand.U8(bits), done)
	build.CMPQ(done, operand.U8(wordBits))
	build.JLT(operand.LabelRef("pass"))
	build.VZEROUPPER()
	build.RET()
}
