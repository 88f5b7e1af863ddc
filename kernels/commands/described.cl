// Kernels that are only asked about. src/features/commands/functions/kernel_queries.rs has the right answers.
typedef struct {
    int count;
} Settings;

kernel void many_kinds(global float *restrict dst, global const uchar *bytes, constant int *table,
                       local short *shared, global volatile int *counter, unsigned int count, float4 weights,
                       Settings settings) {
    shared[get_local_id(0)] = bytes[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[0] = shared[0] + table[0] + *counter + count + weights.x + settings.count;
}

// Its 1,024 bytes of local memory cannot be optimised away.
kernel __attribute__((reqd_work_group_size(4,2,1))) void fixed_group(global int *values) {
    local volatile int shared[256];
    size_t own = get_local_id(1) * 4 + get_local_id(0);
    for (size_t i = own; i < 256; i += 8) shared[i] = values[own];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    values[own] = shared[values[own] & 255];
}
