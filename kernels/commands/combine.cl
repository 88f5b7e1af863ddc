// Every argument changes the result, and so does each launch: one that is lost or doubled shows in the end.
// `dst` may be `src`. The part of `first` that is used starts at `skipped`, so that too little room for it shows.
kernel void combine(global uint *dst, global const uint *src, constant uint *table, uint key, uint4 weights,
                    local uint *first, uint skipped, local uint *second) {
    size_t i = get_global_id(0), own = get_local_id(0), opposite = get_local_size(0) - 1 - own;
    first[skipped + own] = src[i];
    second[own] = table[i % 16];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    uint weight = weights.x + 3 * weights.y + 5 * weights.z + 7 * weights.w;
    dst[i] = rotate(5 * dst[i] + 2 * first[skipped + opposite] + second[opposite] + key + weight, 7u);
}
