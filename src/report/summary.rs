//! The summary in the terminal.

use super::plots::figure;
use crate::assess::{Assessment, Comparison, DriverPair, Standing, Verdict};
use crate::store::Run;
use crate::terminal::{complain, say, warn};
use console::style;

const MOST_LINES: usize = 8;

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
    for standing in
        assessment.standings.iter().filter(|standing| standing.counts.total() > 0 || standing.device.planned > 0)
    {
        print_standing(&assessment.run, standing);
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

fn print_standing(
    run: &Run,
    Standing { device, counts, verdict, scope, reasons, waivers, unneeded_waivers, skips, untracked, .. }: &Standing,
) {
    let info = &device.info;
    let identity =
        if info.is_reference() { String::new() } else { plain(&format!(" ({}, {})", info.name, info.driver())) };
    say!("{}{identity}: {counts}", style(&info.key).bold());
    let failures = run.records_of(&info.key).filter(|record| record.meaning.fails_the_run());
    list(failures.map(|record| format!("{} {}: {}", record.status.name().to_uppercase(), record.id, record.reason)));
    list(waivers.iter().map(|used| {
        format!("waived {}: {} [{}]", used.excused, used.reason, Vec::from_iter(used.kinds.clone()).join(", "))
    }));
    list(unneeded_waivers.iter().map(|id| format!("the waiver for `{id}` is no longer needed")));
    list(skips.iter().map(|group| format!("skipped {}: {}", group.count, group.reason)));
    if *untracked > 0 {
        say!(
            "    the check for uninitialised values was off in {}, which use images or other ways to move memory",
            crate::names::counted(*untracked, "check")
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

pub fn print_changes(assessment: &Assessment) {
    assessment.comparison.iter().for_each(print_comparison);
}

fn print_comparison(comparison: &Comparison) {
    say!("{} of {}", style("Against the baseline").bold(), comparison.baseline_date);
    comparison
        .drivers
        .iter()
        .filter(|pair| pair.old != pair.new)
        .for_each(|DriverPair { device, old, new }| say!("  {device}: {} became {}", plain(old), plain(new)));
    for group in comparison.changes.chunk_by(|a, b| a.kind == b.kind) {
        let title = style(format!("{}: {}", group[0].kind, group.len()));
        say!("  {}", if group[0].is_regression { title.red().bold() } else { title });
        list(group.iter().map(|change| format!("{} {}: {}", change.device, change.id, change.detail)));
    }
    if comparison.changes.is_empty() {
        say!("  nothing changed");
    }
    comparison.notes.iter().for_each(|note| say!("  note: {note}"));
}

fn print_timings(run: &Run) {
    for timings in run.timings.chunk_by(|a, b| a.device == b.device) {
        let rate = run.info.device(&timings[0].device).and_then(|device| device.copy_gb_per_s).unwrap_or(0.0);
        say!("{} copies {} GB/s", style(&timings[0].device).bold(), figure(rate));
        say!(
            "  {:<24} {:>10} {:<12} {:>10} {:>10} {:>7}",
            "workload",
            "size",
            "variant",
            "median us",
            "Mpixel/s",
            "of roof"
        );
        for timing in timings {
            let (size, median, rate) =
                (super::speed::size_label(timing.size), figure(timing.median_us), figure(timing.mpixels_per_s));
            let share = 100.0 * timing.share_of_bandwidth;
            let cached = if timing.may_be_cached { " (may fit in cache)" } else { "" };
            let launch_bound = if timing.launch_bound { " (launch-bound)" } else { "" };
            say!(
                "  {:<24} {size:>10} {:<12} {median:>10} {rate:>10} {share:>6.0}%{cached}{launch_bound}",
                timing.workload,
                timing.variant
            );
        }
    }
}
