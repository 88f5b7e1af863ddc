// Every shape turns the words of `src` into those of `dst`, in work-groups of 16 items.
#pragma once

#define CLC_SHAPE global const uint *src, global uint *dst, int rounds
#define CLC_MIX(a, b) ((a) * 31u + (b))
