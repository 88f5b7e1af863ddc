//! Which of the recorded launches become cases: those within the limits, but spares with varied data for flat ones.

use super::draft::{has_finished, read, was_accepted};
use super::recording::{Launch, Recording};
use super::shared;
use super::spool::Spool;

struct Chosen<'a> {
    launch: &'a Launch,
    is_flat: bool,
}

/// In the order of the application. Spares that were recorded only because an earlier launch was still under way
/// are never chosen, so the same run gives the same cases.
pub fn launches<'a>(recording: &'a Recording, spool: &Spool) -> Vec<&'a Launch> {
    let (spares, first): (Vec<&Launch>, Vec<_>) = recording.launches.iter().partition(|launch| launch.is_spare);
    let has_spare = |launch: &Launch| spares.iter().any(|spare| spare.kernel == launch.kernel);
    let accepted = first.into_iter().filter(|launch| spool.open(launch).is_ok_and(|file| was_accepted(&file)));
    let mut chosen =
        Vec::from_iter(accepted.map(|launch| Chosen { launch, is_flat: has_spare(launch) && is_flat(launch, spool) }));
    for spare in &spares {
        let alike =
            chosen.iter().rposition(|it| it.is_flat && (it.launch.kernel, it.launch.key) == (spare.kernel, spare.key));
        replace(&mut chosen, alike, spare, spool);
    }
    for spare in &spares {
        let is_its_kernel = |chosen: &Chosen| chosen.launch.kernel == spare.kernel;
        let are_all_flat = chosen.iter().all(|it| it.is_flat || !is_its_kernel(it));
        let last = chosen.iter().rposition(is_its_kernel).filter(|_| are_all_flat);
        replace(&mut chosen, last, spare, spool);
    }
    recording.launches.iter().filter(|launch| chosen.iter().any(|it| it.launch.file == launch.file)).collect()
}

fn replace<'a>(chosen: &mut [Chosen<'a>], index: Option<usize>, spare: &'a Launch, spool: &Spool) {
    if let Some(index) = index.filter(|_| !is_flat(spare, spool)) {
        chosen[index] = Chosen { launch: spare, is_flat: false };
    }
}

/// One that cannot be read is no better than a flat one.
fn is_flat(launch: &Launch, spool: &Spool) -> bool {
    let Some(file) = spool.open(launch).ok().filter(has_finished) else { return true };
    let contents = launch.memory.iter().map(|memory| {
        [memory.before, memory.after]
            .map(|start| read(&file, start, memory.bytes).unwrap_or_else(|_| vec![0; memory.bytes]))
    });
    let contents = Vec::from_iter(contents);
    shared::is_flat(&Vec::from_iter(contents.iter().map(|sides| sides.each_ref().map(Vec::as_slice))))
}
