// A small filter of the kind that applications build at their start: one group, a tile in local memory, and a window.
// CLC_SALT makes it a program that no cache has seen.
kernel void salted_window(global uint *out) {
    local uint tile[CLC_ITEMS];
    uint item = get_local_id(0), sum = 0;
    tile[item] = item * item ^ CLC_SALT;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint tap = 0; tap < CLC_TAPS; tap++) sum += (tap + 1) * tile[min(item + tap, CLC_ITEMS - 1u)];
    out[item] = sum;
}
