//! Images in memory: depths, regions, borders, layouts, patterns and files.

mod border;
pub mod colour;
mod depth;
pub mod files;
mod image;
mod layout;
mod numbers;
pub mod pattern;
mod random;

pub use self::image::{Image, Rect, Shape};
pub use border::{Border, Extended, ReadsAs};
pub(crate) use depth::with_depth;
pub use depth::{Depth, Sample};
pub use layout::{Geometry, Input, Layout};
pub use numbers::{Rounding, exponent_of, power_of_two};
pub use random::Random;
