//! HTML, JUnit and the terminal summary. All of it is made from records alone.

mod accuracy;
mod axis;
mod bugs;
mod builtins;
mod causes;
mod changes;
mod checks;
mod claims;
mod devices;
mod faults;
pub mod fuzz;
mod junit;
mod lists;
mod overview;
mod pages;
mod picture_budget;
mod pictures;
mod plots;
mod rerun;
mod site;
mod speed;
pub mod summary;
mod trend;

pub use bugs::write_bugs;
pub use faults::{FaultScope, write_faults};
pub use pages::write_run;
pub use pictures::PictureWriter;
pub use trend::write_trend;
