//! HTML, JUnit and the terminal summary. All of it is made from records alone.

mod accuracy;
mod axis;
mod checks;
mod junit;
mod pages;
mod pictures;
mod plots;
mod speed;
pub mod summary;
mod trend;

pub use pages::{write_faults, write_run};
pub use pictures::Photographer;
pub use trend::write_trend;

/// What a report puts into its folder.
pub const FILES: [&str; 9] = [
    "index.html",
    "checks.html",
    "changes.html",
    "accuracy.html",
    "speed.html",
    "devices.html",
    "assets",
    "changes.json",
    "faults.json",
];
