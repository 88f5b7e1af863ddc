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
    let ids = selection.check_ids(&suite);
    ensure!(!ids.is_empty(), "the cases are valid, but the selection matches no check in the {} tier", options.tier);
    selection.ensure_each_filter(|alone| alone.has_any_of(&ids))?;
    ids.iter().for_each(|id| say!("{id}"));
    Ok(Exit::Fine)
}
