//! The summary in the terminal.

use super::causes::Share;
use super::{changes, speed};
use crate::assess::{Assessment, Cause, Change, ChangeKind, DeviceVerdict, DriverPair, Verdict};
use crate::names::{counted, figure};
use crate::record::BenchRecord;
use crate::store::Run;
use crate::terminal::{complain, say, warn};
use console::style;

const MOST_LINES: usize = 8;
const MOST_BLOCKS: usize = 5;

/// Drivers' text must not steer the terminal.
fn plain(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

fn list(lines: impl Iterator<Item = String>) {
    let lines: Vec<String> = lines.collect();
    lines.iter().take(MOST_LINES).for_each(|line| say!("    {}", plain(line)));
    if lines.len() > MOST_LINES {
        say!("    and {} more", lines.len() - MOST_LINES);
    }
}

pub fn print(assessment: &Assessment) {
    print_timings(&assessment.run);
    for device_verdict in assessment
        .verdicts
        .iter()
        .filter(|device_verdict| device_verdict.counts.total() > 0 || device_verdict.device.planned > 0)
    {
        print_standing(assessment, device_verdict);
    }
    print_changes(assessment);
    for driver in
        assessment.run.info.drivers.iter().filter(|driver| driver.state == crate::driver::DriverState::NoDevice)
    {
        say!("note: the driver {} offers no device", driver.origin);
    }
    assessment.run.info.warnings.iter().for_each(warn);
    assessment.problems.iter().for_each(|problem| complain("FAILED:", problem));
}

fn print_standing(assessment: &Assessment, device_verdict: &DeviceVerdict) {
    let DeviceVerdict { device, counts, verdict, scope, reasons, waivers, unneeded_waivers, skips, untracked, .. } =
        device_verdict;
    let run = &assessment.run;
    let info = &device.info;
    let identity =
        if info.is_reference() { String::new() } else { plain(&format!(" ({}, {})", info.name, info.driver())) };
    say!("{}{identity}: {counts}", style(&info.key).bold());
    print_groups(&Share::all_of(&assessment.causes, |cause| cause.device == info.key), &|index| {
        let record = &run.records[index];
        format!("{} {}: {}", record.status.name().to_uppercase(), record.id, record.reason)
    });
    list(waivers.iter().map(|used| {
        format!("waived {}: {} [{}]", used.excused, used.reason, Vec::from_iter(used.kinds.clone()).join(", "))
    }));
    list(
        unneeded_waivers
            .iter()
            .map(|id| format!("the waiver for `{id}` is no longer needed in the {} tier", run.info.tier)),
    );
    list(skips.iter().map(|group| format!("skipped {}: {}", group.count, group.reason)));
    if *untracked > 0 {
        say!(
            "    the check for uninitialised values was off in {}, which use images or other ways to move memory",
            counted(*untracked, "check")
        );
    }
    if !info.is_reference() && device.planned > 0 {
        let shown = style(verdict).bold();
        let shown = match verdict {
            Verdict::No | Verdict::NotQualified => shown.red(),
            Verdict::Unknown => shown.yellow(),
            _ => shown.green(),
        };
        let question = match (&run.info.profile, run.info.is_of_builtin_suite()) {
            (Some(_), _) => "verdict",
            (None, true) => "fit to ship",
            (None, false) => "these cases pass",
        };
        let why = if reasons.is_empty() { String::new() } else { format!(": {}", reasons.join("; ")) };
        say!("  {question}: {shown}{} ({})", plain(&why), plain(scope));
    }
}

/// A few failures are all listed, and many have an example for each group. `describe` is given a record's index.
fn print_groups(shares: &[Share], describe: &dyn Fn(usize) -> String) {
    let count = |shares: &[Share]| shares.iter().map(|share| share.members.len()).sum::<usize>();
    let are_few = count(shares) <= MOST_LINES;
    let (shown, rest) = shares.split_at(shares.len().min(MOST_LINES));
    for share in shown {
        let Cause { sentence, shared, parts, .. } = share.cause;
        say!("    {}: {}", counted(share.members.len(), "failure"), style(plain(sentence)).bold());
        shared.iter().for_each(|text| say!("      {}", plain(text)));
        let blocks = Vec::from_iter(parts.iter().filter(|part| part.is_building_block).map(|part| &*part.name));
        if !blocks.is_empty() && parts.len() > 2 {
            let more = if blocks.len() > MOST_BLOCKS { " and more" } else { "" };
            say!("      Building blocks: {}{more}.", plain(&blocks[..blocks.len().min(MOST_BLOCKS)].join(", ")));
        }
        let listed = if are_few { share.members.clone() } else { vec![share.example()] };
        listed.into_iter().for_each(|index| say!("      {}", plain(&describe(index))));
    }
    if !rest.is_empty() {
        say!("    and {} in {}", counted(count(rest), "failure"), counted(rest.len(), "smaller group"));
    }
}

pub fn print_changes(assessment: &Assessment) {
    let Some(comparison) = &assessment.comparison else { return };
    say!("{} of {}", style("Against the baseline").bold(), comparison.baseline_date);
    for DriverPair { device, old, new } in comparison.drivers.iter().filter(|pair| pair.old != pair.new) {
        say!("  {device}: {} became {}", plain(old), plain(new));
    }
    let describe = |change: &Change| format!("{} {}: {}", change.device, change.id, change.detail);
    for group in comparison.changes.chunk_by(|a, b| a.kind == b.kind) {
        let title = style(format!("{}: {}", group[0].kind, group.len()));
        say!("  {}", if group[0].is_regression { title.red().bold() } else { title });
        if group[0].kind != ChangeKind::NewFailure {
            list(group.iter().map(describe));
            continue;
        }
        let by_record = changes::by_record(assessment);
        for shares in changes::new_failures(assessment, &by_record).chunk_by(|a, b| a.cause.device == b.cause.device) {
            print_groups(shares, &|index| describe(by_record[&index]));
        }
    }
    if comparison.changes.is_empty() {
        say!("  nothing changed");
    }
    comparison.notes.iter().for_each(|note| say!("  note: {note}"));
}

fn print_timings(run: &Run) {
    for device in &run.info.devices {
        let timings = Vec::from_iter(run.timings.iter().filter(|timing| timing.device == device.info.key));
        if timings.is_empty() {
            continue;
        }
        say!("{} copies {} GB/s", style(&device.info.key).bold(), figure(device.copy_gb_per_s.unwrap_or(0.0)));
        say!("{}", timing_line(["workload", "size", "variant", "math", "median us", "Mpixel/s", "x floor"]));
        for timing in timings {
            let rate = if speed::moves_pixels(timing) { figure(timing.mpixels_per_s) } else { "-".into() };
            let times_floor =
                if speed::has_floor(timing) { figure(timing.median_us / timing.floor_us) } else { "-".into() };
            let BenchRecord { workload, variant, math, .. } = timing;
            let size = speed::size_label(timing.size);
            let line = timing_line([workload, &size, variant, math, &figure(timing.median_us), &rate, &times_floor]);
            let cached = if timing.may_be_cached { " (may fit in cache)" } else { "" };
            say!("{line}{cached}{}", if timing.launch_bound { " (launch-bound)" } else { "" });
        }
    }
}

fn timing_line([workload, size, variant, math, median, rate, times_floor]: [&str; 7]) -> String {
    format!("  {workload:<24} {size:>10} {variant:<12} {math:<8} {median:>10} {rate:>10} {times_floor:>8}")
}
