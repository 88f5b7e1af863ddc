//! How far a check goes, and which sizes it tries on the way.

use crate::names::named_enum;
use crate::plan::{DeviceInfo, Skip};

named_enum! {
    /// The size that an object just passes.
    #[derive(Default)]
    pub enum UpTo as "size" {
        #[default]
        Mib64 = "64mib",
        Gib1 = "1gib",
        Gib2 = "2gib",
        Gib4 = "4gib",
        /// All that the device claims.
        Edge = "edge",
    }
}

/// How far an object goes past its round size.
const EXCESS_BYTES: u64 = 16 << 10;
const SIMULATOR_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub struct Budget {
    up_to: UpTo,
    pub is_simulator: bool,
    /// The largest object.
    pub bytes: usize,
    /// The most work items in a launch.
    pub items: usize,
}

impl UpTo {
    fn bytes(self) -> Option<u64> {
        match self {
            UpTo::Mib64 => Some(64 << 20),
            UpTo::Gib1 => Some(1 << 30),
            UpTo::Gib2 => Some(2 << 30),
            UpTo::Gib4 => Some(4 << 30),
            UpTo::Edge => None,
        }
    }
}

impl Budget {
    pub fn new(device: &DeviceInfo, up_to: UpTo) -> Self {
        let most_values = device.handling().most_values;
        let is_simulator = most_values < usize::MAX;
        let wanted = match up_to.bytes() {
            _ if is_simulator => SIMULATOR_BYTES + EXCESS_BYTES,
            // Some checks have two such objects, and other programs need memory too.
            Some(bytes) => (bytes + EXCESS_BYTES).min(device.global_bytes / 3),
            None => u64::MAX,
        };
        // A host of 32 bits has no larger pieces.
        let bytes = wanted.min(device.max_allocation).min(isize::MAX as u64 / 2) as usize;
        // A simulator still gets one row of the widest image.
        let items = if is_simulator { most_values.max(device.max_image_size[0]) } else { usize::MAX };
        Budget { up_to, is_simulator, bytes, items }
    }

    pub fn is_quick(self) -> bool {
        self.up_to == UpTo::Mib64
    }

    pub fn is_edge(self) -> bool {
        self.up_to == UpTo::Edge
    }

    /// A check of the full tier that cannot pass its size would only do again what a smaller one has done.
    pub fn needs_room(self) -> Result<(), Skip> {
        match self.up_to.bytes() {
            _ if self.is_quick() => Ok(()),
            _ if self.is_simulator => Err(Skip::shortfall("the point is too big for a simulator")),
            Some(bytes) if self.bytes as u64 <= bytes => {
                Err(Skip::optional(format!("the device has no room for objects of over {} MiB", bytes >> 20)))
            }
            _ => Ok(()),
        }
    }

    /// Rising sizes that end with `most`. Only the quick tier stops at the thresholds, and not on a simulator.
    pub fn sizes_up_to(self, most: usize) -> Vec<usize> {
        let mut sizes = if self.is_quick() && !self.is_simulator { thresholds() } else { Vec::new() };
        sizes.retain(|size| *size < most);
        sizes.push(most);
        sizes
    }

    /// The same for what costs time for each item, and not only for each byte. The last stands for all large ones.
    pub fn counts_up_to(self, most: usize) -> Vec<usize> {
        let mut counts = self.sizes_up_to(most);
        counts.retain(|count| *count <= (1 << 17) + 1 || *count == most);
        counts
    }

    /// Sizes that are each rounded up to a multiple of `unit`, but for the last, which is rounded down.
    pub fn multiples_up_to(self, most: usize, unit: usize) -> Vec<usize> {
        let most = most / unit * unit;
        let mut sizes = Vec::from_iter(self.sizes_up_to(most).into_iter().map(|size| size.next_multiple_of(unit)));
        sizes.dedup();
        sizes
    }
}

/// Where drivers change their way. Each power of two has the size just past it. The small ones, and those that are
/// often the width of a field, have their own size too.
fn thresholds() -> Vec<usize> {
    let mut sizes = Vec::new();
    for bits in 8..=26 {
        let power = 1 << bits;
        match bits {
            8..=16 => sizes.extend([power - 1, power, power + 1]),
            20 | 24 | 26 => sizes.extend([power, power + 1]),
            _ => sizes.push(power + 1),
        }
    }
    // The largest size of all is the one past this.
    sizes.pop();
    sizes
}
