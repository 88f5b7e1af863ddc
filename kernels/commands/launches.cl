// The kernels of the building blocks for commands. src/features/commands/model/kernels.rs has each of them in Rust.

// `extra` may be null, and `dst` may be `src`.
kernel void mix_bytes(global const uchar *src, global uchar *dst, int key, global const uchar *extra) {
    size_t i = get_global_id(0);
    dst[i] = (uchar)(src[i] * 3 + key + (extra ? 2 * extra[i] : 0));
}

// Each item finds its record without the global ids, which are under test.
#define CLC_POSITION(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define CLC_EXTENT(d) (get_num_groups(d) * get_local_size(d))
#define CLC_INDEX ((CLC_POSITION(2) * CLC_EXTENT(1) + CLC_POSITION(1)) * CLC_EXTENT(0) + CLC_POSITION(0))
#define CLC_RECORD(d)                 \
    *record++ = get_global_id(d);     \
    *record++ = get_global_offset(d); \
    *record++ = get_global_size(d);   \
    *record++ = get_group_id(d);      \
    *record++ = get_num_groups(d);    \
    *record++ = get_local_id(d);      \
    *record++ = get_local_size(d);

kernel void work_items(global uint *dst, uint items) {
    if (CLC_INDEX >= items) return;
    global uint *record = dst + 22 * CLC_INDEX;
    *record++ = get_work_dim();
    CLC_RECORD(0)
    CLC_RECORD(1)
    CLC_RECORD(2)
}

// The same with dimensions that are no constants.
kernel void work_items_in_a_loop(global uint *dst, uint items) {
    size_t index = 0;
    for (int d = 2; d >= 0; d--) index = index * CLC_EXTENT(d) + CLC_POSITION(d);
    if (index >= items) return;
    global uint *record = dst + 22 * index;
    *record++ = get_work_dim();
    for (uint d = 0; d < 3; d++) {
        CLC_RECORD(d)
    }
}

// Small arguments stand between the wide ones, so that each needs padding. Each goes to a row of 128 bytes.
kernel void vector_arguments(global uchar *dst, char a, uint16 b, short c, uchar3 d, float8 e, uchar f, ushort16 g,
                             int3 h, uchar16 i) {
    dst[0] = a;
    vstore16(b, 0, (global uint *)(dst + 128));
    *(global short *)(dst + 256) = c;
    vstore3(d, 0, dst + 384);
    vstore8(as_uint8(e), 0, (global uint *)(dst + 512));
    dst[640] = f;
    vstore16(g, 0, (global ushort *)(dst + 768));
    vstore3(h, 0, (global int *)(dst + 896));
    vstore16(i, 0, dst + 1024);
}

#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
kernel void long_arguments(global uchar *dst, char a, ulong16 b, int c, long d) {
    dst[0] = a;
    vstore16(b, 0, (global ulong *)(dst + 128));
    *(global int *)(dst + 256) = c;
    *(global long *)(dst + 384) = d;
}
#endif

typedef struct {
    uchar tag;
    short value;
} Small;

typedef struct {
    uchar tag;
    uint4 vector;
    ushort triple[3];
    Small inner;
    uint table[121];
} Large;

// Each field goes to where it lies in the two structs, laid end to end. Padding is not copied.
kernel void struct_arguments(global uchar *dst, Small small, Large large, int last) {
    dst[0] = small.tag;
    *(global short *)(dst + 2) = small.value;
    global uchar *second = dst + 4;
    second[0] = large.tag;
    vstore4(large.vector, 0, (global uint *)(second + 16));
    for (int i = 0; i < 3; i++) ((global ushort *)(second + 32))[i] = large.triple[i];
    second[38] = large.inner.tag;
    *(global short *)(second + 40) = large.inner.value;
    for (int i = 0; i < 121; i++) ((global uint *)(second + 44))[i] = large.table[i];
    *(global int *)(second + 528) = last;
}

typedef struct {
    uint value;
    uchar tag;
} Padded;

// The size of this struct includes three bytes of padding at its end.
kernel void padded_struct(global uchar *dst, Padded padded, uchar last) {
    *(global uint *)dst = padded.value;
    dst[4] = padded.tag;
    dst[8] = last;
}
