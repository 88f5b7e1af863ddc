//! Limits on input, set above real use. docs/reference/case-files.md lists them.

pub const TEXT_FILE_BYTES: u64 = 4 << 20;
/// YAML nodes in a file once aliases are expanded. Every 32 bytes of a string count as a node.
pub const YAML_NODES: usize = 1_000_000;
pub const POINTS_PER_CASE: usize = 100_000;
pub const POINTS_PER_FILE: usize = 250_000;
/// A case's YAML nodes times its points, which bounds what a matrix over inline values takes.
pub const EXPANDED_NODES: usize = 20_000_000;
/// With offset and row padding. It holds 130 megapixels of four floats, and lets kernels address bytes with an `int`.
pub const IMAGE_BYTES: usize = 2000 << 20;
pub const CHANNELS: usize = 512;
/// Values times window area.
pub const WINDOW_WORK: u128 = 1 << 35;
pub const IMAGE_SIDE: usize = 1 << 26;
/// A SPIR-V module.
pub const MODULE_BYTES: u64 = 64 << 20;
