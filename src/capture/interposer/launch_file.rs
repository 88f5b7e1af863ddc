//! The file of a recorded launch, while the driver is writing to it.

use super::api::{Handle, Status};
use super::shared::{self, Ending};
use super::spool::{self, Mapping};
use super::tally::Claim;
use std::ffi::c_void;

pub const COMPLETE: Status = 0;

pub struct LaunchFile {
    /// In the spool.
    pub name: String,
    pub mapping: Mapping,
    /// Where each object is, before the launch and after it.
    pub places: Vec<[usize; 2]>,
    pub lengths: Vec<usize>,
    pub claim: Claim,
}

/// The callback of the last read. It takes over the boxed file. A spare with flat data is of no use.
pub unsafe extern "C" fn close(_event: Handle, status: Status, file: *mut c_void) {
    // After a failure, earlier reads may still be under way.
    if status != COMPLETE {
        return;
    }
    let LaunchFile { name, mapping, places, lengths, claim } = *Box::from_raw(file.cast::<LaunchFile>());
    if mapping.bytes(0, 1) != [Ending::Finished as u8] {
        return;
    }
    let objects = places.iter().zip(lengths).map(|(starts, length)| starts.map(|start| mapping.bytes(start, length)));
    if !shared::is_flat(&Vec::from_iter(objects)) {
        claim.note_varied_data();
    } else if claim.is_spare() {
        std::fs::remove_file(spool::path(&name)).ok();
        claim.give_back();
    }
}
