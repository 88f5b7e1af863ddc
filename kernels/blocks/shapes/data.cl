// Loops, arrays, structs and vectors that tempt an optimiser. The items do not depend on each other.
#include "shape.h"

void clc_add_mirrored(uint *row, uint column) {
    row[column] += row[4 - column];
}

kernel void shape_private_matrix(CLC_SHAPE) {
    uint value = src[get_global_id(0)], matrix[3][5], sum = 0;
    for (uint row = 0; row < 3; row++)
        for (uint column = 0; column < 5; column++) matrix[row][column] = value * (2 * row + 1) + column;
    for (int round = 0; round < rounds; round++) {
        uint row = (value >> round) % 3, column = (value >> round) % 5;
        clc_add_mirrored(matrix[row], column);
        matrix[(row + 1) % 3][column] ^= matrix[row][0];
    }
    for (uint column = 0; column < 5; column++)
        for (uint row = 0; row < 3; row++) sum = CLC_MIX(sum, matrix[row][column]);
    dst[get_global_id(0)] = sum;
}

kernel void shape_loop_exits(CLC_SHAPE) {
    uint value = src[get_global_id(0)];
    for (int outer = 0; outer < rounds; outer++) {
        for (int middle = outer; middle >= 0; middle--) {
            if (value % 5 == 0) break;
            for (uint inner = 0; inner < 4; inner++) {
                value = CLC_MIX(value, inner + middle);
                if (value % 3 == 0) continue;
                if (value % 61 == 0) goto done;
                if (value % 7 == 0) break;
                value ^= value >> 9;
            }
        }
        value++;
    }
    value = ~value;
done:
    dst[get_global_id(0)] = value;
}

kernel void shape_switch_fallthrough(CLC_SHAPE) {
    uint value = src[get_global_id(0)];
    for (int round = 0; round < rounds; round++) {
        switch (value % 11) {
            case 0: value += 7;
            case 1:
            case 2: value *= 5; break;
            case 9: value ^= 0xff00;
            default: value = CLC_MIX(value, round);
            case 4: value += 3; break;
            case 6: value -= 2; continue;
        }
        value ^= value >> 7;
    }
    dst[get_global_id(0)] = value;
}

// It has padding after `tag` and after `parts`.
typedef struct {
    uchar tag;
    uint word;
    ushort parts[3];
    uint4 lanes;
} clc_record;

uint clc_digest(clc_record record) {
    uint sum = CLC_MIX(record.word, record.tag);
    for (int k = 0; k < 3; k++) sum = CLC_MIX(sum, record.parts[k]);
    return CLC_MIX(CLC_MIX(sum, record.lanes.x), record.lanes.w);
}

// Changes its own copy, which the caller must not see.
clc_record clc_stirred(clc_record record) {
    union {
        uint word;
        uchar bytes[4];
    } pun;
    pun.word = record.word;
    record.tag += pun.bytes[record.tag % 4];
    record.parts[record.word % 3] ^= pun.bytes[1];
    record.lanes.w += record.word;
    record.word = CLC_MIX(record.word, record.tag);
    return record;
}

kernel void shape_structs(CLC_SHAPE) {
    uint value = src[get_global_id(0)];
    clc_record first = {value, value, {1, value >> 16, 3}, (uint4)(~value, 7, 9, 5)};
    clc_record records[2];
    records[0] = first;
    records[1] = clc_stirred(first);
    for (int round = 0; round < rounds; round++) records[round % 2] = clc_stirred(records[value >> round & 1]);
    uint digests = CLC_MIX(CLC_MIX(clc_digest(first), clc_digest(records[0])), clc_digest(records[1]));
    // The middle lanes are only ever copied, and are in no digest.
    dst[get_global_id(0)] = CLC_MIX(CLC_MIX(digests, records[0].lanes.y), records[1].lanes.z);
}

// Each item has a copy of its own of an argument.
kernel void shape_struct_argument(CLC_SHAPE, clc_record record) {
    uint value = src[get_global_id(0)];
    record.parts[value % 3] += value >> 16;
    record.word ^= value;
    dst[get_global_id(0)] = clc_digest(record);
}

// Each assignment reads lanes that it also writes.
kernel void shape_swizzles_in_place(CLC_SHAPE) {
    uint value = src[get_global_id(0)];
    uchar8 bytes = as_uchar8((uint2)(value, value * 77));
    uint4 words = value + (uint4)(0, 1, 2, 3);
    for (int round = 0; round < rounds; round++) {
        bytes = bytes.s12345677;
        bytes.s7 = words.x >> 3;
        bytes.even += bytes.odd.wzyx;
        words.yzwx = words;
        words.xz = words.zx * 3;
        words.xyz += words.yzw;
        words.hi.x ^= bytes.lo.y;
    }
    uint2 halves = as_uint2(bytes);
    dst[get_global_id(0)] = CLC_MIX(CLC_MIX(CLC_MIX(halves.x, halves.y), words.x ^ words.y), words.z - words.w);
}

// Scalars are promoted to int and the lanes of a vector are not. A shift counts modulo the promoted width.
kernel void shape_narrow_integers(CLC_SHAPE) {
    uint value = src[get_global_id(0)];
    char4 bytes = as_char4(value);
    short2 shorts = as_short2(value);
    uchar2 unsigned_bytes = as_uchar4(value).lo;
    uint sum = (unsigned_bytes.x + unsigned_bytes.y) >> 1;
    sum = CLC_MIX(sum, ((unsigned_bytes + unsigned_bytes.yx) >> (uchar)1).x);
    sum = CLC_MIX(sum, (unsigned_bytes << unsigned_bytes.yx).x);
    sum = CLC_MIX(sum, value >> unsigned_bytes.y);
    sum = CLC_MIX(sum, bytes.z / 4 + bytes.w % 8);
    sum = CLC_MIX(sum, shorts.x / 7 + shorts.y % -3 + (shorts.y >> 3));
    sum = CLC_MIX(sum, (bytes.x < unsigned_bytes.x) + (bytes.xy < bytes.zw).y * 2);
    dst[get_global_id(0)] = sum;
}

// `same` and `bytes` point to `dst` as well.
kernel void shape_aliased_pointers(CLC_SHAPE, global uint *same, global uchar *bytes) {
    uint i = get_global_id(0);
    dst[i] = src[i];
    for (int round = 0; round < rounds; round++) {
        same[i] += round + 1;
        bytes[4 * i + dst[i] % 4] ^= 0x5a;
        dst[i] = CLC_MIX(dst[i], 1);
    }
}

typedef struct {
    uchar shift;
    short weights[3];
} clc_stage;
constant clc_stage clc_stages[2][2] = {{{1, {3, -5, 7}}, {9, {-300, 2}}}, {{4, {11, 13, -17}}, {0, {1, 0, 32767}}}};
constant uchar clc_steps[5] = {3, 1, 4, 1, 5};

kernel void shape_constant_tables(CLC_SHAPE) {
    uint value = src[get_global_id(0)];
    for (int round = 0; round < rounds; round++) {
        constant clc_stage *stage = &clc_stages[value & 1][value >> 1 & 1];
        value = CLC_MIX(value >> stage->shift ^ value << 3, stage->weights[value % 3]) + clc_steps[value % 5];
    }
    dst[get_global_id(0)] = value;
}

// A tone curve whose values are all small multiples of 1/16, so that it is exact however relaxed math rearranges it.
kernel void shape_tone_curve(CLC_SHAPE) {
    float4 pixel = convert_float4(as_uchar4(src[get_global_id(0)])) - 64.0f;
    float brightest = fmax(fmax(pixel.x, pixel.y), pixel.z);
    pixel = brightest > 128.0f ? pixel * 0.5f + 32.0f : pixel;
    pixel = select(pixel * 2.0f - 16.0f, -pixel * 0.25f, pixel < 0.0f);
    if (!(pixel.w >= 100.0f)) pixel.xyz = pixel.zxy + fabs(pixel.w - 50.0f) * 0.25f;
    dst[get_global_id(0)] = as_uint(convert_uchar4(floor(clamp(pixel, 0.0f, 255.0f))));
}
