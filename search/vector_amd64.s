//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twins of the loops in vector.go, 32 bytes at a time.

// func dilateAVX2(next []byte, reached, open, digit *byte, pitch int) int
TEXT ·dilateAVX2(SB), NOSPLIT, $0-64
	MOVQ  next_base+0(FP), DI
	MOVQ  next_len+8(FP), CX
	MOVQ  reached+24(FP), SI
	MOVQ  open+32(FP), BX
	MOVQ  digit+40(FP), DX
	MOVQ  SI, R8
	SUBQ  pitch+48(FP), R8 // the row above
	MOVQ  SI, R9
	ADDQ  pitch+48(FP), R9 // the row below
	XORQ  AX, AX
	VPXOR Y7, Y7, Y7       // minus the number of words that did not grow

loop:
	// Loads one byte to either side carry the bits that cross between words.
	VMOVDQU  (SI)(AX*1), Y0
	VMOVDQU  -1(SI)(AX*1), Y1
	VMOVDQU  1(SI)(AX*1), Y2
	VPSRLQ   $7, Y1, Y1
	VPSLLQ   $7, Y2, Y2
	VPSLLQ   $1, Y0, Y3
	VPSRLQ   $1, Y0, Y4
	VPOR     Y1, Y2, Y1
	VPOR     Y3, Y4, Y3
	VPOR     (R8)(AX*1), Y1, Y1
	VPOR     (R9)(AX*1), Y3, Y3
	VPOR     Y1, Y3, Y1
	VPAND    (BX)(AX*1), Y1, Y1
	VPOR     Y0, Y1, Y1
	VMOVDQU  Y1, (DI)(AX*1)
	VPXOR    (DX)(AX*1), Y0, Y2
	VMOVDQU  Y2, (DX)(AX*1)
	VPCMPEQQ Y0, Y1, Y1
	VPADDQ   Y1, Y7, Y7
	ADDQ     $32, AX
	CMPQ     AX, CX
	JB       loop

	VEXTRACTI128 $1, Y7, X0
	VPADDQ       X0, X7, X7
	VPSHUFD      $0x4e, X7, X0
	VPADDQ       X0, X7, X7
	VMOVQ        X7, AX
	SHRQ         $3, CX
	ADDQ         CX, AX
	MOVQ         AX, ret+56(FP)
	VZEROUPPER
	RET

// For each of 32 cells, which of four bytes holds its bit.
DATA  byteOfCell<>+0(SB)/8, $0x0000000000000000
DATA  byteOfCell<>+8(SB)/8, $0x0101010101010101
DATA  byteOfCell<>+16(SB)/8, $0x0202020202020202
DATA  byteOfCell<>+24(SB)/8, $0x0303030303030303
GLOBL byteOfCell<>(SB), RODATA|NOPTR, $32

// For each of 8 cells, its bit in that byte.
DATA  bitOfCell<>+0(SB)/8, $0x8040201008040201
GLOBL bitOfCell<>(SB), RODATA|NOPTR, $8

// func paintAVX2(marks []uint16, layers []layer, start int)
TEXT ·paintAVX2(SB), NOSPLIT, $0-56
	MOVQ         marks_base+0(FP), DI
	MOVQ         marks_len+8(FP), CX
	MOVQ         layers_base+24(FP), R8
	MOVQ         layers_len+32(FP), R9
	IMULQ        $layer__size, R9
	ADDQ         R8, R9                  // the end of the layers
	MOVQ         start+48(FP), AX
	VMOVDQU      byteOfCell<>(SB), Y6
	VPBROADCASTQ bitOfCell<>(SB), Y7

cells:
	// Y0 and Y1 gather a byte for each of 64 cells.
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	MOVQ  R8, BX

layers:
	MOVQ         layer_cells(BX), SI
	VPBROADCASTB layer_value(BX), Y4
	VPBROADCASTD (SI)(AX*1), Y2
	VPBROADCASTD 4(SI)(AX*1), Y3
	VPSHUFB      Y6, Y2, Y2
	VPSHUFB      Y6, Y3, Y3
	VPAND        Y7, Y2, Y2
	VPAND        Y7, Y3, Y3
	VPCMPEQB     Y7, Y2, Y2
	VPCMPEQB     Y7, Y3, Y3
	VPAND        Y4, Y2, Y2
	VPAND        Y4, Y3, Y3
	VPXOR        Y2, Y0, Y0
	VPXOR        Y3, Y1, Y1
	ADDQ         $layer__size, BX
	CMPQ         BX, R9
	JB           layers

	VEXTRACTI128 $1, Y0, X2
	VEXTRACTI128 $1, Y1, X3
	VPMOVZXBW    X0, Y0
	VPMOVZXBW    X2, Y2
	VPMOVZXBW    X1, Y1
	VPMOVZXBW    X3, Y3
	VMOVDQU      Y0, (DI)
	VMOVDQU      Y2, 32(DI)
	VMOVDQU      Y1, 64(DI)
	VMOVDQU      Y3, 96(DI)
	ADDQ         $128, DI
	ADDQ         $8, AX
	SUBQ         $64, CX
	JA           cells
	VZEROUPPER
	RET

// func lowerAVX2(dst []byte, a, b, c *byte, rise uint8)
TEXT ·lowerAVX2(SB), NOSPLIT, $0-49
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         a+24(FP), SI
	MOVQ         b+32(FP), BX
	MOVQ         c+40(FP), DX
	MOVBLZX      rise+48(FP), AX
	VMOVD        AX, X7
	VPBROADCASTB X7, Y7
	XORQ         AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VPMINUB (BX)(AX*1), Y0, Y0
	VPMINUB (DX)(AX*1), Y0, Y0
	VPADDB  Y7, Y0, Y0
	VPMINUB (DI)(AX*1), Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET
