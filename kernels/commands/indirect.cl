// `holder` holds the address of shared virtual memory.
kernel void add_through_address(global const uintptr_t *holder) {
    ((global uchar *)*holder)[get_global_id(0)] += 1;
}
