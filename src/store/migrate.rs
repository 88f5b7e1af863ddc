//! Brings what earlier versions stored up to date while it is loaded. No other code knows of older files.

use super::Run;
use super::folder::REPLACED;
use super::run::{BENCH_FILE, INFO_FILE, RESULTS_FILE};
use super::short_paths::shorten_record;
use crate::plan::SkipCause;
use crate::record::{BenchRecord, DriverError, Failure, FailureKind, Mismatch, Record, Status};
use opencl3::error_codes::ClError;
use regex::Regex;
use serde_json::Value;
use std::path::Path;
use std::sync::LazyLock;

/// 23df825 took a launch-bound timing from one core of one process, and an H200's host varied so much in that.
const SCATTER_OF_ONE_CORE: f64 = 0.07;

/// For the contents of `run.json`, before they are given their types.
pub fn info(info: &mut Value) {
    let Some(devices) = info.get_mut("devices").and_then(Value::as_array_mut) else { return };
    for device in devices.iter_mut().filter_map(Value::as_object_mut) {
        // 23df825 listed only the common image formats, and 9c81ac8 kept the others apart.
        let Some(images) = device.get_mut("images") else {
            device.insert("images".into(), serde_json::json!({"has_unlisted_formats": true}));
            continue;
        };
        if let Some(Value::Array(more)) = images.get_mut("more_formats").map(Value::take)
            && let Some(Value::Array(formats)) = device.get_mut("image_formats")
        {
            formats.extend(more);
        }
    }
}

pub fn records_and_timings(run: &mut Run) {
    run.records.iter_mut().for_each(|entry| add_facts(&mut entry.record));
    run.timings.iter_mut().for_each(widen_scatter);
    // Up to 9c81ac8, paths were absolute.
    if run.info.started_in.is_none() {
        run.info.shorten_paths();
        run.records.iter_mut().for_each(|entry| shorten_record(&mut entry.record));
    }
}

/// What clconform may have written into a folder that has no list, as up to 9c81ac8 none had.
/// Pages are known by their title, and pictures from the records.
pub fn unlisted_files(folder: &Path) -> Vec<String> {
    const PAGES: [&str; 7] = ["index", "checks", "changes", "accuracy", "builtins", "speed", "devices"];
    const ASSETS: [&str; 6] = ["style.css", "page.js", "records.js", "detail.js", "checks.js", "rows.js"];
    let holds = |file: &str, text: &str| std::fs::read_to_string(folder.join(file)).is_ok_and(|all| all.contains(text));
    let mut files = Vec::from_iter(PAGES.map(|page| format!("{page}.html")));
    files.retain(|page| holds(page, "· clconform</title>"));
    files.extend(holds("faults.json", "checks_tried").then(|| "faults.json".into()));
    if files.iter().any(|page| page == "changes.html") {
        files.push("changes.json".into());
    }
    let is_run = folder.join(INFO_FILE).exists();
    if is_run || !files.is_empty() {
        files.extend(ASSETS.map(|asset| format!("assets/{asset}")));
        let details = (0..).map(|number| format!("assets/details-{number}.js"));
        files.extend(details.take_while(|file| folder.join(file).exists()));
    }
    if is_run {
        files.extend([INFO_FILE, RESULTS_FILE, BENCH_FILE, "junit.xml"].map(String::from));
        let records = Run::open(folder).unwrap_or_default().records;
        let pictures = records.iter().flat_map(|record| &record.pictures);
        files.extend(pictures.map(|picture| format!("images/{}", picture.file)));
    }
    // A finished run has none set aside, so what is there is the user's.
    if Run::open(&folder.join(REPLACED)).is_ok() && !Run::open(folder).is_ok_and(|run| run.info.finished.is_some()) {
        files.extend(unlisted_files(&folder.join(REPLACED)).iter().map(|file| format!("{REPLACED}/{file}")));
    }
    files
}

fn widen_scatter(timing: &mut BenchRecord) {
    if timing.launch_bound && timing.rounds_us.is_empty() {
        timing.scatter = timing.scatter.max(SCATTER_OF_ONE_CORE);
    }
}

/// Earlier versions told these facts only in the `reason`.
fn add_facts(record: &mut Record) {
    let reason = &record.reason;
    if record.status == Status::Skip {
        record.skip_cause.get_or_insert_with(|| skip_cause(reason));
        record.lacks = record.lacks.take().or_else(|| lacked_capability(reason));
    }
    if record.error.is_none() && record.phase.is_some() {
        record.error = Some(error(reason));
    }
    // A skip may quote the wrong values of another run.
    if record.status.is_failure()
        && let Some(told) = wrong_values(reason)
    {
        add_wrong_values(&mut record.failures, told);
    }
    if let Some(failure) = record.failures.first_mut()
        && matches!(failure.kind, FailureKind::ApiRule | FailureKind::UndefinedBehaviour)
    {
        let first_line = reason.lines().next().unwrap_or_default();
        failure.rule.get_or_insert_with(|| first_line.split("; also ").next().unwrap_or_default().into());
    }
}

/// Wrong values were part of a graver failure, and a baseline kept at most their number.
fn add_wrong_values(failures: &mut Vec<Failure>, told: Failure) {
    match &mut failures[..] {
        [] => failures.push(told),
        [only] if only.kind == FailureKind::Values && only.stage.is_none() => *only = told,
        [only] if only.kind != FailureKind::Values && only.kind != FailureKind::Unwritten => {
            let values = std::mem::replace(only, Failure::of_kind(only.kind));
            failures.push(if values.stage.is_some() { Failure { kind: FailureKind::Values, ..values } } else { told });
        }
        _ => {}
    }
}

fn skip_cause(reason: &str) -> SkipCause {
    match reason {
        "this is the device that the others must agree with" => SkipCause::NotApplicable,
        _ if lacked_capability(reason).is_some() || reason.starts_with("the device has no ") => {
            SkipCause::OptionalFeature
        }
        _ => SkipCause::Shortfall,
    }
}

fn lacked_capability(reason: &str) -> Option<String> {
    static LACK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:the device has no|the point holds) (fp64|cl\w+|CL_\S+|denormals)\b").unwrap()
    });
    Some(LACK.captures(reason)?[1].into())
}

fn error(reason: &str) -> DriverError {
    static FORMS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        [
            r"does not build \((?<code>[\w ]+)\): (?<line>.*)",
            r"\(signal: (?<signal>\d+)",
            r"\(exit status: (?<exit>\d+)",
            r"ended with status (?<status>-\d+)",
            r"(?<function>cl[A-Z]\w+)[^:]*: (?<code>CL_\w+)",
        ]
        .map(|form| Regex::new(form).unwrap())
    });
    let Some(found) = FORMS.iter().find_map(|form| form.captures(reason)) else {
        return if reason.contains("no answer for ") { DriverError::Timeout } else { DriverError::Other };
    };
    let number = |name: &str| found.name(name)?.as_str().parse().ok();
    let code = || (-100..0).find(|code| ClError(*code).to_string() == found["code"]).unwrap_or_default();
    if let Some(line) = found.name("line") {
        DriverError::of_build(code(), line.as_str())
    } else if let Some(function) = found.name("function") {
        DriverError::Call { function: function.as_str().into(), code: code() }
    } else if let Some(code) = number("status") {
        DriverError::Command { code }
    } else if let Some(signal) = number("signal") {
        DriverError::Signal(signal)
    } else {
        DriverError::Exit(number("exit").unwrap_or_default())
    }
}

fn wrong_values(reason: &str) -> Option<Failure> {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`([^`]+)`: (\d+) of \d+ values differ").unwrap());
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"at x=(\d+) y=(\d+) c=(\d+): expected ([^ ,]+)[^;]*, got ([^ ;]+)").unwrap());
    let found = COUNT.captures(reason)?;
    let mismatch = |found: regex::Captures| {
        let [x, y, channel] = [1, 2, 3].map(|group| found[group].parse().unwrap_or_default());
        Mismatch { x, y, channel, expected: found[4].into(), actual: found[5].into(), allowed: None }
    };
    Some(Failure {
        stage: Some(found[1].into()),
        differing: found[2].parse().ok()?,
        worst: VALUE.captures_iter(reason).last().map(mismatch),
        ..Failure::of_kind(FailureKind::Values)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn an_old_reason_gives_its_error() {
        let table = [
            (
                "a.cl does not build (CL_BUILD_PROGRAM_FAILURE): error: a.cl:1:2: no",
                DriverError::of_build(-11, "error: no"),
            ),
            ("the worker died in the run phase (signal: 11 (SIGSEGV))", DriverError::Signal(11)),
            ("the worker died in the run phase (exit status: 3)", DriverError::Exit(3)),
            ("no answer for 30s in the run phase", DriverError::Timeout),
            ("`k` ended with status -5 (CL_OUT_OF_RESOURCES)", DriverError::Command { code: -5 }),
            ("launching `k`: clFinish: CL_INVALID_VALUE", DriverError::Call { function: "clFinish".into(), code: -30 }),
            ("the device is gone", DriverError::Other),
        ];
        for (reason, wanted) in table {
            assert_eq!(error(reason), wanted);
        }
    }

    #[test]
    fn wrong_values_that_only_the_reason_tells_get_a_failure_of_their_own() {
        let mut record = Record::new("lut/a/plain/strict".parse().unwrap(), "d", Status::Fail);
        record.reason = "a stray write; also `dst`: 3 of 9 values differ; first at x=0 y=0 c=0: expected 1, got 2; \
            worst at x=1 y=0 c=0: expected 1 (0 to 2), got 8"
            .into();
        record.failures = vec![Failure { differing: 3, ..Failure::of_kind(FailureKind::StrayWrite) }];
        add_facts(&mut record);
        let [stray, values] = &record.failures[..] else { panic!("{:?}", record.failures) };
        assert_eq!((stray.kind, values.differing, record.differing()), (FailureKind::StrayWrite, 3, 3));
        assert_eq!(values.worst.as_ref().unwrap().error(), 7.0);
    }

    #[test]
    fn a_skip_that_quotes_wrong_values_has_no_failure() {
        let mut record = Record::new("lut/a/plain/strict".parse().unwrap(), "d", Status::Skip);
        record.reason = "it does not repeat: `dst`: 3 of 9 values differ".into();
        add_facts(&mut record);
        assert_eq!(record.failures, []);
    }

    #[test]
    fn all_image_formats_end_up_in_one_list() {
        let split = json!({"image_formats": ["a"], "images": {"more_formats": ["b"]}});
        let mut stored = json!({"devices": [split, {"image_formats": ["a"]}]});
        info(&mut stored);
        assert_eq!(stored["devices"][0]["image_formats"], json!(["a", "b"]));
        assert_eq!(stored["devices"][1]["images"]["has_unlisted_formats"], true);
    }

    #[test]
    fn only_a_launch_bound_timing_without_rounds_gets_a_wider_margin() {
        for (launch_bound, rounds_us, scatter) in [(true, vec![], 0.07), (true, vec![1.0], 0.0), (false, vec![], 0.0)] {
            let mut timing = BenchRecord { launch_bound, rounds_us, ..BenchRecord::default() };
            widen_scatter(&mut timing);
            assert_eq!(timing.scatter, scatter);
        }
    }
}
