//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twins of the loops in vector.go, 32 bytes at a time.

// func dilateAVX2(all *block, active []int32, pitch, from, digit int)
TEXT ·dilateAVX2(SB), NOSPLIT, $0-56
	// Add a block's offset to these, for the lanes that each is named after.
	MOVQ  all+0(FP), BX                // open
	MOVQ  from+40(FP), AX
	SHLQ  $5, AX
	LEAQ  block_reached(BX)(AX*1), SI  // reached before the step
	XORQ  $32, AX
	LEAQ  block_reached(BX)(AX*1), DI  // reached after it
	MOVQ  digit+48(FP), AX
	SHLQ  $5, AX
	LEAQ  block_digits(BX)(AX*1), DX   // the digit
	MOVQ  pitch+32(FP), AX
	IMULQ $block__size, AX
	LEAQ  (SI)(AX*1), R9               // reached in the block below
	MOVQ  SI, R8
	SUBQ  AX, R8                       // and above

	MOVQ active_base+8(FP), R10
	MOVQ active_len+16(FP), CX

loop:
	MOVL    (R10), AX
	IMULQ   $block__size, AX
	VMOVDQU (SI)(AX*1), Y0

	// Sideways: move every lane over by one, and take the last from the next block.
	VPERM2I128 $0x03, -block__size(SI)(AX*1), Y0, Y1
	VPERM2I128 $0x21, block__size(SI)(AX*1), Y0, Y2
	VPALIGNR   $14, Y1, Y0, Y1
	VPALIGNR   $2, Y0, Y2, Y2
	VPOR       Y1, Y2, Y1

	// Down and up: shift within the lanes.
	VMOVDQU (R8)(AX*1), Y2
	VMOVDQU (R9)(AX*1), Y3
	VPSRLW  $15, Y2, Y2
	VPSLLW  $15, Y3, Y3
	VPADDW  Y0, Y0, Y4
	VPSRLW  $1, Y0, Y5
	VPOR    Y2, Y3, Y2
	VPOR    Y4, Y5, Y4
	VPOR    Y2, Y4, Y2

	VPOR    Y1, Y2, Y1
	VPAND   block_open(BX)(AX*1), Y1, Y1
	VPOR    Y0, Y1, Y1
	VMOVDQU Y1, (DI)(AX*1)
	VPXOR   (DX)(AX*1), Y1, Y1
	VMOVDQU Y1, (DX)(AX*1)
	ADDQ    $4, R10
	DECQ    CX
	JNZ     loop
	VZEROUPPER
	RET

// SWAP is swapBits.
#define SWAP(low, high, n, mask) \
	VPSRLW $n, low, Y4    \
	VPXOR  high, Y4, Y4   \
	VPAND  mask, Y4, Y4   \
	VPXOR  Y4, high, high \
	VPSLLW $n, Y4, Y4     \
	VPXOR  Y4, low, low

// ROW paints the row whose counts are the lowest four bits of each lane, and
// moves to the next. A count of 0 adds nothing to the mark that is there.
#define ROW(counts) \
	VPAND   Y7, counts, Y4     \
	VPSRLW  $4, counts, counts \
	VPSUBW  Y4, Y6, Y5         \
	VPSIGNW Y4, Y5, Y5         \
	VPOR    (DI), Y5, Y5       \
	VMOVDQU Y5, (DI)           \
	ADDQ    DX, DI

#define BROADCAST(value, register) \
	MOVL         value, AX \
	VMOVD        AX, X4    \
	VPBROADCASTW X4, register

// func paintAVX2(marks *uint16, pitch int, b *block, end uint16)
TEXT ·paintAVX2(SB), NOSPLIT, $0-26
	MOVQ marks+0(FP), DI
	MOVQ pitch+8(FP), DX
	ADDQ DX, DX
	MOVQ b+16(FP), SI

	// Y0 to Y3 become the binary digits of the cells gained.
	VMOVDQU block_before(SI), Y4
	VPANDN  block_reached(SI), Y4, Y4
	VMOVDQU block_digits+96(SI), Y3
	VPXOR   block_digits+64(SI), Y3, Y2
	VPXOR   block_digits+32(SI), Y2, Y1
	VPXOR   block_digits(SI), Y1, Y0
	VPAND   Y4, Y0, Y0
	VPAND   Y4, Y1, Y1
	VPAND   Y4, Y2, Y2
	VPAND   Y4, Y3, Y3

	// Transpose each 4×4 square of rows and digits. Then Y0 holds the whole
	// counts of rows 0, 4, 8 and 12, Y1 those of rows 1, 5, 9 and 13, and so on.
	BROADCAST($0x5555, Y5)
	SWAP(Y0, Y1, 1, Y5)
	SWAP(Y2, Y3, 1, Y5)
	BROADCAST($0x3333, Y5)
	SWAP(Y0, Y2, 2, Y5)
	SWAP(Y1, Y3, 2, Y5)

	MOVWLZX end+24(FP), BX
	BROADCAST(BX, Y6)
	BROADCAST($15, Y7)
	MOVL    $4, CX

rows:
	ROW(Y0)
	ROW(Y1)
	ROW(Y2)
	ROW(Y3)
	DECL CX
	JNZ  rows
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
