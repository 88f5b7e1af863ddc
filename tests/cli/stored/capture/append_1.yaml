format: 1
cases:
  - name: "capture-append_1"
    about: "Captured from ./app on pthread-haswell-AMD EPYC (Portable Computing Language 3.1+debian)."
    expect: snapshot
    skip: "it need not repeat: it uses what an atomic returns, which depends on the order of work-items"
    inputs:
      src: {file: snapshots/data/545918b7da35326c.gz, size: [2048, 1], depth: f32, channels: 1}
      dst_before: {file: snapshots/data/620797930ab0991a.gz, size: [2048, 1], depth: i32, channels: 1}
    outputs:
      dst:
        size: [2048, 1]
        channels: 1
        depth: i32  # as the kernel declares it
        tolerance: {abs: 1}  # the kernel computes with floats
        starts_as: dst_before
    kernel:
      file: sources/d2343ce17f17a689.cl
      launches:
        - name: "append"
          global: [2048]
          local: [8]
          args:
            - src
            - dst
