//go:build !purego

#include "textflag.h"

// Eight values. The multiply and the add stay apart: a fused one would round
// differently from the portable loop.
#define BLEND(offset, from, to) \
	VMOVUPS offset(SI)(AX*4), from \
	VMOVUPS offset(DX)(AX*4), to   \
	VSUBPS  from, to, to           \
	VMULPS  Y0, to, to             \
	VADDPS  to, from, to

// func blendAVX2(dst, prev, next *float32, n int, t float32)
TEXT ·blendAVX2(SB), NOSPLIT, $0-36
	MOVQ         dst+0(FP), DI
	MOVQ         prev+8(FP), SI
	MOVQ         next+16(FP), DX
	MOVQ         n+24(FP), CX
	VBROADCASTSS t+32(FP), Y0
	XORQ         AX, AX
	MOVQ         CX, BX
	ANDQ         $-32, BX
	JZ           by8

by32:
	BLEND(0, Y1, Y2)
	BLEND(32, Y3, Y4)
	BLEND(64, Y5, Y6)
	BLEND(96, Y7, Y8)
	VMOVUPS Y2, (DI)(AX*4)
	VMOVUPS Y4, 32(DI)(AX*4)
	VMOVUPS Y6, 64(DI)(AX*4)
	VMOVUPS Y8, 96(DI)(AX*4)
	ADDQ    $32, AX
	CMPQ    AX, BX
	JB      by32

by8:
	CMPQ    AX, CX
	JAE     done
	BLEND(0, Y1, Y2)
	VMOVUPS Y2, (DI)(AX*4)
	ADDQ    $8, AX
	JMP     by8

done:
	VZEROUPPER
	RET
