//! The summary in the terminal. It ends with each device's verdict.

use super::speed;
use crate::assess::{Assessment, Cause, Comparison, DeviceVerdict, DriverPair, Verdict, explanations};
use crate::names::{counted, figure};
use crate::record::{BenchRecord, DriverState};
use crate::store::{Entry, Meaning, Run};
use crate::terminal::{complain, plain, say, warn};
use console::style;

const MOST_LINES: usize = 8;
const MOST_BLOCKS: usize = 5;

pub fn print(assessment: &Assessment) {
    timings(&assessment.run).iter().for_each(|line| say!("{line}"));
    print_verdicts(assessment);
}

pub fn print_verdicts(assessment: &Assessment) {
    details(assessment).iter().for_each(|line| say!("{line}"));
    assessment.run.info.warnings.iter().for_each(warn);
    verdicts(assessment).iter().for_each(|line| say!("{line}"));
    assessment.problems.iter().for_each(|problem| complain("FAILED:", problem));
}

fn details(assessment: &Assessment) -> Vec<String> {
    let mut lines = Vec::new();
    for verdict in assessment.verdicts.iter().filter(|verdict| verdict.counts.total() > 0 || verdict.device.planned > 0)
    {
        lines.extend(of_device(assessment, verdict));
    }
    lines.extend(assessment.comparison.iter().flat_map(changes));
    for driver in assessment.run.info.drivers.iter().filter(|driver| driver.state == DriverState::NoDevice) {
        lines.push(format!("note: the driver {} offers no device", driver.name()));
    }
    lines
}

fn verdicts(assessment: &Assessment) -> Vec<String> {
    let mut lines = Vec::new();
    for DeviceVerdict { device, verdict, sentence, scope, fails_the_run, .. } in &assessment.verdicts {
        if device.info.is_reference() || device.planned == 0 && !fails_the_run {
            continue;
        }
        let shown = style(plain(sentence)).bold();
        let shown = match verdict {
            _ if *fails_the_run => shown.red(),
            Verdict::Unknown | Verdict::NothingNew | Verdict::NotQualified => shown.yellow(),
            _ => shown.green(),
        };
        lines.extend([String::new(), shown.to_string(), format!("  This is for {}.", plain(scope))]);
    }
    lines
}

/// The first few, indented.
fn list(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = Vec::from_iter(lines.map(|line| format!("    {}", plain(&line))));
    if lines.len() > MOST_LINES {
        let more = lines.split_off(MOST_LINES).len();
        lines.push(format!("    and {more} more"));
    }
    lines
}

fn of_device(Assessment { run, causes, .. }: &Assessment, verdict: &DeviceVerdict) -> Vec<String> {
    let DeviceVerdict { device, counts, waivers, unneeded_waivers, skips, untracked, .. } = verdict;
    let info = &device.info;
    let identity = if info.is_reference() { String::new() } else { format!(" ({}, {})", info.name, info.driver()) };
    let mut lines = vec![format!("{}{}: {counts}", style(&info.key).bold(), plain(&identity))];

    let own = causes.iter().filter(|cause| cause.device == info.key);
    let (failing, known): (Vec<&Cause>, Vec<&Cause>) = own.partition(|cause| cause.fails_the_run);
    lines.extend(failures(&failing, run));
    lines.extend(list(known.iter().map(|cause| format!("known, {}", headline(cause, "check")))));
    lines.extend(list(waivers.iter().map(|used| {
        format!("waived {}: {} [{}]", used.excused, used.reason, Vec::from_iter(used.kinds.clone()).join(", "))
    })));
    let tier = run.info.tier;
    lines.extend(list(
        unneeded_waivers.iter().map(|id| format!("the waiver for `{id}` is no longer needed in the {tier} tier")),
    ));
    lines.extend(list(skips.iter().map(|group| format!("skipped {}: {}", group.count, group.reason))));
    if *untracked > 0 {
        let checks = counted(*untracked, "check");
        lines.push(format!(
            "    the check for uninitialised values was off in {checks}, which use images or other ways to move memory"
        ));
    }
    lines
}

fn headline(cause: &Cause, noun: &str) -> String {
    let name = cause.bug.map(|bug| format!(" [{}]", bug.name)).unwrap_or_default();
    format!("{}, {}: {}{name}", cause.impact.words(), counted(cause.members.len(), noun), cause.sentence())
}

/// A few failures are all listed, and many have an example for each group.
fn failures(causes: &[&Cause], run: &Run) -> Vec<String> {
    let count = |causes: &[&Cause]| causes.iter().map(|cause| cause.members.len()).sum::<usize>();
    let are_few = count(causes) <= MOST_LINES;
    let (shown, rest) = causes.split_at(causes.len().min(MOST_LINES));
    let mut lines = Vec::new();
    for cause in shown {
        lines.push(format!("    {}", style(plain(&headline(cause, "failure"))).bold()));
        let mut notes = Vec::from_iter(cause.shared.clone());
        notes.extend(building_blocks(cause));
        let listed = if are_few { cause.members.clone() } else { vec![cause.example] };
        notes.extend(listed.into_iter().flat_map(|index| failure(&run.records[index])));
        lines.extend(notes.iter().map(|note| format!("      {}", plain(note))));
    }
    if !rest.is_empty() {
        lines.push(format!("    and {} in {}", counted(count(rest), "failure"), counted(rest.len(), "further group")));
    }
    lines
}

fn building_blocks(Cause { parts, .. }: &Cause) -> Option<String> {
    let blocks = Vec::from_iter(parts.iter().filter(|part| part.is_building_block).map(|part| &*part.name));
    let more = if blocks.len() > MOST_BLOCKS { " and more" } else { "" };
    let named = blocks[..blocks.len().min(MOST_BLOCKS)].join(", ");
    (!blocks.is_empty() && parts.len() > 2).then(|| format!("Building blocks: {named}{more}."))
}

fn failure(entry: &Entry) -> Vec<String> {
    let growth = if entry.meaning == Meaning::WorseFailure { " (worse than in the baseline)" } else { "" };
    let mut lines = vec![format!("{} {}{growth}: {}", entry.status.name().to_uppercase(), entry.id, entry.reason)];
    let gravest_calls = entry.failures.iter().find_map(|failure| failure.calls.first());
    let untold_calls = gravest_calls.filter(|calls| !entry.reason.contains(&calls.example));
    lines.extend(untold_calls.map(|calls| format!("For example, {}", calls.example)));
    // The headline has named its bug.
    lines.extend(explanations(entry).into_iter().skip(entry.bugs().count()));
    lines
}

fn changes(comparison: &Comparison) -> Vec<String> {
    let mut lines = vec![format!("{} of {}", style("Against the baseline").bold(), comparison.baseline_date)];
    for DriverPair { device, old, new } in comparison.drivers.iter().filter(|pair| pair.old != pair.new) {
        lines.push(format!("  {device}: {} became {}", plain(old), plain(new)));
    }
    for group in comparison.changes.chunk_by(|a, b| a.kind == b.kind) {
        let title = style(format!("{}: {}", group[0].kind, group.len()));
        lines.push(format!("  {}", if group[0].is_regression { title.red().bold() } else { title }));
        // Failures are listed under their device.
        if !group[0].kind.is_a_failure() {
            lines
                .extend(list(group.iter().map(|change| format!("{} {}: {}", change.device, change.id, change.detail))));
        }
    }
    if comparison.changes.is_empty() {
        lines.push("  nothing changed".into());
    }
    lines.extend(comparison.notes.iter().map(|note| format!("  note: {note}")));
    lines
}

fn timings(run: &Run) -> Vec<String> {
    let mut lines = Vec::new();
    for device in &run.info.devices {
        let timings = Vec::from_iter(run.timings.iter().filter(|timing| timing.device == device.info.key));
        if timings.is_empty() {
            continue;
        }
        lines.push(format!(
            "{} copies {} GB/s. \"vs copy\" is a workload's time over that of copying its bytes.",
            style(&device.info.key).bold(),
            figure(device.copy_gb_per_s.unwrap_or(0.0))
        ));
        lines.push(timing_line(["workload", "size", "variant", "math", "median us", "Mpixel/s", "vs copy"]));
        lines.extend(timings.into_iter().map(timing));
    }
    lines
}

fn timing(timing: &BenchRecord) -> String {
    let rate = if speed::moves_pixels(timing) { figure(timing.mpixels_per_s) } else { "-".into() };
    let against_copy = if speed::has_floor(timing) { figure(timing.median_us / timing.floor_us) } else { "-".into() };
    let BenchRecord { workload, variant, math, .. } = timing;
    let size = speed::size_label(timing.size);
    let line = timing_line([workload, &size, variant, math, &figure(timing.median_us), &rate, &against_copy]);
    let cached = if timing.may_be_cached && speed::has_floor(timing) { " (may fit in cache)" } else { "" };
    format!("{line}{cached}{}", if timing.launch_bound { " (launch-bound)" } else { "" })
}

fn timing_line([workload, size, variant, math, median, rate, against_copy]: [&str; 7]) -> String {
    format!("  {workload:<24} {size:>10} {variant:<12} {math:<8} {median:>10} {rate:>10} {against_copy:>8}")
}

#[cfg(test)]
mod tests;
