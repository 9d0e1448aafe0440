//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twin of farthestOutsidePortable in bound.go.

// OUTSIDE says how far each of eight distances lies past either end of its span, by subtractions that stop at 0.
#define OUTSIDE(at, result) \
	VMOVDQU  at(DX)(AX*2), X3            \
	VMOVDQU  (span_least+at)(R8), result \
	VPSUBUSW X3, result, result          \
	VPSUBUSW (span_most+at)(R8), X3, X3  \
	VPOR     X3, result, result

// func farthestOutsideAVX2(dst *grid.Cost, cells []uint32, distances *uint16, landmarks int, s *span)
TEXT ·farthestOutsideAVX2(SB), NOSPLIT, $0-56
	MOVQ     dst+0(FP), DI
	MOVQ     cells_base+8(FP), SI
	MOVQ     cells_len+16(FP), CX
	MOVQ     distances+32(FP), DX
	MOVQ     landmarks+40(FP), BX
	MOVQ     s+48(FP), R8
	VPCMPEQW X7, X7, X7

cell:
	MOVL  (SI), AX
	IMULQ BX, AX
	OUTSIDE(0, X0)
	OUTSIDE(16, X1)
	OUTSIDE(32, X2)
	VPMAXUW X1, X0, X0
	VPMAXUW X2, X0, X0

	// There is an instruction for the least of eight, so the greatest is found inverted.
	VPXOR       X7, X0, X0
	VPHMINPOSUW X0, X0
	VMOVD       X0, AX
	NOTL        AX
	MOVWQZX     AX, AX
	MOVQ        AX, (DI)
	ADDQ        $4, SI
	ADDQ        $8, DI
	DECQ        CX
	JNZ         cell
	RET
