// Corners of bytes in aligned rows, for three taps and small blocks. Strips keep to `inner`, where they meet no border.
// An item makes four columns of CLC_ROWS rows, CLC_STEP rows at a time. Within a step the sums stay in their registers.
#include "block_sums.h"
#include "rim.h"

// The item's own four bytes, and the four on either side.
CLC_INLINE uint3 load_words(global const uchar *own) {
    global const uint *words = (global const uint *)own;
    return (uint3)(words[-1], words[0], words[1]);
}

// By way of int, NVIDIA picks and converts each byte in one instruction.
CLC_INLINE float4 bytes_as_floats(uint word) {
    return convert_float4(convert_int4(as_uchar4(word)));
}

CLC_INLINE void take_words(float4 partial[][CLC_BLOCK], float2 passes[][CLC_TAPS], uint3 words, float scale) {
    float pixels[12];
    vstore4(bytes_as_floats(words.x), 0, pixels);
    vstore4(bytes_as_floats(words.y), 1, pixels);
    vstore4(bytes_as_floats(words.z), 2, pixels);
    push_row(passes, pixels + 4 - CLC_OWN);
    push_products(partial, passes, scale);
}

// `rows` is a multiple of CLC_STEP.
CLC_INLINE void make_strip(global const uchar *in, int in_pitch, global uchar *out, int out_pitch, int rows, float scale, float k) {
    float2 passes[CLC_COLUMNS][CLC_TAPS] = {0};
    float4 partial[CLC_COLUMNS][CLC_BLOCK] = {0};
    #pragma unroll
    for (int r = 0; r < CLC_SPAN - CLC_RUN; r++, in += in_pitch) take_words(partial, passes, load_words(in), scale);

    #pragma unroll 1
    for (int done = 0; done < rows; done += CLC_STEP) {
        uint3 words[CLC_STEP];
        #pragma unroll
        for (int r = 0; r < CLC_STEP; r++, in += in_pitch) words[r] = load_words(in);
        #pragma unroll
        for (int r = 0; r < CLC_STEP; r++, out += out_pitch) {
            take_words(partial, passes, words[r], scale);
            float responses[CLC_RUN];
            block_responses(responses, partial, k);
            *(global float4 *)out = vload4(0, responses);
        }
    }
}

kernel void corner_fast_inner(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, float scale, float k, int4 inner, int frame_rows) {
    int row = get_global_id(1);
    if (row < frame_rows) {
        make_rim(CLC_PASS_SOURCE, CLC_PASS(dst), size, scale, k, inner);
        return;
    }
    int x = get_global_id(0) * CLC_RUN, top = inner.y + (row - frame_rows) * CLC_ROWS;
    if (x < inner.x || x >= inner.z || top >= inner.w) return;
    warm_cache(CLC_PASS(src), x, top - CLC_OWN, size.y);
    global const uchar *in = CLC_ROW(const uchar, src, top - CLC_OWN) + x;
    global uchar *out = CLC_ROW(uchar, dst, top) + x * sizeof(float);
    make_strip(in, src_pitch, out, dst_pitch, min(CLC_ROWS, inner.w - top), scale, k);
}
