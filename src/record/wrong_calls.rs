//! The wrong results of a built-in function, sorted by what they have in common.

use super::Impact;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongCalls {
    pub count: usize,
    pub impact: Impact,
}
