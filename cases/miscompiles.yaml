format: 1
about: Small forms of the miscompiles that generated programs have shown, and of some in public reports. See docs/fuzz.md.
cases:
  - name: bright_pixel_past_the_width
    about: After pocl 2235. Items past the width run the guarded code.
    inputs:
      src: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 255, 90, 30, 67, 7, 44, 81]}
    expect:
      dst: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 255, 90, 30, 67, 7, 44, 81]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst, uint width, uint capacity) {
            local int clipped;
            size_t x = get_local_id(0);
            if (x == 0) clipped = 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (x < width) {
                if (x >= capacity) return;  // never taken
                if (src[x] == 255) atomic_inc(&clipped);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            dst[x] = src[x] + 1000 * clipped;
        }
      launches:
        - {name: k, global: [16], local: [16], args: [src, dst, {uint: 5}, {uint: 16}]}

  - name: histogram_for_each_item
    about: After pocl 1213. A result or an error code is due, and PoCL overflows a stack of 8 MiB.
    constant_output: true
    inputs:
      src: {depth: i32, values: [12, 49, 86, 26, 63, 3, 40, 77]}
    expect:
      dst: {depth: i32, values: [94, 94, 94, 94, 94, 94, 94, 94]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst) {
            int counts[1024];
            int i = get_global_id(0);
            if (i >= 8) return;
            int step = src[i];
            for (int bin = 0; bin < 1024; bin++) counts[bin] = bin;
            counts[step] += 5;
            dst[i] = counts[step] + counts[src[7 - i]];
        }
      launches:
        - {name: k, global: [8192], args: [src, dst]}

  - name: rotate_in_local_memory
    about: After pocl 2269.
    inputs:
      src: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 53, 90, 30, 67, 7, 44, 81]}
    expect:
      dst: {depth: i32, values: [81, 11, 48, 85, 25, 62, 2, 39, 76, 16, 53, 90, 30, 67, 7, 44]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst) {
            local int row[16];
            int x = get_local_id(0);
            row[x] = src[x];
            barrier(CLK_LOCAL_MEM_FENCE);
            int left = row[(x + 15) & 15];
            barrier(CLK_LOCAL_MEM_FENCE);
            row[x] = left;
            barrier(CLK_LOCAL_MEM_FENCE);
            dst[x] = row[x];
        }
      launches:
        - {name: k, global: [16], local: [16], args: [src, dst]}

  - name: weight_of_each_item_float
    about: After intel/llvm 23220. All values are small integers, so fusing changes nothing.
    inputs:
      src:
        depth: f32
        values:
          [0, -9, 5, -4, 10, 1, -8, 6, -3, 11, 2, -7, 7, -2, -11, 3, -6, 8, -1, -10, 4, -5, 9, 0, -9, 5, -4, 10, 1, -8,
           6, -3, 11, 2, -7, 7, -2, -11, 3, -6, 8, -1, -10, 4, -5, 9, 0, -9, 5, -4, 10, 1, -8, 6, -3, 11, 2, -7, 7, -2,
           -11, 3, -6, 8, -1, -10, 4, -5, 9, 0, -9, 5, -4, 10, 1, -8, 6, -3, 11, 2, -7, 7, -2, -11, 3, -6, 8, -1, -10,
           4, -5, 9, 0, -9, 5, -4, 10, 1, -8, 6, -3, 11, 2, -7, 7, -2, -11, 3, -6, 8, -1, -10, 4, -5, 9, 0, -9, 5, -4,
           10, 1, -8, 6, -3, 11, 2, -7, 7]
    expect:
      dst:
        depth: f32
        values:
          [0, -18, 23, -29, 34, -8, -112, 144, -238, 342, 4, -14, 25, -19, -62, 58, -126, 178, 194, -296, 8, -10, 27,
           -9, -66, 78, -140, 212, 166, -244, 12, -6, 29, 1, -70, 98, 122, -214, 138, -192, 16, -2, -38, 34, -74, 118,
           108, -180, 110, -140, 20, 2, -36, 44, -78, 138, 94, -146, 82, -88, -22, 6, -34, 54, 56, -118, 80, -112, 54,
           -36, -18, 10, -32, 64, 52, -98, 66, -78, 26, 16, -14, 14, 16, -64, 48, -78, 52, -44, -140, 160, -10, 18, 18,
           -54, 44, -58, 38, -10, -168, 212, -6, 22, 20, -44, 40, -38, -91, 93, -196, 264, -2, -20, 22, -34, 36, -18,
           -105, 127, -224, 316, 2, -16, 24, -24, 32, 2, -119, 161]
    kernel:
      source: |
        kernel void k(global const float *src, global float *dst) {
            size_t i = get_global_id(0);
            float weight = i % 5 + 1;
            float low = src[2 * i], high = src[2 * i + 1], old = low;
            low = weight * high + old;
            high = old - weight * high;
            barrier(CLK_LOCAL_MEM_FENCE);
            old = low;
            low = weight * high + old;
            high = old - weight * high;
            dst[2 * i] = low;
            dst[2 * i + 1] = high;
        }
      launches:
        - {name: k, global: [64], local: [64], args: [src, dst]}

  - name: loop_until_two_arrays_agree
    about: After pocl 2027.
    needs: [CL1.2]
    inputs:
      src: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 53, 90, 30, 67, 7, 44, 81]}
    expect:
      dst: {depth: i32, values: [11, 48, 85, 26, 62, 3, 40, 77, 16, 54, 91, 31, 68, 8, 45, 82]}
    kernel:
      source: |
        void merge(ulong *from, ulong *other, ulong *to, ulong words) {
            for (ulong n = 0; n < words; n++) to[n] = from[n] | other[n];
        }
        void empty(ulong *set, ulong words) {
            for (ulong n = 0; n < words; n++) set[n] = 0;
        }
        kernel void k(global const int *src, global int *dst) {
            size_t x = get_global_id(0);
            ulong wanted[2] = {x, 0}, found[2] = {0, 0};
            do {
                empty(found, 2);
                merge(wanted, found, found, 2);
            } while (wanted[0] != found[0]);
            dst[x] = src[x];
            if (popcount(found[0]) + popcount(found[1]) > 1) atomic_inc(dst + x);
        }
      launches:
        - {name: k, global: [16], local: [16], args: [src, dst]}

  - name: constant_table_of_three_lanes
    about: Some of its vectors are written as one value for all lanes.
    inputs:
      src: {depth: i32, values: [0, 1, 2, 1]}
    expect:
      dst: {depth: i8, values: [127, 127, 127, 64, 64, 64, 7, 64, 127, 64, 64, 64]}
    kernel:
      source: |
        constant char3 table[3] = {(char3)((char)127), (char3)((char)64), (char3)((char)7, (char)64, (char)127)};
        kernel void k(global const int *src, global char *dst) {
            size_t x = get_global_id(0);
            vstore3(table[src[x]], x, dst);
        }
      launches:
        - {name: k, global: [4], args: [src, dst]}

  - name: negative_of_a_short_widened
    about: The negative wraps in 16 bits before it is widened.
    inputs:
      src: {depth: i16, values: [-32768, -32767, -5, 0, 7, 32767]}
    expect:
      dst: {depth: i32, values: [-32768, -32768, 32767, 32767, 5, 5, 0, 0, -7, -7, -32767, -32767]}
    kernel:
      source: |
        kernel void k(global const short *src, global int *dst) {
            size_t x = get_global_id(0);
            dst[2 * x] = convert_int4(convert_short4(-(ushort4)((ushort)src[x]))).y;
            dst[2 * x + 1] = (short)-src[x];
        }
      launches:
        - {name: k, global: [6], args: [src, dst]}

  - name: abs_of_a_short_widened
    about: The function gives an unsigned value.
    inputs:
      src: {depth: i16, values: [-32768, -32767, -5, 0, 7, 32767]}
    expect:
      dst: {depth: i32, values: [32768, 32767, 32767, 7, 5, 0, 0, 5, 7, 32767, 32767, -32768]}
    kernel:
      source: |
        kernel void k(global const short *src, global int *dst) {
            size_t x = get_global_id(0);
            dst[2 * x] = abs(src[x]);
            dst[2 * x + 1] = (short)abs(src[5 - x]);
        }
      launches:
        - {name: k, global: [6], args: [src, dst]}

  - name: comparison_of_longs_as_a_number
    about: The 1 or 0 is added to a long.
    inputs:
      src: {depth: i32, values: [-7, 0, 5, -1, 9, 2, -30, 4]}
    expect:
      dst: {depth: i64, values: [2, 2, 1, 2, 1, 1, 2, 1, 2, 2, 2, 2, 2, 2, 2, 2]}
    kernel:
      source: |
        kernel void k(global const int *src, global long *dst) {
            size_t x = get_global_id(0);
            dst[x] = 1L + (long)((long)src[x] <= 0L);
            dst[8 + x] = 1L + (long)((long)src[1] <= 0L);
        }
      launches:
        - {name: k, global: [8], args: [src, dst]}

  - name: unroll_by_two_after_another_loop
    about: The pragma is a hint, which a compiler is free to ignore.
    inputs:
      src: {depth: i32, values: [-7, 0, 5, -1, 9, 2, -30, 4]}
    expect:
      dst: {depth: i32, values: [-39, -18, -3, -21, 9, -12, -108, -6]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst, int count) {
            int x = get_global_id(0), sum = 0, n = 0;
            for (int tap = 0; tap < 8; tap++) sum += src[tap];
            #pragma unroll 2
            do sum += src[x]; while (++n < count);
            dst[x] = sum;
        }
      launches:
        - {name: k, global: [8], args: [src, dst, {int: 3}]}

  - name: three_doubles_through_a_call
    about: The function is not inlined, and only some groups call it.
    needs: [cl_khr_fp64]
    inputs:
      src: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 53, 90, 30, 67, 7, 44, 81]}
    expect:
      dst: {depth: i32, values: [63, 285, 507, 147, 369, 9, 231, 453, 48, 159, 270, 90, 201, 21, 132, 243]}
    kernel:
      source: |
        #pragma OPENCL EXTENSION cl_khr_fp64 : enable
        __attribute__((noinline)) double3 less_one(double3 given) {
            return given - 1.0;
        }
        kernel void k(global const int *src, global int *dst) {
            uint x = get_global_id(0);
            double3 colour = convert_double3((int3)(src[x]));
            if (get_group_id(0) != 1) colour += less_one(colour);
            dst[x] = colour.x + colour.y + colour.z;
        }
      launches:
        - {name: k, global: [16], local: [8], args: [src, dst]}

  - name: three_floats_through_a_call
    about: The function is not inlined, and a group has as many items as AVX-512 has floats.
    inputs:
      src: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 53, 90, 30, 67, 7, 44, 81]}
    expect:
      dst: {depth: i32, values: [63, 285, 507, 147, 369, 9, 231, 453, 93, 315, 537, 177, 399, 39, 261, 483]}
    kernel:
      source: |
        __attribute__((noinline)) float3 less_one(float3 given) {
            return given - 1.0f;
        }
        kernel void k(global const int *src, global int *dst) {
            uint x = get_global_id(0);
            float3 colour = convert_float3((int3)(src[x]));
            colour += less_one(colour);
            dst[x] = colour.x + colour.y + colour.z;
        }
      launches:
        - {name: k, global: [16], local: [16], args: [src, dst]}

  - name: struct_from_an_inlined_function
    about: The function must always be inlined.
    inputs:
      src: {depth: i32, values: [-7, 0, 5, -1, 9, 2, -30, 4]}
    expect:
      dst: {depth: i32, values: [-6, 1, 6, 0, 10, 3, -29, 5]}
    kernel:
      source: |
        typedef union { int whole; short2 halves; short parts[2]; } Bits;
        __attribute__((always_inline)) Bits bits_of(int value) {
            Bits bits = {value};
            return bits;
        }
        kernel void k(global const int *src, global int *dst) {
            dst[get_global_id(0)] = bits_of(src[get_global_id(0)]).whole + 1;
        }
      launches:
        - {name: k, global: [8], args: [src, dst]}

  - name: uniform_jump_past_a_barrier
    about: Every item takes the same way. The groups lie along z.
    inputs:
      src: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 53, 90, 30, 67, 7, 44, 81]}
    expect:
      dst: {depth: i32, values: [13, 50, 87, 27, 64, 4, 41, 78, 18, 55, 92, 32, 69, 9, 46, 83]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst, local int *tile, int count) {
            int x = get_local_id(2), sum = src[x];
            tile[x] = 1;
            barrier(CLK_LOCAL_MEM_FENCE);
            tile[x] += 1;
            if (src[count] > 100) goto done;
            barrier(CLK_LOCAL_MEM_FENCE);
            sum += tile[get_global_id(1)];
        done:
            dst[get_global_id(2)] = sum;
        }
      launches:
        - {name: k, global: [1, 1, 16], local: [1, 1, 16], args: [src, dst, {local: 64}, {int: 2}]}

  - name: conditional_of_chars
    about: Both of its values have 8 bits.
    inputs:
      src: {depth: i32, values: [0, 1, 256, 3, 0, -2, 512, 7]}
    expect:
      dst: {depth: i8, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7]}
    kernel:
      source: |
        kernel void k(global const int *src, global char *dst) {
            int x = get_global_id(0), value = src[x];
            dst[x] = value ? (char)0 : (char)value;
            dst[8 + x] = x ? (char)0 : (char)x;
            dst[16 + x] = x;
        }
      launches:
        - {name: k, global: [8], args: [src, dst]}

  - name: saturation_of_a_widened_char
    about: A negative char becomes a large uint, and so saturates to 127.
    inputs:
      src: {depth: i8, values: [-98, 5, -1, 100]}
    expect:
      dst: {depth: i8, values: [126, 4, 126, 99]}
    kernel:
      source: |
        __attribute__((noinline)) void add_saturated(char given, char sum, char *result) {
            sum += convert_char_sat((uint)given);
            *result = sum;
        }
        kernel void k(global const char *src, global char *dst) {
            char value = 1;
            add_saturated(src[get_global_id(0)], -1, &value);
            dst[get_global_id(0)] = value;
        }
      launches:
        - {name: k, global: [4], args: [src, dst]}

  - name: choice_between_union_arguments
    about: Some items copy one argument to the other.
    inputs:
      src: {depth: i32, values: [-7, 0, 5, -1, 9, 2, -30, 4]}
    expect:
      dst: {depth: i32, values: [-16, -3, -4, -4, 0, -1, -39, 1]}
    kernel:
      source: |
        typedef union { uchar a; uchar b; uchar c; } Bits;
        kernel void k(global const int *src, global int *dst, Bits first, Bits second) {
            size_t x = get_global_id(0);
            second = x % 2 == 0 ? second : first;
            dst[x] = src[x] - second.a;
        }
      launches:
        - {name: k, global: [8], args: [src, dst, {bytes: "03"}, {bytes: "09"}]}

  - name: copy_of_a_constant_struct
    about: The struct has padding before a vector.
    inputs:
      src: {depth: i32, values: [1, 0, 1, 0]}
    expect:
      dst: {depth: i32, values: [13, 1, 13, 1]}
    kernel:
      source: |
        typedef struct { int a[2]; int8 b; uint c; int d; } Sample;
        constant Sample table[2] = {{{65535, 4}, (int8)(1, 2, 3, 4, 5, 6, 7, 8), 9, 10}, {{17, 1}, (int8)(8, 7, 6, 5, 4, 3, 2, 1), 12, 2}};
        kernel void k(global const int *src, global int *dst) {
            int place = src[get_global_id(0)];
            Sample sample = table[1];
            sample.a[place] += table[place].c;
            dst[get_global_id(0)] = sample.a[1];
        }
      launches:
        - {name: k, global: [4], args: [src, dst]}

  - name: value_after_a_loop_of_uneven_length
    about: Its steps are the same for all items, and their number is not.
    inputs:
      src: {depth: i32, values: [0, 1, 2, 3, 4, 5, 6, 2]}
    expect:
      dst: {depth: i32, values: [4, 4, 24, 124, 624, 3124, 15624, 24]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst) {
            int turns = src[get_global_id(0)], n = 0;
            short power = 1;
            do power *= 5; while (++n < turns);
            power -= 1;
            dst[get_global_id(0)] = power;
        }
      launches:
        - {name: k, global: [8], local: [8], args: [src, dst]}

  - name: fence_that_is_jumped_over
    about: The value lives across a barrier, and the groups lie along z.
    needs: [cl_khr_fp64]
    inputs:
      src: {depth: i32, values: [1]}
    expect:
      dst: {depth: f64, values:
        [-1, -1, -1, -1, -1, -1, -1, -1, -2, -2, -2, -2, -2, -2, -2, -2, -3, -3, -3, -3, -3, -3, -3, -3, -4, -4, -4,
         -4, -4, -4, -4, -4, -5, -5, -5, -5, -5, -5, -5, -5, -6, -6, -6, -6, -6, -6, -6, -6, -7, -7, -7, -7, -7, -7,
         -7, -7, -8, -8, -8, -8, -8, -8, -8, -8]}
    kernel:
      source: |
        #pragma OPENCL EXTENSION cl_khr_fp64 : enable
        kernel void k(global const int *src, global double8 *dst, uint skips, uint capacity) {
            size_t z = get_global_id(2);
            double8 colour = -(double8)((double)z);
            barrier(CLK_LOCAL_MEM_FENCE);
            if ((int)skips) goto done;
            mem_fence(CLK_LOCAL_MEM_FENCE);
        done:
            if (1u >= capacity) return;
            dst[(int)z - 1] = colour;
        }
      launches:
        - {name: k, global: [1, 1, 8], local: [1, 1, 8], offset: [0, 0, 1], args: [src, dst, {uint: 1}, {uint: 9}]}

  - name: barrier_in_a_branch_that_nobody_takes
    about: The condition looks as if it differed between items.
    inputs:
      src: {depth: i32, values: [11, 48, 85, 25, 62, 2, 39, 76, 16, 53, 90, 30, 67, 7, 44, 81]}
    expect:
      dst: {depth: i32, values: [12, 49, 86, 26, 63, 3, 40, 77, 17, 54, 91, 31, 68, 8, 45, 82]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst, int capacity) {
            uint x = get_local_id(0);
            barrier(CLK_LOCAL_MEM_FENCE);
            if (x >= capacity) barrier(CLK_LOCAL_MEM_FENCE);
            dst[get_global_id(0)] = src[get_global_id(0)] + 1;
        }
      launches:
        - {name: k, global: [16], local: [8], args: [src, dst, {int: 100}]}

  - name: broadcast_before_an_unrolled_loop
    about: Each item hears its own value back. The loops that follow have nothing to do with it.
    needs: [cl_intel_subgroups]
    expect:
      dst: {depth: i32, values: [2, 2, 2, 2, 0, 0, 0, 0]}
    kernel:
      source: |
        kernel void k(global int *dst) {
            int lid = get_local_id(0);
            int gathered = 1;
            for (uint turn = 0; turn < get_sub_group_size(); turn++) {
                int heard = sub_group_broadcast(~gathered, turn);
                if (turn == get_sub_group_local_id()) gathered = ~heard;
            }
            ushort4 pixel = (ushort4)((ushort)lid);
            int left = pixel.z & 3;
            while (left--) {
                if (!(left && left < 4)) break;
                int done = 0;
                #pragma unroll 2
                do pixel.s02 = (ushort2)(1); while (++done < (left & 3));
            }
            dst[4 + lid] = pixel.x > 9;
            dst[lid] = gathered + 1;
        }
      launches:
        - {name: k, global: [4], local: [4], args: [dst]}

  - name: vector_in_a_packed_struct
    about: The vector starts at an odd address.
    inputs:
      src: {depth: i32, values: [7, 0, 5, 1]}
    expect:
      dst: {depth: i32, values: [8, 1, 6, 2]}
    kernel:
      source: |
        typedef struct __attribute__((packed)) { char tag; ushort3 colour; } Pixel;
        kernel void k(global const int *src, global int *dst) {
            Pixel pixel = {1, (ushort3)((ushort)src[get_global_id(0)])};
            dst[get_global_id(0)] = pixel.tag + pixel.colour.y;
        }
      launches:
        - {name: k, global: [4], args: [src, dst]}

  - name: negation_across_a_barrier
    about: A vector is negated before the barrier, and stored after it.
    inputs:
      src: {depth: f32, values: [100]}
    expect:
      dst: {depth: f32, values: [-100, -100, -101, -101, -102, -102, -103, -103, -104, -104, -105, -105, -106, -106, -107, -107]}
    kernel:
      source: |
        kernel void k(global const float *src, global float *dst) {
            int x = get_global_id(0);
            float2 pair = -(float2)(x + src[0]);
            barrier(CLK_GLOBAL_MEM_FENCE);
            vstore2(pair, x, dst);
        }
      launches:
        - {name: k, global: [8], local: [8], args: [src, dst]}

  - name: fdim_in_a_column
    about: The group lies along y, and the argument of fdim comes from the id in that dimension.
    math: [relaxed]
    inputs:
      src: {depth: f32, values: [100]}
    expect:
      dst: {depth: f32, values: [100, 100, 99, 98, 97, 96, 95, 94, 93, 92, 91, 90, 89, 88, 87, 86]}
    kernel:
      source: |
        kernel void k(global const float *src, global float *dst) {
            int y = get_global_id(1);
            dst[y] = src[0] - fdim((float)y, 1.0f);
        }
      launches:
        - {name: k, global: [1, 16], local: [1, 16], args: [src, dst]}

  - name: every_other_item_in_a_loop_with_a_barrier
    about: The steps of a tree reduction, in which ever fewer items write.
    inputs:
      src: {depth: i32, values: [7]}
    expect:
      dst: {depth: i32, values: [7, 1, 7, 3, 7, 5, 7, 7]}
    kernel:
      source: |
        kernel void k(global const int *src, global int *dst) {
            int x = get_local_id(0), value = src[0];
            dst[x] = x;
            barrier(CLK_GLOBAL_MEM_FENCE);
            for (int stride = 1; stride < get_local_size(0); stride *= 2) {
                if (x % (stride * 2) == 0) dst[x] = value;
                barrier(CLK_GLOBAL_MEM_FENCE);
            }
        }
      launches:
        - {name: k, global: [8], local: [8], args: [src, dst]}

  - name: untaken_return_in_a_branch_before_a_barrier
    about: The first item of each row does not enter the branch, and no item returns.
    inputs:
      src: {depth: i32, values: [10, 10, 10, 10, 10, 10, 10, 10]}
    outputs:
      dst: {starts_as: src}
    expect:
      dst: {depth: i32, values: [10, 11, 11, 11, 10, 11, 11, 11]}
    kernel:
      source: |
        kernel void k(global int *dst, int capacity) {
            if ((int)get_global_id(0)) {
                if (capacity <= 1) return;
                dst[get_local_id(1) * get_local_size(0) + get_local_id(0)] += 1;
            }
            barrier(CLK_GLOBAL_MEM_FENCE);
        }
      launches:
        - {name: k, global: [4, 2], local: [4, 2], args: [dst, {int: 100}]}

  - name: sub_group_reduction_without_the_optimiser
    about: The reduction stands between two barriers in a loop.
    needs: [cl_khr_subgroups, CL3.0]
    expect:
      dst: {depth: i32, values: [9, 10, 11, 12]}
    kernel:
      source: |
        kernel void k(global int *dst, int count) {
            int sum = get_global_id(0);
            for (int round = 0; round < count; round++) {
                barrier(CLK_LOCAL_MEM_FENCE);
                sum += sub_group_reduce_max(count);
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            dst[get_global_id(0)] = sum;
        }
      options: -cl-opt-disable -cl-std=CL3.0
      launches:
        - {name: k, global: [4], local: [4], args: [dst, {int: 3}]}

  - name: kernel_without_parameters
    about: It stands beside the kernel that is launched.
    expect: &multiples_of_three
      dst: {depth: i32, values: [0, 3, 6, 9]}
    kernel: &beside_an_idle_kernel
      source: |
        kernel void idle(void) {}
        kernel void k(global int *dst) { dst[get_global_id(0)] = 3 * get_global_id(0); }
      launches:
        - {name: k, global: [4], args: [dst]}

  - name: arg_info_without_parameters
    about: The information about one kernel's arguments is an empty list.
    expect: *multiples_of_three
    kernel: {<<: *beside_an_idle_kernel, options: -cl-kernel-arg-info}
