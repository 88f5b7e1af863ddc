//! Which of a suite's checks a run is asked for.

use crate::case::Tier;
use crate::digest::stable_hash;
use crate::record::{CheckId, PointId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default)]
pub struct Selection {
    pub tier: Tier,
    pub filters: Vec<String>,
    pub shard: Option<Shard>,
}

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Selection {
    /// Whether the filters let a check through, in whichever shard it is.
    pub fn has_check(&self, id: &CheckId) -> bool {
        if self.filters.is_empty() {
            return true;
        }
        let id = id.to_string();
        self.filters.iter().any(|text| id.contains(text))
    }

    /// Shards go by point, so that only one of them computes a point's reference.
    pub fn is_in_shard(&self, point: &PointId) -> bool {
        self.shard.is_none_or(|shard| stable_hash(&point.untimed().to_string()) % shard.count + 1 == shard.index)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected I/N with I from 1 to N, such as 2/3";
        let (index, count) = text.split_once('/').ok_or(EXPECTED)?;
        let index = index.parse().map_err(|_| EXPECTED)?;
        let count = count.parse().map_err(|_| EXPECTED)?;
        if (1..=count).contains(&index) { Ok(Shard { index, count }) } else { Err(EXPECTED) }
    }
}
