use super::{Exit, conclude, without_device};
use crate::bench;
use crate::ops::Registry;
use crate::session::{RunOptions, Session, Setup};
use anyhow::Result;

pub fn main(options: RunOptions, registry: &Registry) -> Result<Exit> {
    let setup = Setup::new(options, registry)?;
    let lacks_device = setup.fleet.selected.is_empty() && !setup.options.devices.is_reference_only();
    if lacks_device && setup.fleet.problems.is_empty() {
        return Ok(without_device(&setup.fleet));
    }
    let workloads = setup.options.bench.then(|| bench::workloads(&setup, None)).transpose()?;
    setup.fleet.warnings.iter().for_each(crate::terminal::warn);
    let session = Session::start(&setup)?;
    session.stop_on_interrupt()?;
    // With no device the run is written all the same, so that its report says which driver is broken.
    if !lacks_device {
        session.run_all()?;
        workloads.iter().try_for_each(|workloads| bench::run(&session, workloads))?;
    }
    conclude(&session.finish(|_| true)?, &session.folder)
}
