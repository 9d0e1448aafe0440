//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twin of spreadPortable in scan.go, on the bit instructions of BMI2, with a loop for each diagonal.
//
// R8 is the fan, R11 the cells scanned times 1<<16, as in a hit, and R12 the hits. By rows and by columns,
// R9 and R10 are the address in bits of the cell in the line behind, R13 and R14 the bytes from a line
// to the one ahead, and R15 and DX the limits.

// A scan goes UP or DOWN its line. AT finds the byte AX of a word, and the shift CX that brings the
// cell to its NEAR end. BEFORE gives each cell the bit of the one before, and COUNT counts from that end.
#define UP_AT(cell)         MOVQ cell, AX; SHRQ $3, AX; MOVL cell, CX; ANDL $7, CX
#define UP_BEFORE(word, to) LEAQ (word)(word*1), to
#define UP_NEAR(by, word)   SHRXQ by, word, word
#define UP_COUNT(word)      TZCNTQ word, word
#define UP_IS_WALL          BTQ DI, BX
#define UP_FIRST_TWO        TESTL $3, SI
#define UP_ON               ADDQ $7, AX; MOVQ $-2, SI
#define UP_ENDS             upEnds-8(SP)

#define DOWN_AT(cell)         LEAQ -56(cell), AX; SHRQ $3, AX; MOVL $7, CX; ANDNL CX, cell, CX
#define DOWN_BEFORE(word, to) RORXQ $1, word, to
#define DOWN_NEAR(by, word)   SHLXQ by, word, word
#define DOWN_COUNT(word)      LZCNTQ word, word
#define DOWN_IS_WALL          SHLXQ DI, BX, BX; ADDQ BX, BX
#define DOWN_FIRST_TWO        SHRQ $62, SI
#define DOWN_ON               SUBQ $7, AX; MOVQ $0x7fffffffffffffff, SI
#define DOWN_ENDS             downEnds-16(SP)

// LOOK leaves the walls of the line in BX, those and the ends of walls beside it in DI, and in SI the cells open here and in the line ahead.
#define LOOK(BEFORE, NEAR, pitch, ends) \
	MOVQ  (AX), DI          \
	BEFORE(DI, BX)          \
	ANDNQ DI, BX, DI        \
	MOVQ  (AX)(pitch*2), SI \
	BEFORE(SI, BX)          \
	ANDNQ SI, BX, BX        \
	ORQ   BX, DI            \
	NEAR(CX, DI)            \
	ANDQ  ends, DI          \
	MOVQ  (AX)(pitch*1), BX \
	ANDQ  BX, SI            \
	NOTQ  BX                \
	NEAR(CX, BX)            \
	ORQ   BX, DI

// SCAN lists a hit, and keeps it unless it is a wall.
#define SCAN(AT, BEFORE, NEAR, COUNT, IS_WALL, ENDS, cell, pitch, limit, column, far, atLimit, list) \
	AT(cell)                         \
	LOOK(BEFORE, NEAR, pitch, ENDS)  \
	JEQ  far                         \
	COUNT(DI)                        \
	CMPQ DI, limit                   \
	JGT  atLimit                     \
	IS_WALL                          \
list:                                \
	LEAL (column<<24)(DI)(R11*1), DI \
	MOVL DI, fan_hits(R8)(R12*4)     \
	SBBQ $-1, R12

// FAR is the rest of a scan that passes its first word, or its limit. It keeps SI and CX.
#define FAR(BEFORE, NEAR, COUNT, IS_WALL, ON, pitch, limit, far, again, past, atLimit, list) \
far:                                       \
	MOVQ  SI, ahead-24(SP)                 \
	MOVQ  $0, passed-32(SP)                \
again:                                     \
	ADDQ  $56, passed-32(SP)               \
	CMPQ  limit, passed-32(SP)             \
	JLE   past                             \
	ON                                     \
	MOVQ  SI, ends-40(SP)                  \
	LOOK(BEFORE, NEAR, pitch, ends-40(SP)) \
	JEQ   again                            \
	COUNT(DI)                              \
	MOVQ  passed-32(SP), AX                \
	ADDQ  DI, AX                           \
	CMPQ  AX, limit                        \
	JGT   past                             \
	IS_WALL                                \
	MOVQ  AX, DI                           \
	MOVQ  ahead-24(SP), SI                 \
	JMP   list                             \
past:                                      \
	MOVQ  ahead-24(SP), SI                 \
atLimit:                                   \
	MOVQ  limit, DI                        \
	CLC                                    \
	JMP   list

// START loads one half of the fan.
#define START(s, cell, pitch, limit) \
	MOVQ  (s+lineScan_open)(R8), cell  \
	SHLQ  $3, cell                     \
	ADDQ  (s+lineScan_first)(R8), cell \
	MOVQ  (s+lineScan_next)(R8), pitch \
	SUBQ  (s+lineScan_step)(R8), pitch \
	SUBQ  pitch, cell                  \
	SARQ  $3, pitch                    \
	MOVQ  (s+lineScan_limit)(R8), limit

#define SCAN_UP(cell, pitch, limit, column, far, atLimit, list) SCAN(UP_AT, UP_BEFORE, UP_NEAR, UP_COUNT, UP_IS_WALL, UP_ENDS, cell, pitch, limit, column, far, atLimit, list)
#define FAR_UP(pitch, limit, far, again, past, atLimit, list) FAR(UP_BEFORE, UP_NEAR, UP_COUNT, UP_IS_WALL, UP_ON, pitch, limit, far, again, past, atLimit, list)

#define SCAN_DOWN(cell, pitch, limit, column, far, atLimit, list) SCAN(DOWN_AT, DOWN_BEFORE, DOWN_NEAR, DOWN_COUNT, DOWN_IS_WALL, DOWN_ENDS, cell, pitch, limit, column, far, atLimit, list)
#define FAR_DOWN(pitch, limit, far, again, past, atLimit, list) FAR(DOWN_BEFORE, DOWN_NEAR, DOWN_COUNT, DOWN_IS_WALL, DOWN_ON, pitch, limit, far, again, past, atLimit, list)

// FAN ends where the next step is barred: by a wall among the first two cells of the column ahead, or of this one.
#define FAN(SCAN_ROW, FAR_ROW, SCAN_COLUMN, FAR_COLUMN, NEAR, FIRST_TWO) \
	MOVQ  f+0(FP), R8                          \
	START(fan_rows, R9, R13, R15)              \
	START(fan_columns, R10, R14, DX)           \
	XORL  R11, R11                             \
	XORL  R12, R12                             \
	MOVQ  fan_skip(R8), CX                     \
	MOVQ  $-2, AX                              \
	SHLXQ CX, AX, BX                           \
	MOVQ  BX, UP_ENDS                          \
	SHRQ  $1, AX                               \
	SHRXQ CX, AX, BX                           \
	MOVQ  BX, DOWN_ENDS                        \
	MOVQ  fan_most(R8), AX                     \
	SHLQ  $16, AX                              \
	MOVQ  AX, most-48(SP)                      \
cell:                                          \
	SCAN_ROW(R9, R13, R15, 0, rowFar, rowAtLimit, rowList) \
	SCAN_COLUMN(R10, R14, DX, 1, columnFar, columnAtLimit, columnList) \
	ADDQ  $0x10000, R11                        \
	NOTQ  SI                                   \
	NEAR(CX, SI)                               \
	FIRST_TWO                                  \
	JNE   end                                  \
	ADDQ  (fan_rows+lineScan_next)(R8), R9     \
	ADDQ  (fan_columns+lineScan_next)(R8), R10 \
	DECQ  R15                                  \
	DECQ  DX                                   \
	CMPQ  R11, most-48(SP)                     \
	JNE   cell                                 \
end:                                           \
	SETEQ open+24(FP)                          \
	SHRQ  $16, R11                             \
	MOVQ  R11, cells+8(FP)                     \
	MOVQ  R12, hits+16(FP)                     \
	RET                                        \
	FAR_ROW(R13, R15, rowFar, rowAgain, rowPast, rowAtLimit, rowList) \
	FAR_COLUMN(R14, DX, columnFar, columnAgain, columnPast, columnAtLimit, columnList)

TEXT ·spreadSouthEast(SB), NOSPLIT, $48-25
	FAN(SCAN_UP, FAR_UP, SCAN_UP, FAR_UP, UP_NEAR, UP_FIRST_TWO)

TEXT ·spreadNorthEast(SB), NOSPLIT, $48-25
	FAN(SCAN_UP, FAR_UP, SCAN_DOWN, FAR_DOWN, DOWN_NEAR, DOWN_FIRST_TWO)

TEXT ·spreadSouthWest(SB), NOSPLIT, $48-25
	FAN(SCAN_DOWN, FAR_DOWN, SCAN_UP, FAR_UP, UP_NEAR, UP_FIRST_TWO)

TEXT ·spreadNorthWest(SB), NOSPLIT, $48-25
	FAN(SCAN_DOWN, FAR_DOWN, SCAN_DOWN, FAR_DOWN, DOWN_NEAR, DOWN_FIRST_TWO)
