use super::Exit;
use crate::case::Suite;
use crate::ops::Registry;
use crate::session::CaseOptions;
use crate::terminal::say;
use anyhow::{Result, ensure};

pub fn main(options: CaseOptions, registry: &Registry) -> Result<Exit> {
    let (suite, mut listed) = (Suite::load(&options.paths, registry)?, 0);
    for point in suite.cases_in(options.tier).flat_map(|case| case.points()) {
        listed +=
            point.checks().map(|check| check.id()).filter(|id| options.selects(id)).inspect(|id| say!("{id}")).count();
    }
    ensure!(listed > 0, "the cases are valid, but the selection matches no check in the {} tier", options.tier);
    Ok(Exit::Fine)
}
