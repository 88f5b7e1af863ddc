//! What single pages of the report say, and where the reader lands on them.

use crate::browser::{OPENED, end_as, lines, rewrite, timing, with_mixed_run};
use crate::chromium::Chromium;
use crate::support::*;
use serde_json::{Value, json};

tests![
    accuracy_calls_exact_only_what_is,
    a_long_list_is_drawn_in_part_and_hides_no_focus,
    the_page_of_functions_keeps_its_place_and_its_modes_apart,
    the_speed_page_shows_a_wrong_variant_and_an_unfinished_run,
    changes_put_the_worst_first_and_give_sizes,
    on_paper_failures_come_before_the_reasons_for_skips,
    a_surviving_fault_is_shown_first,
    a_vanished_device_is_a_regression,
];

/// Writes the report `r` of copies of a passing record, which `changes` overwrite.
fn with_report_of(changes: &[Value]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("right", SOUND, "")]));
    sandbox.on_pocl(&["run", "c.yaml", "--out", "first"]).expect(0, &[]);
    rewrite(&sandbox, "first", "many", |info, records| {
        let model = records.remove(0);
        for change in changes {
            let mut record = model.clone();
            record.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
            records.push(record);
        }
        info["devices"][0]["planned"] = json!(changes.len());
    });
    let ran = sandbox.run(&["report", "many", "--out", "r"]);
    assert!(ran.status < 2, "{}", ran.text);
    sandbox
}

fn accuracy_calls_exact_only_what_is() {
    let check = |case: &str, unit: &str, errors: &[u64]| {
        let accuracy = json!({"unit": unit, "errors": errors, "allowed": [0, 9], "worst": 0, "share_of_bound": 0});
        json!({"id": format!("lut/{case}/custom/default"), "accuracy": accuracy})
    };
    let sandbox = with_report_of(&[check("bytes", "levels", &[9]), check("floats", "ulp", &[0, 9])]);
    let mut browser = Chromium::start(&sandbox);
    browser.open("r/accuracy.html");
    assert_eq!(browser.text(".exact"), "The integer outputs of 1 check on pocl-cpu under default math are exact.");
    assert_eq!(browser.text("figcaption b"), "pocl-cpu, default math, float outputs");
}

fn a_long_list_is_drawn_in_part_and_hides_no_focus() {
    let id = |number: usize| format!("lut/right/n={number:04}/custom/default");
    let sandbox = with_report_of(&Vec::from_iter((0..3000).map(|number| json!({"id": id(number)}))));
    let mut browser = Chromium::start(&sandbox);
    browser.open(&format!("r/checks.html#check={}", id(2750)));
    browser.wait_for(OPENED);
    browser.press("Escape");
    browser.wait_for("document.activeElement.closest('#rows')");
    assert_eq!(browser.text(":focus"), id(2750));
    assert_eq!(browser.text("#count"), "3000 of 3000 checks match. Rows 2601 to 2800 are shown.");

    browser.resize(1000, 400);
    for _ in 0..15 {
        browser.press("Shift+Tab");
        let top: f64 = browser.get("document.activeElement.getBoundingClientRect().top");
        assert!(top >= browser.get::<f64>("document.querySelector('#table thead').getBoundingClientRect().bottom"));
    }
    let place: f64 = browser.get("scrollY");
    browser.reload();
    browser.wait_for(&format!("scrollY === {place}"));
    browser.get::<()>("document.querySelector('#earlier').click()");
    assert_eq!(browser.text(":focus"), id(2599));
    assert_eq!(browser.get::<usize>("document.querySelectorAll('#rows tr').length"), 600);
}

fn the_page_of_functions_keeps_its_place_and_its_modes_apart() {
    let check = |case: &str, math: &str, ulps: Option<f64>| {
        let worst = json!({"call": "f(1)", "expected": "1", "actual": "2", "ulps": ulps, "allowed_ulps": 100});
        let curve = json!({"ranges": [[15, ulps.unwrap_or(1e30), 100]], "worst": worst});
        json!({
            "id": format!("builtin/{case}/type=f32/plain/{math}"), "op": "builtin", "math": math,
            "status": if ulps.is_some() { "pass" } else { "fail" },
            "accuracy": {"unit": "ulp", "errors": [1], "allowed": [1], "worst": 0, "share_of_bound": 0, "curve": curve},
        })
    };
    let mut checks = vec![check("exp-folded", "strict", None)];
    for name in "acos asin atan cos sin tan cospi sinpi exp exp2 log log2 pow sqrt cosh sinh tanh erf".split(' ') {
        checks.push(check(name, "default", Some(62.0)));
        checks.push(check(&format!("{name}-relaxed"), "relaxed", Some(5.0)));
    }
    let sandbox = with_report_of(&checks);
    let mut browser = Chromium::start(&sandbox);
    let is_at_exp = "Math.abs(document.querySelector('#f-exp').getBoundingClientRect().top - 50) <= 50";
    browser.open("r/builtins.html#f-exp");
    browser.settle();
    assert!(browser.get::<bool>(is_at_exp));
    let tags: Vec<String> = browser.get("[...document.querySelectorAll('a.tag[href=\"#f-exp\"]')].map((a) => a.text)");
    assert_eq!(tags, ["f32 62%", "f32 relaxed 5%", "f32 strict ✗ fail"]);

    browser.get::<()>("document.querySelector('#f-exp li a').click()");
    browser.wait_for(OPENED);
    browser.get::<()>("history.back()");
    // A reload of a page that is still loading would keep a place that is not yet final.
    browser.wait_for(&format!("document.readyState === 'complete' && document.querySelector('#f-exp') && {is_at_exp}"));
    browser.settle();
    browser.reload();
    browser.settle();
    browser.wait_for(is_at_exp);
}

fn the_speed_page_shows_a_wrong_variant_and_an_unfinished_run() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("wrong", OFF_BY_ONE, "")]));
    sandbox.on_pocl(&["bench", "c.yaml", "--device", "pocl-cpu", "--out", "first"]).expect(1, &[]);
    rewrite(&sandbox, "first", "stopped", |info, _| info["finished"] = Value::Null);
    let mut upload = timing("plain", 1080, 400.0);
    upload["workload"] = json!("upload");
    upload["size"] = json!([1920, 1080]);
    sandbox.write("stopped/bench.jsonl", lines(&[upload]));
    sandbox.run(&["report", "stopped", "--out", "r"]).expect(1, &[]);

    let mut browser = Chromium::start(&sandbox);
    browser.open("first/speed.html");
    assert_eq!(browser.text(".row a.bad"), "✗ custom: wrong output, not timed");
    assert!(!browser.text("main").contains("unfinished"));
    browser.open("r/speed.html");
    assert!(browser.text(".unfinished").contains("This run is unfinished"));
    let marks: Vec<String> =
        browser.get("[...document.querySelectorAll('.mark title')].map((mark) => mark.textContent)");
    assert_eq!(marks, ["plain: 0.4"], "a transfer has no floor");
}

fn changes_put_the_worst_first_and_give_sizes() {
    // 60 checks get much better, and then one gets a little worse and one fails.
    let check = |number: usize, share: f64| {
        let accuracy = json!({"unit": "levels", "errors": [1, 1], "allowed": [], "worst": 1, "share_of_bound": share});
        let id = format!("lut/right/n={number:02}/custom/default");
        json!({"id": id, "accuracy": accuracy, "output_digest": share.to_string()})
    };
    let sandbox = with_report_of(&Vec::from_iter((0..62).map(|number| check(number, 0.8))));
    rewrite(&sandbox, "many", "new", |_, records| {
        for (number, record) in records.iter_mut().enumerate() {
            let later = check(number, if number == 60 { 0.9 } else { 0.1 });
            record.as_object_mut().unwrap().extend(later.as_object().unwrap().clone());
        }
        end_as(&mut records[61], "crash", "the worker died");
    });
    for (run, slowdown) in [("many", 0.0), ("new", 10.0)] {
        let timed = |side: usize| timing("plain", side, 100.0 + slowdown * side as f64);
        sandbox.write(&format!("{run}/bench.jsonl"), lines(&Vec::from_iter((10..70).map(timed))));
    }
    sandbox.run(&["compare", "many", "new", "--out", "c"]).expect(1, &["slowdown: 60"]);

    let mut browser = Chromium::start(&sandbox);
    browser.open("c/changes.html");
    assert!(browser.text("#slowdown details[open] .change").contains("at 69x69"));
    assert!(browser.text("#drift").contains("1 worse, 60 better."));
    let row = browser.text("#drift .change");
    assert!(["n=60", "worse", "80% → 90%", "integer steps"].iter().all(|part| row.contains(part)), "{row}");
    browser.get::<()>("document.querySelector('#drift a.count').click()");
    browser.wait_for("document.querySelector('#rows tr')");
    assert!(browser.text("#rows tr").contains("(80.0% to 90.0% of the bound)"));
    browser.open("c/checks.html#status=new");
    assert_eq!(browser.text("#count"), "1 of 62 checks match");
    assert_eq!(browser.text("[name=status] :checked"), "new or worse");
    for page in ["c/index.html", "c/changes.html"] {
        browser.open(page);
        assert!(browser.get::<bool>("document.documentElement.scrollWidth <= innerWidth"), "{page}");
    }
}

fn on_paper_failures_come_before_the_reasons_for_skips() {
    let mut checks = vec![json!({"id": "lut/dies/custom/default", "status": "crash", "reason": "the worker died"})];
    for lack in ["fp64", "images", "linker", "compiler", "sub-groups", "queues"] {
        let id = format!("lut/{lack}/custom/default");
        checks.push(json!({"id": id, "status": "skip", "reason": format!("the device has no {lack}")}));
    }
    let sandbox = with_report_of(&checks);
    let mut browser = Chromium::start(&sandbox);
    browser.open("r/index.html");
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    browser.get::<bool>("dispatchEvent(new Event('beforeprint'))");
    let text = browser.text("main");
    assert!(text.find("the worker died").unwrap() < text.find("the device has no linker").unwrap());
}

fn a_surviving_fault_is_shown_first() {
    let sandbox = Sandbox::new();
    // A flat picture looks the same under any border.
    let case = "{name: flat, op: box_filter, inputs: {src: {pattern: constant, size: [9, 9]}}, variants: [plain], \
        params: {ksize: [3, 3], border: reflect}}";
    sandbox.write("c.yaml", format!("cases: [{case}]"));
    let faults = ["--filter", "launch-cut-short-down", "--filter", "reflect-is-reflect101"];
    sandbox.on_pocl(&[&["faults", "c.yaml", "--out", "f"], &faults[..]].concat()).expect(1, &[]);
    let mut browser = Chromium::start(&sandbox);
    browser.open("f/index.html");
    assert_eq!(browser.text(".bad .answer"), "✗ 1 caught, 1 survived");
    let row = browser.text(".faults tbody tr");
    assert!(["✗ survived", "reflect-is-reflect101", "1 check tried"].iter().all(|part| row.contains(part)), "{row}");
}

fn a_vanished_device_is_a_regression() {
    let sandbox = with_mixed_run();
    rewrite(&sandbox, "first", "new", |_, records| records.iter_mut().for_each(|record| end_as(record, "pass", "")));
    rewrite(&sandbox, "new", "old", |info, records| {
        let mut card = info["devices"][0].clone();
        for (field, value) in [("key", "acme-x"), ("name", "Acme X"), ("type", "gpu"), ("platform", "Acme")] {
            card[field] = json!(value);
        }
        info["devices"].as_array_mut().unwrap().push(card);
        for mut record in records.clone() {
            record["device"] = json!("acme-x");
            records.push(record);
        }
    });
    sandbox.run(&["compare", "old", "new", "--out", "r"]).expect(1, &["vanished device"]);
    let mut browser = Chromium::start(&sandbox);
    browser.open("r/index.html");
    assert!(browser.text("main").contains("✗ vanished device: 1"));
    browser.open("r/changes.html");
    let section = browser.text("section[id^=vanished]");
    assert!(section.contains("✗ regression") && section.contains("acme-x"), "{section}");
}
