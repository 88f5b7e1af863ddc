//! Tries one built-in function on every f32 of a range, and says what that shows.

use crate::assess::Exit;
use crate::driver::{Device, HostTrouble};
use crate::execute::{Runner, in_parallel};
use crate::faults::Fault;
use crate::features::builtins::{Sweep, Tally};
use crate::plan::{Builder, DeviceInfo, Facts, Job, Math, Plan, Skip};
use crate::record::ErrorCurve;
use crate::terminal::progress_bar;
use anyhow::{Result, anyhow, ensure};
use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

pub struct Sweeper {
    pub sweep: Sweep,
    pub math: Math,
    pub places: Range<u64>,
    pub fault: Option<Fault>,
    pub timeout: Duration,
    pub jobs: usize,
}

/// How a sweep ended on one device.
pub enum Ending {
    Done(Counted),
    /// The device lacks what the function needs.
    Skipped(Skip),
    /// The driver refused a call, crashed or hung.
    Stopped(anyhow::Error),
}

#[derive(Default)]
pub struct Counted {
    pub calls: u64,
    /// The calls that have a bound.
    pub judged: u64,
    pub wrong: u64,
    pub formalities: u64,
    pub curve: Box<ErrorCurve>,
}

/// Where the inputs from `from` to `to` stand among all f32. Without either, NaNs are tried too.
pub fn places(from: Option<f32>, to: Option<f32>) -> Result<Range<u64>> {
    if from.is_none() && to.is_none() {
        return Ok(Sweep::ALL);
    }
    let from = from.unwrap_or(f32::NEG_INFINITY);
    let to = to.unwrap_or(f32::INFINITY);
    ensure!(from <= to, "--from {from} and --to {to} leave no input to try");
    // The two zeros are equal, so a range that ends at one holds both.
    let lowest = if from == 0.0 { -0.0 } else { from };
    let highest = if to == 0.0 { 0.0 } else { to };
    Ok(Sweep::place_of(lowest)..Sweep::place_of(highest) + 1)
}

/// Nothing judged is no pass. As in a run, it is a failure if every device skips, and bad usage if the range is at fault.
pub fn exit(endings: &[Ending]) -> Exit {
    let tallies = Vec::from_iter(endings.iter().filter_map(|ending| match ending {
        Ending::Done(tally) => Some(tally),
        _ => None,
    }));
    let was_stopped = endings.iter().any(|ending| matches!(ending, Ending::Stopped(_)));
    if was_stopped || tallies.is_empty() || tallies.iter().any(|tally| tally.wrong > 0) {
        Exit::Failed
    } else if tallies.iter().all(|tally| tally.judged == 0) {
        Exit::Error
    } else {
        Exit::Fine
    }
}

impl Sweeper {
    /// An error is the host's own trouble.
    pub fn run(&self, device: &Device) -> Result<Ending> {
        let pieces = Sweep::pieces(self.places.clone());
        if let Err(skip) = self.plan(&pieces[0], &device.info) {
            return Ok(Ending::Skipped(skip));
        }
        match self.tally(pieces, device) {
            Ok(tally @ Tally { calls, judged, wrong, formalities, .. }) => {
                let curve = Box::new(tally.into_accuracy().curve.unwrap_or_default());
                Ok(Ending::Done(Counted { calls, judged, wrong, formalities, curve }))
            }
            Err(error) if error.is::<HostTrouble>() => Err(error),
            Err(error) => Ok(Ending::Stopped(error)),
        }
    }

    /// While some threads wait for the device, the others judge.
    fn tally(&self, pieces: Vec<Range<u64>>, device: &Device) -> Result<Tally> {
        let runner = Runner::new(device, self.timeout);
        let bar = progress_bar(&device.info.key, pieces.len());
        let tallies = Mutex::new(Vec::new());
        in_parallel(pieces, self.jobs, |piece| {
            let plan = self.plan(&piece, &device.info).map_err(|skip| anyhow!(skip.reason))?;
            let job = Job { contents: self.sweep.contents(&piece, &plan), plan: plan.clone(), timing: None };
            let outcome = runner.with_slot(|slot| slot.run_job(job))?;
            let tally = self.sweep.judge(&piece, &device.info, &plan, &outcome.contents);
            tallies.lock().unwrap().push(tally);
            bar.inc(1);
            Ok(())
        })?;
        Ok(tallies.into_inner().unwrap().into_iter().fold(self.sweep.empty_tally(), Tally::merge))
    }

    fn plan(&self, piece: &Range<u64>, device: &DeviceInfo) -> Result<Plan, Skip> {
        let mut builder = Builder {
            device,
            math: self.math,
            inputs: &Default::default(),
            outputs: &Default::default(),
            facts: &Facts::default(),
            plan: Plan::default(),
        };
        self.sweep.plan(piece, &mut builder)?;
        let mut plan = builder.finish()?;
        if let Some(fault) = &self.fault {
            fault.inject(&mut plan, true);
        }
        Ok(plan)
    }
}

#[test]
fn only_the_drivers_own_trouble_fails_a_device() {
    use crate::execute::scripted::{Act, Scripted};
    let ending = |act, fp64| {
        let sweep = Sweep::new("convert_double", 1, Math::Default).unwrap();
        let sweeper =
            Sweeper { sweep, math: Math::Default, places: 0..9, fault: None, timeout: Duration::MAX, jobs: 1 };
        let mut device = Scripted::new(&[act]).device("d");
        device.info.fp64 = fp64;
        sweeper.run(&device)
    };
    assert!(matches!(ending(Act::Crashes, true), Ok(Ending::Stopped(_))));
    assert!(ending(Act::FindsTheDiskFull, true).is_err_and(|error| error.is::<HostTrouble>()));
    let skipped = ending(Act::Right, false).unwrap();
    assert!(matches!(skipped, Ending::Skipped(_)));

    let endings = [skipped, Ending::Done(Counted { judged: 1, ..Counted::default() })];
    assert_eq!([exit(&endings), exit(&endings[..1])], [Exit::Fine, Exit::Failed]);
}
