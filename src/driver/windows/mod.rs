//! What only Windows needs.

#![cfg(windows)]

pub mod installed;
pub mod process;
