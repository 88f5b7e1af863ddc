//! Counts each kernel's launches, and decides which to record. The limits hold over all processes together.
//!
//! The first launch is often of a black frame. So until one with varied data has been seen, some launches past the
//! limits are recorded too, as *spares*, ever more rarely. `capture` chooses among them afterwards.

use super::json::Object;
use super::shared::{self, COUNTERS, Counter};
use super::spool::{self, Mapping};
use super::{hash_of, lock};
use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, OnceLock};

/// All launches up to this one may be spares. Later it is two in each doubling.
const EARLY_LAUNCHES: u64 = 8;

#[derive(Clone, Copy)]
pub struct Tally {
    pub id: u64,
    counters: &'static [AtomicU64],
    /// Of all the kernel's launches. Its key is not used.
    whole: &'static Place,
    places: &'static [Place],
    is_wanted: bool,
}

/// The place of one recorded launch. The first place with a key counts for all launches that have it.
#[repr(C)]
struct Place {
    /// 0 if it is free.
    key: AtomicU64,
    /// Those that were over the limit.
    passed_over: AtomicU64,
    /// Those that were recorded, and had varied data.
    varied: AtomicU64,
}

/// The right to record one launch.
#[derive(Clone, Copy)]
pub struct Claim {
    /// `None` for a spare.
    place: Option<&'static Place>,
    /// Where it counts if its data is varied.
    counted_in: [&'static Place; 2],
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
        let count = COUNTERS + (1 + settings.launches as usize) * size_of::<Place>() / size_of::<u64>();
        let (counters, rest) = Mapping::counters(&format!("{}/{id}", shared::TALLIES), count).ok()?.split_at(COUNTERS);
        // SAFETY: a place is three counters in a row, and `rest` is a whole number of them.
        let (whole, places) = unsafe { rest.align_to::<Place>() }.1.split_first()?;
        let is_wanted = settings.filters.is_empty() || settings.filters.iter().any(|text| name.contains(text));
        spool::log("kernel", Object::new().with("id", id).with("name", name).with("units", units));
        Some(*tallies.entry(id).or_insert(Tally { id, counters, whole, places, is_wanted }))
    }

    /// How a launch is counted, and the right to record it. Launches are alike if their keys are equal.
    pub fn claim(&self, key: u64, bytes: u64) -> (Counter, Option<Claim>) {
        if !self.is_wanted {
            return (Counter::FilteredOut, None);
        }
        let settings = spool::settings();
        let mut first_alike = None;
        let mut alike = 0;
        for place in self.places {
            match place.key.compare_exchange(0, key, SeqCst, SeqCst) {
                Ok(_) if take_room(bytes, settings.bytes) => {
                    let counted_in = [first_alike.unwrap_or(place), self.whole];
                    return (Counter::Recorded, Some(Claim { place: Some(place), counted_in, bytes }));
                }
                Ok(_) => {
                    place.key.store(0, SeqCst);
                    return (Counter::OverSizeLimit, None);
                }
                Err(other) if other == key => alike += 1,
                Err(_) => continue,
            }
            let group = *first_alike.get_or_insert(place);
            if alike == settings.alike {
                return (Counter::Alike, self.spare(group, settings.alike, bytes));
            }
        }
        (Counter::OverLaunchLimit, self.spare(self.whole, 1, bytes))
    }

    /// Spares get only half of the room, so that they crowd out no first launch.
    fn spare(&self, group: &'static Place, wanted: u64, bytes: u64) -> Option<Claim> {
        let number = group.passed_over.fetch_add(1, SeqCst) + 1;
        let is_due = number <= EARLY_LAUNCHES || number >> number.trailing_zeros() <= 3;
        let is_taken = is_due && group.varied.load(SeqCst) < wanted && take_room(bytes, spool::settings().bytes / 2);
        is_taken.then_some(Claim { place: None, counted_in: [group, self.whole], bytes })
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
    pub fn is_spare(self) -> bool {
        self.place.is_none()
    }

    pub fn note_varied_data(self) {
        for group in self.counted_in {
            group.varied.fetch_add(1, SeqCst);
        }
    }

    pub fn give_back(self) {
        if let Some(place) = self.place {
            place.key.store(0, SeqCst);
        }
        if let Some(used) = used_bytes() {
            used.fetch_sub(self.bytes, SeqCst);
        }
    }
}

fn used_bytes() -> Option<&'static AtomicU64> {
    static USED: OnceLock<Option<&AtomicU64>> = OnceLock::new();
    *USED.get_or_init(|| Mapping::counters(shared::USED, 1).ok()?.first())
}

fn take_room(bytes: u64, limit: u64) -> bool {
    let add = |used: u64| used.checked_add(bytes).filter(|total| *total <= limit);
    used_bytes().is_some_and(|used| used.fetch_update(SeqCst, SeqCst, add).is_ok())
}
