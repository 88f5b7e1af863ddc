// Kernels on shared virtual memory. Only the one for CLC_ATOMICS needs OpenCL C 2.0.

#ifdef CLC_ATOMICS

kernel void count_with_the_host(global atomic_uint *counter, int additions) {
    for (int turn = 0; turn < additions; turn++)
        atomic_fetch_add_explicit(counter, 1u, memory_order_relaxed, memory_scope_all_svm_devices);
}

#else

typedef struct clc_node {
    global struct clc_node *next;
    int value __attribute__((aligned(8)));
} clc_node;

#define CLC_NODES 32

// A pointer that leads to no node is not followed, and gives a sum of 0.
kernel void follow_pointers(global void *first_pool, global void *second_pool, global int *sums, int steps) {
    global clc_node *first = (global clc_node *)first_pool, *second = (global clc_node *)second_pool;
    int item = get_global_id(0), sum = 0;
    global clc_node *node = item < CLC_NODES ? first + item : second + (item - CLC_NODES);
    for (int step = 0; step < steps; step++) {
        size_t address = (size_t)node, bytes = CLC_NODES * sizeof(clc_node);
        if (address - (size_t)first >= bytes && address - (size_t)second >= bytes) {
            sum = 0;
            break;
        }
        sum += node->value;
        node = node->next;
    }
    sums[item] = sum;
}

#endif
