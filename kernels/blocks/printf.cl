// printf from loops, functions and many work-items. The kernels that try each format are written by the host.

void clc_print_square(int number) {
    printf(" %d", number * number);
}

kernel void printf_result(global int *returned, int number) {
    returned[0] = printf("plain\n");
    returned[1] = printf("number %d\n", number);
}

kernel void printf_in_pieces(int launch) {
    printf("launch %d:", launch);
    for (int number = 1; number <= launch + 2; number++) clc_print_square(number);
    printf(".\n");
}

kernel void printf_from_many(int2 size) {
    int x = get_global_id(0), y = get_global_id(1);
    uint item = y * size.x + x;
    if (x >= size.x || y >= size.y || item % 16 == 5) return;
    uint8 words = (item * 8 + (uint8)(0, 1, 2, 3, 4, 5, 6, 7)) * 2654435761u;
    printf("%08x %08x %08x %08X %010u\n", words.s1, words.s2, words.s3, words.s4, words.s5);
}
