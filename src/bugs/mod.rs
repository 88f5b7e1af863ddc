//! The catalogue of known bugs of drivers.
