# Faults of the building blocks: images, atomics, async copies, work items and the shapes of code.
# src/faults/catalogue.rs says what each key does.

# Arithmetic
- name: mad-one-ulp-off
  kind: driver
  about: mad is 1 ulp above the fused result.
  kernel: float_mad
  try_first: float_math/functions
  replace: [['mad\(p, q, r\)', 'as_float(as_uint(fma(p, q, r)) + 1)']]
- name: mad-between-its-two-results
  kind: driver
  about: mad keeps a few more bits of the product than a float has, so it is neither fused nor rounded twice.
  kernel: float_mad
  try_first: float_math/cancellation
  replace: [['mad\(p, q, r\)', 'fma(p, q, r) * 0.5f + (fma(p, q, 0.0f) + r) * 0.5f']]

# Reading images
- name: integer-texels-through-floats
  kind: driver
  about: read_imagei passes its values through a float, and loses their low bits.
  kernel: read_signed
  try_first: image_read/formats
  prefix: '#define clc_lossy_read(...) convert_int4_sat(convert_float4(read_imagei(__VA_ARGS__)))'
  replace: [['read_imagei\)', 'clc_lossy_read)']]
- name: unorm-read-2-ulp-off
  kind: driver
  about: A normalised value is read 2 ulp too high, but for 0 and 1.
  kernel: image_load_float
  try_first: image_load/ends_of_ranges
  prefix: '#define clc_high(v) select(v, as_float4(as_int4(v) + 2), v > 0.0f && v < 1.0f)'
  replace: [['vector texel = read\(image, CLC_AT\(place\)\);', '${0} if (get_image_channel_data_type(image) == CLK_UNORM_INT16) { float4 own = convert_float4(texel); texel = CLC_JOIN(convert_, vector, )(clc_high(own)); }']]
- name: lowest-snorm-below-minus-one
  kind: driver
  about: The lowest signed value is not clamped to -1.
  kernel: image_load_float
  try_first: image_load/ends_of_ranges
  prefix: '#define clc_read(...) select(read_imagef(__VA_ARGS__), (float4)(-128.0f / 127), read_imagef(__VA_ARGS__) == -1.0f)'
  replace: [['read_imagef\)', 'clc_read)']]
- name: half-denormals-read-as-zero
  kind: driver
  about: A denormal half is flushed on reading, which only writing may do.
  kernel: image_load_float
  try_first: image_load/ends_of_ranges
  prefix: '#define clc_read(i, ...) select(read_imagef(i, __VA_ARGS__), 0.0f, fabs(read_imagef(i, __VA_ARGS__)) < (get_image_channel_data_type(i) == CLK_HALF_FLOAT ? 0x1p-14f : 0.0f))'
  replace: [['read_imagef\)', 'clc_read)']]
- name: bgra-unswapped-without-sampler
  kind: driver
  about: A read without a sampler takes BGRA for RGBA.
  kernel: image_load_
  try_first: image_load/byte_orders
  replace: [['vector texel = read\(image, CLC_AT\(place\)\);', '${0} if (get_image_channel_order(image) == CLK_BGRA) texel = texel.zyxw;']]
- name: alpha-image-read-as-red
  kind: driver
  about: A CL_A image gives its value in red as well.
  kernel: image_load_
  try_first: image_load/missing_components_of_integers
  replace: [['vector texel = read\(image, CLC_AT\(place\)\);', '${0} if (get_image_channel_order(image) == CLK_A) texel.x = texel.w;']]
- name: layer-rounded-down
  kind: driver
  about: An array's layer is chosen by floor, not by rint.
  kernel: image_sample_
  try_first: image_sample/layers
  replace: [['float4 spot = places\[index\];', '${0} if (CLC_KIND == CLC_2D_ARRAY) spot.z = floor(spot.z);']]
- name: slices-not-filtered
  kind: driver
  about: A 3D image is filtered within its nearest slice only.
  kernel: image_sample_
  try_first: image_sample/planes_and_volumes
  replace: [['float4 spot = places\[index\];', '${0} if (CLC_KIND == CLC_3D && spot.z > 1.5f) spot.z = floor(spot.z) + 0.5f;']]
- name: boundary-goes-to-the-texel-before
  kind: driver
  about: A coordinate exactly on a texel's left edge reads the texel before.
  kernel: image_sample_
  try_first: image_sample/integers
  replace: [['int4 whole = convert_int4\(spot\);', '${0} spot.x -= 0x1p-12f;']]

# Writing images
- name: unorm-write-rounds-at-two-thirds
  kind: driver
  about: A normalised byte is rounded up only from 2/3 of a step.
  kernel: image_store_float
  try_first: image_store/kinds
  prefix: '#define clc_write(i, at, v) write_imagef(i, at, v - (get_image_channel_data_type(i) == CLK_UNORM_INT8 ? 0.167f / 255 : 0.0f))'
  replace: [['write_imagef\)', 'clc_write)']]
- name: integer-write-wraps
  kind: driver
  about: write_imageui keeps the low 16 bits, and does not saturate.
  kernel: image_store_uint
  try_first: image_store/ends_of_integers
  prefix: '#define clc_write(i, at, v) write_imageui(i, at, get_image_channel_data_type(i) == CLK_UNSIGNED_INT16 ? v & 0xffff : v)'
  replace: [['write_imageui\)', 'clc_write)']]
- name: infinity-written-as-greatest-half
  kind: driver
  about: An infinity becomes 65504 in a half channel.
  kernel: image_store_float
  try_first: image_store/special_floats
  prefix: '#define clc_write(i, at, v) write_imagef(i, at, get_image_channel_data_type(i) == CLK_HALF_FLOAT ? select(v, copysign(65504.0f, v), isinf(v)) : v)'
  replace: [['write_imagef\)', 'clc_write)']]
- name: negative-zero-written-as-zero
  kind: driver
  about: A float channel loses the sign of a zero.
  kernel: image_store_float
  try_first: image_store/special_floats
  prefix: '#define clc_write(i, at, v) write_imagef(i, at, v + 0.0f)'
  replace: [['write_imagef\)', 'clc_write)']]
- name: last-slice-written-to-the-one-before
  kind: driver
  about: Writes to the third slice of a 3D image land in the second.
  kernel: image_store_
  try_first: image_store/integers_in_layers
  replace: [['if \(reds >= 3\)', 'if (CLC_KIND == CLC_3D) place.z = min(place.z, 1); ${0}']]
- name: image-dim-swapped
  kind: driver
  about: get_image_dim gives the height first.
  kernel: image_query
  try_first: image_query/types
  replace: [['get_image_dim\(image\), 0, 0', 'get_image_dim(image).yx, 0, 0']]
- name: array-size-is-the-height
  kind: driver
  about: get_image_array_size gives a 2D array's height.
  kernel: image_query
  try_first: image_query/kinds
  replace: [['get_image_array_size\(image\), get_image_dim', 'get_image_height(image), get_image_dim']]

# Atomics
- name: atomic-inc-returns-the-new-value
  kind: driver
  about: atomic_inc counts right, but returns the value after its step.
  kernel: atomics_global
  try_first: atomics/counters
  prefix: '#define clc_inc(p) (atomic_inc(p) + 1)'
  replace: [['atomic_inc\(', 'clc_inc(']]
- name: atomic-max-returns-its-operand
  kind: driver
  about: atomic_max returns the greater value, not the old one.
  kernel: atomics_on_own_cell
  try_first: atomic_returns/every_function
  prefix: '#define clc_max(p, v) max(atomic_max(p, v), v)'
  replace: [['atomic_max\(', 'clc_max(']]
- name: wide-compare-ignores-the-top-bit
  kind: driver
  about: A 64-bit compare-and-exchange does not compare bit 63.
  kernel: atomics_on_own_cell
  try_first: atomic_returns/every_function
  prefix: '#define clc_swap(p, wanted, next) atom_cmpxchg(p, (wanted ^ *(p)) << 1 ? wanted : *(p), next)'
  replace: [['atom_cmpxchg\(', 'clc_swap(']]
- name: wide-add-loses-its-carry
  kind: driver
  about: A 64-bit atomic add drops the carry between its halves.
  kernel: atomics_on_own_cell
  try_first: atomic_returns/every_function
  prefix: '#define clc_add(p, v) atom_add(p, v - ((uint)*(p) + (uint)v < (uint)v ? 1L << 32 : 0))'
  replace: [['atom_add\(', 'clc_add(']]

# Work items and groups
- name: group-id-counts-the-offset
  kind: driver
  about: get_group_id is worked out from the global id, offset and all.
  kernel: work_item_functions
  try_first: work_items/ranks
  replace: [['get_group_id\(dimension\)', 'get_global_id(dimension) / max(get_local_size(dimension), (size_t)1)']]
- name: async-copy-drops-a-partial-round
  kind: driver
  about: An async copy moves a multiple of the group's size only.
  kernel: async_copy
  try_first: async_copy/rows
  replace: [['(async_work_group_copy\(dst \+ rest, reversed \+ head,) tail', '${1} tail - tail % items']]
- name: async-scatter-ignores-its-stride
  kind: driver
  about: A strided copy to global memory takes its stride for 1.
  kernel: async_copy
  try_first: async_copy/rows
  replace: [['(strided_copy\(dst, reversed, head,) stride', '${1} 1']]

# The optimiser
- name: switch-reads-the-wrong-image
  kind: driver
  about: Two arms of a switch are merged into one read.
  kernel: shape_switch_over_images
  try_first: code_shape/straight
  replace: [['read_imageui\(fourth,', 'read_imageui(third,']]
- name: return-before-barrier-ignored
  kind: driver
  about: A group that returned runs the code after the barrier all the same.
  kernel: shape_return_before_barrier
  try_first: code_shape/straight
  replace: [['(dst\[i\] = ~value;)\s*return;', '${1}']]
- name: barrier-loop-runs-at-least-once
  kind: driver
  about: A loop with a barrier in it is entered although its count is 0.
  kernel: shape_barrier_in_function
  try_first: code_shape/loops
  replace: [['round < rounds; round\+\+\)(\s*kept)', 'round < max(rounds, 1); round++)${1}']]
- name: private-array-shared-by-the-group
  kind: driver
  about: An array that lives across a barrier is not kept for each item.
  kernel: shape_barrier_in_function
  try_first: code_shape/loops
  replace: [['uint kept\[4\] = .*;', 'local uint kept[4]; kept[0] = value; kept[1] = value + 1; kept[2] = value + 2; kept[3] = item;']]
- name: swizzle-stored-lane-by-lane
  kind: driver
  about: An assignment in place reads lanes that it has already written.
  kernel: shape_swizzles_in_place
  try_first: code_shape/loops
  replace: [['words.xz = words.zx \* 3;', 'words.x = words.z * 3; words.z = words.x * 3;']]
- name: pointers-taken-not-to-alias
  kind: driver
  about: A value is kept in a register across a store through another pointer.
  kernel: shape_aliased_pointers
  try_first: code_shape/loops
  replace: [['same\[i\] \+= round \+ 1;(\s*bytes\[4 \* i \+) dst\[i\]', 'uint stale = dst[i]; same[i] += round + 1;${1} stale']]
- name: narrow-shift-not-masked
  kind: driver
  about: A shift of 8-bit lanes counts modulo 32.
  kernel: shape_narrow_integers
  try_first: code_shape/straight
  replace: [['\(unsigned_bytes << unsigned_bytes.yx\).x', '(uchar)(unsigned_bytes.x << unsigned_bytes.y)']]
