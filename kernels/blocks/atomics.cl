// The atomic functions on words of the type CLC_WORD. CLC_BITS is its unsigned form, and CLC_WIDE says it has 64 bits.
// CLC_ATOM chooses the atom_ functions of the extensions, and CLC_EXTENDED says that min, max, and, or and xor exist.
#include "common.h"

#if CLC_WIDE
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#if CLC_EXTENDED
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#elif CLC_ATOM
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#if CLC_EXTENDED
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif
#endif

enum { CLC_INC, CLC_ADD, CLC_MIN, CLC_MAX, CLC_XOR, CLC_CMPXCHG, CLC_DEC, CLC_SUB, CLC_AND, CLC_OR, CLC_XCHG, CLC_XCHG_FLOAT };

#if CLC_ATOM
#define CLC_EITHER(core, extension) extension
#else
#define CLC_EITHER(core, extension) core
#endif
#if CLC_EXTENDED
#define CLC_IF_EXTENDED(statement) statement
#else
#define CLC_IF_EXTENDED(statement)
#endif

// The cases of a switch over all functions but the compare-and-exchange. `keep` takes the returned value.
#define CLC_CALLS(keep, cell, operand)                                                                           \
    case CLC_INC: keep CLC_EITHER(atomic_inc(cell), atom_inc(cell)); break;                                      \
    case CLC_DEC: keep CLC_EITHER(atomic_dec(cell), atom_dec(cell)); break;                                      \
    case CLC_ADD: keep CLC_EITHER(atomic_add(cell, operand), atom_add(cell, operand)); break;                    \
    case CLC_SUB: keep CLC_EITHER(atomic_sub(cell, operand), atom_sub(cell, operand)); break;                    \
    case CLC_XCHG: keep CLC_EITHER(atomic_xchg(cell, operand), atom_xchg(cell, operand)); break;                 \
    case CLC_MIN: CLC_IF_EXTENDED(keep CLC_EITHER(atomic_min(cell, operand), atom_min(cell, operand))); break;   \
    case CLC_MAX: CLC_IF_EXTENDED(keep CLC_EITHER(atomic_max(cell, operand), atom_max(cell, operand))); break;   \
    case CLC_AND: CLC_IF_EXTENDED(keep CLC_EITHER(atomic_and(cell, operand), atom_and(cell, operand))); break;   \
    case CLC_OR: CLC_IF_EXTENDED(keep CLC_EITHER(atomic_or(cell, operand), atom_or(cell, operand))); break;      \
    case CLC_XOR: CLC_IF_EXTENDED(keep CLC_EITHER(atomic_xor(cell, operand), atom_xor(cell, operand))); break
#define CLC_SWAP(cell, wanted, next) CLC_EITHER(atomic_cmpxchg(cell, wanted, next), atom_cmpxchg(cell, wanted, next))

// Signed words wrap in an atomic function, but must not overflow in the kernel's own sums.
#define CLC_PLUS(a, b) CLC_JOIN(as_, CLC_WORD, )((CLC_BITS)(a) + (CLC_BITS)(b))

#define CLC_UPDATE(keep, counter)                                                                                \
    switch (function) {                                                                                          \
        CLC_CALLS(keep, counter, operand);                                                                       \
        case CLC_CMPXCHG: {                                                                                      \
            CLC_WORD guess = 0, seen;                                                                            \
            while ((seen = CLC_SWAP(counter, guess, CLC_PLUS(guess, operand))) != guess) guess = seen;           \
            keep seen;                                                                                           \
        }                                                                                                        \
    }

// What a function makes of `old`.
CLC_WORD clc_after(int function, CLC_WORD old, CLC_WORD operand) {
    switch (function) {
        case CLC_INC: return CLC_PLUS(old, 1);
        case CLC_DEC: return CLC_PLUS(old, -1);
        case CLC_SUB: return CLC_PLUS(old, -(CLC_BITS)operand);
        case CLC_MIN: return old < operand ? old : operand;
        case CLC_MAX: return old > operand ? old : operand;
        case CLC_AND: return old & operand;
        case CLC_OR: return old | operand;
        case CLC_XOR: return old ^ operand;
        case CLC_XCHG: return operand;
        default: return CLC_PLUS(old, operand);
    }
}

uint clc_mark(CLC_BITS word) {
    uint mixed = ((uint)word ^ (uint)(word >> 16 >> 16) * 40503u) * 2654435761u;
    return mixed ^ mixed >> 15;
}

// A value updates the one of 16 counters that its low bits name, and does so twice. For `counters` the returned value
// is dropped, which compilers turn into another instruction. For `twins` it goes into the counter's history.
#define CLC_COUNT(counters, twins, history, source)                             \
    CLC_WORD value = source, old = 0;                                           \
    int which = value & 15;                                                     \
    CLC_WORD operand = function == CLC_XCHG ? which + 1 : value;                \
    CLC_UPDATE((void), counters + which);                                       \
    CLC_UPDATE(old =, twins + which);                                           \
    atomic_add(history + which, clc_mark(clc_after(function, old, operand)) - clc_mark(old))

#define CLC_ATOMICS CLC_INPUT(src), CLC_SHARED_OUTPUT(dst), global uint *history, int2 size, int function, int is_short
#define CLC_SOURCE_AT(x, y) (is_short ? (CLC_WORD)CLC_ROW(const short, src, y)[x] : CLC_ROW(const CLC_WORD, src, y)[x])

kernel void atomics_clear(CLC_OUTPUT(dst), global uint *history, global CLC_WORD *twins, int start) {
    int i = get_global_id(0);
    CLC_ROW(CLC_WORD, dst, 0)[i] = start;
    twins[i] = start;
    history[i] = 0;
}

kernel void atomics_global(CLC_ATOMICS, global CLC_WORD *twins) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    CLC_COUNT(CLC_ROW(CLC_WORD, dst, 0), twins, history, CLC_SOURCE_AT(x, y));
}

// One group does it all, so that no global atomic is involved.
kernel void atomics_local(CLC_ATOMICS, int start) {
    local CLC_WORD counters[16], twins[16];
    local uint sums[16];
    int item = get_local_id(0), items = get_local_size(0);
    for (int i = item; i < 16; i += items) {
        counters[i] = start;
        twins[i] = start;
        sums[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = item; i < size.x * size.y; i += items) {
        CLC_COUNT(counters, twins, sums, CLC_SOURCE_AT(i % size.x, i / size.x));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = item; i < 16; i += items) {
        CLC_ROW(CLC_WORD, dst, 0)[i] = counters[i];
        history[i] = sums[i];
    }
}

#if CLC_ATOM
#define CLC_FLOAT_CALL(space, cell)
#else
#define CLC_FLOAT_CALL(space, cell) \
    case CLC_XCHG_FLOAT: old = as_int(atomic_xchg((volatile space float *)(cell), as_float(operand))); break
#endif

#define CLC_CALL_ONCE(space, cell)                                              \
    *(volatile space CLC_WORD *)(cell) = first;                                 \
    switch (function) {                                                         \
        CLC_CALLS(old =, cell, operand);                                        \
        CLC_FLOAT_CALL(space, cell);                                            \
        case CLC_CMPXCHG: old = CLC_SWAP(cell, wanted, operand);                \
    }                                                                           \
    last = *(volatile space CLC_WORD *)(cell)

// An item's cell holds `a`, and gets one call with the operand `b`.
kernel void atomics_on_own_cell(CLC_INPUT(a), CLC_INPUT(b), CLC_OUTPUT(dst), CLC_OUTPUT(returned), int2 size,
                                int function, int is_local) {
    local CLC_WORD cells[64];
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    CLC_WORD first = CLC_ROW(const CLC_WORD, a, y)[x], operand = CLC_ROW(const CLC_WORD, b, y)[x], old = 0, last;
    // A shift counts modulo the word's size, so every bit gets its turn to be the only wrong one.
    CLC_WORD wanted = operand & 1 ? first : first ^ CLC_JOIN(as_, CLC_WORD, )((CLC_BITS)1 << x);
    if (is_local) {
        CLC_CALL_ONCE(local, cells + get_local_id(0));
    } else {
        CLC_CALL_ONCE(global, CLC_ROW(CLC_WORD, dst, y) + x);
    }
    CLC_ROW(CLC_WORD, dst, y)[x] = last;
    CLC_ROW(CLC_WORD, returned, y)[x] = old;
}
