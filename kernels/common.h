// Arguments, addressing and borders for every kernel that works on buffers.
#pragma once

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define CLC_PASTE(a, b, c) a##b##c
#define CLC_JOIN(a, b, c) CLC_PASTE(a, b, c)

#define CLC_INPUT(image) global const uchar *restrict image, int image##_offset, int image##_pitch
#define CLC_OUTPUT(image) global uchar *restrict image, int image##_offset, int image##_pitch
// For values that several items reach. Each item has its own pointer, so `restrict` would promise that no other does.
#define CLC_SHARED_OUTPUT(image) global uchar *image, int image##_offset, int image##_pitch
#define CLC_PASS(image) image, image##_offset, image##_pitch
#define CLC_ROW(type, image, y) ((global type *)(image + (image##_offset + (y) * image##_pitch)))

// `domain` holds the left, top, right and bottom of what may be read, relative to the region.
#define CLC_SOURCE CLC_INPUT(src), int4 domain, int border
#define CLC_PASS_SOURCE CLC_PASS(src), domain, border

// For helpers that take private arrays, which stay in registers only when the helper is inlined.
// OpenCL C 1.1 has no `static`.
#if __OPENCL_C_VERSION__ >= 120
#define CLC_INLINE static inline __attribute__((always_inline))
#else
#define CLC_INLINE __attribute__((always_inline))
#endif

// For a rare path that many places take. With a copy at each, PoCL needs half as long again to compile a kernel.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CLC_RARE __attribute__((noinline, cold, const))
#else
#define CLC_RARE CLC_INLINE
#endif

// A GPU gains from unrolling the walk down a strip of rows. A CPU only pays for it in build time.
#ifdef CLC_UNROLL
#define CLC_UNROLL_ROWS _Pragma("unroll")
#else
#define CLC_UNROLL_ROWS _Pragma("unroll 1")
#endif

#define CLC_BORDER_CONSTANT 0
#define CLC_BORDER_REPLICATE 1
#define CLC_BORDER_REFLECT 2
#define CLC_BORDER_REFLECT101 3
#define CLC_BORDER_WRAP 4
#define CLC_OUTSIDE INT_MIN
