//! A device's copy bandwidth, in bytes read and written a second: what sets the floor of every workload.

use super::statistics::{events_are_sane, median};
use crate::execute::WorkerSlot;
use crate::plan::{Arg, Builder, Bytes, DeviceKind, Facts, Job, Math, Plan, TimingRequest, args};
use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;
use std::time::Instant;

/// Far beyond any cache.
const BYTES: usize = 256 << 20;

pub fn of_device(slot: &mut WorkerSlot) -> Result<f64> {
    let device = &slot.device.info;
    let bytes = BYTES.min(1 << (device.max_allocation / 2).max(1 << 16).ilog2());
    let (no_inputs, no_outputs, facts) = (Default::default(), Default::default(), Facts::default());
    let mut builder = Builder {
        device,
        math: Math::Default,
        inputs: &no_inputs,
        outputs: &no_outputs,
        facts: &facts,
        plan: Plan::default(),
    };
    let (program, [from, to]) =
        (builder.program("copy.cl", ""), ["from", "to"].map(|name| builder.scratch(name, bytes)));
    // A GPU wants neighbouring items on neighbouring words, and a CPU wants long runs.
    let (run, group) =
        if device.kind == DeviceKind::Cpu { (256, 8) } else { (1, 1 << device.max_work_group.clamp(1, 256).ilog2()) };
    builder.launch(
        program,
        "copy_words",
        &[bytes / 16 / run],
        &[group],
        args![Arg::Memory(from), Arg::Memory(to), run],
    );
    let plan = builder.finish().map_err(|skip| anyhow!(skip.reason))?;

    let guard = plan.memory[to].guard;
    let contents = plan
        .memory
        .iter()
        .zip([0x5a, 0])
        .map(|(memory, byte)| Bytes::from(vec![byte; memory.guarded_bytes()]))
        .collect();
    let outcome = slot.run_job(Job {
        plan,
        contents,
        timing: Some(TimingRequest { samples: 7, sample_seconds: 0.01, seconds: 1.0, changes_core: false }),
    })?;
    if outcome.contents[to][guard..][..bytes].iter().any(|byte| *byte != 0x5a) {
        bail!("a plain copy gives wrong bytes");
    }
    let by_events = events_are_sane(&outcome.timings);
    let seconds: Vec<f64> =
        outcome.timings.iter().map(|timing| if by_events { timing.by_events } else { timing.by_wall }).collect();
    Ok(2.0 * bytes as f64 / median(&seconds))
}

pub fn of_host() -> f64 {
    let (from, mut to) = (vec![1u8; BYTES], vec![2u8; BYTES]);
    let copy = |_| {
        let started = Instant::now();
        to.par_chunks_mut(1 << 20).zip(from.par_chunks(1 << 20)).for_each(|(to, from)| to.copy_from_slice(from));
        std::hint::black_box(&to);
        started.elapsed().as_secs_f64()
    };
    2.0 * BYTES as f64 / median(&Vec::from_iter((0..7).map(copy)))
}
