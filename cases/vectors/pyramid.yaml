format: 1
about: >
  Outputs of the kernels of libxcam (Intel, Apache-2.0) on PoCL 3.1, as evidence that the reference is right. Where the
  definition removes a defect of those kernels, the outputs come from a separate model of the definition.
cases:
  - name: vector_down_y_rounding
    op: pyr_down
    about: From libxcam.
    inputs:
      src: {file: pyramid/down_y_rounding.src.npy}
    params: {plane: y, src_x: 0, out_width: 24, out_height: 12, dump: false}
    expect:
      out: {file: pyramid/down_y_rounding.out.npy, tolerance: {abs: 0}}
  - name: vector_down_y_window_dump
    op: pyr_down
    about: From libxcam.
    inputs:
      src: {file: pyramid/down_y_window_dump.src.npy}
    params: {plane: y, src_x: 16, out_width: 24, out_height: 9, dump: true}
    expect:
      out: {file: pyramid/down_y_window_dump.out.npy, tolerance: {abs: 0}}
      dump_orig: {file: pyramid/down_y_window_dump.dump_orig.npy, tolerance: {abs: 0}}
  - name: vector_down_uv_padded
    op: pyr_down
    about: From libxcam.
    inputs:
      src: {file: pyramid/down_uv_padded.src.npy}
    params: {plane: uv, src_x: 0, out_width: 12, out_height: 7, dump: false}
    expect:
      out: {file: pyramid/down_uv_padded.out.npy, tolerance: {abs: 0}}
  - name: vector_laplacian_y_window
    op: pyr_laplacian
    about: From libxcam.
    inputs:
      fine: {file: pyramid/laplacian_y_window.fine.npy}
      coarse: {file: pyramid/laplacian_y_window.coarse.npy}
    params: {plane: y, src_x: 8, width: 40, sampler_x: 0.0, sampler_y: 0.0}
    expect:
      out: {file: pyramid/laplacian_y_window.out.npy, tolerance: {abs: 0}}
  - name: vector_laplacian_y_blocks
    op: pyr_laplacian
    about: From libxcam.
    inputs:
      fine: {file: pyramid/laplacian_y_blocks.fine.npy}
      coarse: {file: pyramid/laplacian_y_blocks.coarse.npy}
    params: {plane: y, src_x: 0, width: 48, sampler_x: 0.0, sampler_y: 0.0}
    expect:
      out: {file: pyramid/laplacian_y_blocks.out.npy, tolerance: {abs: 0}}
  - name: vector_laplacian_uv_offsets
    op: pyr_laplacian
    about: From libxcam.
    inputs:
      fine: {file: pyramid/laplacian_uv_offsets.fine.npy}
      coarse: {file: pyramid/laplacian_uv_offsets.coarse.npy}
      dst: {file: pyramid/laplacian_uv_offsets.dst.npy}
    params: {plane: uv, src_x: 4, width: 16, sampler_x: -0.03125, sampler_y: 0.0625, dst_x: 4}
    expect:
      out: {file: pyramid/laplacian_uv_offsets.out.npy, tolerance: {abs: 0}}
  - name: vector_reconstruct_y_dump
    op: pyr_reconstruct
    about: From libxcam.
    inputs:
      coarse: {file: pyramid/reconstruct_y_dump.coarse.npy}
      lap: {file: pyramid/reconstruct_y_dump.lap.npy}
      dst: {file: pyramid/reconstruct_y_dump.dst.npy}
    params: {plane: y, sampler_x: 0.0, sampler_y: 0.0, dump: true, dst_x: 8}
    expect:
      out: {file: pyramid/reconstruct_y_dump.out.npy, tolerance: {abs: 0}}
      dump_resize: {file: pyramid/reconstruct_y_dump.dump_resize.npy, tolerance: {abs: 0}}
      dump_final: {file: pyramid/reconstruct_y_dump.dump_final.npy, tolerance: {abs: 0}}
  - name: vector_reconstruct_uv_offsets
    op: pyr_reconstruct
    about: From libxcam.
    inputs:
      coarse: {file: pyramid/reconstruct_uv_offsets.coarse.npy}
      lap: {file: pyramid/reconstruct_uv_offsets.lap.npy}
    params: {plane: uv, sampler_x: 0.02, sampler_y: -0.03, dump: false}
    expect:
      out: {file: pyramid/reconstruct_uv_offsets.out.npy, tolerance: {abs: 0}}
  - name: vector_reconstruct_y_saturated_dump
    op: pyr_reconstruct
    about: From a model of the definition.
    inputs:
      coarse: {file: pyramid/reconstruct_y_saturated_dump.coarse.npy}
      lap: {file: pyramid/reconstruct_y_saturated_dump.lap.npy}
    params: {plane: y, sampler_x: 0.0, sampler_y: 0.0, dump: true}
    expect:
      out: {file: pyramid/reconstruct_y_saturated_dump.out.npy, tolerance: {abs: 0}}
      dump_resize: {file: pyramid/reconstruct_y_saturated_dump.dump_resize.npy, tolerance: {abs: 0}}
      dump_final: {file: pyramid/reconstruct_y_saturated_dump.dump_final.npy, tolerance: {abs: 0}}
  - name: vector_blend_y_ramp
    op: pyr_blend
    about: From libxcam.
    inputs:
      a: {file: pyramid/blend_y_ramp.a.npy}
      b: {file: pyramid/blend_y_ramp.b.npy}
      mask: {file: pyramid/blend_y_ramp.mask.npy}
    params: {plane: y}
    expect:
      out: {file: pyramid/blend_y_ramp.out.npy, tolerance: {abs: 0}}
  - name: vector_blend_uv_random
    op: pyr_blend
    about: From libxcam.
    inputs:
      a: {file: pyramid/blend_uv_random.a.npy}
      b: {file: pyramid/blend_uv_random.b.npy}
      mask: {file: pyramid/blend_uv_random.mask.npy}
    params: {plane: uv}
    expect:
      out: {file: pyramid/blend_uv_random.out.npy, tolerance: {abs: 0}}
  - name: vector_scale_y_same_size
    op: pyr_scale
    about: From libxcam.
    inputs:
      src: {file: pyramid/scale_y_same_size.src.npy}
    params: {plane: y, out_width: 40, out_height: 18}
    expect:
      out: {file: pyramid/scale_y_same_size.out.npy, tolerance: {abs: 0}}
  - name: vector_scale_y_up
    op: pyr_scale
    about: From libxcam.
    inputs:
      src: {file: pyramid/scale_y_up.src.npy}
      dst: {file: pyramid/scale_y_up.dst.npy}
    params: {plane: y, out_width: 56, out_height: 23, dst_x: 8}
    expect:
      out: {file: pyramid/scale_y_up.out.npy, tolerance: {abs: 0}}
  - name: vector_scale_uv_down
    op: pyr_scale
    about: From libxcam.
    inputs:
      src: {file: pyramid/scale_uv_down.src.npy}
    params: {plane: uv, out_width: 20, out_height: 11}
    expect:
      out: {file: pyramid/scale_uv_down.out.npy, tolerance: {abs: 0}}
  - name: vector_copy_y
    op: pyr_copy
    about: From libxcam.
    inputs:
      src: {file: pyramid/copy_y.src.npy}
      dst: {file: pyramid/copy_y.dst.npy}
    params: {plane: y, src_x: 8, width: 24, height: 9, dst_x: 16}
    expect:
      out: {file: pyramid/copy_y.out.npy, tolerance: {abs: 0}}
  - name: vector_copy_uv_past_edge
    op: pyr_copy
    about: From libxcam.
    inputs:
      src: {file: pyramid/copy_uv_past_edge.src.npy}
    params: {plane: uv, src_x: 8, width: 16, height: 8}
    expect:
      out: {file: pyramid/copy_uv_past_edge.out.npy, tolerance: {abs: 0}}
  - name: vector_diff_offsets
    op: image_diff
    about: From libxcam.
    inputs:
      a: {file: pyramid/diff_offsets.a.npy}
      b: {file: pyramid/diff_offsets.b.npy}
    params: {a_x: 24, b_x: 8, width: 32}
    expect:
      out: {file: pyramid/diff_offsets.out.npy, tolerance: {abs: 0}}
  - name: vector_seam_dp_random
    op: seam_dp
    about: From a model of the definition.
    inputs:
      diff: {file: pyramid/seam_dp_random.diff.npy}
    params: {offset_x: 16, valid_width: 24}
    expect:
      pos: {file: pyramid/seam_dp_random.pos.npy, tolerance: {abs: 0}}
      sum: {file: pyramid/seam_dp_random.sum.npy, tolerance: {abs: 0}}
      seam: {file: pyramid/seam_dp_random.seam.npy, tolerance: {abs: 0}}
      mask: {file: pyramid/seam_dp_random.mask.npy, tolerance: {abs: 0}}
  - name: vector_seam_dp_ties_odd_height
    op: seam_dp
    about: From a model of the definition.
    inputs:
      diff: {file: pyramid/seam_dp_ties_odd_height.diff.npy}
    params: {offset_x: 3, valid_width: 13}
    expect:
      pos: {file: pyramid/seam_dp_ties_odd_height.pos.npy, tolerance: {abs: 0}}
      sum: {file: pyramid/seam_dp_ties_odd_height.sum.npy, tolerance: {abs: 0}}
      seam: {file: pyramid/seam_dp_ties_odd_height.seam.npy, tolerance: {abs: 0}}
      mask: {file: pyramid/seam_dp_ties_odd_height.mask.npy, tolerance: {abs: 0}}
  - name: vector_seam_dp_flat
    op: seam_dp
    about: From a model of the definition.
    inputs:
      diff: {file: pyramid/seam_dp_flat.diff.npy}
    params: {offset_x: 8, valid_width: 8}
    expect:
      pos: {file: pyramid/seam_dp_flat.pos.npy, tolerance: {abs: 0}}
      sum: {file: pyramid/seam_dp_flat.sum.npy, tolerance: {abs: 0}}
      seam: {file: pyramid/seam_dp_flat.seam.npy, tolerance: {abs: 0}}
      mask: {file: pyramid/seam_dp_flat.mask.npy, tolerance: {abs: 0}}
  - name: vector_seam_blend_y
    op: seam_blend
    about: From libxcam.
    inputs:
      a: {file: pyramid/seam_blend_y.a.npy}
      b: {file: pyramid/seam_blend_y.b.npy}
      mask: {file: pyramid/seam_blend_y.mask.npy}
    params: {plane: y}
    expect:
      out: {file: pyramid/seam_blend_y.out.npy, tolerance: {abs: 0}}
  - name: vector_seam_blend_uv_rounding
    op: seam_blend
    about: From libxcam.
    inputs:
      a: {file: pyramid/seam_blend_uv_rounding.a.npy}
      b: {file: pyramid/seam_blend_uv_rounding.b.npy}
      mask: {file: pyramid/seam_blend_uv_rounding.mask.npy}
    params: {plane: uv}
    expect:
      out: {file: pyramid/seam_blend_uv_rounding.out.npy, tolerance: {abs: 0}}
  - name: vector_mask_plain_half_rounding
    op: mask_gauss
    about: From libxcam.
    inputs:
      src: {file: pyramid/mask_plain_half_rounding.src.npy}
    params: {form: plain, half: true}
    expect:
      out: {file: pyramid/mask_plain_half_rounding.out.npy, tolerance: {abs: 0}}
      half: {file: pyramid/mask_plain_half_rounding.half.npy, tolerance: {abs: 0}}
  - name: vector_mask_local_random
    op: mask_gauss
    about: From libxcam.
    inputs:
      src: {file: pyramid/mask_local_random.src.npy}
    params: {form: local, half: false}
    expect:
      out: {file: pyramid/mask_local_random.out.npy, tolerance: {abs: 0}}
  - name: vector_mask_local_edge_half
    op: mask_gauss
    about: From libxcam.
    inputs:
      src: {file: pyramid/mask_local_edge_half.src.npy}
    params: {form: local, half: true}
    expect:
      out: {file: pyramid/mask_local_edge_half.out.npy, tolerance: {abs: 0}}
      half: {file: pyramid/mask_local_edge_half.half.npy, tolerance: {abs: 0}}
  - name: vector_blender_2_default_window
    op: pyramid_blend
    about: From libxcam.
    inputs:
      y0: {file: pyramid/blender_2_default_window.y0.npy}
      uv0: {file: pyramid/blender_2_default_window.uv0.npy}
      y1: {file: pyramid/blender_2_default_window.y1.npy}
      uv1: {file: pyramid/blender_2_default_window.uv1.npy}
    params: {levels: 2, seam: false, scale_mode: global, out_width: 80}
    expect:
      y: {file: pyramid/blender_2_default_window.y.npy, tolerance: {abs: 0}}
      uv: {file: pyramid/blender_2_default_window.uv.npy, tolerance: {abs: 0}}
  - name: vector_blender_4_padded
    op: pyramid_blend
    about: From libxcam.
    inputs:
      y0: {file: pyramid/blender_4_padded.y0.npy}
      uv0: {file: pyramid/blender_4_padded.uv0.npy}
      y1: {file: pyramid/blender_4_padded.y1.npy}
      uv1: {file: pyramid/blender_4_padded.uv1.npy}
    params: {levels: 4, seam: false, scale_mode: global, out_width: 88, window_x: 16, window_width: 56, merge0_x: 24, merge1_x: 8, merge_width: 56, valid0_x: 8, valid1_end: 80}
    expect:
      y: {file: pyramid/blender_4_padded.y.npy, tolerance: {abs: 0}}
      uv: {file: pyramid/blender_4_padded.uv.npy, tolerance: {abs: 0}}
  - name: vector_blender_3_local_scale
    op: pyramid_blend
    about: From libxcam.
    inputs:
      y0: {file: pyramid/blender_3_local_scale.y0.npy}
      uv0: {file: pyramid/blender_3_local_scale.uv0.npy}
      y1: {file: pyramid/blender_3_local_scale.y1.npy}
      uv1: {file: pyramid/blender_3_local_scale.uv1.npy}
    params: {levels: 3, seam: false, scale_mode: local, out_width: 72, window_x: 8, window_width: 48, merge0_x: 8, merge1_x: 0, merge_width: 40, valid0_x: 0, valid1_end: 56}
    expect:
      y: {file: pyramid/blender_3_local_scale.y.npy, tolerance: {abs: 0}}
      uv: {file: pyramid/blender_3_local_scale.uv.npy, tolerance: {abs: 0}}
  - name: vector_blender_3_seam
    op: pyramid_blend
    tier: full
    about: From a model of the definition.
    inputs:
      y0: {file: pyramid/blender_3_seam.y0.npy}
      uv0: {file: pyramid/blender_3_seam.uv0.npy}
      y1: {file: pyramid/blender_3_seam.y1.npy}
      uv1: {file: pyramid/blender_3_seam.uv1.npy}
    params: {levels: 3, seam: true, scale_mode: global, out_width: 88, window_x: 8, window_width: 72, merge0_x: 16, merge1_x: 8, merge_width: 72, valid0_x: 8, valid1_end: 88}
    expect:
      y: {file: pyramid/blender_3_seam.y.npy, tolerance: {abs: 0}}
      uv: {file: pyramid/blender_3_seam.uv.npy, tolerance: {abs: 0}}
  - name: vector_blender_2_seam_odd_half_height
    op: pyramid_blend
    tier: full
    about: From a model of the definition.
    inputs:
      y0: {file: pyramid/blender_2_seam_odd_half_height.y0.npy}
      uv0: {file: pyramid/blender_2_seam_odd_half_height.uv0.npy}
      y1: {file: pyramid/blender_2_seam_odd_half_height.y1.npy}
      uv1: {file: pyramid/blender_2_seam_odd_half_height.uv1.npy}
    params: {levels: 2, seam: true, scale_mode: local, out_width: 48, window_x: 8, window_width: 24, merge0_x: 8, merge1_x: 0, merge_width: 24, valid0_x: 0, valid1_end: 40}
    expect:
      y: {file: pyramid/blender_2_seam_odd_half_height.y.npy, tolerance: {abs: 0}}
      uv: {file: pyramid/blender_2_seam_odd_half_height.uv.npy, tolerance: {abs: 0}}
  - name: vector_blender_1_level
    op: pyramid_blend
    about: From a model of the definition.
    inputs:
      y0: {file: pyramid/blender_1_level.y0.npy}
      uv0: {file: pyramid/blender_1_level.uv0.npy}
      y1: {file: pyramid/blender_1_level.y1.npy}
      uv1: {file: pyramid/blender_1_level.uv1.npy}
    params: {levels: 1, seam: false, scale_mode: global, out_width: 48, window_x: 16, window_width: 24, merge0_x: 16, merge1_x: 8, merge_width: 24, valid0_x: 0, valid1_end: 40}
    expect:
      y: {file: pyramid/blender_1_level.y.npy, tolerance: {abs: 0}}
      uv: {file: pyramid/blender_1_level.uv.npy, tolerance: {abs: 0}}
  - name: vector_blender_4_zero_radius
    op: pyramid_blend
    about: From a model of the definition.
    inputs:
      y0: {file: pyramid/blender_4_zero_radius.y0.npy}
      uv0: {file: pyramid/blender_4_zero_radius.uv0.npy}
      y1: {file: pyramid/blender_4_zero_radius.y1.npy}
      uv1: {file: pyramid/blender_4_zero_radius.uv1.npy}
    params: {levels: 4, seam: false, scale_mode: global, out_width: 48, window_x: 8, window_width: 24, merge0_x: 8, merge1_x: 0, merge_width: 24, valid0_x: 0, valid1_end: 32}
    expect:
      y: {file: pyramid/blender_4_zero_radius.y.npy, tolerance: {abs: 0}}
      uv: {file: pyramid/blender_4_zero_radius.uv.npy, tolerance: {abs: 0}}
