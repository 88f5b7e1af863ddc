//! Commands lose none of the user's files, and name none of the user's folders in what is passed on.

use crate::support::*;
use std::io::Read;

tests![
    a_second_run_replaces_only_the_first,
    shrink_replaces_only_what_it_wrote,
    what_is_passed_on_names_no_folder_and_a_merged_run_still_shrinks,
];

const USERS: [&str; 4] = ["notes.txt", "images/mine.png", "assets/mine.css", "replaced/mine.txt"];

fn with_a_failed_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("wrong", OFF_BY_ONE, "")]));
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r"]).expect(1, &["1 failed"]);
    sandbox
}

fn a_second_run_replaces_only_the_first() {
    let sandbox = with_a_failed_run();
    sandbox.write("sound.yaml", case_file(&[lut_case("sound", SOUND, "")]));
    sandbox.on_pocl(&["run", "sound.yaml", "--out", "sound"]).expect(0, &[]);
    let commands: [&[&str]; 3] =
        [&["run", "sound.yaml", "--driver", "pocl.icd"], &["report", "sound"], &["compare", "sound", "sound"]];
    for (number, command) in commands.iter().enumerate() {
        for has_list in [true, false] {
            let out = format!("out-{number}-{has_list}");
            sandbox.run(&["report", "r", "--out", &out]).expect(1, &[]);
            assert!(sandbox.path(&format!("{out}/images")).read_dir().unwrap().count() > 0);
            if !has_list {
                // As the released versions left a run.
                for newer in [".clconform-report-files", "claims.html"] {
                    std::fs::remove_file(sandbox.path(&format!("{out}/{newer}"))).unwrap();
                }
            }
            USERS.iter().for_each(|file| sandbox.write(&format!("{out}/{file}"), "mine"));
            sandbox.run(&[command, &["--out", &out][..]].concat()).expect(0, &[]);
            USERS.iter().for_each(|file| assert_eq!(sandbox.read(&format!("{out}/{file}")), "mine"));
            for folder in ["images", "replaced"] {
                assert_eq!(sandbox.path(&format!("{out}/{folder}")).read_dir().unwrap().count(), 1, "{out}/{folder}");
            }
        }
    }

    sandbox.run(&["trend", "r", "--out", "t"]).expect(0, &[]);
    sandbox.run(&["trend", "r", "--out", "t"]).expect(0, &[]);
    sandbox.write("t/index.html", "mine");
    sandbox.run(&["trend", "r", "--out", "t"]).expect(2, &["index.html was changed"]);
    sandbox.write("r/replaced/index.html", "mine");
    sandbox.run(&["report", "sound", "--out", "r"]).expect(2, &["was not written by clconform"]);
    assert_eq!([sandbox.read("t/index.html"), sandbox.read("r/replaced/index.html")], ["mine", "mine"]);
    assert_eq!(sandbox.records("r")[0]["status"], "fail");
}

fn shrink_replaces_only_what_it_wrote() {
    let sandbox = with_a_failed_run();
    let shrink = |out| sandbox.on_pocl(&["shrink", "r", "wrong", "--as-is", "--out", out]);
    sandbox.write("mine/repro.c", "mine");
    shrink("mine").expect(2, &["repro.c was not written by clconform"]);
    assert_eq!(sandbox.read("mine/repro.c"), "mine");

    shrink("bug").expect(0, &[]);
    // As a full disk leaves it.
    for file in ["bug/repro.c", "bug/report.txt"] {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    shrink("bug").expect(0, &[]);
    sandbox.write("bug/report.txt", "Dear vendor");
    shrink("bug").expect(2, &["report.txt was changed"]);
    assert_eq!(sandbox.read("bug/report.txt"), "Dear vendor");
}

const WITH_AN_INCLUDE: &str = "cases:
  - name: copy
    inputs: {src: {values: [1, 2], depth: u8}}
    expect: {dst: {values: [1, 2], depth: u8}}
    kernel: {file: k.cl, options: -I ./headers, launches: [{name: k, global: [2], args: [src, dst]}]}
";

fn what_is_passed_on_names_no_folder_and_a_merged_run_still_shrinks() {
    let sandbox = Sandbox::new();
    let absolute = |name: &str| sandbox.path(name).display().to_string();
    let in_folder = |folder: &str, args: &[&str]| Ran::of(sandbox.clconform(args).current_dir(sandbox.path(folder)));
    for folder in ["secret", "other"] {
        sandbox.write(&format!("{folder}/c.yaml"), WITH_AN_INCLUDE);
        sandbox.write(&format!("{folder}/headers/h.h"), "#define I get_global_id(0)\n");
        let kernel = "#include \"h.h\"\nkernel void k(global uchar *src, global uchar *dst) { dst[I] = src[I] + 1; }";
        sandbox.write(&format!("{folder}/k.cl"), kernel);
    }
    sandbox.write("secret/my.icd", std::fs::read("/etc/OpenCL/vendors/pocl.icd").unwrap_or("libpocl.so.2".into()));
    in_folder("other", &["run", "c.yaml", "--driver", "pocl.icd", "--out", "r"]).expect(1, &[]);
    let [cases, driver, out] = ["secret/c.yaml", "secret/my.icd", "secret/r"].map(absolute);
    in_folder("secret", &["run", &cases, "--driver", &driver, "--out", &out]).expect(1, &[]);
    sandbox.run(&["baseline", "secret/r", "--out", "secret/r/b.json.gz"]).expect(0, &[]);

    // The first part's cases are gone, so only the second part's own recipe leads to any.
    sandbox.run(&["report", "other/r", "secret/r", "--out", "merged"]).expect(1, &[]);
    std::fs::remove_file(sandbox.path("other/c.yaml")).unwrap();
    let records = sandbox.records("merged");
    let key = records.iter().filter_map(|record| record["device"].as_str()).find(|key| key.contains('@')).unwrap();
    sandbox.run(&["shrink", "merged", "copy", "--device", key, "--as-is", "--out", "secret/r/bug"]).expect(0, &[]);

    for file in walkdir::WalkDir::new(sandbox.path("secret/r")).into_iter().map(|entry| entry.unwrap().into_path()) {
        let Ok(mut bytes) = std::fs::read(&file) else { continue };
        let mut unpacked = Vec::new();
        if flate2::read::GzDecoder::new(&bytes[..]).read_to_end(&mut unpacked).is_ok() {
            bytes = unpacked;
        }
        let text = String::from_utf8_lossy(&bytes);
        for folder in ["secret", "clconform test", "headers/", "./headers", "target/debug"] {
            assert!(!text.contains(folder), "{} names {folder}", file.display());
        }
    }
}
