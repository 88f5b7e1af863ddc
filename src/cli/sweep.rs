use super::{Exit, without_device};
use crate::faults::Fault;
use crate::features::builtins::Sweep;
use crate::plan::Math;
use crate::registry::Registry;
use crate::session::DeviceOptions;
use crate::sweep::{self, Counted, Ending, Sweeper};
use crate::terminal::{complain, say, warn};
use anyhow::{Result, anyhow};
use std::time::Instant;

#[derive(clap::Args)]
pub struct Options {
    /// A built-in function of one f32, such as exp or native_sin
    function: String,
    /// The vector width to call it with
    #[arg(long, default_value_t = 1)]
    lanes: usize,
    /// strict, default or relaxed
    #[arg(long, default_value = "default")]
    math: Math,
    /// The lowest input, to try only a part of the range
    #[arg(long, allow_hyphen_values = true, value_name = "NUMBER")]
    from: Option<f32>,
    /// The highest input
    #[arg(long, allow_hyphen_values = true, value_name = "NUMBER")]
    to: Option<f32>,
    /// Inject a fault of the catalogue, to see it found
    #[arg(long, value_name = "FAULT")]
    inject: Option<String>,
    #[command(flatten)]
    devices: DeviceOptions,
}

pub fn main(options: Options, _: &Registry) -> Result<Exit> {
    let sweeper = Sweeper {
        sweep: Sweep::new(&options.function, options.lanes, options.math).map_err(|why| anyhow!(why))?,
        math: options.math,
        places: sweep::places(options.from, options.to)?,
        fault: options.inject.as_deref().map(Fault::named).transpose()?,
        timeout: options.devices.timeout,
        jobs: options.devices.jobs(),
    };
    let device_set = options.devices.device_set()?;
    if device_set.selected.is_empty() {
        return Ok(without_device(&device_set));
    }
    device_set.warnings.iter().for_each(warn);
    device_set.problems.iter().for_each(|problem| complain("FAILED:", problem));

    let mut endings = Vec::new();
    for device in device_set.selected_devices() {
        let title = format!("{} on {}", options.function, device.info.key);
        let started = Instant::now();
        let ending = sweeper.run(device)?;
        match &ending {
            Ending::Done(counted) => print(&title, counted, started),
            Ending::Skipped(skip) => say!("{title}: skipped, so nothing was judged: {}", skip.reason),
            Ending::Stopped(error) => complain("FAILED:", format!("{title}: {error:#}")),
        }
        endings.push(ending);
    }
    Ok(if device_set.problems.is_empty() { sweep::exit(&endings) } else { Exit::Failed })
}

fn print(title: &str, counted: &Counted, started: Instant) {
    let Counted { calls, judged, wrong, formalities, ref curve } = *counted;
    let verdict = match (judged, wrong) {
        (0, _) => "none judged, as the function has no bound for any of them".into(),
        (_, 0) if judged < calls => format!("{judged} of them have a bound, and those are all within the bound"),
        (_, 0) => "all within the bound".into(),
        _ => format!("FAILED: {wrong} beyond the bound"),
    };
    say!("{title}: {calls} inputs in {:.1} s, {verdict}", started.elapsed().as_secs_f64());
    if formalities > 0 {
        say!("  apart from that, {formalities} are wrong only in a formality, such as the sign of a zero");
    }
    match &curve.worst {
        Some(worst) => say!("  worst: {worst}"),
        None if judged > 0 => {
            say!("  every result that is judged is correctly rounded, or flushed where that is allowed")
        }
        None => {}
    }
    if curve.has_own_bound {
        say!("  OpenCL sets no bound here, so this one is the suite's own");
    }
}
