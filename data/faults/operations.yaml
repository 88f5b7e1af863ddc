# The faults of `clconform faults`. src/faults/catalogue.rs says what each key does.
# A replacement refers to a group of its pattern as ${1}.

# Synchronisation
- {name: barriers-lost, kind: driver, about: Every barrier is dropped., replace: [['barrier\(', '(void)(']]}
- {name: barrier-lost-in-tiles, kind: driver, about: Sobel reads its tile before it is loaded., kernel: sobel_tiled, replace: [['barrier\(', '(void)(']]}
- {name: barrier-lost-in-lut, kind: driver, about: The table is read before it is copied., kernel: lut_local, replace: [['barrier\(', '(void)(']]}
- {name: barrier-lost-in-corners, kind: driver, about: Column sums are read before they are published., kernel: corner_tiled, replace: [['barrier\(', '(void)(']]}
- {name: barrier-lost-in-mask, kind: driver, about: Neighbouring texels are read too early., kernel: mask_gauss, replace: [['barrier\(', '(void)(']]}
- {name: barrier-lost-in-loop, kind: driver, about: A barrier between rows of the seam search is dropped., kernel: seam_search, replace: [['barrier.*a row is done', '']]}
- name: barrier-misplaced
  try_first: clahe/wave_sizes
  kind: driver
  about: Barriers are moved up past the stores that they should follow.
  kernel: clahe_table
  replace: [['(slots\[item\] = value;)\s*(barrier\(CLK_LOCAL_MEM_FENCE\);)', '${2} ${1}']]
- name: idle-items-run-on
  kind: driver
  about: In a partly active group, the idle items store as well.
  kernel: barrier_
  replace: [['if \(x < width\) CLC_ROW', 'CLC_ROW']]
- name: atomic-updates-lost
  kind: driver
  about: One update in 64 is lost.
  prefix: '#define clc_lossy_inc(p) ((get_local_id(0) + 8 * get_local_id(1)) % 64 != 13 ? atomic_inc(p) : 0)'
  replace: [['atomic_inc\(', 'clc_lossy_inc(']]
- name: contended-atomics-lost
  try_first: clahe/flat_tile
  kind: driver
  about: Updates are lost only once a counter is busy.
  kernel: clahe
  prefix: '#define clc_lossy_inc(p) (*(p) == 40000 ? 0 : atomic_inc(p))'
  replace: [['atomic_inc\(', 'clc_lossy_inc(']]
- {name: atomic-min-is-max, kind: driver, about: atomic_min is miscompiled., kernel: atomics, replace: [['atomic_min\(', 'atomic_max(']]}
- name: lock-step-reduction
  kind: kernel
  about: CLAHE's tree drops its barriers from stride 32 down, as in a warp-synchronous kernel.
  kernel: clahe_table
  replace:
    - ['if \(item == 0\)\s*for \(int i = 1; i < remaining.*', 'for (int i = 32; i > 0; i /= 2) if (item < i) ((volatile local int *)slots)[item] += slots[item + i];']
    - ['#define CLC_LAST_SUMS WAVE_SIZE', '#define CLC_LAST_SUMS 64']
- name: seam-search-with-one-barrier
  kind: kernel
  about: With one barrier and one row of sums, a row sees its own new sums.
  kernel: seam_search
  replace: [['(r|\(r \+ 1\)|rows) % 2 \* count', '0']]

# Launches and the runtime
- {name: launch-skipped, kind: driver, about: The last launch is reported done but never runs., steps: skip_launch}
- {name: middle-launch-skipped, kind: driver, about: One launch of a long chain never runs., kernel: pyr_down, stage: level 2 uv down of picture 1, steps: skip_launch}
- {name: launch-cut-short-across, kind: driver, about: The last column of groups never runs., steps: drop_last_group}
- {name: launch-cut-short-down, kind: driver, about: The last row of groups never runs., steps: drop_last_row_of_groups}
- {name: launches-out-of-order, kind: driver, about: An in-order queue swaps two launches., kernel: corner, steps: swap_last_launches}
- {name: fill-skipped, kind: driver, about: clEnqueueFillBuffer does nothing., steps: skip_fills}
- {name: image-copy-skipped, kind: driver, about: A copy into an image does nothing., steps: skip_last_copy}
- {name: float-arguments-lost, try_first: box_filter/area_around_256, kind: driver, about: Float arguments arrive as 0., steps: zero_float_arguments}
- {name: unaligned-offset-rounded, kind: driver, about: An address is rounded down to 4 bytes., kernel: box_, steps: round_offsets_down}
- name: differs-from-run-to-run
  kind: driver
  about: A kernel is wrong only after other kernels have run in the process.
  kernel: lut_plain
  in_used_worker: true
  replace: [['index \* table_channels', '(index ^ 1) * table_channels']]
- name: stale-binary
  kind: driver
  about: The binary of other build options runs.
  kernel: sobel
  prefix: "#undef CLC_APERTURE\n#define CLC_APERTURE 3"
- {name: kernel-crashes, kind: driver, about: A kernel takes the process down., kernel: lut_plain, replace: [['int index = ', '*(volatile global int *)(size_t)(8 * channels) = 0; int index = ']]}
- name: loops-stop-at-65535
  kind: driver
  about: Loops end in silence after 65,535 iterations.
  kernel: long_loop
  replace: [['i < inner;', 'i < inner && j * inner + i < 65535;']]

# Memory
- {name: fourth-lane-stored, kind: driver, about: vstore3 writes four lanes., kernel: vector_reverse, replace: [['CLC_REVERSE\(3, s210\)', 'case 3: vstore4(vload3(0, in).s2100, 0, out); break']]}
- {name: fourth-channel-written, kind: kernel, about: Three channels are written as four., kernel: lut_plain, replace: [['c < channels;', 'c < channels + (channels == 3);']]}
- {name: row-past-the-end, kind: kernel, about: One row too many is written., kernel: sobel_plain, replace: [['y >= size.y', 'y > size.y']]}
- {name: column-past-the-end, kind: kernel, about: One column too many is written., kernel: box_plain, replace: [['x >= size.x', 'x > size.x']]}
- {name: last-column-unwritten, kind: kernel, about: The last column is left as it was., kernel: clahe_interpolate, replace: [['x >= size.x', 'x >= size.x - 1']]}
- {name: input-overwritten, kind: kernel, about: A read-only input changes., kernel: lut_plain, replace: [['(channels\];\n    \})', '${1} if (x + y == 0) CLC_ROW(uchar, src, 0)[0] ^= 1;']]}
- {name: reads-past-the-row, kind: kernel, about: The pixel after the domain is read., replace: [['i >= low && i < high', 'i >= low && i <= high']]}
- {name: reads-unwritten-scratch, try_first: clahe/sixteen_bits, kind: kernel, about: Bins are not cleared., kernel: clahe_table, replace: [['bins\[bin\] = 0;', 'if (CLC_OWNED == 1) bins[bin] = 0;']]}
- {name: index-cut-to-24-bits, try_first: box_filter/pitch_above_24_bits, kind: driver, about: A row's offset is computed with 24-bit factors., kernel: _plain, replace: [['\(y\) \* image##_pitch', '(y) * (image##_pitch & 0xffffff)']]}
- {name: vload-rounds-address, kind: driver, about: vloadn ignores the low address bits., kernel: vector_reverse, replace: [['vload##n\(0, in\)', 'vload##n(0, (global const CLC_BITS *)((size_t)in & ~(size_t)3))']]}
- {name: output-pitch-ignored, kind: kernel, about: Output rows are taken to be tight., kernel: box_plain, replace: [['int x = get_global_id', 'dst_pitch = size.x * channels * sizeof(CLC_DST); int x = get_global_id']]}

# Arithmetic
- {name: sums-in-16-bits, try_first: box_filter/area_around_256, kind: driver, about: A sum is narrowed to 16 bits., kernel: box_plain, replace: [['sum \+= column;', 'sum = CLC_FLOAT_SUM ? sum + column : (ushort)(sum + column);']]}
- {name: sums-in-32-bits, try_first: box_filter/wide_sums, kind: driver, about: 64-bit sums are narrowed to 32., kernel: box_, prefix: '#define long int'}
- {name: integer-sums-in-floats, try_first: sqr_box_filter/squares_past_24_bits, kind: kernel, about: Integer sums lose bits above 2^24., kernel: box_plain, replace: [['sum \+= column;', 'sum = CLC_FLOAT_SUM ? sum + column : (CLC_SUM)((float)sum + (float)column);']]}
- {name: conversion-truncates, try_first: box_filter/area_around_256, kind: driver, about: _rte rounds towards zero., replace: [['_sat_rte', '_sat_rtz']]}
- {name: conversion-wraps, try_first: box_filter/rounding_to_integers, kind: driver, about: _sat wraps., kernel: box_, replace: [['_sat_rte', '_rte']]}
- {name: ties-round-away, try_first: box_filter/area_around_256, kind: driver, about: Halves round away from zero., kernel: box_, replace: [['\? 0 : \(value\)\)', '? 0 : round(value))']]}
- {name: rtp-is-rte, kind: driver, about: One rounding mode is ignored., kernel: convert, replace: [['_rtp', '_rte']]}
- {name: nan-saturates-high, try_first: box_filter/rounding_to_integers, kind: driver, about: NaN converts to the greatest value., kernel: box_, replace: [['\(value\) != \(value\) \? 0', '(value) != (value) ? 255']]}
- {name: mean-rounds-down, kind: kernel, about: Byte means drop the half., kernel: box_, replace: [['sum \+ (CLC_AREA|area) / 2', 'sum']]}
- {name: mad24-drops-bits, kind: driver, about: mad24 takes 16-bit factors., kernel: multiply_24, replace: [['mad24\(p >> first', 'mad24((int)(short)(p >> first)']]}
- {name: fuses-in-harris, kind: driver, about: Multiply and add are fused though told not to., kernel: corner, replace: [['\(a \* c - b \* b\)', 'fma(a, c, -(b * b))']]}
- {name: fuses-everywhere, kind: driver, about: FP_CONTRACT OFF is ignored., kernel: float_, replace: [['p \* q \+ r', 'fma(p, q, r)']]}
- {name: fuses-in-pyramid, kind: driver, about: The reduction's taps are fused., kernel: pyr_down, replace: [['v\[0\] \* 0.252f \+ v\[-CLC_CHANNELS\] \* 0.222f', 'fma(v[0], 0.252f, v[-CLC_CHANNELS] * 0.222f)']]}
- {name: fma-rounds-twice, kind: driver, about: fma is a multiply and an add., kernel: float_fma, replace: [['fma\(p, q, r\)', 'p * q + r']]}
- {name: sqrt-low-precision, try_first: corner_min_eigen/eigen_blocks, kind: driver, about: sqrt has 16 good bits., kernel: corner, prefix: '#define clc_rough(v) as_float(as_uint(sqrt(v)) & ~255u)', replace: [['sqrt\(', 'clc_rough(']]}
- {name: divide-4-ulp-off, kind: driver, about: Quotients are 4 ulp off., kernel: float_divide, replace: [['p / q', 'as_float(as_uint(p / q) + 4)']]}
- name: denormals-flushed
  try_first: box_filter/special_floats
  kind: driver
  about: Denormals are flushed though claimed.
  kernel: box_
  replace: [['CLC_SUM value = pixel;', 'CLC_SUM value = CLC_FLOAT_SUM && fabs((float)pixel) < FLT_MIN ? 0 : pixel;']]
- {name: negative-zero-lost, try_first: box_filter/special_floats, kind: kernel, about: Sums start from +0., kernel: box_, replace: [['-0\.0f', '0.0f']]}
- {name: float-sums-slide, try_first: box_filter/float_order, kind: kernel, about: NaN and residue spread past the window., kernel: box_general, replace: [['#if CLC_FLOAT_SUM', '#if 0']]}
- {name: sums-reordered, try_first: sobel/float_order, kind: driver, about: A float sum is reassociated., kernel: sobel, replace: [['2 \* v\[1\] \+ \(v\[2\] \+ v\[0\]\)', '2 * v[1] + v[2] + v[0]']]}
- name: nan-payloads-lost
  try_first: lut/entries_are_bits
  kind: driver
  about: Copying a NaN makes it canonical.
  kernel: lut_plain
  prefix: '#define clc_quiet(e) (sizeof(e) == 4 && isnan(as_float((uint)(e))) ? 0x7fc00000 : (e))'
  replace: [['(CLC_ROW\(const CLC_ENTRY, table.*\]);', 'clc_quiet(${1});']]
- name: wrong-in-default-math-only
  kind: driver
  about: The optimiser goes slightly wrong, but only where it may contract.
  kernel: corner
  replace: [['\A(#line(?s:.*))\(k \* t\) \* t', '${1}(k * t) * t * 1.0002f']]

# Relaxed math. Each of these is sound in the other modes.
- name: relaxed-sums-drift
  kind: driver
  about: Under relaxed math a float sum is off by one part in 10,000.
  kernel: box_plain
  try_first: box_filter/math_modes
  prefix: &if_relaxed |
    #ifdef __FAST_RELAXED_MATH__
    #define clc_if_relaxed(wrong, right) (wrong)
    #else
    #define clc_if_relaxed(wrong, right) (right)
    #endif
  replace: [['sum \+= column;', 'sum += clc_if_relaxed(column * 1.0001f, column);']]
- name: relaxed-term-dropped
  kind: driver
  about: Under relaxed math the optimiser cancels a term of the derivative.
  kernel: sobel_plain
  try_first: sobel/math_modes
  prefix: *if_relaxed
  replace: [['\+ \(v\[4\] - v\[0\]\)', '+ clc_if_relaxed(0, v[4] - v[0])']]
- name: relaxed-sqrt-is-an-estimate
  kind: driver
  about: Under relaxed math sqrt has 12 good bits.
  kernel: corner_plain
  try_first: corner_min_eigen/eigen_math_modes
  prefix: *if_relaxed
  replace: [['sqrt\((w \* w \+ b \* b)\)', 'as_float(as_uint(sqrt(${1})) & clc_if_relaxed(~4095u, ~0u))']]
- name: relaxed-conversion-truncates
  kind: driver
  about: Under relaxed math _rte rounds towards zero.
  kernel: clahe_interpolate
  try_first: clahe/math_modes
  prefix: *if_relaxed
  replace: [['(interpolate\(convert_float4\(entries\), weight.x, weight.y\))', 'clc_if_relaxed(trunc(${1}), ${1})']]
- name: relaxed-half-lost
  kind: driver
  about: Under relaxed math the half that rounds a byte is lost.
  kernel: pyr_down
  try_first: pyr_down/down_math_modes
  prefix: *if_relaxed
  replace: [['values \+ 0.5f', 'values + clc_if_relaxed(0.0f, 0.5f)']]

# Borders, regions and parameters
- {name: reflect-is-reflect101, kind: kernel, about: reflect skips the edge pixel., replace: [['int n = high - low;', 'int n = high - low; if (border == CLC_BORDER_REFLECT) border = CLC_BORDER_REFLECT101;']]}
- {name: wrap-off-by-one, kind: kernel, about: wrap has a period of n - 1., replace: [['CLC_BORDER_WRAP \? n :', 'CLC_BORDER_WRAP ? n - 1 :']]}
- {name: one-reflection-only, try_first: box_filter/smaller_than_the_window, kind: kernel, about: Images smaller than the window go wrong., replace: [['int m = \(i - low\) % period;', 'int m = clamp(i - low, 1 - n, 2 * n - 2) % period;']]}
- {name: constant-is-replicate, kind: kernel, about: The constant border repeats the edge., replace: [['return CLC_OUTSIDE;', 'border = CLC_BORDER_REPLICATE;']]}
- {name: region-edge-for-parents, try_first: box_filter/regions, kind: kernel, about: Every region is taken as isolated., kernel: box_, replace: [['map_index\(i, domain.x,', 'map_index(i, 0,']]}
- {name: isolation-ignored, kind: kernel, about: The row above an isolated region is read., kernel: sobel, replace: [['map_index\(i, domain.y,', 'map_index(i, src_offset > src_pitch ? min(domain.y, -1) : domain.y,']]}
- {name: anchor-ignored-on-fast-path, try_first: box_filter/strips, kind: kernel, about: The fast box filter centres every window., kernel: box_fast_bytes, replace: [['top - anchor_y', 'top - CLC_HEIGHT / 2']]}
- {name: scale-ignored-on-fast-path, kind: kernel, about: The fast Sobel takes a scale of 1., kernel: sobel_fast, replace: [['passes\[i\], scale', 'passes[i], 1']]}
- {name: k-ignored, kind: kernel, about: Harris always takes 0.04., kernel: corner, replace: [['\(k \* t\)', '(0.04f * t)']]}
- {name: even-block-shifted, kind: kernel, about: An even block reaches right and down., kernel: corner_plain, replace: [['block / 2', '(block - 1) / 2']]}
- {name: products-not-extended, kind: kernel, about: The source is extended once for both steps., kernel: corner_fast, replace: [['map_index\(i, 0, length, border\)', '(i)']]}
- {name: coefficients-swapped, kind: kernel, about: Two taps of aperture 7 change places., kernel: sobel, replace: [['5 \* \(v\[4\] - v\[2\]\) \+ 4', '4 * (v[4] - v[2]) + 5']]}
- {name: scharr-is-sobel, try_first: sobel/apertures, kind: kernel, about: Scharr has Sobel's taps., kernel: sobel, replace: [['10 \* v\[1\] \+ 3', '2 * v[1] + 1']]}
- {name: shared-table-for-all, try_first: lut/channels, kind: kernel, about: Every channel reads the first table., kernel: lut_local, replace: [[' \+ c % CLC_TABLE_CHANNELS', '']]}

# CLAHE
- {name: old-residual-rule, kind: kernel, about: The residual goes to the first bins., kernel: clahe, replace: [['bin / \(CLC_BINS / residual\) \+ 1', 'bin + 1']]}
- {name: excess-not-returned, kind: kernel, about: Only the residual is given back., kernel: clahe, replace: [['excess / CLC_BINS \* \(bin \+ 1\) \+ extra', 'extra']]}
- {name: padding-replicates, kind: kernel, about: Tiles are padded with the edge pixel., kernel: clahe, replace: [['length, CLC_BORDER_REFLECT101', 'length, CLC_BORDER_REPLICATE']]}
- {name: tile-axes-swapped, kind: kernel, about: The weights of x and y change places., kernel: clahe_interpolate, replace: [['weight.x, weight.y', 'weight.y, weight.x']]}
- name: weights-multiplied-first
  kind: kernel
  about: The interpolation is grouped another way.
  kernel: clahe
  replace: [['return \(entries.x .*;', 'return entries.x * (ux * uy) + entries.y * (wx * uy) + entries.z * (ux * wy) + entries.w * (wx * wy);']]

# Images and the pyramid
- {name: sampler-filters-nearest, try_first: pyr_laplacian/laplacian, kind: driver, about: The linear filter takes the nearest texel., kernel: pyr_, replace: [['CLK_FILTER_LINEAR', 'CLK_FILTER_NEAREST']]}
- {name: sampler-half-texel-off, try_first: pyr_laplacian/laplacian, kind: driver, about: Texel centres are half a texel off., kernel: pyr_, replace: [['clc_linear, \(float2\)\(s, t\)', 'clc_linear, (float2)(s + 0.5f / get_image_width(plane), t)']]}
- {name: sampler-repeats, try_first: pyr_laplacian/laplacian, kind: driver, about: The linear sampler wraps at the edge., kernel: pyr_, replace: [['CLK_ADDRESS_CLAMP_TO_EDGE \| CLK_FILTER_LINEAR', 'CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR']]}
- {name: sampler-border-black, try_first: pyr_laplacian/laplacian, kind: driver, about: The linear sampler fades to black at the edge., kernel: pyr_, replace: [['CLK_ADDRESS_CLAMP_TO_EDGE \| CLK_FILTER_LINEAR', 'CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR']]}
- name: sampler-weights-of-5-bits
  try_first: pyr_laplacian/laplacian
  kind: driver
  about: The filter's weights have 5 bits.
  kernel: pyr_
  replace: [['clc_linear, \(float2\)\(s, t\)', 'clc_linear, (float2)(floor(s * get_image_width(plane) * 32) / 32 / get_image_width(plane), t)']]
- {name: unfiltered-border-black, kind: driver, about: Unfiltered reads past the edge give 0., kernel: pyr_down, replace: [['CLK_ADDRESS_CLAMP_TO_EDGE \| CLK_FILTER_NEAREST', 'CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST']]}
- {name: texel-lanes-swapped, kind: driver, about: Two lanes of RGBA16UI change places., kernel: pyr_copy, replace: [['convert_uint4\(as_ushort4\(bytes\)\)', 'convert_uint4(as_ushort4(bytes)).zyxw']]}
- name: middle-level-miscompiled
  kind: driver
  about: One middle level of the blend is one grey level off.
  kernel: pyr_laplacian
  stage: level 1 y laplacian of picture 1
  replace: [['\* 0.5f \+ 128', '* 0.5f + 129']]
- {name: gain-of-255, kind: kernel, about: Up-sampling multiplies by 255., kernel: pyr_reconstruct, replace: [['\* 256', '* 255']]}
- {name: pyramid-taps-swapped, kind: kernel, about: Two taps of the reduction change places., kernel: pyr_down, replace: [['y \+ 1\) \* 0.222f(.*)0.152f', 'y + 1) * 0.152f${1}0.222f']]}
- {name: seam-ties-go-left, kind: kernel, about: A tie no longer prefers the right., kernel: seam_search, replace: [['right <= min', 'right < min']]}
- {name: seam-takes-last-minimum, kind: kernel, about: The largest best column is chosen., kernel: seam_track, replace: [['total < least', 'total <= least']]}
- {name: mask-excludes-the-seam, kind: kernel, about: The seam's own column goes to the right picture., kernel: seam_mask, replace: [['columns <= ', 'columns < ']]}
- {name: uv-reads-mask-row-2y, kind: kernel, about: UV reads the mask at twice its row., kernel: seam_blend, replace: [['load_texel\(mask, t, y\)', 'load_texel(mask, t, CLC_CHANNELS * y)']]}
- {name: local-mask-left-edge, kind: kernel, about: The local form has the plain form's left edge., kernel: mask_gauss, replace: [['t == 0 \? slot : slot - 4', 'slot - 4']]}
