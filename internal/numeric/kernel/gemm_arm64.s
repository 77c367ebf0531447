//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

// R0 points to a tile. R1 to R4 walk the rows of A, and R5 those of B. R6 and R7 are their steps.
#define BEGIN \
	MOVD t+0(FP), R0;              \
	LDP  neonTile_a(R0), (R1, R2);     \
	LDP  neonTile_a+16(R0), (R3, R4);  \
	MOVD neonTile_b(R0), R5;           \
	MOVD neonTile_aColumn(R0), R6;     \
	MOVD neonTile_bRow(R0), R7;        \
	MOVD neonTile_aJump(R0), R8;       \
	MOVD neonTile_taps(R0), R9;        \
	ROWS(neonTile_start)

// ROWS puts four of the tile's pointers in R11 to R14.
#define ROWS(field) \
	LDP field(R0), (R11, R12); \
	LDP field+16(R0), (R13, R14)

// TERMS spreads the next element of each row of A over V4 to V7.
#define TERMS \
	VLD1R.P (R1)(R6), [V4.S4]; \
	VLD1R.P (R2)(R6), [V5.S4]; \
	VLD1R.P (R3)(R6), [V6.S4]; \
	VLD1R.P (R4)(R6), [V7.S4]

#define ACROSS(a, c0, c1, c2, c3) \
	VFMLA V0.S4, a.S4, c0.S4; \
	VFMLA V1.S4, a.S4, c1.S4; \
	VFMLA V2.S4, a.S4, c2.S4; \
	VFMLA V3.S4, a.S4, c3.S4

#define NEXT_TAP \
	ADD  R8, R1; \
	ADD  R8, R2; \
	ADD  R8, R3; \
	ADD  R8, R4; \
	SUBS $1, R9

// func gemmWideNEON(t *neonTile)
TEXT ·gemmWideNEON(SB), NOSPLIT, $0-8
	BEGIN
	VLD1 (R11), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R12), [V20.S4, V21.S4, V22.S4, V23.S4]
	VLD1 (R13), [V24.S4, V25.S4, V26.S4, V27.S4]
	VLD1 (R14), [V28.S4, V29.S4, V30.S4, V31.S4]

tap:
	MOVD neonTile_k(R0), R10

term:
	VLD1.P (R5)(R7), [V0.S4, V1.S4, V2.S4, V3.S4]
	TERMS
	ACROSS(V4, V16, V17, V18, V19)
	ACROSS(V5, V20, V21, V22, V23)
	ACROSS(V6, V24, V25, V26, V27)
	ACROSS(V7, V28, V29, V30, V31)
	SUBS   $1, R10
	BNE    term
	NEXT_TAP
	BNE    tap
	ROWS(neonTile_c)
	VST1   [V16.S4, V17.S4, V18.S4, V19.S4], (R11)
	VST1   [V20.S4, V21.S4, V22.S4, V23.S4], (R12)
	VST1   [V24.S4, V25.S4, V26.S4, V27.S4], (R13)
	VST1   [V28.S4, V29.S4, V30.S4, V31.S4], (R14)
	RET

// func gemmNarrowNEON(t *neonTile)
TEXT ·gemmNarrowNEON(SB), NOSPLIT, $0-8
	BEGIN
	VLD1 (R11), [V16.S4]
	VLD1 (R12), [V17.S4]
	VLD1 (R13), [V18.S4]
	VLD1 (R14), [V19.S4]

tap:
	MOVD neonTile_k(R0), R10

term:
	VLD1.P (R5)(R7), [V0.S4]
	TERMS
	VFMLA  V0.S4, V4.S4, V16.S4
	VFMLA  V0.S4, V5.S4, V17.S4
	VFMLA  V0.S4, V6.S4, V18.S4
	VFMLA  V0.S4, V7.S4, V19.S4
	SUBS   $1, R10
	BNE    term
	NEXT_TAP
	BNE    tap
	ROWS(neonTile_c)
	VST1   [V16.S4], (R11)
	VST1   [V17.S4], (R12)
	VST1   [V18.S4], (R13)
	VST1   [V19.S4], (R14)
	RET
