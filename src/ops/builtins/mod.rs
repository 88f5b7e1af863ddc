//! OpenCL C's built-in functions, from one table.

pub const DEFINITIONS: [super::Definition; 0] = [];
