format: 1
cases:
  - name: "capture-mask_1"
    about: "Captured from ./app on pthread-haswell-AMD EPYC (Portable Computing Language 3.1+debian)."
    expect: snapshot
    inputs:
      src: {file: snapshots/data/545918b7da35326c.gz, size: [2048, 1], depth: f32, channels: 1}
      dst_before: {file: snapshots/data/211d551610b7f84a.gz, size: [2048, 1], depth: u8, channels: 1}
    outputs:
      dst:
        size: [2048, 1]
        channels: 1
        depth: u8  # as the kernel declares it
        tolerance: {outliers: 0.0010}  # the kernel computes with floats
        starts_as: dst_before
    kernel:
      file: sources/d2343ce17f17a689.cl
      launches:
        - name: "mask"
          global: [2048]
          local: [8]
          args:
            - src
            - dst
