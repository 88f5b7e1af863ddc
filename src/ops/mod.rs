//! The image operations.

#[cfg(test)]
mod bound_tests;
mod box_filter;
mod clahe;
mod corner;
mod frame;
mod lut;
#[cfg(test)]
mod naive_tests;
pub mod pyramid;
mod sobel;
#[cfg(test)]
pub mod testing;
mod tuning;

use crate::task::Definition;

pub fn definitions() -> Vec<Definition> {
    let families: [&[Definition]; _] = [
        &[lut::DEFINITION],
        &box_filter::DEFINITIONS,
        &[sobel::DEFINITION],
        &corner::DEFINITIONS,
        &[clahe::DEFINITION],
        &pyramid::DEFINITIONS,
    ];
    families.concat()
}
