//! HTML, JUnit and the terminal summary. All of it is made from records alone.

mod accuracy;
mod axis;
mod builtins;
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
