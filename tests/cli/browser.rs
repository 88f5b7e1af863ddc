//! The report in headless Chromium.

use crate::chromium::Chromium;
use crate::support::*;
use serde_json::{Value, json};

tests![
    every_count_leads_to_that_many_rows,
    a_failure_can_be_found_opened_and_left_by_keyboard,
    the_commands_of_a_failure_reproduce_it,
    plots_show_the_figures_of_the_records,
];

const WAIVER: &str = "waivers: [{device: '*', id: 'lut/excused/*', status: fail, reason: A known slip.}]";
const MARKUP: &str = "\n#error <img src=x onerror=alert(1)> & ]]>\n";
pub const OPENED: &str = "document.querySelector('#detail:not([hidden]) #rerun')";

/// Writes the run `first`, in which 12 checks pass, 12 are waived, 3 are wrong and 1 does not build.
pub fn with_mixed_run() -> Sandbox {
    let sandbox = Sandbox::new();
    let twelve = "matrix: {src.seed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}";
    let cases = [
        lut_case("right", SOUND, twelve),
        lut_case("excused", OFF_BY_ONE, twelve),
        lut_case("wrong", OFF_BY_ONE, "matrix: {src.seed: [1, 2, 3]}"),
        lut_case("markup", MARKUP, ""),
    ];
    sandbox.write("c.yaml", case_file(&cases));
    sandbox.write("w.yaml", WAIVER);
    sandbox.on_pocl(&["run", "c.yaml", "--waivers", "w.yaml", "--out", "first"]).expect(1, &["4 failed, 12 waived"]);
    sandbox
}

/// Copies a run, and lets `change` rewrite its information and its records.
pub fn rewrite(sandbox: &Sandbox, from: &str, to: &str, change: impl FnOnce(&mut Value, &mut Vec<Value>)) {
    Ran::of(&mut sandbox.command("cp", &["-r", from, to])).expect(0, &[]);
    let mut info = serde_json::from_str(&sandbox.read(&format!("{from}/run.json"))).unwrap();
    let mut records = sandbox.records(from);
    change(&mut info, &mut records);
    sandbox.write(&format!("{to}/run.json"), info.to_string());
    sandbox.write(&format!("{to}/results.jsonl"), lines(&records));
}

pub fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

pub fn end_as(record: &mut Value, status: &str, reason: &str) {
    record["status"] = json!(status);
    record["reason"] = json!(reason);
    record["failure"] = Value::Null;
}

fn every_count_leads_to_that_many_rows() {
    let sandbox = with_mixed_run();
    // The records are sorted by id: 12 excused, 1 markup, 12 right and 3 wrong.
    rewrite(&sandbox, "first", "second", |info, records| {
        info["started"] = json!("2099-01-01T00:00:00+00:00");
        end_as(&mut records[13], "crash", "the worker died");
        end_as(&mut records[14], "crash", "the worker died");
        end_as(&mut records[15], "skip", "the device has no 3x3 images");
        end_as(&mut records[16], "skip", "the device has no 5x5 images");
        end_as(&mut records[17], "skip", "the device has no fp64");
        end_as(&mut records[18], "measured", "");
        records[25]["pictures"] = json!([]);
    });
    rewrite(&sandbox, "first", "old", |_, records| end_as(&mut records[26], "pass", ""));
    sandbox.run(&["report", "first", "second", "--baseline", "old", "--out", "r"]).expect(1, &["6 failed"]);
    roxmltree::Document::parse(&sandbox.read("r/junit.xml")).unwrap();

    let mut browser = Chromium::start(&sandbox);
    let mut clicked = Vec::new();
    for page in ["index.html", "changes.html", "accuracy.html"] {
        browser.open(&format!("r/{page}"));
        assert!(!browser.text("main").contains('`'), "{page}");
        let texts: Vec<String> = browser.get("[...document.querySelectorAll('a.count')].map((a) => a.textContent)");
        for (index, text) in texts.iter().enumerate() {
            browser.open(&format!("r/{page}"));
            browser.get::<()>(&format!("document.querySelectorAll('a.count')[{index}].click()"));
            browser.wait_for("location.hash && document.readyState === 'complete'");
            let rows: usize = browser.get("document.querySelectorAll('#rows tr, :target .change').length");
            let number = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
            assert_eq!(Some(rows.to_string().as_str()), number, "{text} in {page}");
        }
        clicked.extend(texts);
    }
    for kind in ["6 failed", "passed", "12 waived", "3 skipped", "2 skipped", "1 measured", "3 failures", "new failure"]
    {
        assert!(clicked.iter().any(|text| text.contains(kind)), "{kind} is not among {clicked:?}");
    }

    browser.open("r/index.html");
    assert!(browser.text("main").contains("<img src=x"));
    browser.open("r/checks.html#check=lut/wrong/src.seed=2/custom/default&on=pocl-cpu");
    browser.wait_for(OPENED);
    assert!(browser.text("#detail").contains("new failure: was pass"));
    browser.open("r/checks.html#check=lut/gone/custom/default");
    assert_eq!(browser.text("#notice"), "This run has no check lut/gone/custom/default.");
}

fn a_failure_can_be_found_opened_and_left_by_keyboard() {
    let sandbox = with_mixed_run();
    let mut browser = Chromium::start(&sandbox);
    browser.open("first/checks.html");
    browser.tab_to("[name=search]");
    browser.call("Input.insertText", json!({"text": "known slip"}));
    assert_eq!(browser.text("#count"), "12 of 28 checks match");

    browser.tab_to("#rows tr:nth-child(10) a");
    let id = browser.text(":focus");
    let place: f64 = browser.get("scrollY");
    assert!(place > 0.0);
    for leave in ["Escape", "the link", "the history"] {
        browser.press("Enter");
        browser.wait_for(OPENED);
        assert_eq!(browser.text("h1:focus"), id);
        match leave {
            "Escape" => browser.press("Escape"),
            "the history" => browser.get("history.back()"),
            _ => {
                browser.tab_to("#back");
                browser.press("Enter");
            }
        }
        browser.wait_for("document.activeElement.closest('#rows')");
        assert_eq!((browser.text(":focus"), browser.get("scrollY")), (id.clone(), place), "after {leave}");
    }

    browser.press("Enter");
    browser.wait_for("document.querySelector('#detail:not([hidden]) .frame.marked')");
    // The first of 40 by 5 pixels is wrong.
    assert_eq!(browser.get::<String>("document.querySelector('.frame').style.getPropertyValue('--x')"), "1.25%");
    browser.tab_to("[type=range]");
    browser.tab_to("#rerun + button");
    browser.press("Enter");
    browser.wait_for("document.activeElement.textContent === 'Copied'");
    browser.call("Browser.grantPermissions", json!({"permissions": ["clipboardReadWrite"]}));
    assert_eq!(browser.get::<String>("navigator.clipboard.readText()"), browser.text("#rerun"));
}

/// Runs a command of an opened check in a shell.
fn run_shown(browser: &mut Chromium, sandbox: &Sandbox, selector: &str) -> Ran {
    browser.wait_for(OPENED);
    let script = format!("clconform() {{ \"$0\" \"$@\"; }}; {}", browser.text(selector));
    Ran::of(&mut sandbox.command("sh", &["-c", &script, env!("CARGO_BIN_EXE_clconform")]))
}

fn the_commands_of_a_failure_reproduce_it() {
    let sandbox = Sandbox::new();
    // Only a repeat, with its other poison, shows that this kernel reads past its input.
    let unsteady = lut_case("it's", "dst[i] = table[src[i]] ^ (i == 0 ? src[n + 1] & 7 : 0);", "tolerance: {abs: 7}");
    sandbox.write("my cases.yaml", case_file(&[unsteady, lut_case("excused", OFF_BY_ONE, "")]));
    sandbox.write("w.yaml", WAIVER);
    let options = ["--repeat", "8", "--waivers", "w.yaml", "--no-builtin-waivers", "--timeout", "77", "--out", "r"];
    sandbox.on_pocl(&[&["run", "my cases.yaml"], &options[..]].concat()).expect(1, &["1 failed, 1 waived"]);
    let mut browser = Chromium::start(&sandbox);
    let open = |run: &str, id: &Value, browser: &mut Chromium| {
        browser.open(&format!("{run}/checks.html#check={}", id.as_str().unwrap()));
    };
    let [excused, unsteady] = &sandbox.records("r")[..] else { panic!("there are two checks") };
    open("r", &unsteady["id"], &mut browser);
    run_shown(&mut browser, &sandbox, "#rerun").expect(1, &["FLAKY"]);
    let info: Value = serde_json::from_str(&sandbox.read("reports/latest/run.json")).unwrap();
    assert_eq!(
        (&info["options"]["timeout_seconds"], &info["options"]["no_builtin_waivers"]),
        (&json!(77.0), &json!(true))
    );
    open("r", &excused["id"], &mut browser);
    run_shown(&mut browser, &sandbox, "#rerun").expect(0, &["0 failed, 1 waived"]);
    let again = &sandbox.records("reports/latest")[0];
    for field in ["id", "status", "reason", "output_digest"] {
        assert_eq!(again[field], excused[field]);
    }
    run_shown(&mut browser, &sandbox, "#shrink").expect(0, &["repro.c"]);
    sandbox.on_pocl(&["run", "shrunk/case.yaml", "--out", "small"]).expect(1, &["1 failed", "off by one"]);

    // This fault strikes only in a worker that has run another check. The two are in the reverse of the suite's order.
    let [earlier, later] =
        ["three", "one"].map(|n| format!("lut/channels/channels={n}/layout=tight/src.size=5x3/plain/strict"));
    let fault = ["--inject", "differs-from-run-to-run", "--jobs", "1", "--out", "f"];
    let flaky = format!("FLAKY {later}");
    sandbox.on_pocl(&[&["run", "--filter", &earlier, "--filter", &later], &fault[..]].concat()).expect(1, &[&flaky]);
    open("f", &json!(later), &mut browser);
    run_shown(&mut browser, &sandbox, "#rerun").expect(1, &["1 passed, 1 failed", &flaky]);
}

/// Reads the value of each mark of a plot from where it is drawn, between the first and the last labelled tick.
const READ_PLOT: &str = r"(selector, isLogarithmic) => {
    const plot = document.querySelector(selector);
    const isOfRows = plot.matches('.rows');
    const place = (node) => {
        const box = node.getBoundingClientRect();
        return isOfRows ? box.x + box.width / 2 : node.matches('rect') ? box.y : box.y + box.height / 2;
    };
    const scaled = (tick) => {
        const value = parseFloat(tick.textContent) * ({k: 1e3, M: 1e6}[tick.textContent.at(-1)] ?? 1);
        return isLogarithmic ? Math.log(value) : value;
    };
    const ticks = [...plot.querySelectorAll('.tick')];
    const [first, last] = [ticks[0], ticks.at(-1)];
    return [...plot.querySelectorAll('.mark :is(text, rect)')].map((mark) => {
        const share = (place(mark) - place(first)) / (place(last) - place(first));
        const value = scaled(first) + share * (scaled(last) - scaled(first));
        return isLogarithmic ? Math.exp(value) : value;
    });
}";

#[track_caller]
fn assert_plot(browser: &mut Chromium, selector: &str, is_logarithmic: bool, wanted: &[f64]) {
    let drawn: Vec<f64> = browser.get(&format!("({READ_PLOT})({}, {is_logarithmic})", json!(selector)));
    let is_close =
        |(drawn, wanted): (&f64, &f64)| (drawn - wanted).abs() <= if is_logarithmic { 0.05 * wanted } else { 0.2 };
    assert!(drawn.len() == wanted.len() && drawn.iter().zip(wanted).all(is_close), "{drawn:?} is not {wanted:?}");
}

pub fn timing(variant: &str, side: usize, median_us: f64) -> Value {
    json!({
        "workload": "w", "device": "pocl-cpu", "variant": variant, "math": "default", "size": [side, side],
        "median_us": median_us, "interval_us": [median_us, median_us], "scatter": 0, "samples_us": [], "floor_us": 20,
        "mpixels_per_s": (side * side) as f64 / median_us, "share_of_bandwidth": 20.0 / median_us,
        "build_us": 0, "transfer_us": 0, "clock": "events", "may_be_cached": false, "launch_bound": side == 100,
    })
}

fn plots_show_the_figures_of_the_records() {
    let sandbox = with_mixed_run();
    rewrite(&sandbox, "first", "timed", |info, records| {
        info["started"] = json!("2098-01-01T00:00:00+00:00");
        end_as(&mut records[25], "pass", "");
        let mut untimed = records[26].clone();
        untimed["id"] = json!("bench/lut/w/size=1000x1000/tiled/default");
        untimed["variant"] = json!("tiled");
        untimed["accuracy"] = Value::Null;
        records.push(untimed);
        end_as(&mut records[26], "pass", "");
    });
    let timings = [timing("plain", 1000, 400.0), timing("fast", 1000, 50.0), timing("fast", 100, 10.0)];
    sandbox.write("timed/bench.jsonl", lines(&timings));
    sandbox.run(&["report", "timed", "--out", "r"]).expect(1, &[]);
    let mut browser = Chromium::start(&sandbox);

    browser.open("r/speed.html");
    assert_plot(&mut browser, ".timings .rows", true, &[0.02, 0.05, 0.4]);
    assert_plot(&mut browser, ".columns", true, &[1000.0, 20000.0]);
    let row = browser.text(".timings .track > .row");
    assert!(
        ["default math", "fast 50 µs, plain\u{a0}8×", "tiled: wrong output"].iter().all(|part| row.contains(part)),
        "{row}"
    );
    assert_eq!(browser.get::<usize>("document.querySelectorAll('.columns .doubtful').length"), 1);

    // 15 checks of 200 values are all off by one.
    browser.open("r/accuracy.html");
    assert_plot(&mut browser, ".columns", true, &[3000.0]);
    assert_eq!(browser.text(".worst"), "1");

    rewrite(&sandbox, "first", "stopped", |info, records| {
        info["started"] = json!("2099-01-01T00:00:00+00:00");
        info["finished"] = Value::Null;
        records.retain(|record| record["status"] == "pass");
    });
    rewrite(&sandbox, "first", "gone", |info, records| {
        info["started"] = json!("2099-02-01T00:00:00+00:00");
        info["devices"].as_array_mut().unwrap().remove(0);
        records.clear();
    });
    sandbox.run(&["trend", "gone", "stopped", "timed", "first", "--out", "t"]).expect(0, &["in 3 of 4 runs"]);
    browser.open("t/index.html");
    // Only two of the runs are whole. The second plot has their skipped checks, and then their waived ones.
    assert_plot(&mut browser, ".columns", false, &[4.0, 3.0]);
    assert_plot(&mut browser, ".columns + .columns", false, &[0.0, 0.0, 12.0, 12.0]);
    assert!(browser.text(".runs tbody tr:nth-child(3)").contains("the run was not finished"));
    assert!(browser.text(".runs tbody tr:nth-child(4)").contains("The device is missing"));

    for page in ["t/index", "r/index", "r/checks", "r/accuracy", "r/speed", "r/claims", "r/devices"] {
        browser.open(&format!("{page}.html"));
        assert!(
            browser.get::<bool>("document.documentElement.scrollWidth <= innerWidth"),
            "{page} is wider than a phone"
        );
        let files: Vec<String> = browser.get("[...document.links].map((link) => decodeURIComponent(link.pathname))");
        files.iter().for_each(|file| assert!(std::path::Path::new(file).exists(), "{page} links to {file}"));
    }
}
