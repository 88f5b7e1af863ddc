use crate::assess::{Exit, Question};
use crate::registry::Registry;
use crate::session::{RunOptions, Session, Setup, Start, conclude, without_device};
use anyhow::Result;

pub fn main(options: RunOptions, registry: &Registry) -> Result<Exit> {
    let setup = Setup::new(options, registry)?;
    if setup.lacks_device() && setup.device_set.problems.is_empty() {
        return Ok(without_device(&setup.device_set));
    }
    setup.device_set.warnings.iter().for_each(crate::terminal::warn);
    let session = Session::start(&setup, Start::Replacing)?;
    session.stop_on_interrupt()?;
    // With no device the run is written all the same, so that its report says which driver is broken.
    if !setup.lacks_device() {
        session.probe_and_run()?;
        if setup.options.bench {
            session.time(&setup.workloads(None))?;
        }
    }
    let assessment = session.finish(Question::Run, |_| true)?;
    let exit = conclude(&assessment, &session.folder)?;
    if assessment.run.info.finished.is_none() {
        crate::terminal::complain("unfinished:", "the same command with --resume goes on from here");
    }
    Ok(exit)
}
