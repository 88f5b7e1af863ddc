about: Each form of argument, with answers worked out from the layout rules of OpenCL C.
cases:
  - name: structs
    expect:
      dst: {depth: f32, values: [1, 4, 5, 8, 48, -9, 11, 13]}
    kernel:
      source: |
        typedef struct { char a; float3 b; short c[3]; struct { uchar d; int e; } inner; } Settings;
        typedef struct __attribute__((packed)) { char a; int b; } Packed;
        kernel void k(Settings s, constant Packed *p, global const float *table, int raw, global float *dst) {
            float8 all = (float8)(s.a, s.b.z, s.c[0], s.inner.e, sizeof s, p->b, table[1], raw);
            vstore8(all, 0, dst);
        }
      launches:
        - name: k
          global: [1]
          args:
            - struct: [{char: 1}, {float3: [2, 3, 4]}, {"short[3]": [5, 6, 7]}, {struct: [{uchar: 0}, {int: 8}]}]
            - pointer: {packed_struct: [{char: 1}, {int: -9}]}
            - pointer: {"float[2]": [10, 11]}
            - bytes: "0d000000"
            - dst

  - name: offset_null_and_name
    params: {step: 2}
    expect:
      dst: {depth: u64, values: [9007199254740995, 9007199254740997]}
    inputs:
      src: {depth: u64, values: [9007199254740993]}
    kernel:
      source: |
        kernel void by_2(global const ulong *src, global const int *mask, global ulong *dst) {
            dst[get_global_id(0) - get_global_offset(0)] = mask ? 0 : src[0] + 2 * get_global_id(0);
        }
      launches:
        - {name: "by_{{ step }}", global: [2], offset: [1], args: [src, null, dst]}

  - name: in_place_through_a_part
    inputs:
      before: {pattern: constant, value: 3, size: [1, 2], depth: i32}
    outputs:
      dst: {starts_as: before, pitch: 4096}
    expect:
      dst: {depth: i32, values: [[3], [9]]}
    kernel:
      source: "kernel void k(global int *second_row) { *second_row *= 3; }"
      launches:
        - {name: k, global: [1], args: [{part: dst, offset: dst.pitch}]}

  - name: halves_in_memory
    inputs:
      src: {depth: f16, values: [1.5, -65504]}
    expect:
      dst: {depth: f16, values: [0.75, -32752]}
    kernel:
      source: |
        kernel void k(global const half *src, global half *dst) { vstore_half2(vload_half2(0, src) / 2, 0, dst); }
      launches:
        - {name: k, global: [1], args: [src, dst]}

  - name: kinds_of_image
    params: {order: rgba}
    inputs:
      src: {depth: u8, values: [[[1, 0, 0, 0]], [[2, 0, 0, 0]], [[3, 0, 0, 0]], [[4, 0, 0, 0]]]}
      row: {depth: u8, values: [[[5, 0, 0, 0], [6, 0, 0, 0]]]}
    expect:
      dst: {depth: u32, values: [3, 2, 4, 6]}
    kernel:
      source: |
        kernel void k(read_only image3d_t cube, read_only image2d_array_t planes, read_only image1d_array_t rows,
                      read_only image1d_t row, global uint *dst) {
            dst[0] = read_imageui(cube, (int4)(0, 0, 1, 0)).x;
            dst[1] = read_imageui(planes, (int4)(0, 1, 0, 0)).x;
            dst[2] = read_imageui(rows, (int2)(0, 3)).x;
            dst[3] = read_imageui(row, 1).x;
        }
      launches:
        - name: k
          global: [1]
          args:
            - {image: src, order: "{{ order }}", type: unsigned_int8, kind: 3d, layers: 2}
            - {image: src, order: rgba, type: unsigned_int8, kind: 2d_array, layers: 2}
            - {image: src, order: rgba, type: unsigned_int8, kind: 1d_array}
            - {image: row, order: rgba, type: unsigned_int8, kind: 1d}
            - dst

  - name: answers_from_the_matrix
    matrix:
      gain:
        two: {gain: 2, expect.dst.values: [2]}
        three: {gain: 3, expect: {dst: {depth: i32, values: [3]}}}
    expect:
      dst: {depth: i32, values: [0]}
    kernel: &gain
      source: "kernel void k(global int *dst, int gain) { *dst = gain; }"
      launches:
        - {name: k, global: [1], args: [dst, {int: gain}]}

  - name: lacking
    needs: [cl_no_such_extension]
    params: {gain: 1}
    expect: {dst: {depth: i32, values: [0]}}
    kernel: *gain

  - name: set_aside
    skip: it does not repeat
    params: {gain: 1}
    expect: snapshot
    outputs: {dst: {depth: i32, size: [1, 1]}}
    kernel: *gain
