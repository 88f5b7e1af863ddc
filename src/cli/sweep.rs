//! `clconform sweep`: one built-in function on every f32.

use super::{Exit, without_device};
use crate::driver::Device;
use crate::execute::{Runner, in_parallel};
use crate::faults::Fault;
use crate::features::builtins::{Sweep, Tally};
use crate::plan::{Builder, DeviceInfo, Facts, Job, Math, Plan};
use crate::registry::Registry;
use crate::session::DeviceOptions;
use crate::terminal::{complain, progress_bar, say, warn};
use anyhow::{Result, anyhow, ensure};
use std::ops::Range;
use std::sync::Mutex;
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

struct Sweeper<'a> {
    options: &'a Options,
    sweep: Sweep,
    places: Range<u64>,
    fault: Option<Fault>,
}

pub fn main(options: Options, _: &Registry) -> Result<Exit> {
    let sweeper = Sweeper {
        options: &options,
        sweep: Sweep::new(&options.function, options.lanes, options.math).map_err(|why| anyhow!(why))?,
        places: places(&options)?,
        fault: options.inject.as_deref().map(Fault::named).transpose()?,
    };
    let device_set = options.devices.device_set()?;
    if device_set.selected.is_empty() {
        return Ok(without_device(&device_set));
    }
    device_set.warnings.iter().for_each(warn);
    device_set.problems.iter().for_each(|problem| complain("FAILED:", problem));

    let mut has_failed = !device_set.problems.is_empty();
    for device in device_set.selected.iter().map(|&index| &device_set.found[index]) {
        let title = format!("{} on {}", options.function, device.info.key);
        let started = Instant::now();
        match sweeper.run(device) {
            Ok(tally) => {
                has_failed |= tally.wrong > 0;
                print(&title, tally, started);
            }
            Err(error) => {
                has_failed = true;
                complain("FAILED:", format!("{title}: {error:#}"));
            }
        }
    }
    Ok(if has_failed { Exit::Failed } else { Exit::Fine })
}

fn places(options: &Options) -> Result<Range<u64>> {
    if options.from.is_none() && options.to.is_none() {
        return Ok(Sweep::ALL);
    }
    let from = options.from.unwrap_or(f32::NEG_INFINITY);
    let to = options.to.unwrap_or(f32::INFINITY);
    ensure!(from <= to, "--from {from} and --to {to} leave no input to try");
    // The two zeros are equal, so a range that ends at one holds both.
    let lowest = if from == 0.0 { -0.0 } else { from };
    let highest = if to == 0.0 { 0.0 } else { to };
    Ok(Sweep::place_of(lowest)..Sweep::place_of(highest) + 1)
}

impl Sweeper<'_> {
    /// While some threads wait for the device, the others judge.
    fn run(&self, device: &Device) -> Result<Tally> {
        let runner = Runner::new(device, self.options.devices.timeout);
        let pieces = Sweep::pieces(self.places.clone());
        let bar = progress_bar(&device.info.key, pieces.len());
        let tallies = Mutex::new(Vec::new());
        in_parallel(pieces, self.options.devices.jobs(), |piece| {
            let plan = self.plan(&piece, &device.info)?;
            let job = Job { contents: self.sweep.contents(&piece, &plan), plan: plan.clone(), timing: None };
            let outcome = runner.with_slot(|slot| slot.run_job(job))?;
            let tally = self.sweep.judge(&piece, &device.info, &plan, &outcome.contents);
            tallies.lock().unwrap().push(tally);
            bar.inc(1);
            Ok(())
        })?;
        Ok(tallies.into_inner().unwrap().into_iter().fold(self.sweep.empty_tally(), Tally::merge))
    }

    fn plan(&self, piece: &Range<u64>, device: &DeviceInfo) -> Result<Plan> {
        let mut builder = Builder {
            device,
            math: self.options.math,
            inputs: &Default::default(),
            outputs: &Default::default(),
            facts: &Facts::default(),
            plan: Plan::default(),
        };
        let planned = self.sweep.plan(piece, &mut builder).and_then(|()| builder.finish());
        let mut plan = planned.map_err(|skip| anyhow!(skip.reason))?;
        if let Some(fault) = &self.fault {
            fault.inject(&mut plan, true);
        }
        Ok(plan)
    }
}

fn print(title: &str, tally: Tally, started: Instant) {
    let seconds = started.elapsed().as_secs_f64();
    let verdict = match tally.wrong {
        0 => "all within the bound".to_string(),
        wrong => format!("FAILED: {wrong} beyond the bound"),
    };
    say!("{title}: {} inputs in {seconds:.1} s, {verdict}", tally.calls);
    let curve = tally.into_accuracy().curve.unwrap_or_default();
    match curve.worst {
        Some(worst) => say!("  worst: {worst}"),
        None => say!("  every result that is defined is correctly rounded, or flushed where that is allowed"),
    }
    if curve.has_own_bound {
        say!("  OpenCL sets no bound here, so this one is the suite's own");
    }
}
