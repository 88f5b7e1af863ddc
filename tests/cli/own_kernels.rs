//! Users' kernels, from the starter to a reproducer.

mod shrink;
mod vendors;

use crate::support::*;
use shrink::*;
use vendors::*;

tests![
    an_edge_bug_shrinks_to_a_reproducer,
    a_sound_chain_exports_to_a_reproducer_that_passes,
    planted_bugs_shrink_to_defined_cases_that_still_show_them,
    a_snapshots_failure_is_exported_with_its_answers_and_only_its_kernel,
    a_build_error_is_exported_without_pixels,
    a_source_is_cut_only_while_it_is_defined_and_still_fails,
    each_distinct_bug_gets_a_program_that_shows_it,
    mistakes_name_their_file_and_line,
    each_starter_passes,
    every_form_of_argument_arrives,
    what_nothing_uses_is_told,
    undefined_launches_are_refused_and_known_bugs_named,
    the_docs_examples_run
];

fn starter(edit_case: [&str; 2], edit_kernel: [&str; 2]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["init"]).expect(0, &[]);
    for (file, [from, to]) in [("my_lut.yaml", edit_case), ("my_lut.cl", edit_kernel)] {
        sandbox.write(file, sandbox.read(file).replacen(from, to, 1));
    }
    sandbox
}

fn mistakes_name_their_file_and_line() {
    let run = |case, kernel| starter(case, kernel).on_pocl(&["run", "my_lut.yaml", "--filter", "tight/src.channels=1"]);
    run([", {int: dst.height}", ""], ["", ""]).expect(1, &["my_lut.yaml:19:", "takes 9 arguments"]);
    run(["{int: dst.width}", "{float: dst.width}"], ["", ""]).expect(1, &["my_lut.yaml:20:", "`int width`"]);
    run(["", ""], ["return;", "return"]).expect(1, &["my_lut.cl:5:"]);
    run(["dst.width,", "dst.widht,"], ["", ""]).expect(2, &["my_lut.yaml:17:", "did you mean `width`"]);
}

fn each_starter_passes() {
    let sandbox = Sandbox::new();
    for way in ["op", "snapshot", "reference"] {
        sandbox.run(&["init", "--judge", way]).expect(0, &["--judge op", "--judge snapshot", "--judge reference"]);
    }
    sandbox.on_pocl(&["snapshot", "."]).expect(0, &["2 new"]);
    sandbox.on_pocl(&["run", "."]).expect(0, &["8 passed"]);
}

const ARGUMENTS: &str = include_str!("own_kernels.yaml");

fn every_form_of_argument_arrives() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", ARGUMENTS);
    sandbox
        .on_pocl(&["run", "a.yaml"])
        .expect(0, &["7 passed", "2 skipped", "it does not repeat", "cl_no_such_extension"]);
}

fn what_nothing_uses_is_told() {
    let sandbox = Sandbox::new();
    let list = |from: &str, to: &str| {
        sandbox.write("a.yaml", ARGUMENTS.replacen(from, to, 1));
        sandbox.run(&["list", "a.yaml"])
    };
    list("params: {step: 2}", "params: {step: 2, spare: 1}")
        .expect(0, &["a.yaml:25:", "nothing uses the parameter `spare`"]);
    list("{step: 2}", "{step: 2}\n    matrix: {stpe: [1, 2]}").expect(2, &["a.yaml:26:", "did you mean `step`"]);
    list("{gain: 2, expect", "{gain: 2, gian: 3, expect").expect(2, &["uses `gian`"]);
    let idle_input = "    matrix: {idle.seed: [1, 2]}\n    inputs:\n      idle: {pattern: noise, size: [1, 1]}\n";
    list("    inputs:\n", idle_input).expect(2, &["uses `idle`"]);
}

fn undefined_launches_are_refused_and_known_bugs_named() {
    let sandbox = Sandbox::new();
    let case = |args: &str| {
        format!(
            "cases:
  - name: halves
    inputs: {{src: {{depth: f16, values: [1, 2]}}}}
    expect: {{dst: {{depth: f16, values: [3, 4]}}}}
    kernel:
      source: 'kernel void k(read_only image2d_t a, write_only image2d_t b) {{}}'
      launches: [{{name: k, global: [1], args: [{args}]}}]"
        )
    };
    let [src, dst] = ["src", "dst"].map(|name| format!("{{image: {name}, order: r, type: half_float}}"));
    sandbox.write("a.yaml", case(&format!("{dst}, {dst}")));
    sandbox.run(&["list", "a.yaml"]).expect(2, &["a.yaml:7:", "the image object `dst` twice"]);
    sandbox.write("a.yaml", case(&format!("{src}, {dst}")));
    let ran = sandbox.on_pocl(&["run", "a.yaml"]).expect(1, &[]);
    assert_eq!(ran.text.contains("known bug"), ran.text.contains("Portable Computing Language 3.1"), "{}", ran.text);
}

fn the_docs_examples_run() {
    let (sandbox, mut examples) = (Sandbox::new(), 0);
    sandbox.write("sound.yaml", case_file(&[lut_case("sound", SOUND, "")]));
    for page in crate::manual::pages() {
        for block in std::fs::read_to_string(page).unwrap().split("```yaml").skip(1) {
            let yaml = block.split("```").next().unwrap();
            sandbox.write("example.yaml", yaml);
            match ["\ncases:", "\nwaivers:", "\nname:"].iter().position(|key| yaml.contains(key)) {
                Some(0) => sandbox.on_pocl(&["run", "example.yaml", "--tier", "full"]).expect(0, &["0 failed"]),
                Some(1) => sandbox.on_pocl(&["run", "sound.yaml", "--waivers", "example.yaml"]).expect(0, &[]),
                Some(_) => {
                    sandbox.on_pocl(&["run", "sound.yaml", "--profile", "example.yaml"]).expect(1, &["not qualified"])
                }
                None => continue,
            };
            examples += 1;
        }
    }
    assert!(examples >= 7);
}
