cases:
  - name: past_the_table
    inputs:
      src: {pattern: noise, size: [8, 1]}
    expect:
      dst: {depth: i32, values: [0]}
    matrix: {src.seed: [1, 2, 3]}
    kernel:
      source: |
        kernel void k(global const uchar *src, global int *dst) {
            local int table[4];
            volatile int unused = table[4 + get_global_id(0)];
            if (get_global_id(0) == 0) dst[0] = 0;
        }
      launches:
        - {name: k, global: [1024], local: [1024], args: [src, dst]}
