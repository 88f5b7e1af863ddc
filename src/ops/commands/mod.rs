//! Building blocks for the commands of the API.

pub const DEFINITIONS: [super::Definition; 0] = [];
