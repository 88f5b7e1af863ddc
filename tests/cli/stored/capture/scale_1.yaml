format: 1
cases:
  - name: "capture-scale_1"
    about: "Captured from ./app on pthread-haswell-AMD EPYC (Portable Computing Language 3.1+debian)."
    expect: snapshot
    inputs:
      src: {file: snapshots/data/545918b7da35326c.gz, size: [2048, 1], depth: f32, channels: 1}
    outputs:
      dst:
        size: [2048, 1]
        channels: 1
        depth: f32  # as the kernel declares it
        tolerance: {abs: 4.5e-4, rel: 1.0e-4}  # the kernel computes with floats
    kernel:
      file: sources/d2343ce17f17a689.cl
      launches:
        - name: "scale"
          global: [2048]
          local: [8]
          args:
            - src
            - dst
