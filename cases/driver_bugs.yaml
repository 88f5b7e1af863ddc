format: 1
about: The smallest kernels that have shown a bug in some driver.
cases:
  - name: select_after_saturating_to_char
    about: rusticl 22.3 crashes on this, but not on the conversion alone.
    inputs:
      src: {values: [1.5, -3, 300], depth: f32}
    expect:
      dst: {values: [2, -3, 127], depth: i8}
    kernel:
      source: |
        kernel void narrow(global const float *src, global char *dst) {
            float value = src[get_global_id(0)];
            dst[get_global_id(0)] = value != value ? 0 : convert_char_sat_rte(value);
        }
      launches:
        - {name: narrow, global: [3], args: [src, dst]}

  - name: image_functions_in_opencl_c_1_2
    about: PoCL 7.1 builds this only without the option.
    inputs:
      src: {values: [1, 2, 3, 250], depth: u8}
    expect:
      dst: {values: [1, 2, 3, 250], depth: u8}
    kernel:
      source: |
        kernel void read_texel(read_only image2d_t src, global uchar *dst) {
            vstore4(convert_uchar4(read_imageui(src, (int2)(0))), 0, dst);
        }
      options: -cl-std=CL1.2
      launches:
        - {name: read_texel, global: [1], args: [{image: src, order: rgba, type: unsigned_int8}, dst]}

  - name: write_to_one_channel_of_halves
    about: PoCL 3.1 lists CL_R with CL_HALF_FLOAT, and writes nothing to it.
    inputs:
      src: {values: [1, 0.5, -2, 0.25], depth: f32}
    expect:
      dst: {values: [15360, 14336, 49152, 13312], depth: u16}
    kernel:
      source: |
        kernel void store(global const float *src, write_only image2d_t dst) {
            write_imagef(dst, (int2)(get_global_id(0), 0), (float4)(src[get_global_id(0)]));
        }
      launches:
        - {name: store, global: [4], args: [src, {image: dst, order: r, type: half_float}]}

  - name: size_of_the_fourth_dimension
    about: Past the last dimension a size is 1. PoCL and Oclgrind give 0.
    inputs:
      src: {values: [0, 3], depth: i32}
    expect:
      dst: {values: [2, 1], depth: i32}
    kernel:
      source: |
        kernel void ask(global const int *src, global int *dst) {
            dst[get_global_id(0)] = get_global_size(src[get_global_id(0)]);
        }
      launches:
        - {name: ask, global: [2], args: [src, dst]}

  - name: struct_passed_by_value
    about: With rusticl 22.3 the function changes its caller's struct.
    inputs:
      src: {values: [1, 2], depth: i32}
    expect:
      dst: {values: [12, 14], depth: i32}
    kernel:
      source: |
        typedef struct { int values[4]; } record;
        int bumped(record copy, int which) {
            copy.values[which] += 10;
            return copy.values[which];
        }
        kernel void add(global const int *src, global int *dst) {
            int which = src[get_global_id(0)];
            record own = {{0, 1, 2, 3}};
            int result = bumped(own, which);
            dst[get_global_id(0)] = result + own.values[which];
        }
      launches:
        - {name: add, global: [2], args: [src, dst]}

  - name: changed_struct_argument
    about: Each item has its own copy of an argument. With PoCL the items share one, and rusticl 22.3 crashes.
    inputs:
      src: {values: [1, 1, 0, 1], depth: i32}
    expect:
      dst: {values: [21, 21, 20, 21], depth: i32}
    kernel:
      source: |
        typedef struct { int values[4]; } record;
        kernel void add(global const int *src, global int *dst, record own) {
            own.values[src[get_global_id(0)]] += 1;
            dst[get_global_id(0)] = own.values[1];
        }
      launches:
        - {name: add, global: [4], local: [4], args: [src, dst, {int4: [10, 20, 30, 40]}]}

  - name: private_table
    about: rusticl 22.3 crashes while it builds this.
    inputs:
      src: {values: [0, 2], depth: i32}
    expect:
      dst: {values: [3, 4], depth: i32}
    kernel:
      source: |
        kernel void look_up(global const int *src, global int *dst) {
            const uchar steps[5] = {3, 1, 4, 1, 5};
            dst[get_global_id(0)] = steps[src[get_global_id(0)]];
        }
      launches:
        - {name: look_up, global: [2], args: [src, dst]}

  - name: vector_of_two_vectors
    about: Oclgrind 21.10 crashes on this.
    inputs:
      src: {values: [1, 2], depth: i32}
    expect:
      dst: {values: [1, 2], depth: i32}
    kernel:
      source: |
        kernel void join(global const int *src, global int *dst) {
            uchar4 part = as_uchar4(src[get_global_id(0)]);
            dst[get_global_id(0)] = as_int2((uchar8)(part, part)).y;
        }
      launches:
        - {name: join, global: [2], args: [src, dst]}

  - name: index_multiplied_and_divided
    about: Intel's CPU runtime 2026.2 writes the wrong elements.
    inputs:
      src: &indices {values: [10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25], depth: i32}
    expect:
      dst: *indices
    kernel:
      source: |
        kernel void copy(global const int *src, global int *dst) {
            int x = get_global_id(0) * 4;
            dst[x / 4] = src[x / 4];
        }
      launches:
        - {name: copy, global: [16], local: [16], args: [src, dst]}

  - name: switch_with_a_hundred_cases
    about: rusticl 22.3 loses the last cases.
    inputs:
      src: {values: [10, 60, 95, 109], depth: i32}
    expect:
      dst: {values: [100, 3600, 9025, 11881], depth: i32}
    kernel:
      source: |
        #define ONE(n) case n: atomic_xchg(dst + i, src[i] * n); break;
        #define TEN(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)
        kernel void square(global const int *src, global int *dst) {
            int i = get_global_id(0);
            switch (src[i]) { TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) TEN(8) TEN(9) TEN(10) }
        }
      launches:
        - {name: square, global: [4], args: [src, dst]}
