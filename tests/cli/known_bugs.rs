//! The catalogue of known bugs against the suite and a real driver.

use crate::support::*;
use serde_json::Value;

tests![every_bug_names_a_check_of_the_suite, a_hint_comes_only_with_evidence];

fn every_bug_names_a_check_of_the_suite() {
    let listed = Sandbox::new().run(&["list", "--tier", "full"]).expect(0, &[]).text;
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/bugs")).unwrap() {
        let path = file.unwrap().path();
        let bug: Value = serde_yaml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        assert!(listed.lines().any(|id| id == bug["check"]), "{}", path.display());
    }
}

/// Both kernels clamp on a `CL_R` image, which PoCL's bug with the border needs. Only the second fails as that does.
fn a_hint_comes_only_with_evidence() {
    let case = |x: &str, component: &str| {
        format!(
            "cases:
  - name: read
    inputs: {{src: {{depth: f32, values: [11, 48]}}}}
    expect: {{dst: {{depth: f32, values: [11, 1]}}}}
    kernel:
      source: |
        constant sampler_t edges = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
        kernel void k(read_only image2d_t src, global float *dst) {{
            dst[0] = 11;
            dst[1] = read_imagef(src, edges, (int2)({x}, 0)).{component};
        }}
      launches: [{{name: k, global: [1], args: [{{image: src, order: r, type: float}}, dst]}}]"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("mistake.yaml", case("1", "x"));
    let ran = sandbox.on_pocl(&["run", "mistake.yaml"]).expect(1, &["got 48"]);
    assert!(!ran.text.contains("may be a known bug"), "{}", ran.text);

    sandbox.write("border.yaml", case("-1", "w"));
    let ran = sandbox.on_pocl(&["run", "border.yaml"]);
    // A PoCL that has the border right passes.
    assert_eq!(ran.text.contains("may be a known bug"), ran.text.contains("got 0"), "{}", ran.text);
}
