// Leaves poison in local memory for the next launch. Without `volatile`, stores that nothing reads would be dropped.
__kernel void poison_local(global const uint *poison, int period, volatile local uint *words, int count) {
    for (int start = 0; start < count; start += period) {
        int length = min(period, count - start);
        for (int i = get_local_id(0); i < length; i += get_local_size(0)) words[start + i] = poison[i];
    }
}
