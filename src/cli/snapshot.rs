//! Saves the outputs that cases with `expect: snapshot` are judged against.

use super::{Exit, without_device};
use crate::case::{Point, Suite, Tier};
use crate::execute::Selection;
use crate::registry::Registry;
use crate::session::DeviceOptions;
use crate::session::snapshots::{Saver, Tally};
use crate::terminal::{complain, say, warn};
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Case files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// full for every case, or quick to leave out those of the full tier
    #[arg(long, default_value = "full")]
    tier: Tier,
    /// Only points with a check whose id contains TEXT; may repeat
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    #[command(flatten)]
    devices: DeviceOptions,
}

fn selects(selection: &Selection, point: &Point) -> bool {
    point.judge.is_snapshot() && point.skip.is_none() && point.checks().any(|check| selection.has_check(&check.id()))
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let suite = Suite::load(&options.paths, registry)?;
    suite.warnings.iter().for_each(warn);
    let selection = Selection { tier: options.tier, filters: options.filter, shard: None };
    let points = || suite.cases_in(options.tier).flat_map(|case| case.points().map(move |point| (case, point)));
    let has_work = |selection: &Selection| points().any(|(_, point)| selects(selection, &point));
    ensure!(has_work(&selection), "none of the selected cases has `expect: snapshot`, so there is nothing to save");
    selection.ensure_each_filter(has_work)?;

    let device_set = options.devices.device_set()?;
    let device = match *device_set.selected {
        [index] if device_set.problems.is_empty() => &device_set.found[index],
        [] => return Ok(without_device(&device_set)),
        [_] => {
            device_set.problems.iter().for_each(|problem| complain("FAILED:", problem));
            return Ok(Exit::Failed);
        }
        ref several => {
            let keys = Vec::from_iter(several.iter().map(|&index| device_set.found[index].info.key.as_str()));
            bail!("a snapshot comes from exactly one device: choose one of {} with --device", keys.join(", "));
        }
    };

    say!("Saving snapshots from {} ({})", device.info.key, device.info.driver());
    let mut saver = Saver::new(device, options.devices.timeout);
    for (case, point) in points().filter(|(_, point)| selects(&selection, point)) {
        saver.save(case, &point)?;
    }
    let Tally { new, changed, unchanged, refused } = saver.tally;
    say!("{new} new, {changed} changed, {unchanged} unchanged, {refused} refused");
    Ok(if refused == 0 { Exit::Fine } else { Exit::Failed })
}
