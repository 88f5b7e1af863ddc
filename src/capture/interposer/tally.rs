//! Counts each kernel's launches, and decides which to record. The limits hold over all processes together.

use super::json::Object;
use super::shared::{self, COUNTERS, Counter};
use super::spool::{self, Mapping};
use super::{hash_of, lock};
use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, OnceLock};

#[derive(Clone, Copy)]
pub struct Tally {
    pub id: u64,
    counters: &'static [AtomicU64],
    /// The keys of the recorded launches. 0 is a free place.
    places: &'static [AtomicU64],
    is_wanted: bool,
}

/// The right to record one launch.
pub struct Claim {
    place: &'static AtomicU64,
    bytes: u64,
}

impl Tally {
    /// The same function in another program, or built with other options, is another kernel.
    pub fn of(name: &str, units: &[u64]) -> Option<Tally> {
        static TALLIES: Mutex<BTreeMap<u64, Tally>> = Mutex::new(BTreeMap::new());
        let id = hash_of((name, units));
        let mut tallies = lock(&TALLIES);
        if let Some(tally) = tallies.get(&id) {
            return Some(*tally);
        }
        let settings = spool::settings();
        let all =
            Mapping::counters(&format!("{}/{id}", shared::TALLIES), COUNTERS + settings.launches as usize).ok()?;
        let (counters, places) = all.split_at(COUNTERS);
        let is_wanted = settings.filters.is_empty() || settings.filters.iter().any(|text| name.contains(text));
        spool::log("kernel", Object::new().with("id", id).with("name", name).with("units", units));
        Some(*tallies.entry(id).or_insert(Tally { id, counters, places, is_wanted }))
    }

    /// Takes a place and room for a launch, or says why it is not recorded. Launches are alike if their keys are equal.
    pub fn claim(&self, key: u64, bytes: u64) -> Result<Claim, Counter> {
        if !self.is_wanted {
            return Err(Counter::FilteredOut);
        }
        let key = key.max(1);
        let mut alike = 0;
        for place in self.places {
            match place.compare_exchange(0, key, SeqCst, SeqCst) {
                Ok(_) if take_room(bytes) => return Ok(Claim { place, bytes }),
                Ok(_) => {
                    place.store(0, SeqCst);
                    return Err(Counter::OverSizeLimit);
                }
                Err(other) => alike += u64::from(other == key),
            }
            if alike == spool::settings().alike {
                return Err(Counter::Alike);
            }
        }
        Err(Counter::OverLaunchLimit)
    }

    /// Counts a launch and what became of it.
    pub fn count(&self, fate: Counter) {
        self.counters[Counter::Launched as usize].fetch_add(1, SeqCst);
        self.counters[fate as usize].fetch_add(1, SeqCst);
    }

    /// Takes back the count of a launch that the driver rejected.
    pub fn uncount(&self, fate: Counter) {
        self.counters[Counter::Launched as usize].fetch_sub(1, SeqCst);
        self.counters[fate as usize].fetch_sub(1, SeqCst);
    }
}

impl Claim {
    pub fn give_back(self) {
        self.place.store(0, SeqCst);
        if let Some(used) = used_bytes() {
            used.fetch_sub(self.bytes, SeqCst);
        }
    }
}

fn used_bytes() -> Option<&'static AtomicU64> {
    static USED: OnceLock<Option<&AtomicU64>> = OnceLock::new();
    *USED.get_or_init(|| Mapping::counters(shared::USED, 1).ok()?.first())
}

fn take_room(bytes: u64) -> bool {
    let add = |used: u64| used.checked_add(bytes).filter(|total| *total <= spool::settings().bytes);
    used_bytes().is_some_and(|used| used.fetch_update(SeqCst, SeqCst, add).is_ok())
}
