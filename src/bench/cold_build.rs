//! The time from a program's source to its first result, which every application waits for at its start.

use crate::execute::WorkerSlot;
use crate::plan::{Arg, Builder, Bytes, DeviceInfo, Facts, Job, Math, Plan, Timing, args, defines};
use anyhow::{Result, anyhow, ensure};
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

const SAMPLES: usize = 3;
const MOST_ITEMS: usize = 32;
const TAPS: u32 = 9;

/// Takes one round of samples. Some drivers do much of their compiling at the first launch, so that counts too.
pub fn time(slot: &mut WorkerSlot) -> Result<Vec<Timing>> {
    // A worker's first build also loads the compiler.
    time_once(slot)?;
    (0..SAMPLES).map(|_| time_once(slot)).collect()
}

fn time_once(slot: &mut WorkerSlot) -> Result<Timing> {
    // It differs from run to run too, as the drivers' caches are on disk.
    let salt = RandomState::new().hash_one(()) as u32;
    let items = slot.device.info.max_work_group.clamp(1, MOST_ITEMS);
    let plan = plan(&slot.device.info, items, salt)?;
    let out = plan.memory[0].clone();
    let contents = vec![Bytes::from(vec![0; out.guarded_bytes()])];
    let started = Instant::now();
    let outcome = slot.run_job(Job { plan, contents, timing: None })?;
    let by_wall = started.elapsed().as_secs_f64();
    let expected = expected(items as u32, salt);
    ensure!(
        outcome.contents[0][out.guard..][..out.bytes] == *bytemuck::cast_slice::<u32, u8>(&expected),
        "it gives wrong values"
    );
    Ok(Timing { by_wall, ..Timing::default() })
}

fn plan(device: &DeviceInfo, items: usize, salt: u32) -> Result<Plan> {
    let mut builder = Builder {
        device,
        math: Math::Default,
        inputs: &Default::default(),
        outputs: &Default::default(),
        facts: &Facts::default(),
        plan: Plan::default(),
    };
    let out = builder.scratch("out", items * size_of::<u32>());
    let program = builder.program("cold_build.cl", &defines!(ITEMS = items, TAPS = TAPS, SALT = format!("{salt}u")));
    builder.launch(program, "salted_window", &[items], &[items], args![Arg::Memory(out)]);
    builder.finish().map_err(|skip| anyhow!(skip.reason))
}

fn expected(items: u32, salt: u32) -> Vec<u32> {
    let mut sums = vec![0u32; items as usize];
    for (item, sum) in (0..).zip(&mut sums) {
        for tap in 0..TAPS {
            let at = (item + tap).min(items - 1);
            *sum = sum.wrapping_add((tap + 1).wrapping_mul((at * at) ^ salt));
        }
    }
    sums
}
