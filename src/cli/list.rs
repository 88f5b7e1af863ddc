use super::Exit;
use crate::case::Suite;
use crate::registry::Registry;
use crate::session::CaseOptions;
use crate::terminal::{say, warn};
use anyhow::{Result, ensure};

pub fn main(options: CaseOptions, registry: &Registry) -> Result<Exit> {
    let suite = Suite::load(&options.paths, registry)?;
    suite.warnings.iter().for_each(warn);
    let selection = options.selection();
    let mut listed = 0;
    for point in suite.cases_in(options.tier).flat_map(|case| case.points()) {
        for id in point.checks().map(|check| check.id()).filter(|id| selection.has_check(id)) {
            say!("{id}");
            listed += 1;
        }
    }
    ensure!(listed > 0, "the cases are valid, but the selection matches no check in the {} tier", options.tier);
    Ok(Exit::Fine)
}
