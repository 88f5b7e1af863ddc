//! `bugs`, and the cutting of sources.

use crate::support::*;

/// PoCL alone is given this macro, so it stands for a compiler's bug.
const MISCOMPILED: &str = "cases:
  - name: miscompiled
    inputs: {src: {values: [1, 2, 3, 4], depth: i32}}
    expect: {dst: {values: [4, 6, 8, 10], depth: i32}}
    kernel:
      source: |
        #ifndef WRONG
        #define WRONG 0
        #endif
        kernel void k(global const int *src, global int *dst) {
            int i = get_global_id(0);
            int filler = 2;
            int value = src[i];
            value = value * 2 + filler;
            dst[i] = value + WRONG * i;
        }
      launches: [{name: k, global: [4], args: [src, dst]}]
";

/// Stands in for C-Vise, which takes minutes. It offers these edits in turn, and logs which are taken.
/// The first loses the bug. Then come a stray read, two uninitialised values, a race and a missing `return`.
const CVISE: &str = r#"#!/bin/sh
for edit in 's/+ WRONG . i//' 's/src\[i\]/src[i + 9]/' 's/ = src\[i\]//' 's/filler = 2/filler/' \
    's/dst.i. = .*/dst[0] = WRONG;/' 's/^kernel/int f(void) {} kernel/' '/filler/d'; do
    mkdir try && sed "$edit" kernel.cl > try/kernel.cl
    if (cd try && ../test.sh); then cp try/kernel.cl . && echo "$edit" >> "$TAKEN"; fi
    rm -r try
done
"#;

pub fn a_source_is_cut_only_while_it_is_defined_and_still_fails() {
    let mut sandbox = Sandbox::new();
    sandbox.variables.push(("POCL_EXTRA_BUILD_FLAGS", "-DWRONG=7"));
    sandbox.write("c.yaml", MISCOMPILED);
    sandbox.write("bin/cvise", CVISE);
    Ran::of(&mut sandbox.command("chmod", &["+x", "bin/cvise"])).expect(0, &[]);
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r"]).expect(1, &["1 failed"]);
    let mut shrink = sandbox.clconform(&["shrink", "r", "miscompiled", "--time-limit", "600", "--out", "bug"]);
    shrink.env("PATH", format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap()));
    let shrunk = Ran::of(shrink.args(["--driver", "pocl.icd"]).env("TAKEN", sandbox.path("taken")));
    if !std::path::Path::new(OCLGRIND).exists() {
        shrunk.expect(0, &["Source: not cut, as Oclgrind is not installed"]);
        return;
    }
    shrunk.expect(0, &["cut by C-Vise from 66 tokens to 53", "src 2x1x1", "it shows the fault"]);
    assert_eq!(sandbox.read("taken"), "/filler/d\n");
    sandbox.on_pocl(&["run", "bug/case.yaml"]).expect(1, &["1 of 2 values differ"]);
    sandbox.run(&["run", "bug/case.yaml", "--driver", OCLGRIND]).expect(0, &["1 passed"]);
}

pub fn each_distinct_bug_gets_a_program_that_shows_it() {
    let sandbox = Sandbox::new();
    let known = ["--filter", "build_commands/default_version/", "--filter", "image_read/border_colour_without_alpha/"];
    let unknown = [
        "--filter",
        "lut/channels/channels=three/layout=tight/src.size=5x3/plain/",
        "--inject",
        "fourth-channel-written",
    ];
    sandbox.on_pocl(&[&["run", "--out", "r"], &known[..], &unknown].concat()).expect(1, &[]);
    let mine = lut_case("asks_the_version", "dst[i] = table[src[i]] + 0 * __OPENCL_C_VERSION__;", "");
    sandbox.write("mine.yaml", case_file(&[mine, lut_case("plain", SOUND, "")]));
    sandbox.on_pocl(&["bugs", "r", "--out", "b", "--for", "mine.yaml"]).expect(0, &["3 distinct bugs"]);

    let page = sandbox.read("b/index.html");
    let sections = Vec::from_iter(page.split("<section class=\"group\" id=\"").skip(1));
    let names = ["unknown-lut-wrong-results", "pocl-alpha-of-the-border", "pocl-default-version-is-3-0"];
    for (section, name) in sections.iter().zip(names) {
        assert!(section.starts_with(name), "{section}");
        assert_eq!(section.contains("asks_the_version"), name == names[2]);
        Ran::of(&mut sandbox.command("cc", &[&format!("b/{name}/repro.c"), "-lOpenCL", "-o", "repro"])).expect(0, &[]);
        Ran::of(sandbox.command(sandbox.path("repro"), &[]).env("OCL_ICD_VENDORS", "pocl.icd")).expect(1, &["FAULT"]);
    }
    assert!(sections[1].contains("Border Color") && sections[1].contains("2255"));
    assert!(sandbox.read("b/pocl-alpha-of-the-border/report.txt").contains("Impact: wrong results"));

    // With the default in its place, the check would show another of PoCL's bugs.
    assert!(sandbox.read("b/pocl-alpha-of-the-border/case.yaml").contains("addressing: clamp\n"));

    // The driver has been mended.
    sandbox.write("b/pocl-alpha-of-the-border/notes.txt", "mine");
    sandbox.on_pocl(&["run", "mine.yaml", "--filter", "plain", "--out", "r"]).expect(0, &[]);
    sandbox.on_pocl(&["bugs", "r", "--out", "b"]).expect(0, &["0 distinct bugs"]);
    assert!(!sandbox.path("b/unknown-lut-wrong-results").exists());
    assert_eq!(sandbox.path("b/pocl-alpha-of-the-border").read_dir().unwrap().count(), 1);
}
