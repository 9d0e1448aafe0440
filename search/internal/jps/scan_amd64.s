//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twin of spreadPortable in scan.go, on the bit instructions of BMI2.
//
// R8 is the fan, R9 and R10 the cell's index by rows and by columns, R11 the cells
// scanned, R12 the hits, R13 the last stride and R14 is 1 while the diagonal is open.

// LOAD reads the words of three lines, from the byte AX of the middle one, into BX, SI and DI.
#define LOAD(s) \
	ADDQ (s+lineScan_open)(R8), AX  \
	MOVQ (s+lineScan_pitch)(R8), DI \
	SHRQ $3, DI                     \
	MOVQ (AX), SI                   \
	MOVQ (AX)(DI*1), BX             \
	SUBQ DI, AX                     \
	MOVQ (AX), DI

// UP and DOWN shift the cell R13 steps on to one end of the words, and leave the ends of walls in BX.
#define UP(s, index) \
	LEAQ  (index)(R13*1), CX \
	MOVQ  CX, AX             \
	SHRQ  $3, AX             \
	ANDL  $7, CX             \
	LOAD(s)                  \
	SHRXQ CX, BX, BX         \
	SHRXQ CX, SI, SI         \
	SHRXQ CX, DI, DI         \
	LEAQ  (BX)(BX*1), AX     \
	ANDNQ BX, AX, BX         \
	LEAQ  (DI)(DI*1), AX     \
	ANDNQ DI, AX, DI         \
	ORQ   DI, BX

#define DOWN(s, index) \
	LEAQ  -56(index), CX \
	SUBQ  R13, CX        \
	MOVQ  CX, AX         \
	SHRQ  $3, AX         \
	NOTL  CX             \
	ANDL  $7, CX         \
	LOAD(s)              \
	SHLXQ CX, BX, BX     \
	SHLXQ CX, SI, SI     \
	SHLXQ CX, DI, DI     \
	MOVQ  BX, AX         \
	SHRQ  $1, AX         \
	ANDNQ BX, AX, BX     \
	MOVQ  DI, AX         \
	SHRQ  $1, AX         \
	ANDNQ DI, AX, DI     \
	ORQ   DI, BX

// SCAN goes along one line, 56 cells at a time. DX is its limit, and R15 the ends of walls that count.
#define SCAN(s, index, column, up, down, upStart, tooFar, done) \
	MOVQ    (s+lineScan_limit)(R8), DX      \
	SUBQ    R11, DX                         \
	XORL    R13, R13                        \
	CMPQ    (s+lineScan_step)(R8), $0       \
	JGT     upStart                         \
	MOVQ    downEnds-16(SP), R15            \
down:                                       \
	DOWN(s, index)                          \
	ANDQ    R15, BX                         \
	MOVQ    $0x7fffffffffffff80, R15        \
	ANDNQ   R15, SI, SI                     \
	ADDQ    $56, R13                        \
	ORQ     SI, BX                          \
	JEQ     5(PC)                           \
	LZCNTQ  BX, BX                          \
	SHLXQ   BX, SI, SI                      \
	SHRQ    $63, SI                         \
	JMP     done                            \
	CMPQ    R13, DX                         \
	JLT     down                            \
	JMP     tooFar                          \
upStart:                                    \
	MOVQ    upEnds-8(SP), R15               \
up:                                         \
	UP(s, index)                            \
	ANDQ    R15, BX                         \
	MOVQ    $0x01fffffffffffffe, R15        \
	ANDNQ   R15, SI, SI                     \
	ADDQ    $56, R13                        \
	ORQ     SI, BX                          \
	JEQ     5(PC)                           \
	TZCNTQ  BX, BX                          \
	SHRXQ   BX, SI, SI                      \
	ANDL    $1, SI                          \
	JMP     done                            \
	CMPQ    R13, DX                         \
	JLT     up                              \
tooFar:                                     \
	MOVL    $57, BX                         \
	XORL    SI, SI                          \
done:                                       \
	LEAQ    -56(R13)(BX*1), R13             \
	XORL    AX, AX                          \
	CMPQ    R13, SI                         \
	CMOVQEQ AX, R14                         \
	CMPQ    R13, DX                         \
	CMOVQGT DX, R13                         \
	CMOVQGT AX, SI                          \
	MOVW    R13, (fan_hits+hit_stride)(R8)(R12*4) \
	MOVB    R11, (fan_hits+hit_slant)(R8)(R12*4)  \
	MOVB    $column, (fan_hits+hit_column)(R8)(R12*4) \
	INCQ    R12                             \
	SUBQ    SI, R12

// func spreadBMI2(f *fan) (cells, hits int, open bool)
TEXT ·spreadBMI2(SB), NOSPLIT, $16-25
	MOVQ  f+0(FP), R8
	MOVQ  (fan_rows+lineScan_first)(R8), R9
	MOVQ  (fan_columns+lineScan_first)(R8), R10
	XORL  R11, R11
	XORL  R12, R12
	MOVL  $1, R14
	MOVQ  fan_skip(R8), CX
	MOVQ  $0x01fffffffffffffe, AX
	SHLXQ CX, AX, BX
	ANDQ  AX, BX
	MOVQ  BX, upEnds-8(SP)
	MOVQ  $0x7fffffffffffff80, AX
	SHRXQ CX, AX, BX
	ANDQ  AX, BX
	MOVQ  BX, downEnds-16(SP)

cell:
	SCAN(fan_rows, R9, 0, rowUp, rowDown, rowUpStart, rowTooFar, rowDone)
	SCAN(fan_columns, R10, 1, columnUp, columnDown, columnUpStart, columnTooFar, columnDone)
	INCQ    R11
	ADDQ    (fan_rows+lineScan_next)(R8), R9
	ADDQ    (fan_columns+lineScan_next)(R8), R10
	MOVQ    R9, AX
	SHRQ    $3, AX
	ADDQ    (fan_rows+lineScan_open)(R8), AX
	MOVBLZX (AX), AX
	MOVL    R9, CX
	ANDL    $7, CX
	SHRXL   CX, AX, AX
	ANDL    AX, R14
	JEQ     end
	CMPQ    R11, fan_most(R8)
	JLT     cell

end:
	MOVQ R11, cells+8(FP)
	MOVQ R12, hits+16(FP)
	MOVB R14, open+24(FP)
	RET
