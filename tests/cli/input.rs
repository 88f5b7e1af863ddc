//! Ordinary files work, and mistakes get a clear error. None of this needs OpenCL.

use crate::support::*;

tests![
    every_way_of_saving_gives_the_same_ids,
    each_mistake_is_named_with_its_place,
    arrays_are_read_in_any_order_and_endianness,
    no_driver_is_status_3
];

const CLEAN: &str = "cases:
  - name: 箱
    op: box_filter
    inputs:
      src: {pattern: noise, size: [9, 7], depth: u8}
    params: {ksize: [3, 3]}
    matrix:
      border: [reflect101, wrap]
";

fn every_way_of_saving_gives_the_same_ids() {
    let sandbox = Sandbox::new();
    let list = |bytes: &[u8]| {
        sandbox.write("my cases/a.yml", bytes);
        sandbox.run(&["list", "my cases"]).expect(0, &["box_filter/箱/border=reflect101/plain/strict"]).text
    };
    let shouted =
        CLEAN.replace("box_filter", "BOX_Filter").replace("reflect101", "BORDER_REFLECT_101").replace("u8", "U8");
    let merged =
        format!("anchors: {{a: &a {{ksize: [3, 3]}}}} # shared\n{}", CLEAN.replace("{ksize: [3, 3]}", "{<<: *a}"));
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(), shouted.into(), merged.into(), utf16]
    {
        assert_eq!(list(&saved), list(CLEAN.as_bytes()));
    }
}

fn each_mistake_is_named_with_its_place() {
    let aliases = format!("anchors: [&a {:?}, [{}]]\ncases:", [0; 2000], ["*a"; 2000].join(","));
    let mistakes = [
        ("box_filter", "box_fliter", ":3:5: unknown operation `box_fliter`; did you mean `box_filter`?"),
        ("ksize", "kszie", ":6:14: unknown key `kszie`; did you mean `ksize`?"),
        ("u8}", "u8, depth: u8}", "duplicate key `depth`"),
        ("wrap", "warp", ":8:28: unknown border `warp`; did you mean `wrap`?"),
        ("border:", "bordr:", ":8:15: unknown key `bordr`; did you mean `border`?"),
        ("u8}", "u8, roi: [5, 0, 5, 5]}", ":5:54: the region [5, 0, 5, 5] is empty or reaches outside"),
        ("[3, 3]", "[0, 3]", ":6:14: `ksize` must be at least"),
        ("pattern: noise, size: [9, 7]", "file: gone.png", ":5:13: cannot read"),
        ("[9, 7]", "[90000, 70000]", "over the limit of 2000 MiB"),
        ("cases:", &aliases, "with its aliases expanded"),
        ("cases:", "format: 2\ncases:", "reads format 1, not 2"),
        ("cases:", "format: '1'\ncases:", "a whole number with no quotes"),
        ("    op:", "\top:", "indent with spaces, not tabs"),
        ("wrap]\n", "wrap]\n  - {name: 箱, op: lut}\n", ":9:6: duplicate case name"),
        (
            "box_filter\n    inputs:\n      src: {pattern: noise, size: [9, 7], depth: u8}\n    params: {ksize: [3, 3]}\n    matrix:\n      border: [reflect101, wrap]",
            "mask_gauss\n    inputs: {src: {pattern: noise, size: [9, 2]}}",
            "packing rule",
        ),
    ];
    let sandbox = Sandbox::new();
    for (n, (from, to, _)) in mistakes.iter().enumerate() {
        sandbox.write(&format!("bad/{n}.yaml"), CLEAN.replacen(from, to, 1).replace('箱', &format!("c{n:x}")));
    }
    sandbox.run(&["run", "bad"]).expect(2, &mistakes.map(|(.., message)| message));
    assert!(!sandbox.path("reports").exists());
}

fn arrays_are_read_in_any_order_and_endianness() {
    let sandbox = Sandbox::new();
    let header = "{'descr': '>u2', 'fortran_order': True, 'shape': (2, 3), }\n";
    let array =
        [&b"\x93NUMPY\x01\0"[..], &[header.len() as u8, 0], header.as_bytes(), &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 1, 0]]
            .concat();
    sandbox.write("a.npy", &array);
    sandbox.write("c.yaml", "cases: [{name: a, op: box_filter, params: {ksize: [1, 1]}, inputs: {src: {file: a.npy}}, expect: {dst: {depth: u16, values: [[1, 2, 3], [4, 5, 256]]}}}]");
    sandbox.run(&["run", "c.yaml", "--device", "reference"]).expect(0, &["1 passed"]);
    sandbox.write("c.yaml", sandbox.read("c.yaml").replace("256", "255"));
    sandbox.run(&["run", "c.yaml", "--device", "reference"]).expect(1, &["x=2 y=1 c=0: expected 255, got 256"]);
    sandbox.write("a.npy", &array[..array.len() - 3]);
    sandbox.run(&["list", "c.yaml"]).expect(2, &["truncated"]);
}

fn no_driver_is_status_3() {
    let mut sandbox = Sandbox::new();
    sandbox.variables.extend([("OCL_ICD_VENDORS", "."), ("OCL_ICD_FILENAMES", "")]);
    sandbox.write("c.yaml", CLEAN);
    sandbox.run(&["run", "c.yaml"]).expect(3, &["no usable OpenCL device"]);
    sandbox.run(&["run", "c.yaml", "--filter", "nothing"]).expect(2, &["matches no check"]);
}
